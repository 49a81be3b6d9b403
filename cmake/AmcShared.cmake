# What BUILD_SHARED_LIBS adds to a library.

if(BUILD_SHARED_LIBS AND WIN32)
  message(FATAL_ERROR "amc builds only static libraries for Windows, because amc::physics calls "
                      "functions that Chipmunk2D's DLL does not export. Turn BUILD_SHARED_LIBS off "
                      "while amc is configured.")
endif()

# Any release may grow a public struct or change core's private interface. So the soname holds the
# whole version, and each symbol carries it too: a library then binds only to the core of its own
# release, even in a process that has loaded two.
function(amc_configure_shared_library target)
  set_target_properties(${target} PROPERTIES
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    INSTALL_RPATH_USE_LINK_PATH ON)
  if(APPLE)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "@loader_path")
    return()
  endif()
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN")

  set(script "${PROJECT_BINARY_DIR}/exports.map")
  file(CONFIGURE OUTPUT "${script}" CONTENT "AMC_${PROJECT_VERSION} { global: amc_*; local: *; };\n")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
  # A call within a library is direct, and one to another library takes a single indirect jump.
  # Thread-local variables keep the default model, since the quicker ones can make dlopen fail.
  target_compile_options(${target} PRIVATE -fno-plt)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script},-Bsymbolic-functions")
  # A sanitizer's own functions come with the program.
  if(NOT AMC_SANITIZE)
    target_link_options(${target} PRIVATE "LINKER:--no-undefined")
  endif()
endfunction()
