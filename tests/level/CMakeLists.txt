set(libraries amc::level PkgConfig::amc_jansson PkgConfig::amc_zlib PkgConfig::amc_libzstd
              PkgConfig::amc_stb)
# The tests may include the add-on's private headers, and run amc-level.
add_library(test-level-addon INTERFACE)
target_include_directories(test-level-addon INTERFACE "${PROJECT_SOURCE_DIR}/addons/level/src")
target_link_libraries(test-level-addon INTERFACE ${libraries})
target_compile_definitions(test-level-addon INTERFACE "MAPS=\"${CMAKE_CURRENT_SOURCE_DIR}/maps/\"")
add_dependencies(test-level-addon amc-level-program)
amc_add_tests(level test-level-addon)
amc_add_test_on_step(level.collision stock)
amc_add_test_on_step(level.collision substeps)

# The test of loading drives parts of the viewer by hand.
set(program "${PROJECT_SOURCE_DIR}/addons/level/program")
amc_glob_sources(platform_sources "${program}/platform")
target_sources(test-level-loading PRIVATE "${program}/extent.c" "${program}/map_files.c"
               "${program}/watched_map.c" ${platform_sources})
target_link_libraries(test-level-scenery PRIVATE test-render)

# The comparison with Tiled is slow, and gives the same answer under a sanitizer.
if(NOT AMC_SANITIZE)
  add_subdirectory(tiled)
endif()

# This target is what `scripts/fuzz level` runs.
if(AMC_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzz-level fuzz/fuzz_target.c fuzz/mutator.c)
  amc_configure_target(fuzz-level)
  target_include_directories(fuzz-level PRIVATE .. "${PROJECT_SOURCE_DIR}/core/internal"
                             "${PROJECT_SOURCE_DIR}/addons/level/src")
  target_link_libraries(fuzz-level PRIVATE amc::level -fsanitize=fuzzer)
  target_link_options(fuzz-level PRIVATE "LINKER:--wrap=amc_whole_file_read")
endif()
