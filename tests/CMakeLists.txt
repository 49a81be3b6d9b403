# What every test links. Tests may include any library's private headers.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support_sources})
amc_configure_target(test-support)
target_link_libraries(test-support PUBLIC amc::core PkgConfig::amc_cmocka)
target_include_directories(test-support PUBLIC
  "${PROJECT_SOURCE_DIR}/tests"
  "${PROJECT_SOURCE_DIR}/core/internal"
  "${PROJECT_SOURCE_DIR}/core/src"
  "${PROJECT_SOURCE_DIR}/physics/src"
  "${PROJECT_SOURCE_DIR}/render/src")
target_compile_definitions(test-support PUBLIC "AMC_BIN_DIR=\"${PROJECT_BINARY_DIR}/bin\"")
# For support/allocations.c. The -u pulls it in, even if only a later library allocates.
target_link_options(test-support INTERFACE "LINKER:-u,allocations_made")
foreach(function malloc calloc realloc aligned_alloc strdup strndup free
                 amc_allocate amc_reallocate amc_free amc_heap_destroy)
  target_link_options(test-support INTERFACE "LINKER:--wrap=${function}")
endforeach()
# For support/chosen_stepper.c, in the same way.
target_link_options(test-support INTERFACE "LINKER:-u,chosen_stepper,--wrap=amc_parse_options")

# Every FOLDER/NAME_test.c is one cmocka program and one ctest test, FOLDER.NAME. The folder's other
# C files are its helpers. Further arguments are the libraries that the tests link. With
# BOTH_STEPPERS among them, each test also runs on Chipmunk's own step, as FOLDER.NAME.stock.
function(amc_add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg BOTH_STEPPERS "" "")
  set(libraries ${arg_UNPARSED_ARGUMENTS})
  file(GLOB tests CONFIGURE_DEPENDS *_test.c)
  file(GLOB helpers CONFIGURE_DEPENDS *.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")

  if(helpers)
    add_library(test-${folder} STATIC ${helpers})
    amc_configure_target(test-${folder})
    target_link_libraries(test-${folder} PUBLIC test-support ${libraries})
  else()
    add_library(test-${folder} INTERFACE)
    target_link_libraries(test-${folder} INTERFACE test-support ${libraries})
  endif()

  foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    string(REGEX REPLACE "_test$" "" name ${name})
    add_executable(test-${folder}-${name} ${source})
    amc_configure_target(test-${folder}-${name})
    set_target_properties(test-${folder}-${name} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    target_link_libraries(test-${folder}-${name} PRIVATE test-${folder})
    add_test(NAME ${folder}.${name} COMMAND test-${folder}-${name})
    # The stepper makes no difference to what the threads share.
    if(arg_BOTH_STEPPERS AND NOT AMC_SANITIZE MATCHES thread)
      add_test(NAME ${folder}.${name}.stock COMMAND test-${folder}-${name})
      set_tests_properties(${folder}.${name}.stock PROPERTIES ENVIRONMENT AMC_TEST_STEPPER=stock)
    endif()
  endforeach()
endfunction()

# Runs a target under valgrind, as NAME.valgrind, since sanitizers cannot see inside Chipmunk. The
# two do not mix, so a build with a sanitizer leaves it out.
function(amc_add_valgrind_test name target)
  if(NOT AMC_SANITIZE)
    add_test(NAME ${name}.valgrind COMMAND valgrind --quiet --error-exitcode=1 --leak-check=full
             $<TARGET_FILE:${target}> ${ARGN})
    set_tests_properties(${name}.valgrind PROPERTIES ENVIRONMENT AMC_SYSTEM_MALLOC=1)
  endif()
endfunction()

# Each further argument is a NAME.sh of the current folder, and the test FOLDER.NAME. These scripts
# meet amc as a program outside the checkout does. A sanitizer's build is not one to install, and
# adds symbols of its own, so it leaves them out.
function(amc_add_script_tests folder)
  if(AMC_SANITIZE OR NOT AMC_INSTALL)
    return()
  endif()
  foreach(name IN LISTS ARGN)
    add_test(NAME ${folder}.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh")
    set_property(TEST ${folder}.${name} PROPERTY ENVIRONMENT
      "AMC_SOURCE=${PROJECT_SOURCE_DIR}"
      "AMC_BUILD=${PROJECT_BINARY_DIR}"
      "AMC_LIBDIR=${CMAKE_INSTALL_LIBDIR}"
      "AMC_VERSION=${PROJECT_VERSION}"
      "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
      "CC=${CMAKE_C_COMPILER}")
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  get_filename_component(folder ${folder} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
