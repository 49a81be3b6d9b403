# Both amc's build and its installed package use this file.

# On Windows, SDL's pkg-config file renames main, links SDL's own entry point, and takes the console
# away. An amc program keeps its plain main and its output on every platform, so this takes those
# flags out of PkgConfig::amc_<module>, and out of the two lists that amc's pkg-config files are made
# of. The module is sdl2, or one that requires it.
function(amc_keep_plain_main module)
  if(NOT WIN32)
    return()
  endif()
  set(unwanted "^-Dmain=|^-mwindows$|SDL2main|mingw32(\\.a)?$")
  foreach(property COMPILE_OPTIONS LINK_OPTIONS LINK_LIBRARIES)
    get_property(flags TARGET PkgConfig::amc_${module} PROPERTY INTERFACE_${property})
    list(FILTER flags EXCLUDE REGEX "${unwanted}")
    set_property(TARGET PkgConfig::amc_${module} PROPERTY INTERFACE_${property} ${flags})
  endforeach()
  set_property(TARGET PkgConfig::amc_${module} APPEND PROPERTY
               INTERFACE_COMPILE_DEFINITIONS SDL_MAIN_HANDLED)

  list(FILTER amc_${module}_CFLAGS EXCLUDE REGEX "${unwanted}")
  list(FILTER amc_${module}_LDFLAGS EXCLUDE REGEX "${unwanted}")
  set(amc_${module}_CFLAGS ${amc_${module}_CFLAGS} -DSDL_MAIN_HANDLED PARENT_SCOPE)
  set(amc_${module}_LDFLAGS ${amc_${module}_LDFLAGS} PARENT_SCOPE)
endfunction()
