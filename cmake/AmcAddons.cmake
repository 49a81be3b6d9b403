# The add-ons. Each is a folder of addons/, with a switch AMC_BUILD_<NAME>, and is built on the public
# headers alone. Its CMakeLists.txt finds its packages, adds its library and installs it. The rest of
# the build asks whether it is there with if(TARGET amc::NAME).
set(amc_addons audio batch level lua)

option(AMC_BUILD_AUDIO "Build amc::audio, if SDL2_mixer is found" ON)
option(AMC_BUILD_BATCH "Build amc::batch" ON)
option(AMC_BUILD_LEVEL "Build amc::level and amc-level, if Expat, zlib and zstd are found" ON)
option(AMC_BUILD_LUA "Build the program amc-lua, if Lua 5.4 is found" ON)
# Open MPI keeps memory to the end and is not instrumented, so the sanitizers would report it.
string(COMPARE EQUAL "${AMC_SANITIZE}" "" amc_is_unsanitized)
option(AMC_BATCH_MPI "Let amc::batch spread its jobs over ranks, if MPI is found" ${amc_is_unsanitized})

# Sets `found`, and defines PkgConfig::amc_<module> if it is true. Otherwise it says that the add-on is
# left out, and names the Debian package that it lacks.
function(amc_find_for_addon found addon module package minimum)
  pkg_check_modules(amc_${module} QUIET IMPORTED_TARGET GLOBAL ${module})
  set(${found} TRUE PARENT_SCOPE)
  if(NOT amc_${module}_FOUND OR amc_${module}_VERSION VERSION_LESS minimum)
    message(STATUS "amc::${addon} is left out: it needs ${module} ${minimum} or later "
                   "(Debian's ${package})")
    # The next run asks pkg-config again, since the user may have upgraded by then.
    unset(amc_${module}_FOUND CACHE)
    set(${found} FALSE PARENT_SCOPE)
  endif()
endfunction()

# amc::NAME, from src/ and include/ of the current folder.
function(amc_add_addon name)
  amc_add_public_library(${name})
  set_property(GLOBAL APPEND PROPERTY amc_built_addons ${name})
  # A project that holds amc builds only the add-ons that it links.
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT AMC_INSTALL)
    set_target_properties(amc-${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

function(amc_add_chosen_addons)
  foreach(name IN LISTS amc_addons)
    string(TOUPPER ${name} upper)
    if(AMC_BUILD_${upper})
      add_subdirectory(addons/${name})
    endif()
  endforeach()
endfunction()
