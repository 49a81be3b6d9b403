# Linux with glibc on 64-bit ARM. Its programs run under qemu.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

set(AMC_CROSS_TARGET arm64)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

# These libraries are Debian's packages, whose pkg-config files give paths under /usr.
set(ENV{PKG_CONFIG_LIBDIR} "${amc_cross_prefix}/usr/lib/aarch64-linux-gnu/pkgconfig")
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${amc_cross_prefix}")
