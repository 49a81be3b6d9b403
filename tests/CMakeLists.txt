include(skips.cmake)
include(unwrapped.cmake)

# What every test links. Tests may include any library's private headers.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
amc_glob_sources(platform_sources platform)
list(FILTER platform_sources EXCLUDE REGEX "_test\\.c$|/probe/|/sanitizers\\.c$")
if(NOT AMC_BUILD_RENDER)
  list(FILTER platform_sources EXCLUDE REGEX virtual_display)
endif()
add_library(test-support STATIC EXCLUDE_FROM_ALL ${support_sources} ${platform_sources})
amc_configure_target(test-support)
target_link_libraries(test-support PUBLIC amc::core PkgConfig::amc_cmocka)
target_include_directories(test-support PUBLIC
  "${PROJECT_SOURCE_DIR}/tests"
  "${PROJECT_SOURCE_DIR}/core/internal"
  "${PROJECT_SOURCE_DIR}/core/src"
  "${PROJECT_SOURCE_DIR}/physics/src"
  "${PROJECT_SOURCE_DIR}/render/src")
# A test puts AMC_EMULATOR before a program that it starts. Under Wine, Windows starts them itself.
set(emulator "")
if(CMAKE_CROSSCOMPILING_EMULATOR AND NOT WIN32)
  string(JOIN " " emulator ${CMAKE_CROSSCOMPILING_EMULATOR} "")
endif()
target_compile_definitions(test-support PUBLIC "AMC_BIN_DIR=\"${PROJECT_BINARY_DIR}/bin\""
  "AMC_EMULATOR=\"${emulator}\"" "AMC_EXE_SUFFIX=\"${CMAKE_EXECUTABLE_SUFFIX}\""
  "AMC_TEST_HAS_RENDER=$<BOOL:${AMC_BUILD_RENDER}>")
# AMC_MPIRUN is the command that starts ranks, as in `${AMC_MPIRUN} -n 3 PROGRAM`. It is a variable
# here, a macro in C and in the scripts' environment, and is left out unless amc::batch has MPI.
get_property(mpi_module GLOBAL PROPERTY amc_mpi_module)
find_program(mpi_launcher mpirun NO_CACHE)
set(AMC_MPIRUN "")
if(mpi_module AND mpi_launcher)
  set(AMC_MPIRUN "${CMAKE_CURRENT_SOURCE_DIR}/support/mpirun")
  target_compile_definitions(test-support PUBLIC "AMC_MPIRUN=\"${AMC_MPIRUN}\"")
endif()
# These serve support/allocations.c. The -u pulls it in, even if only a later library allocates.
target_link_options(test-support INTERFACE "LINKER:-u,allocations_made")
set(allocators malloc calloc realloc aligned_alloc free)
foreach(function ${allocators} amc_allocate amc_reallocate amc_free amc_heap_destroy
                 amc_snapshot_store_new)
  target_link_options(test-support INTERFACE "LINKER:--wrap=${function}")
endforeach()
if(WIN32)
  amc_link_unwrapped_libraries(${allocators})
endif()
# This serves support/skipped_cases.c.
target_link_options(test-support INTERFACE "LINKER:--wrap=_cmocka_run_group_tests")
# This serves support/chosen_stepper.c, which the -u pulls in.
target_link_options(test-support INTERFACE "LINKER:-u,chosen_stepper,--wrap=amc_parse_options")

# Runs the test program FOLDER.NAME again on another step, as FOLDER.NAME.STEP.
function(amc_add_test_on_step test step)
  string(REPLACE "." "-" target test-${test})
  amc_is_skipped(skipped ${test}.${step})
  # The step makes no difference to what the threads share.
  if(NOT AMC_SANITIZE MATCHES thread AND NOT skipped)
    add_test(NAME ${test}.${step} COMMAND ${target})
    set_tests_properties(${test}.${step} PROPERTIES ENVIRONMENT AMC_TEST_STEPPER=${step})
    amc_skip_cases(${test}.${step} ${test})
  endif()
endfunction()

