amc_add_tests(snapshot amc::physics amc::render)
amc_add_valgrind_test(snapshot.calls test-snapshot-calls)
