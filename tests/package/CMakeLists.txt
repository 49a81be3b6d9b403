# amc as a program outside the checkout meets it. Each NAME.sh is the test package.NAME.
# A sanitizer's build is not one to install, and adds symbols of its own.
if(AMC_SANITIZE OR NOT AMC_INSTALL)
  return()
endif()

# Only so that the compiler's warnings and clang-tidy reach these too.
file(GLOB consumers CONFIGURE_DEPENDS consumer/*.c)
add_library(test-package-consumers OBJECT ${consumers})
amc_configure_target(test-package-consumers)
target_link_libraries(test-package-consumers PRIVATE amc::physics amc::render)

foreach(name documents fetch_content find_package headers pkg_config symbols)
  add_test(NAME package.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh")
  set_property(TEST package.${name} PROPERTY ENVIRONMENT
    "AMC_SOURCE=${PROJECT_SOURCE_DIR}"
    "AMC_BUILD=${PROJECT_BINARY_DIR}"
    "AMC_LIBDIR=${CMAKE_INSTALL_LIBDIR}"
    "AMC_VERSION=${PROJECT_VERSION}"
    "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    "CC=${CMAKE_C_COMPILER}")
endforeach()
