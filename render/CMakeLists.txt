amc_add_library(render)
# amc compiles its own copy of stb (src/stb_config.h). Any library that stb.pc names is still passed
# on, because programs written against 1.0.0 may call it.
target_link_libraries(amc-render PUBLIC amc::core PkgConfig::amc_sdl2 PRIVATE PkgConfig::amc_stb m)
if(BUILD_SHARED_LIBS)
  target_link_libraries(amc-render INTERFACE $<LINK_ONLY:PkgConfig::amc_stb>)
endif()
