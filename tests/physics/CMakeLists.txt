amc_add_tests(physics amc::physics)
