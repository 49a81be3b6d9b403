# The tests play the game frame by frame, so its main hands them the Application in place of running it.
set(quest "${PROJECT_SOURCE_DIR}/demos/quest")
get_target_property(sources amc-quest SOURCES)
list(FILTER sources INCLUDE REGEX "/demos/quest/")
add_library(test-demos-game STATIC EXCLUDE_FROM_ALL ${sources})
amc_configure_target(test-demos-game)
target_compile_options(test-demos-game PRIVATE -Wno-missing-prototypes)
target_compile_definitions(test-demos-game PRIVATE main=quest_main amc_run=quest_run
                           PUBLIC "QUEST_DATA=\"${quest}/data\"")
target_include_directories(test-demos-game PUBLIC "${PROJECT_SOURCE_DIR}/demos")
target_link_libraries(test-demos-game PUBLIC amc::level amc::audio)

amc_add_tests(demos test-demos-game PkgConfig::amc_stb)
target_compile_definitions(test-demos INTERFACE "MAPS=\"${CMAKE_CURRENT_SOURCE_DIR}/maps/\""
  "RELEASED_SAVES=\"${PROJECT_SOURCE_DIR}/tests/released/1.1.0/quest\"")
add_dependencies(test-demos-quest amc-quest amc-quest-art)
