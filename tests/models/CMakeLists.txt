# models.NAME passes if Spin finds no error in all of NAME.pml's states, and models.NAME.FAULT if it
# finds the given error once that fault is planted.
function(amc_add_model name)
  add_test(NAME models.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check"
                                       "${CMAKE_CURRENT_SOURCE_DIR}/${name}.pml")
  set_tests_properties(models.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "errors: 0"
    FAIL_REGULAR_EXPRESSION "Search not completed;depth too small")
endfunction()

function(amc_add_model_fault name fault error)
  string(TOLOWER "models.${name}.${fault}" test)
  add_test(NAME ${test} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check"
                                "${CMAKE_CURRENT_SOURCE_DIR}/${name}.pml" ${fault})
  set_tests_properties(${test} PROPERTIES PASS_REGULAR_EXPRESSION "pan:1: ${error}")
endfunction()

# A model is the same under every sanitizer.
if(AMC_SANITIZE)
  return()
endif()

amc_add_model(double_buffer)
amc_add_model_fault(double_buffer CLAIM_IGNORES_HELD "assertion violated")
amc_add_model_fault(double_buffer CLAIM_LEAVES_FRESH "assertion violated")
amc_add_model_fault(double_buffer PUBLISH_FLIPS "assertion violated")
amc_add_model_fault(double_buffer RELEASE_BY_STORE "assertion violated")

amc_add_model(gate)
amc_add_model_fault(gate SYNC_WITHOUT_AWAIT "assertion violated")
amc_add_model_fault(gate ORDER_BEFORE_COMMITS "assertion violated")
amc_add_model_fault(gate QUIT_WITHOUT_AWAIT "assertion violated")
amc_add_model_fault(gate RAISE_BEFORE_FINISH "invalid end state")

amc_add_model(wake_signal)
amc_add_model_fault(wake_signal LOOK_BEFORE_RAISING "invalid end state")
amc_add_model_fault(wake_signal SIGNAL_WITHOUT_LOCK "invalid end state")
