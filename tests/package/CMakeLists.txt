amc_add_script_tests(package chipmunk documents fetch_content find_package headers pkg_config symbols)
if(BUILD_SHARED_LIBS)
  amc_add_script_tests(package exports python)
else()
  # This one reads the cmocka programs too, which a shared build lacks.
  amc_add_script_tests(package versions)
endif()
if(AMC_CROSS_TARGET STREQUAL "windows")
  amc_add_script_tests(package single_exe)
endif()

# Only so that the compiler's warnings and clang-tidy reach these too.
if(AMC_BUILD_RENDER)
  file(GLOB consumers CONFIGURE_DEPENDS consumer/*.c)
  if(NOT TARGET amc::audio)
    list(FILTER consumers EXCLUDE REGEX "/jukebox\\.c$")
  endif()
  if(NOT TARGET amc::batch)
    list(FILTER consumers EXCLUDE REGEX "/squares\\.c$")
  endif()
  if(NOT TARGET amc::level)
    list(FILTER consumers EXCLUDE REGEX "/explorer\\.c$")
  endif()
  add_library(test-package-consumers OBJECT ${consumers})
  amc_configure_target(test-package-consumers)
  target_link_libraries(test-package-consumers PRIVATE amc::physics amc::render
                        $<TARGET_NAME_IF_EXISTS:amc::audio> $<TARGET_NAME_IF_EXISTS:amc::batch>
                        $<TARGET_NAME_IF_EXISTS:amc::level>)
endif()
