add_test(NAME manual/commands COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/commands_test.py")
set_property(TEST manual/commands PROPERTY ENVIRONMENT "STAGE=${ANYWARP_STAGE}" "BUILD=${PROJECT_BINARY_DIR}"
  "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/command:${PROJECT_SOURCE_DIR}/tests/examples")

add_test(NAME manual/links COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/links_test.py")
