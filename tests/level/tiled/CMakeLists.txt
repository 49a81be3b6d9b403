amc_add_test(level.tiled agreement test-support test-level-addon)
target_sources(test-level-tiled-agreement PRIVATE agreement.c seeded_map.c seeded_tilesets.c)
if(TEST level.tiled.agreement)
  set_property(TEST level.tiled.agreement APPEND PROPERTY ENVIRONMENT QT_QPA_PLATFORM=offscreen
    "XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}" "XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}")
endif()
