# layout.RULE passes if the tree keeps the rule, and if a tree that breaks it is refused.
foreach(rule system_headers cycles private_headers)
  add_test(NAME layout.${rule}
           COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" ${rule} "${PROJECT_SOURCE_DIR}")
endforeach()

add_test(NAME layout.architecture
         COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/architecture.sh" "${PROJECT_SOURCE_DIR}")
