# NAME_test.lua is a script of cases that amc-lua runs headless; see check.lua. NAME_test.sh runs
# amc-lua as its users do; see common.sh. Each is the test lua.NAME.
file(GLOB scripts CONFIGURE_DEPENDS *_test.lua *_test.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  string(REGEX REPLACE "_test$" "" name ${name})
  if(script MATCHES "\\.lua$")
    add_test(NAME lua.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/run_cases.sh" "${script}")
  else()
    add_test(NAME lua.${name} COMMAND bash "${script}")
  endif()
  set_property(TEST lua.${name} PROPERTY SKIP_RETURN_CODE 77)
  set_property(TEST lua.${name} PROPERTY ENVIRONMENT
    "AMC_SOURCE=${PROJECT_SOURCE_DIR}" "AMC_BUILD=${PROJECT_BINARY_DIR}" "AMC_SANITIZE=${AMC_SANITIZE}")
endforeach()
