# These run amc-profile and amc-stress on programs of their own.
foreach(name game rewinder stranger)
  add_executable(amc-test-${name} ${name}.c)
  amc_configure_target(amc-test-${name})
  # They count no allocations, and so link the libraries as they are.
  set_target_properties(amc-test-${name} PROPERTIES C_LINKER_LAUNCHER "")
endforeach()
# The game borrows core's clocks for its faults.
target_include_directories(amc-test-game PRIVATE "${PROJECT_SOURCE_DIR}/core/src"
                                                 "${PROJECT_SOURCE_DIR}/core/internal")
target_link_libraries(amc-test-game PRIVATE amc::physics amc::render)
target_link_libraries(amc-test-rewinder PRIVATE amc::physics)

foreach(tool profile stress)
  amc_add_test(tools ${tool} test-support)
  add_dependencies(test-tools-${tool} amc-test-game amc-test-stranger amc-profile amc-stress)
endforeach()
amc_add_test(tools rewind test-support)
add_dependencies(test-tools-rewind amc-test-rewinder amc-stress)
target_compile_definitions(test-tools-profile PRIVATE
  "AMC_RELEASED_REPORT=\"${PROJECT_SOURCE_DIR}/tests/released/1.0.0/joints.json\"")
# It mostly waits, so it starts first and runs beside the others.
if(TEST tools.stress)
  set_tests_properties(tools.stress PROPERTIES COST 100)
endif()
