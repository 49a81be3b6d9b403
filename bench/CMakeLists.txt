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
target_include_directories(amc-bench PRIVATE "${PROJECT_SOURCE_DIR}/physics/src")

# The step benchmarks gain a column where Box2D 3 is installed: see docs/performance.md.
find_package(box2d 3.1 CONFIG QUIET)
if(box2d_FOUND)
  target_link_libraries(amc-bench PRIVATE box2d::box2d)
  target_compile_definitions(amc-bench PRIVATE AMC_HAVE_BOX2D)
endif()
