amc_add_tests(memory amc::core)
