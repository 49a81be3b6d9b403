# The measuring programs, and the scenes that they share with the tests.
file(GLOB scene_sources CONFIGURE_DEPENDS scenes/*.c)
add_library(amc-scenes STATIC ${scene_sources})
amc_configure_target(amc-scenes)
# Included as "scenes/NAME.h".
target_include_directories(amc-scenes PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(amc-scenes PUBLIC amc::physics)

amc_add_program(bench amc-scenes)
