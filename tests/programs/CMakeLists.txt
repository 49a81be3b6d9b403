amc_add_tests(programs PkgConfig::amc_jansson)
