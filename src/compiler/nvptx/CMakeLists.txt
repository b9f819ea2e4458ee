add_library(anywarp_nvptx STATIC
  address_spaces.cpp
  align_barriers.cpp
  branches.cpp
  compile.cpp
  flatten_recursion.cpp
  library.cpp
  lower_instructions.cpp
  lower_launch.cpp
  lower_warp_ops.cpp
  mask_plan.cpp
  optimize.cpp
  pad_initializers.cpp
  pass_parameter.cpp
  stop_without_trap.cpp
  target.cpp
  track_lanes.cpp)
target_link_libraries(anywarp_nvptx PUBLIC anywarp_lower PRIVATE anywarp_nvidia_library)
target_precompile_headers(anywarp_nvptx REUSE_FROM anywarp_ir)
