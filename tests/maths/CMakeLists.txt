amc_add_tests(maths amc::core)
