amc_find_for_addon(found audio SDL2_mixer libsdl2-mixer-dev ${AMC_MINIMUM_SDL2_MIXER})
if(found)
  amc_find_for_addon(found audio sdl2 libsdl2-dev ${AMC_MINIMUM_SDL2})
endif()
if(NOT found)
  return()
endif()
amc_keep_plain_main(SDL2_mixer)
# The flags of the mixer's own dependencies would open the system's headers beyond ISO C.
get_property(flags TARGET PkgConfig::amc_SDL2_mixer PROPERTY INTERFACE_COMPILE_OPTIONS)
list(FILTER flags EXCLUDE REGEX "^-D_[A-Z]+_SOURCE")
set_property(TARGET PkgConfig::amc_SDL2_mixer PROPERTY INTERFACE_COMPILE_OPTIONS ${flags})

amc_add_addon(audio)
target_link_libraries(amc-audio PUBLIC amc::core PRIVATE PkgConfig::amc_SDL2_mixer)

if(AMC_INSTALL)
  set(mixer_flags PRIVATE "SDL2_mixer >= ${AMC_MINIMUM_SDL2_MIXER}")
  if(WIN32)
    # These are the mixer's flags without those that cmake/AmcSdl.cmake takes out.
    set(mixer_flags LIBS ${amc_SDL2_mixer_LDFLAGS})
  endif()
  amc_install_library(audio "Sounds and streamed music, for amc"
                      REQUIRES "amc-core = ${PROJECT_VERSION}" ${mixer_flags})
  install(FILES "${PROJECT_SOURCE_DIR}/cmake/AmcSdl.cmake" DESTINATION "${amc_cmake_dir}")
endif()
