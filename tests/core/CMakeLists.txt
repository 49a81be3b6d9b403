amc_add_tests(core amc::core)
