# One small program each, on public headers alone.
amc_add_program(hello amc::core)
amc_add_program(managers amc::core)
amc_add_program(duel amc::core)
if(NOT AMC_BUILD_RENDER)
  return()
endif()

amc_add_program(playground amc::physics amc::render)
amc_add_program(creature amc::physics amc::render)
amc_add_program(embed amc::physics amc::render)

# Included as "paint/paint.h".
add_library(amc-demo-paint STATIC paint/paint.c)
amc_configure_target(amc-demo-paint)
target_include_directories(amc-demo-paint PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(amc-demo-paint PUBLIC amc::render)

amc_add_program(fly amc-demo-paint)
amc_add_program(meadow amc-demo-paint amc::physics)
