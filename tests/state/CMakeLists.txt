# This test wraps free and realloc in its own way, so it cannot link test-support.
amc_is_skipped(skipped state.heap)
if(skipped)
  return()
endif()

add_executable(test-state-heap heap_test.c heap_copy.c space_copy.c)
amc_configure_target(test-state-heap)
set_target_properties(test-state-heap PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_include_directories(test-state-heap PRIVATE
  $<TARGET_PROPERTY:test-support,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(test-state-heap PRIVATE amc::physics amc::render PkgConfig::amc_cmocka)
target_link_options(test-state-heap PRIVATE "LINKER:--wrap=free,--wrap=realloc")
# On Windows the libraries of unwrapped.cmake call these two by their __real_ names as well.
if(WIN32)
  target_link_options(test-state-heap PRIVATE
    "LINKER:--defsym=__real_malloc=malloc,--defsym=__real_calloc=calloc")
  add_dependencies(test-state-heap test-unwrapped)
endif()
add_test(NAME state.heap COMMAND test-state-heap)
