# Installs each library that was built, with its headers, its CMake targets and its pkg-config file.
# Each add-on installs itself with these functions, and bench/ adds the two tools.
include(CMakePackageConfigHelpers)

set(amc_staging "${PROJECT_BINARY_DIR}/package")
set(amc_cmake_dir "${CMAKE_INSTALL_LIBDIR}/cmake/amc")
set(amc_pkgconfig_dir "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# amc_install_pkgconfig(NAME DESCRIPTION [REQUIRES ...] [PRIVATE ...] [CFLAGS ...] [LIBS ...])
# PRIVATE names the modules that only the library itself calls. A static library leaves the linking
# of those to the program, so its file requires them like the others.
function(amc_install_pkgconfig name description)
  cmake_parse_arguments(arg "" "" "REQUIRES;PRIVATE;CFLAGS;LIBS" ${ARGN})
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND arg_REQUIRES ${arg_PRIVATE})
    set(arg_PRIVATE "")
  endif()
  list(JOIN arg_REQUIRES ", " requires)
  list(JOIN arg_PRIVATE ", " requires_private)
  list(JOIN arg_CFLAGS " " cflags)
  list(JOIN arg_LIBS " " libs)
  # A file finds the prefix from its own place, since `cmake --install --prefix` can choose it
  # after this has run.
  if(IS_ABSOLUTE "${amc_pkgconfig_dir}")
    set(prefix "${CMAKE_INSTALL_PREFIX}")
  else()
    set(way_up "/")
    cmake_path(RELATIVE_PATH way_up BASE_DIRECTORY "/${amc_pkgconfig_dir}")
    set(prefix "\${pcfiledir}/${way_up}")
  endif()
  cmake_path(APPEND libdir "\${prefix}" "${CMAKE_INSTALL_LIBDIR}")
  cmake_path(APPEND includedir "\${prefix}" "${CMAKE_INSTALL_INCLUDEDIR}")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/amc.pc.in" "${amc_staging}/${name}.pc" @ONLY)
  install(FILES "${amc_staging}/${name}.pc" DESTINATION "${amc_pkgconfig_dir}")
endfunction()

# Each has an export of its own, so that a server need not find what the renderer links.
# Further arguments are as for amc_install_pkgconfig.
function(amc_install_library name description)
  install(TARGETS amc-${name} EXPORT amc-${name})
  install(EXPORT amc-${name} NAMESPACE amc:: FILE amc-${name}-targets.cmake
          DESTINATION "${amc_cmake_dir}")
  get_target_property(folder amc-${name} SOURCE_DIR)
  install(DIRECTORY "${folder}/include/" TYPE INCLUDE)
  amc_install_pkgconfig(amc-${name} "${description}"
                        CFLAGS "-I\${includedir}" LIBS "-L\${libdir}" -lamc-${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY amc_components ${name})
endfunction()

# A tool finds shared libraries from its own place, so that the tree can be moved.
function(amc_install_tools)
  if(BUILD_SHARED_LIBS)
    set(way_to_libraries "${CMAKE_INSTALL_FULL_LIBDIR}")
    cmake_path(RELATIVE_PATH way_to_libraries BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}")
    set(origin "$ORIGIN")
    if(APPLE)
      set(origin "@loader_path")
    endif()
    set_property(TARGET ${ARGN} APPEND PROPERTY INSTALL_RPATH "${origin}/${way_to_libraries}")
  endif()
  set_property(TARGET ${ARGN} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${ARGN})
endfunction()

# Core's private interface may change in any release, so the others require this very one.
set(amc_same_core "amc-core = ${PROJECT_VERSION}")

set(amc_core_flags -pthread -lm)
if(WIN32)
  # A program then needs none of MinGW's DLLs.
  list(APPEND amc_core_flags -static)
elseif(BUILD_SHARED_LIBS AND NOT CMAKE_SKIP_RPATH AND NOT CMAKE_SKIP_INSTALL_RPATH)
  list(APPEND amc_core_flags "-Wl,-rpath,\${libdir}")
endif()
amc_install_library(core "The object model and the frame and tick loops of amc"
                    PRIVATE "jansson >= ${AMC_MINIMUM_JANSSON}" CFLAGS -pthread -ffp-contract=off
                    LIBS ${amc_core_flags})

if(TARGET amc-physics)
  cmake_path(GET AMC_CHIPMUNK_LIBRARY PARENT_PATH amc_chipmunk_libdir)
  amc_install_library(physics "Chipmunk2D on a thread of its own, for amc"
                      REQUIRES "${amc_same_core}" CFLAGS "-I${AMC_CHIPMUNK_INCLUDE_DIR}"
                      LIBS "-L${amc_chipmunk_libdir}" -lchipmunk -lm)
  install(FILES "${PROJECT_SOURCE_DIR}/cmake/AmcChipmunk.cmake" DESTINATION "${amc_cmake_dir}")
endif()

if(TARGET amc-render)
  set(amc_sdl2_flags REQUIRES "sdl2 >= ${AMC_MINIMUM_SDL2}")
  if(WIN32)
    # These are SDL's flags without those that cmake/AmcSdl.cmake takes out.
    set(amc_sdl2_flags CFLAGS ${amc_sdl2_CFLAGS} LIBS ${amc_sdl2_LDFLAGS})
  endif()
  amc_install_library(render "The window, input devices and batched renderer of amc"
                      REQUIRES "${amc_same_core}" ${amc_sdl2_flags} REQUIRES stb LIBS -lm)
  install(FILES "${PROJECT_SOURCE_DIR}/cmake/AmcSdl.cmake" DESTINATION "${amc_cmake_dir}")
endif()

# The name `amc` stands for these libraries, and no add-on. A static link needs core last.
get_property(amc_modules GLOBAL PROPERTY amc_components)
list(REVERSE amc_modules)
list(TRANSFORM amc_modules REPLACE ".+" "amc-\\0 = ${PROJECT_VERSION}")
amc_install_pkgconfig(amc "${PROJECT_DESCRIPTION}" REQUIRES ${amc_modules})

# Call this when every component has been installed.
function(amc_install_package)
  get_property(amc_components GLOBAL PROPERTY amc_components)
  get_property(amc_mpi_module GLOBAL PROPERTY amc_mpi_module)
  configure_file("${PROJECT_SOURCE_DIR}/cmake/AmcRelease.cmake.in" "${amc_staging}/AmcRelease.cmake"
                 @ONLY)
  write_basic_package_version_file("${amc_staging}/amc-config-version.cmake"
                                   COMPATIBILITY SameMajorVersion)
  install(FILES "${PROJECT_SOURCE_DIR}/cmake/amc-config.cmake"
                "${PROJECT_SOURCE_DIR}/cmake/AmcVersions.cmake"
                "${amc_staging}/AmcRelease.cmake"
                "${amc_staging}/amc-config-version.cmake"
          DESTINATION "${amc_cmake_dir}")
  install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC)
endfunction()
