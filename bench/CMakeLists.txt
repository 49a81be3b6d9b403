# The measuring programs, and the scenes that they share with the tests.
file(GLOB scene_sources CONFIGURE_DEPENDS scenes/*.c)
add_library(amc-scenes STATIC ${scene_sources})
amc_configure_target(amc-scenes)
# Included as "scenes/NAME.h".
target_include_directories(amc-scenes PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(amc-scenes PUBLIC amc::physics)

# A scene under load, and what it measured. Included as "trial/NAME.h".
file(GLOB trial_sources CONFIGURE_DEPENDS trial/*.c)
add_library(amc-trial STATIC ${trial_sources})
amc_configure_target(amc-trial)
target_link_libraries(amc-trial PUBLIC amc-scenes)

amc_add_program(profile amc-trial amc::render)
amc_add_program(bench amc-trial amc::render)
amc_add_program(stress amc::physics amc::render)
