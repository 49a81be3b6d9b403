# Each numbered folder holds what users of that release have: programs written against it, and files
# that its own build wrote. Nothing in such a folder may be edited, reformatted or made again.
amc_add_script_tests(released programs)
if(NOT BUILD_SHARED_LIBS)
  amc_add_tests(released amc::physics PkgConfig::amc_jansson)
  target_compile_definitions(test-released INTERFACE
    "AMC_RELEASED_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
endif()
