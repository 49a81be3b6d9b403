# Finds what the chosen parts need, refuses what is too old, and names every missing Debian package
# in one message.
include(CheckCSourceCompiles)
set(amc_missing "")

function(amc_require_version name found minimum)
  if(found VERSION_LESS minimum)
    message(FATAL_ERROR "amc needs ${name} ${minimum} or later, but found ${found}.")
  endif()
endfunction()

# An older compiler may well build the parts that a project uses, so it draws only a warning.
if((CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS AMC_MINIMUM_GCC) OR
   (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS AMC_MINIMUM_CLANG))
  message(WARNING "amc supports GCC ${AMC_MINIMUM_GCC} and Clang ${AMC_MINIMUM_CLANG} or later, "
                  "but found ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}.")
endif()

string(REPLACE "." ", " amc_glibc_numbers ${AMC_MINIMUM_GLIBC})
check_c_source_compiles("#include <limits.h>
#ifdef __GLIBC__
#if !__GLIBC_PREREQ(${amc_glibc_numbers})
#error
#endif
#endif
int main(void) { return 0; }" AMC_LIBC_IS_RECENT)
if(NOT AMC_LIBC_IS_RECENT)
  message(FATAL_ERROR "amc needs glibc ${AMC_MINIMUM_GLIBC} or later.")
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
if(NOT PKG_CONFIG_FOUND)
  message(FATAL_ERROR "amc needs pkg-config. On Debian or Ubuntu:\n  sudo apt-get install pkg-config")
endif()

# Defines PkgConfig::amc_<module>.
macro(amc_require_module module package minimum)
  pkg_check_modules(amc_${module} QUIET IMPORTED_TARGET GLOBAL ${module})
  if(NOT amc_${module}_FOUND)
    list(APPEND amc_missing ${package})
  elseif(amc_${module}_VERSION VERSION_LESS ${minimum})
    # The next run asks pkg-config again, since the user may have upgraded by then.
    unset(amc_${module}_FOUND CACHE)
    amc_require_version(${module} "${amc_${module}_VERSION}" ${minimum})
  endif()
endmacro()

amc_require_module(jansson libjansson-dev ${AMC_MINIMUM_JANSSON})
if(AMC_BUILD_PHYSICS)
  amc_find_chipmunk(amc_chipmunk_problem)
  if(amc_chipmunk_problem)
    message(FATAL_ERROR "${amc_chipmunk_problem}. Name another Chipmunk2D with CMAKE_PREFIX_PATH, "
                        "or turn AMC_BUILD_PHYSICS off.")
  elseif(NOT TARGET amc::chipmunk)
    list(APPEND amc_missing libchipmunk-dev)
  endif()
endif()
if(AMC_BUILD_RENDER)
  amc_require_module(sdl2 libsdl2-dev ${AMC_MINIMUM_SDL2})
  if(TARGET PkgConfig::amc_sdl2)
    amc_keep_plain_main(sdl2)
  endif()
  # stb as a whole has no version, so its oldest release is given by stb_image's.
  amc_require_module(stb libstb-dev 0)
  find_file(amc_stb_image stb_image.h HINTS ${amc_stb_INCLUDE_DIRS} NO_CACHE)
  if(amc_stb_image)
    file(STRINGS "${amc_stb_image}" amc_stb_title LIMIT_COUNT 1)
    string(REGEX MATCH "[0-9]+\\.[0-9]+" amc_stb_image_version "${amc_stb_title}")
    amc_require_version(stb_image "${amc_stb_image_version}" ${AMC_MINIMUM_STB_IMAGE})
  elseif(amc_stb_FOUND)
    list(APPEND amc_missing libstb-dev)
  endif()
endif()
if(AMC_BUILD_TESTS AND AMC_BUILD_PHYSICS)
  amc_require_module(cmocka libcmocka-dev ${AMC_MINIMUM_CMOCKA})
endif()

if(amc_missing)
  list(JOIN amc_missing " " amc_missing)
  message(FATAL_ERROR "amc needs libraries that were not found. On Debian or Ubuntu:\n"
                      "  sudo apt-get install ${amc_missing}")
endif()
