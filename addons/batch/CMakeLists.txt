amc_add_addon(batch)
target_link_libraries(amc-batch PUBLIC amc::core)

if(AMC_INSTALL)
  amc_install_library(batch "Many independent jobs on all cores and over MPI, for amc"
                      REQUIRES "amc-core = ${PROJECT_VERSION}")
endif()
