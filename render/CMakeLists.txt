amc_add_library(render)
target_link_libraries(amc-render PUBLIC amc::core PkgConfig::amc_sdl2 PRIVATE PkgConfig::amc_stb m)
