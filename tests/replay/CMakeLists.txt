amc_add_tests(replay EVERY_STEP amc::physics)
target_compile_definitions(test-replay PUBLIC "AMC_REPLAY_TESTS_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}\"")

# This target is what scripts/fuzz runs.
if(AMC_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzz-recording fuzz_target.c)
  amc_configure_target(fuzz-recording)
  target_link_libraries(fuzz-recording PRIVATE test-replay -fsanitize=fuzzer)
endif()