# Makes NAME_test.c of the current folder a cmocka program and the ctest test FOLDER.NAME. Further
# arguments are the libraries that it links. With EVERY_STEP among them, the test also runs on
# Chipmunk's own step and on sub-steps, as FOLDER.NAME.stock and FOLDER.NAME.substeps.
function(amc_add_test folder name)
  cmake_parse_arguments(PARSE_ARGV 2 arg EVERY_STEP "" "")
  set(test ${folder}.${name})
  string(REPLACE "." "-" target test-${test})
  add_executable(${target} ${name}_test.c)
  amc_configure_target(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(${target} PRIVATE ${arg_UNPARSED_ARGUMENTS})

  amc_is_skipped(skipped ${test})
  if(skipped)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  add_test(NAME ${test} COMMAND ${target})
  amc_skip_cases(${test} ${test})
  if(arg_EVERY_STEP)
    amc_add_test_on_step(${test} stock)
    amc_add_test_on_step(${test} substeps)
  endif()
endfunction()

# Calls amc_add_test, with the further arguments, for every NAME_test.c of the current folder. The
# folder's other C files are their helpers, and make the library test-FOLDER.
function(amc_add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg EVERY_STEP "" "")
  set(libraries ${arg_UNPARSED_ARGUMENTS})
  set(steppers "")
  if(arg_EVERY_STEP)
    set(steppers EVERY_STEP)
  endif()
  if(NOT AMC_BUILD_RENDER)
    list(REMOVE_ITEM libraries amc::render PkgConfig::amc_stb)
  endif()
  file(GLOB tests CONFIGURE_DEPENDS *_test.c)
  file(GLOB helpers CONFIGURE_DEPENDS *.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")

  if(helpers)
    add_library(test-${folder} STATIC EXCLUDE_FROM_ALL ${helpers})
    amc_configure_target(test-${folder})
    target_link_libraries(test-${folder} PUBLIC test-support ${libraries})
  else()
    add_library(test-${folder} INTERFACE)
    target_link_libraries(test-${folder} INTERFACE test-support ${libraries})
  endif()

  foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    string(REGEX REPLACE "_test$" "" name ${name})
    amc_add_test(${folder} ${name} ${steppers} test-${folder})
  endforeach()
endfunction()

# Runs a target under valgrind, as NAME.valgrind, since sanitizers cannot see inside Chipmunk. The
# two do not mix, so a build with a sanitizer leaves it out. A NAME that ends in .substeps has those.
function(amc_add_valgrind_test name target)
  amc_is_skipped(skipped ${name}.valgrind)
  if(NOT AMC_SANITIZE AND NOT skipped)
    add_test(NAME ${name}.valgrind COMMAND valgrind --quiet --error-exitcode=1 --leak-check=full
             $<TARGET_FILE:${target}> ${ARGN})
    set_tests_properties(${name}.valgrind PROPERTIES ENVIRONMENT AMC_SYSTEM_MALLOC=1)
    if(name MATCHES "\\.substeps$")
      set_property(TEST ${name}.valgrind APPEND PROPERTY ENVIRONMENT AMC_TEST_STEPPER=substeps)
    endif()
  endif()
endfunction()

# Each further argument is a NAME.sh of the current folder, and the test FOLDER.NAME. These scripts
# meet amc as a program outside the checkout does. A sanitizer's build is not one to install, and
# adds symbols of its own, so it leaves them out.
function(amc_add_script_tests folder)
  if(AMC_SANITIZE OR NOT AMC_INSTALL)
    return()
  endif()
  get_property(addons GLOBAL PROPERTY amc_built_addons)
  list(JOIN addons " " addons)
  foreach(name IN LISTS ARGN)
    amc_is_skipped(skipped ${folder}.${name})
    if(skipped)
      continue()
    endif()
    add_test(NAME ${folder}.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh")
    set_property(TEST ${folder}.${name} PROPERTY ENVIRONMENT
      "AMC_SOURCE=${PROJECT_SOURCE_DIR}"
      "AMC_BUILD=${PROJECT_BINARY_DIR}"
      "AMC_ADDONS=${addons}"
      "AMC_MPIRUN=${AMC_MPIRUN}"
      "AMC_LIBDIR=${CMAKE_INSTALL_LIBDIR}"
      "AMC_VERSION=${PROJECT_VERSION}"
      "AMC_SHARED=$<BOOL:${BUILD_SHARED_LIBS}>"
      "AMC_ASSERTIONS=${amc_assertions}"
      "AMC_CROSS_DIR=${AMC_CROSS_DIR}"
      "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
      "CC=${CMAKE_C_COMPILER}")
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
# The cmocka programs call and wrap functions that a shared library hides.
if(BUILD_SHARED_LIBS)
  set(folders package released stress)
endif()
# An add-on's tests come and go with the add-on.
foreach(addon IN LISTS amc_addons)
  if(NOT TARGET amc::${addon} AND NOT TARGET amc-${addon}-program)
    list(REMOVE_ITEM folders ${addon})
  endif()
endforeach()
if(NOT TARGET amc-quest)
  list(REMOVE_ITEM folders demos)
endif()
if(NOT TARGET amc::batch)
  list(REMOVE_ITEM folders coins)
endif()
foreach(folder IN LISTS folders)
  if("${folder}.*" IN_LIST amc_skips)
    set_property(GLOBAL APPEND PROPERTY amc_used_skips "${folder}.*")
  else()
    add_subdirectory(${folder})
    amc_check_folder_skips(${folder})
  endif()
endforeach()
amc_check_skips()
