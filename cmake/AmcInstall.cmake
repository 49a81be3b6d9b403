# Installs each library that was built, with its headers, its CMake targets and its pkg-config file.
include(CMakePackageConfigHelpers)

set(amc_staging "${PROJECT_BINARY_DIR}/package")
set(amc_cmake_dir "${CMAKE_INSTALL_LIBDIR}/cmake/amc")
set(amc_pkgconfig_dir "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# The libraries are static, so what they link is in `requires` and `libs`, not in private fields.
function(amc_install_pkgconfig name description requires cflags libs)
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
function(amc_install_library name description requires cflags libs)
  install(TARGETS amc-${name} EXPORT amc-${name})
  install(EXPORT amc-${name} NAMESPACE amc:: FILE amc-${name}-targets.cmake
          DESTINATION "${amc_cmake_dir}")
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/${name}/include/" TYPE INCLUDE)
  amc_install_pkgconfig(amc-${name} "${description}" "${requires}"
                        "-I\${includedir} ${cflags}" "-L\${libdir} -lamc-${name} ${libs}")
  set(amc_installed "amc-${name} ${amc_installed}" PARENT_SCOPE)
endfunction()

set(amc_installed "")
amc_install_library(core "The object model and the frame and tick loops of amc"
                    "jansson >= ${AMC_MINIMUM_JANSSON}" -pthread "-pthread -lm")
if(TARGET amc-physics)
  cmake_path(GET AMC_CHIPMUNK_LIBRARY PARENT_PATH amc_chipmunk_libdir)
  amc_install_library(physics "Chipmunk2D on a thread of its own, for amc" amc-core
                      "-I${AMC_CHIPMUNK_INCLUDE_DIR}" "-L${amc_chipmunk_libdir} -lchipmunk -lm")
  install(FILES "${PROJECT_SOURCE_DIR}/cmake/AmcChipmunk.cmake" DESTINATION "${amc_cmake_dir}")
endif()
if(TARGET amc-render)
  amc_install_library(render "The window, input devices and batched renderer of amc"
                      "amc-core, sdl2 >= ${AMC_MINIMUM_SDL2}, stb" "" -lm)
endif()
amc_install_pkgconfig(amc "${PROJECT_DESCRIPTION}" "${amc_installed}" "" "")

write_basic_package_version_file("${amc_staging}/amc-config-version.cmake"
                                 COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_SOURCE_DIR}/cmake/amc-config.cmake"
              "${PROJECT_SOURCE_DIR}/cmake/AmcVersions.cmake"
              "${amc_staging}/amc-config-version.cmake"
        DESTINATION "${amc_cmake_dir}")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC)
