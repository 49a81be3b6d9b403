# A project outside the checkout. It fetches amc if it is given AMC_URL, and otherwise finds it.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
find_package(Chipmunk REQUIRED)

if(AMC_URL)
  include(FetchContent)
  FetchContent_Declare(amc GIT_REPOSITORY "${AMC_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(amc)
else()
  find_package(amc 1.0 REQUIRED COMPONENTS physics render)
endif()

add_executable(logic logic.c)
target_link_libraries(logic PRIVATE amc::core)
add_executable(server server.c)
target_link_libraries(server PRIVATE amc::physics)
add_executable(game game.c)
target_link_libraries(game PRIVATE amc::physics amc::render)
