# Both amc's build and its installed package use this file.

# On Windows, SDL's pkg-config file renames main, links SDL's own entry point, and takes the console
# away. An amc program keeps its plain main and its output on every platform, so this takes those
# flags out of PkgConfig::amc_sdl2, and out of the two lists that amc's pkg-config files are made of.
function(amc_keep_plain_main)
  if(NOT WIN32)
    return()
  endif()
  set(unwanted "^-Dmain=|^-mwindows$|SDL2main|mingw32(\\.a)?$")
  foreach(property COMPILE_OPTIONS LINK_OPTIONS LINK_LIBRARIES)
    get_property(flags TARGET PkgConfig::amc_sdl2 PROPERTY INTERFACE_${property})
    list(FILTER flags EXCLUDE REGEX "${unwanted}")
    set_property(TARGET PkgConfig::amc_sdl2 PROPERTY INTERFACE_${property} ${flags})
  endforeach()
  set_property(TARGET PkgConfig::amc_sdl2 APPEND PROPERTY
               INTERFACE_COMPILE_DEFINITIONS SDL_MAIN_HANDLED)

  list(FILTER amc_sdl2_CFLAGS EXCLUDE REGEX "${unwanted}")
  list(FILTER amc_sdl2_LDFLAGS EXCLUDE REGEX "${unwanted}")
  set(amc_sdl2_CFLAGS ${amc_sdl2_CFLAGS} -DSDL_MAIN_HANDLED PARENT_SCOPE)
  set(amc_sdl2_LDFLAGS ${amc_sdl2_LDFLAGS} PARENT_SCOPE)
endfunction()
