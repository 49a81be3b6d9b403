amc_add_tests(stepper amc::physics)

amc_add_valgrind_test(stepper.edits test-stepper-edits 1)
amc_add_valgrind_test(stepper.handlers test-stepper-handlers)
