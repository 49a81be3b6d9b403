amc_add_tests(programs EVERY_STEP amc-scenes PkgConfig::amc_jansson PkgConfig::amc_stb)
add_dependencies(test-programs-stepper_choice amc-probe)

if(NOT AMC_BUILD_RENDER)
  # This helper needs stb, and only tests that need the renderer call it.
  set_source_files_properties(picture.c PROPERTIES HEADER_FILE_ONLY ON)

  # With a renderer that draws nothing, the creature's life and its recordings can be tested here too.
  file(GLOB creature_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/demos/creature/*.c")
  add_executable(amc-creature ${creature_sources} null_renderer/null_renderer.c)
  amc_configure_target(amc-creature)
  target_include_directories(amc-creature PRIVATE "${PROJECT_SOURCE_DIR}/render/include")
  target_link_libraries(amc-creature PRIVATE amc::physics)
  return()
endif()

foreach(scene joints platformer slice buoyancy bullets)
  amc_add_valgrind_test(programs.playground.${scene}
    amc-playground --headless --scene ${scene} --frames 600)
endforeach()
