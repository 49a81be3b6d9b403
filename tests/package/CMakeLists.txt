amc_add_script_tests(package
  chipmunk documents fetch_content find_package headers pkg_config symbols versions)

# Only so that the compiler's warnings and clang-tidy reach these too.
file(GLOB consumers CONFIGURE_DEPENDS consumer/*.c)
add_library(test-package-consumers OBJECT ${consumers})
amc_configure_target(test-package-consumers)
target_link_libraries(test-package-consumers PRIVATE amc::physics amc::render)
