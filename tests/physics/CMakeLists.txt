amc_add_tests(physics EVERY_STEP amc::physics)

foreach(name contacts hooks bullets pre_solve objects shape_changes)
  amc_add_valgrind_test(physics.${name} test-physics-${name})
  amc_add_valgrind_test(physics.${name}.substeps test-physics-${name})
endforeach()
