amc_add_tests(stepper amc::physics)

foreach(name edits handlers)
  amc_add_valgrind_test(stepper.${name} test-stepper-${name})
endforeach()
