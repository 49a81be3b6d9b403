amc_add_library(core)
target_link_libraries(amc-core PUBLIC Threads::Threads m PRIVATE PkgConfig::amc_jansson)
# A program's own arithmetic, and that of the inline functions in the headers, gives the same bits on
# every processor only if the compiler fuses no multiply with an add.
target_compile_options(amc-core INTERFACE "$<$<COMPILE_LANGUAGE:C,CXX>:-ffp-contract=off>")
