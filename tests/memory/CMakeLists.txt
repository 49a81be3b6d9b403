amc_add_tests(memory BOTH_STEPPERS amc::physics amc::render)
# For no_slack.c. The -u pulls it in before the libraries that call it.
target_link_options(test-memory INTERFACE
  "LINKER:-u,__wrap_amc_queue_push,--wrap=amc_queue_push,--wrap=amc_pool_take,--wrap=amc_array_grow")
