# Linux with musl, on this machine's processor. Its programs run directly.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR "${CMAKE_HOST_SYSTEM_PROCESSOR}")
set(CMAKE_C_COMPILER musl-gcc)

set(AMC_CROSS_TARGET musl)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
