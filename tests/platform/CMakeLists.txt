# The C files here that are not tests belong to test-support, except for amc-probe's.
amc_add_program(probe amc::physics $<TARGET_NAME_IF_EXISTS:amc::render>)
target_compile_definitions(amc-probe PRIVATE "AMC_TEST_HAS_RENDER=$<BOOL:${AMC_BUILD_RENDER}>")
# It wraps nothing, so it links the original libraries and not those of unwrapped.cmake.
set_target_properties(amc-probe PROPERTIES C_LINKER_LAUNCHER "")

amc_add_test(platform wake_signal test-support)
amc_add_test(platform utf8 test-programs)
add_dependencies(test-platform-utf8 amc-probe)

amc_is_skipped(skipped platform.posix)
if(NOT skipped)
  add_subdirectory(posix)
endif()
if(WIN32)
  add_subdirectory(windows)
endif()
