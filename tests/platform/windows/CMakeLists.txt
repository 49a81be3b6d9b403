amc_add_test(platform.windows console test-programs)
amc_add_test(platform.windows recording test-programs)
amc_add_test(platform.windows window test-programs)
