# amc-batch-probe is a user's program, which the tests run alone and under mpirun.
add_executable(amc-batch-probe probe/main.c)
amc_configure_target(amc-batch-probe)
target_link_libraries(amc-batch-probe PRIVATE amc::batch amc::physics)
target_include_directories(amc-batch-probe PRIVATE "${PROJECT_SOURCE_DIR}/addons/batch/src")
# It wraps nothing, so it links the original libraries and not those of unwrapped.cmake.
set_target_properties(amc-batch-probe PROPERTIES C_LINKER_LAUNCHER "")

add_library(test-batch INTERFACE)
target_link_libraries(test-batch INTERFACE test-support amc::batch amc::physics)
target_include_directories(test-batch INTERFACE "${PROJECT_SOURCE_DIR}/addons/batch/src")
add_dependencies(test-batch amc-batch-probe)

foreach(name rounds stopping program signals)
  amc_add_test(batch ${name} test-batch)
endforeach()

amc_is_skipped(skipped batch.ranks)
if(AMC_MPIRUN AND NOT skipped)
  add_executable(amc-batch-own-mpi ../platform/posix/probe/own_mpi.c)
  amc_configure_target(amc-batch-own-mpi)
  target_link_libraries(amc-batch-own-mpi PRIVATE amc::batch PkgConfig::amc_mpi)
  amc_add_test(batch ranks test-batch)
  add_dependencies(test-batch-ranks amc-batch-own-mpi)
endif()
