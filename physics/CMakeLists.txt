amc_add_library(physics)
target_link_libraries(amc-physics PUBLIC amc::core amc::chipmunk)
