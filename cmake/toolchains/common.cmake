# What the three toolchain files share. Each sets AMC_CROSS_TARGET first.
#
# scripts/cross-libraries puts a target's libraries in build/cross/TARGET, or in
# $AMC_CROSS_DIR/TARGET. CMake keeps the place, since a later run may lack the variable.
if(NOT AMC_CROSS_DIR)
  set(amc_cross_dir "$ENV{AMC_CROSS_DIR}")
  if(NOT amc_cross_dir)
    set(amc_cross_dir "${CMAKE_CURRENT_LIST_DIR}/../../build/cross")
  endif()
  get_filename_component(amc_cross_dir "${amc_cross_dir}" ABSOLUTE)
  set(AMC_CROSS_DIR "${amc_cross_dir}" CACHE PATH "Where scripts/cross-libraries put its libraries")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES AMC_CROSS_DIR)
set(amc_cross_prefix "${AMC_CROSS_DIR}/${AMC_CROSS_TARGET}")

# Searches look in these prefixes alone, and so never find this machine's own headers and libraries.
list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH} "${amc_cross_prefix}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${amc_cross_prefix}/lib/pkgconfig")
