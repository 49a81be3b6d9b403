# These run one thread at a time, so ThreadSanitizer would only slow them. They choose each
# stepper themselves.
if(AMC_SANITIZE MATCHES "thread")
  return()
endif()

amc_add_tests(memory amc-scenes amc::render)
if(AMC_SANITIZE)
  target_compile_definitions(test-memory-idle PRIVATE AMC_TEST_SANITIZED)
endif()
# These options are for no_slack.c. The -u pulls it in before the libraries that call it.
target_link_options(test-memory INTERFACE
  "LINKER:-u,__wrap_amc_queue_push,--wrap=amc_queue_push,--wrap=amc_pool_take,--wrap=amc_array_grow")
