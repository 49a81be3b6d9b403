amc_add_tests(programs BOTH_STEPPERS PkgConfig::amc_jansson)
