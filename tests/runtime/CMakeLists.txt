amc_add_tests(runtime BOTH_STEPPERS amc::physics)
