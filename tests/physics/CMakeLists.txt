amc_add_tests(physics BOTH_STEPPERS amc::physics)

foreach(name contacts hooks bullets pre_solve objects)
  amc_add_valgrind_test(physics.${name} test-physics-${name})
endforeach()
