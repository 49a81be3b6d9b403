amc_add_tests(render amc::render amc::physics PkgConfig::amc_stb)
target_compile_definitions(test-render PUBLIC "IMAGES=\"${CMAKE_CURRENT_SOURCE_DIR}/images/\"")
target_link_options(test-render-lent PRIVATE "LINKER:--wrap=SDL_RenderSetScale")
