add_library(test-coins INTERFACE)
target_link_libraries(test-coins INTERFACE test-programs)
target_compile_definitions(test-coins INTERFACE
  "RELEASED=\"${PROJECT_SOURCE_DIR}/tests/released/\"")
add_dependencies(test-coins amc-coins)

# The window's test runs every thread that the demo has, so ThreadSanitizer needs no other.
amc_add_test(coins window test-coins)
if(NOT AMC_SANITIZE MATCHES thread)
  foreach(name evolution files processes)
    amc_add_test(coins ${name} test-coins)
  endforeach()
endif()

# This runs no code that the others do not, and is the longest, so a sanitizer would only slow it.
if(NOT AMC_SANITIZE)
  amc_add_test(coins learning test-coins)
endif()
