amc_add_tests(stepper amc::physics)
# The other tests here compare the tuned step with Chipmunk's, number for number.
foreach(name edits memory robustness)
  amc_add_test_on_step(stepper.${name} substeps)
endforeach()

amc_add_valgrind_test(stepper.edits test-stepper-edits 1)
amc_add_valgrind_test(stepper.edits.substeps test-stepper-edits 1)
amc_add_valgrind_test(stepper.handlers test-stepper-handlers)
