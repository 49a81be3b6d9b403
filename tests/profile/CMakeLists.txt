amc_add_tests(profile BOTH_STEPPERS amc-scenes PkgConfig::amc_jansson)
add_dependencies(test-profile-program amc-profile)
