amc_add_library(core)
target_link_libraries(amc-core PUBLIC Threads::Threads m PRIVATE PkgConfig::amc_jansson)
