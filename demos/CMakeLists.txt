# This holds what the demos need of the operating system, included as "platform/system.h".
amc_glob_sources(platform_sources platform)
add_library(amc-demo-platform STATIC ${platform_sources})
amc_configure_target(amc-demo-platform)
target_include_directories(amc-demo-platform PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(amc-demo-platform PUBLIC Threads::Threads)

# Each demo is one small program, which uses public headers alone.
amc_add_program(hello amc::core)
amc_add_program(managers amc::core)
amc_add_program(duel amc-demo-platform amc::core)
if(NOT AMC_BUILD_RENDER)
  return()
endif()

amc_add_program(playground amc::physics amc::render)
# The rewind button is in the quest's folder, since a copy of that must build by itself.
target_sources(amc-playground PRIVATE quest/rewind/rewind.c)
target_include_directories(amc-playground PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
amc_add_program(creature amc::physics amc::render)
amc_add_program(embed amc-demo-platform amc::physics amc::render)

# This paints the sprite sheets, and is included as "paint/paint.h".
add_library(amc-demo-paint STATIC paint/paint.c)
amc_configure_target(amc-demo-paint)
target_include_directories(amc-demo-paint PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(amc-demo-paint PUBLIC amc::render)

amc_add_program(fly amc-demo-paint)
amc_add_program(meadow amc-demo-platform amc-demo-paint amc::physics)
if(TARGET amc::batch)
  amc_add_program(coins amc-demo-platform amc::batch amc::physics amc::render PkgConfig::amc_jansson)
endif()

# The quest's folder is a project of its own too, so that it can be copied.
if(TARGET amc::level AND TARGET amc::audio)
  add_subdirectory(quest)
  amc_configure_target(amc-quest)
  amc_configure_target(amc-quest-art)
endif()
