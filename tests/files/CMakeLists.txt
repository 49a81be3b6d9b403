amc_add_tests(files amc::render PkgConfig::amc_jansson)
add_dependencies(test-files-paths amc-hello)
