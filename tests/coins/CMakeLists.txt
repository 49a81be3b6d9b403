add_library(test-coins INTERFACE)
target_link_libraries(test-coins INTERFACE test-programs)
target_compile_definitions(test-coins INTERFACE "SAMPLES=\"${CMAKE_CURRENT_SOURCE_DIR}/samples/\"")
add_dependencies(test-coins amc-coins)

foreach(name evolution files processes window)
  amc_add_test(coins ${name} test-coins)
endforeach()

# This runs no code that the others do not, and is the longest, so a sanitizer would only slow it.
if(NOT AMC_SANITIZE)
  amc_add_test(coins learning test-coins)
endif()
