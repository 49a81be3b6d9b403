amc_add_tests(physics BOTH_STEPPERS amc::physics)
