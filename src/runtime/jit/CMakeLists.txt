add_library(anywarp_loader STATIC
  ../cpu/kernel_loader.cpp
  compiler_process.cpp
  detached_process.cpp
  fork_gate.cpp
  helper_process.cpp
  installation.cpp
  kernel_cache.cpp
  program_builder.cpp
  shared_object.cpp)
target_compile_definitions(anywarp_loader PRIVATE
  ANYWARP_LIB_DIR="${ANYWARP_LIB_DIR}"
  ANYWARP_LIBEXEC_DIR="${ANYWARP_LIBEXEC_DIR}")
target_link_libraries(anywarp_loader PUBLIC anywarp_jit_protocol PRIVATE anywarp_settings fmt::fmt ${CMAKE_DL_LIBS})
