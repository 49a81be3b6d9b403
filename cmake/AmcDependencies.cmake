# Finds what the chosen parts need, and names every missing Debian package in one message.
set(amc_missing "")

find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
if(NOT PKG_CONFIG_FOUND)
  message(FATAL_ERROR "amc needs pkg-config. On Debian or Ubuntu:\n  sudo apt-get install pkg-config")
endif()

# Defines PkgConfig::amc_<module>.
macro(amc_require_module module package)
  pkg_check_modules(amc_${module} QUIET IMPORTED_TARGET GLOBAL ${module})
  if(NOT amc_${module}_FOUND)
    list(APPEND amc_missing ${package})
  endif()
endmacro()

amc_require_module(jansson libjansson-dev)
if(AMC_BUILD_PHYSICS)
  find_package(Chipmunk QUIET)
  if(NOT Chipmunk_FOUND)
    list(APPEND amc_missing libchipmunk-dev)
  endif()
endif()
if(AMC_BUILD_RENDER)
  amc_require_module(sdl2 libsdl2-dev)
  amc_require_module(stb libstb-dev)
endif()
if(AMC_BUILD_TESTS AND AMC_BUILD_PHYSICS AND AMC_BUILD_RENDER)
  amc_require_module(cmocka libcmocka-dev)
endif()

if(amc_missing)
  list(JOIN amc_missing " " amc_missing)
  message(FATAL_ERROR "amc needs libraries that were not found. On Debian or Ubuntu:\n"
                      "  sudo apt-get install ${amc_missing}")
endif()
