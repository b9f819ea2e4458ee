foreach(language cuda hip)
  anywarp_add_program(language_${language} GTEST LANGUAGE ${language}
                      SOURCES active_lanes.cu cxx.cu layouts.cu memory.cu warps.cu)
  add_test(NAME language/${language} COMMAND "${CMAKE_CURRENT_BINARY_DIR}/language_${language}")
endforeach()

foreach(size 4 8 16 64)
  add_test(NAME language/hip/warp-size-${size} COMMAND "${CMAKE_CURRENT_BINARY_DIR}/language_hip")
  set_tests_properties(language/hip/warp-size-${size} PROPERTIES ENVIRONMENT ANYWARP_WARP_SIZE=${size})
endforeach()

anywarp_add_gpu_test(language/cuda -- "${CMAKE_CURRENT_BINARY_DIR}/language_cuda")
foreach(size 4 8 16 32)
  anywarp_add_gpu_test(language/hip/warp-size-${size} --warp-size ${size} -- "${CMAKE_CURRENT_BINARY_DIR}/language_hip")
endforeach()

anywarp_add_checked_test(language/cuda -- "${CMAKE_CURRENT_BINARY_DIR}/language_cuda")
