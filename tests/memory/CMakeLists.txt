amc_add_tests(memory amc::physics amc::render)
