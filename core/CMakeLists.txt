amc_add_library(core)
target_link_libraries(amc-core PUBLIC Threads::Threads m PRIVATE PkgConfig::amc_jansson)
# cmake/AmcInstall.cmake passes the same libraries on to pkg-config.
if(WIN32)
  target_link_libraries(amc-core PRIVATE ${amc_windows_libraries})
endif()
