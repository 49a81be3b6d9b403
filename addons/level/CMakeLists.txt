if(NOT TARGET amc::physics OR NOT TARGET amc::render)
  message(STATUS "amc::level is left out: it needs amc::physics and amc::render")
  return()
endif()
amc_find_for_addon(found level expat libexpat1-dev ${AMC_MINIMUM_EXPAT})
if(found)
  amc_find_for_addon(found level zlib zlib1g-dev ${AMC_MINIMUM_ZLIB})
endif()
if(found)
  amc_find_for_addon(found level libzstd libzstd-dev ${AMC_MINIMUM_ZSTD})
endif()
if(NOT found)
  return()
endif()
set(packages PkgConfig::amc_expat PkgConfig::amc_zlib PkgConfig::amc_libzstd PkgConfig::amc_jansson)

amc_add_addon(level)
target_link_libraries(amc-level PUBLIC amc::physics amc::render PRIVATE ${packages})

# A project that holds amc gets the library alone.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT AMC_BUILD_PROGRAMS AND NOT AMC_BUILD_TESTS AND NOT AMC_INSTALL)
  return()
endif()

# The program calls the add-on's private functions, which a shared library hides, so it is linked
# from the add-on's objects. The library has taken its name as a target.
amc_glob_sources(sources program)
add_executable(amc-level-program ${sources} $<TARGET_OBJECTS:amc-level>)
amc_configure_target(amc-level-program)
set_target_properties(amc-level-program PROPERTIES OUTPUT_NAME amc-level)
target_include_directories(amc-level-program PRIVATE include src)
target_link_libraries(amc-level-program PRIVATE amc::physics amc::render ${packages})

if(AMC_INSTALL)
  amc_install_library(level "Levels from the Tiled map editor, for amc"
    REQUIRES "amc-physics = ${PROJECT_VERSION}" "amc-render = ${PROJECT_VERSION}"
    PRIVATE "expat >= ${AMC_MINIMUM_EXPAT}" "zlib >= ${AMC_MINIMUM_ZLIB}"
            "libzstd >= ${AMC_MINIMUM_ZSTD}" "jansson >= ${AMC_MINIMUM_JANSSON}")
  amc_install_tools(amc-level-program)
endif()
