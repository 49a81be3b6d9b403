# The oldest version of each tool and library that amc supports. CMake's own is the first line of
# CMakeLists.txt. The test package.versions compares these with docs/building.md, and with the
# functions that the code calls.
set(AMC_MINIMUM_GCC 11)
set(AMC_MINIMUM_CLANG 14)
set(AMC_MINIMUM_GLIBC 2.30)
set(AMC_MINIMUM_JANSSON 2.11)
set(AMC_MINIMUM_CHIPMUNK2D 7.0.2)
set(AMC_MINIMUM_SDL2 2.0.20)
set(AMC_MINIMUM_SDL2_MIXER 2.0.4)
set(AMC_MINIMUM_STB_IMAGE 2.27)
set(AMC_MINIMUM_EXPAT 2.4.0)
set(AMC_MINIMUM_ZLIB 1.2.11)
set(AMC_MINIMUM_ZSTD 1.4.8)
set(AMC_MINIMUM_LUA 5.4.4)
set(AMC_MINIMUM_CMOCKA 1.1.5)
