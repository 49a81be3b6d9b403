# The measuring programs, and the scenes that they share with the tests.
file(GLOB scene_sources CONFIGURE_DEPENDS scenes/*.c)
add_library(amc-scenes STATIC ${scene_sources})
amc_configure_target(amc-scenes)
# The scenes are included as "scenes/NAME.h".
target_include_directories(amc-scenes PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(amc-scenes PUBLIC amc::physics)

# This holds what the programs need of the operating system, included as "platform/NAME.h".
amc_glob_sources(platform_sources platform)
add_library(amc-bench-platform STATIC ${platform_sources})
amc_configure_target(amc-bench-platform)
target_include_directories(amc-bench-platform PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(amc-bench-platform PUBLIC Threads::Threads m)

# This runs a scene under load and measures it. It is included as "trial/NAME.h".
file(GLOB trial_sources CONFIGURE_DEPENDS trial/*.c)
add_library(amc-trial STATIC ${trial_sources})
amc_configure_target(amc-trial)
target_link_libraries(amc-trial PUBLIC amc-scenes amc-bench-platform)

# This runs a user's program for the two tools. It is included as "launch/NAME.h".
file(GLOB launch_sources CONFIGURE_DEPENDS launch/*.c)
add_library(amc-launch STATIC ${launch_sources})
amc_configure_target(amc-launch)
target_link_libraries(amc-launch PUBLIC amc::core amc-bench-platform)

if(AMC_BUILD_RENDER)
  amc_add_program(profile amc-launch amc-trial amc::render PkgConfig::amc_jansson)
  amc_add_program(stress amc-launch amc-trial amc::render)
  # The monkey calls the add-ons that are built.
  if(TARGET amc::audio)
    target_link_libraries(amc-stress PRIVATE amc::audio)
    target_compile_definitions(amc-stress PRIVATE AMC_HAVE_AUDIO)
  endif()
  if(TARGET amc::level)
    target_link_libraries(amc-stress PRIVATE amc::level)
    target_compile_definitions(amc-stress PRIVATE AMC_HAVE_LEVEL)
  endif()
  if(AMC_INSTALL)
    amc_install_tools(amc-profile amc-stress)
  endif()
endif()
if(NOT AMC_BUILD_PROGRAMS AND NOT AMC_BUILD_TESTS)
  return()
endif()

# This is a program of its own, because mpirun must start it, and amc-bench forks.
if(TARGET amc::batch AND NOT WIN32)
  amc_add_program(batch-bench amc::batch amc-bench-platform)
endif()

# This holds the hard scenes, the engines that run them and the measures of quality, included as
# "quality/NAME.h".
file(GLOB quality_sources CONFIGURE_DEPENDS quality/*.c)
add_library(amc-quality STATIC ${quality_sources})
amc_configure_target(amc-quality)
target_link_libraries(amc-quality PUBLIC amc-trial)

# The step is compared with Box2D 3 where that is installed: see docs/performance.md.
find_package(box2d 3.1 CONFIG QUIET)
if(box2d_FOUND)
  target_link_libraries(amc-quality PUBLIC box2d::box2d)
  target_compile_definitions(amc-quality PUBLIC AMC_HAVE_BOX2D
                             AMC_BOX2D_MINOR=${box2d_VERSION_MINOR})
endif()

# amc-bench forks, and needs a finer clock of CPU time than Windows has.
if(AMC_BUILD_RENDER AND NOT WIN32)
  amc_add_program(bench amc-quality amc::render)
  if(TARGET amc::level)
    target_link_libraries(amc-bench PRIVATE amc::level)
    target_compile_definitions(amc-bench PRIVATE AMC_HAVE_LEVEL)
  endif()
  # The benchmark `lua` starts amc-lua, and calls the same Lua itself for its baseline.
  if(TARGET amc-lua-program)
    add_dependencies(amc-bench amc-lua-program)
    target_link_libraries(amc-bench PRIVATE PkgConfig::amc_lua5.4)
    set_property(SOURCE bench/lua.c PROPERTY COMPILE_DEFINITIONS
      "AMC_LUA_PROGRAM=\"$<TARGET_FILE:amc-lua-program>\""
      "AMC_LUA_SCRIPT=\"${CMAKE_CURRENT_SOURCE_DIR}/lua/calls.lua\"")
  endif()
endif()
