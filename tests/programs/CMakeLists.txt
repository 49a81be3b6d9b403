amc_add_tests(programs BOTH_STEPPERS amc-scenes PkgConfig::amc_jansson PkgConfig::amc_stb)

foreach(scene joints platformer slice buoyancy bullets)
  amc_add_valgrind_test(programs.playground.${scene}
    amc-playground --headless --scene ${scene} --frames 600)
endforeach()
