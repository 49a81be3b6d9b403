# These run one thread at a time, so ThreadSanitizer would only slow them.
if(AMC_SANITIZE MATCHES "thread")
  return()
endif()

amc_add_tests(bench amc-quality)
target_compile_definitions(test-bench-programs PRIVATE "AMC_HAS_LUA=$<TARGET_EXISTS:amc-lua-program>")
if(TARGET amc-bench)
  add_dependencies(test-bench-programs amc-bench amc-profile)
endif()
