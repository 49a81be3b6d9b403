# A copy of this folder builds by itself against an installed amc: cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET amc::level)
  project(quest C)
  find_package(amc REQUIRED COMPONENTS physics render audio level)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c rewind/*.c)
add_executable(amc-quest ${sources})
target_link_libraries(amc-quest PRIVATE amc::level amc::audio)
set(QUEST_DATA "${CMAKE_CURRENT_SOURCE_DIR}/data" CACHE STRING "Where amc-quest looks for its files")
target_compile_definitions(amc-quest PRIVATE "QUEST_DATA=\"${QUEST_DATA}\"")

# This makes the pictures and sounds again: cmake --build build --target amc-quest-art
find_package(PkgConfig REQUIRED)
pkg_check_modules(quest_zlib QUIET IMPORTED_TARGET zlib)
if(quest_zlib_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS art/*.c)
  add_executable(amc-quest-art EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(amc-quest-art PRIVATE amc::core PkgConfig::quest_zlib)
endif()
