# These tests use the helpers of the physics and of the stepper.
amc_add_tests(substeps amc-scenes test-physics test-stepper)
target_compile_definitions(test-substeps PUBLIC "AMC_SUBSTEPS_TESTS_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}\"")

amc_add_valgrind_test(substeps.same_bits test-substeps-same_bits)
