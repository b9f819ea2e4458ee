add_library(anywarp-opencl SHARED
  box.cpp
  build.cpp
  build_api.cpp
  context_api.cpp
  device.cpp
  device_api.cpp
  dispatch.cpp
  error.cpp
  event.cpp
  event_api.cpp
  image.cpp
  image_api.cpp
  image_format.cpp
  image_transfer_api.cpp
  kernel.cpp
  kernel_api.cpp
  launch_api.cpp
  limits.cpp
  memory.cpp
  memory_api.cpp
  native_kernel_api.cpp
  missing_gpu.cpp
  object.cpp
  platform_api.cpp
  program.cpp
  program_api.cpp
  queue.cpp
  queue_api.cpp
  sampler.cpp
  sampler_api.cpp
  svm_api.cpp
  transfer.cpp
  transfer_api.cpp)
target_compile_definitions(anywarp-opencl PRIVATE ANYWARP_VERSION="${PROJECT_VERSION}" CL_TARGET_OPENCL_VERSION=300)
foreach(version 1_0 1_1 1_2 2_0 2_1 2_2)
  target_compile_definitions(anywarp-opencl PRIVATE CL_USE_DEPRECATED_OPENCL_${version}_APIS)
endforeach()
target_link_libraries(anywarp-opencl PRIVATE anywarp_runtime anywarp_loader)
# The loader has functions of the same names as ours, which our own references must not reach.
target_link_options(anywarp-opencl PRIVATE LINKER:-Bsymbolic)
anywarp_ship_library(anywarp-opencl)
