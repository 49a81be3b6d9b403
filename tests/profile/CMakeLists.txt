amc_add_tests(profile EVERY_STEP amc-scenes PkgConfig::amc_jansson)
if(AMC_BUILD_RENDER)
  add_dependencies(test-profile-program amc-profile)
endif()
