anywarp_add_program(soak GTEST SOURCES soak.cu FLAGS -O2)
add_test(NAME soak COMMAND "${CMAKE_CURRENT_BINARY_DIR}/soak")
