# Finds Chipmunk2D, which installs neither a pkg-config file nor a CMake package. Both amc's build
# and its installed package use this file. It is not a find module, and its target has amc's name,
# so a project's own FindChipmunk.cmake and Chipmunk::Chipmunk neither replace it nor clash with it.

# amc reads Chipmunk's private structs, which differ in other versions and in the fork Munk2D.
function(amc_check_chipmunk_version problem)
  set(header "${AMC_CHIPMUNK_INCLUDE_DIR}/chipmunk/chipmunk.h")
  file(STRINGS "${header}" defines REGEX "^#define CP_VERSION_(MAJOR|MINOR|RELEASE) ")
  string(REGEX MATCHALL "[0-9]+" version "${defines}")
  list(JOIN version "." version)
  file(STRINGS "${header}" munk REGEX "^// Munk2D")
  if(munk)
    set(found "Munk2D ${version}")
  elseif(version VERSION_LESS AMC_MINIMUM_CHIPMUNK2D OR version VERSION_GREATER_EQUAL 7.1)
    set(found "version ${version}")
  else()
    return()
  endif()
  string(CONCAT message "amc::physics needs Chipmunk2D ${AMC_MINIMUM_CHIPMUNK2D} or a later 7.0, "
                        "whose private structs it reads, but ${header} is ${found}")
  set(${problem} "${message}" PARENT_SCOPE)
endfunction()

# A library that was built with floats installs the same headers as one with doubles, so only a call
# can tell them apart. A cross build can check the headers alone.
function(amc_check_chipmunk_precision problem)
  # A project that uses the installed package may have enabled C++ alone.
  set(extension cpp)
  if(CMAKE_C_COMPILER_LOADED)
    set(extension c)
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/amc-chipmunk")
  file(WRITE "${folder}/precision.${extension}" [[
#include <chipmunk/chipmunk.h>
#if !CP_USE_DOUBLES
#error amc_found_floats
#endif
int main(void) { return cpMomentForCircle(2, 0, 3, cpvzero) == 9 ? 0 : 32; }
]])
  set(probe "${folder}" "${folder}/precision.${extension}"
      CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${AMC_CHIPMUNK_INCLUDE_DIR}"
      LINK_LIBRARIES "${AMC_CHIPMUNK_LIBRARY}" m)
  if(CMAKE_CROSSCOMPILING)
    set(amc_chipmunk_status 0)
    try_compile(amc_chipmunk_built ${probe} OUTPUT_VARIABLE log)
  else()
    try_run(amc_chipmunk_status amc_chipmunk_built ${probe}
            COMPILE_OUTPUT_VARIABLE log RUN_OUTPUT_VARIABLE output)
  endif()

  set(need "amc::physics needs Chipmunk2D with doubles (CP_USE_DOUBLES=1), but")
  if(log MATCHES "amc_found_floats")
    set(${problem} "${need} ${AMC_CHIPMUNK_INCLUDE_DIR} and the compiler's flags give floats"
        PARENT_SCOPE)
  elseif(NOT amc_chipmunk_built)
    set(${problem} "a program does not build with ${AMC_CHIPMUNK_LIBRARY}:\n${log}" PARENT_SCOPE)
  elseif(amc_chipmunk_status EQUAL 32)
    set(${problem} "${need} ${AMC_CHIPMUNK_LIBRARY} was built with floats" PARENT_SCOPE)
  endif()
endfunction()

# Defines amc::chipmunk, or sets `problem` to why the Chipmunk that was found is unfit. It does
# neither if there is none. A project's Chipmunk_INCLUDE_DIR and Chipmunk_LIBRARY are followed where
# they fit, so that one program does not get two Chipmunks.
function(amc_find_chipmunk problem)
  set(${problem} "" PARENT_SCOPE)
  if(TARGET amc::chipmunk)
    return()
  endif()
  if(EXISTS "${Chipmunk_LIBRARY}")
    set(AMC_CHIPMUNK_LIBRARY "${Chipmunk_LIBRARY}" CACHE FILEPATH "The Chipmunk2D library")
  endif()
  find_path(AMC_CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h PATH_SUFFIXES include
            HINTS ${Chipmunk_INCLUDE_DIR} ${Chipmunk_ROOT} ENV Chipmunk_ROOT)
  find_library(AMC_CHIPMUNK_LIBRARY chipmunk PATH_SUFFIXES lib
               HINTS ${Chipmunk_ROOT} ENV Chipmunk_ROOT)
  mark_as_advanced(AMC_CHIPMUNK_INCLUDE_DIR AMC_CHIPMUNK_LIBRARY)
  if(NOT AMC_CHIPMUNK_INCLUDE_DIR OR NOT AMC_CHIPMUNK_LIBRARY)
    return()
  endif()

  set(fault "")
  amc_check_chipmunk_version(fault)
  if(NOT fault)
    amc_check_chipmunk_precision(fault)
  endif()
  if(fault)
    # The next run searches again, since the user may have installed another by then.
    unset(AMC_CHIPMUNK_INCLUDE_DIR CACHE)
    unset(AMC_CHIPMUNK_LIBRARY CACHE)
    set(${problem} "${fault}" PARENT_SCOPE)
    return()
  endif()
  add_library(amc::chipmunk UNKNOWN IMPORTED)
  set_target_properties(amc::chipmunk PROPERTIES
    IMPORTED_LOCATION "${AMC_CHIPMUNK_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${AMC_CHIPMUNK_INCLUDE_DIR}")
endfunction()
