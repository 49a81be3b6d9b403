amc_add_tests(runtime BOTH_STEPPERS amc::physics)
target_link_libraries(test-runtime-lifecycle PRIVATE amc-trial)
