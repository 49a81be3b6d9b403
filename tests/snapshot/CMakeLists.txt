amc_add_tests(snapshot amc::physics amc::render)
