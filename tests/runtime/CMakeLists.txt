amc_add_tests(runtime EVERY_STEP amc::physics)
