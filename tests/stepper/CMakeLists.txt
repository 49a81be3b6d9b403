amc_add_tests(stepper amc::physics)
