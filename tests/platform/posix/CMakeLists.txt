amc_add_test(platform.posix crash EVERY_STEP test-replay)
amc_add_test(platform.posix demos EVERY_STEP test-programs)
amc_add_test(platform.posix fifo EVERY_STEP test-replay)
amc_add_test(platform.posix files test-files)
amc_add_test(platform.posix signals test-core)
amc_add_test(platform.posix symlink test-files)
amc_add_test(platform.posix x11_demos EVERY_STEP test-programs)
amc_add_test(platform.posix fifo_image test-render)
amc_add_test(platform.posix x11_window test-render)

# These programs run one thread at a time, so ThreadSanitizer would only slow them.
if(NOT AMC_SANITIZE MATCHES "thread")
  amc_add_test(platform.posix bench test-support)
endif()
