# How every amc library and program is compiled.

# A project that holds amc is debugging itself, so its Debug build does not turn amc's assertions on.
set(amc_assertions
    "$<OR:$<BOOL:${AMC_ASSERTIONS}>,$<AND:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,$<CONFIG:Debug>>>")

# Only a target's files under a platform/ folder get the feature macros. For the others, the C
# library's headers declare ISO C and no more, so a call beyond it does not compile.
function(amc_open_system_headers target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE path)
    if(path MATCHES "/platform/")
      set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_DEFINITIONS
                   _GNU_SOURCE $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
    else()
      # SDL's flags define this, and glibc takes it as a request for POSIX.
      set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS -U_REENTRANT)
    endif()
  endforeach()
endfunction()

function(amc_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11
    C_STANDARD_REQUIRED ON
    C_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  target_compile_definitions(${target} PRIVATE AMC_ASSERTIONS=${amc_assertions})
  # Replay needs the same bits from every build of a line, so the compiler may not fuse a multiply
  # and an add on its own.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wdouble-promotion
    -Wcast-qual -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla
    -Wno-missing-field-initializers -Werror=implicit-function-declaration
    $<$<BOOL:${AMC_WERROR}>:-Werror>)
  # On Windows, GCC spills AVX registers with instructions that need more alignment than it gives
  # the stack (GCC bug 54412). The assembler can put unaligned ones in their place.
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  # MinGW's isfinite and isnan convert their argument to float in a branch that is never taken.
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
  if(AMC_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${AMC_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${AMC_SANITIZE})
  endif()
  get_target_property(type ${target} TYPE)
  if(AMC_SANITIZE AND type STREQUAL EXECUTABLE)
    target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests/platform/posix/sanitizers.c")
  endif()
  # Files may still be added to the target, so this waits for the end of its CMakeLists.txt.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL amc_open_system_headers ${target})")
endfunction()

# Lists the C files under a folder. Of those under platform/, it leaves out other systems'.
function(amc_glob_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${folder}/*.c)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "platform/posix/")
  else()
    list(FILTER sources EXCLUDE REGEX "platform/windows/")
  endif()
  if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    list(FILTER sources EXCLUDE REGEX "platform/linux/")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# amc::NAME, from src/ and include/ of the current folder. It sees only the public headers of the
# libraries that it links.
function(amc_add_public_library name)
  amc_glob_sources(sources src)
  add_library(amc-${name} ${sources})
  add_library(amc::${name} ALIAS amc-${name})
  amc_configure_target(amc-${name})
  set_target_properties(amc-${name} PROPERTIES
    EXPORT_NAME ${name}
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden)
  target_compile_options(amc-${name} PRIVATE -fno-semantic-interposition)
  if(BUILD_SHARED_LIBS)
    amc_configure_shared_library(amc-${name})
  endif()
  target_compile_features(amc-${name} INTERFACE c_std_11)
  target_include_directories(amc-${name}
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
           "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE src)
endfunction()

# The same for the three libraries, which also see core's private interface, core/internal.
function(amc_add_library name)
  amc_add_public_library(${name})
  target_include_directories(amc-${name} PRIVATE "${PROJECT_SOURCE_DIR}/core/internal")
endfunction()

# amc-NAME, from NAME.c or from every file under NAME/. Further arguments are its libraries.
function(amc_add_program name)
  if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
    amc_glob_sources(sources ${name})
  else()
    set(sources ${name}.c)
  endif()
  add_executable(amc-${name} ${sources})
  amc_configure_target(amc-${name})
  target_link_libraries(amc-${name} PRIVATE ${ARGN})
endfunction()
