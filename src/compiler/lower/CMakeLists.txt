add_library(anywarp_lower STATIC
  apply_scopes.cpp
  arguments.cpp
  control_flow.cpp
  effects.cpp
  extract_kernel.cpp
  inline_calls.cpp
  order_lockstep.cpp
  specialize.cpp)
target_link_libraries(anywarp_lower PUBLIC anywarp_ir)
target_precompile_headers(anywarp_lower REUSE_FROM anywarp_ir)
