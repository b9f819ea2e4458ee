add_subdirectory(jit)
add_subdirectory(profiles)

add_library(anywarp_settings STATIC
  check/suppressions.cpp
  core/host.cpp
  core/settings.cpp)
target_link_libraries(anywarp_settings PRIVATE anywarp_profiles fmt::fmt Threads::Threads)

# A test may define `load_kernel` and `kernel_source_location` in place of anywarp_loader's.
add_library(anywarp_runtime STATIC
  check/accesses.cpp
  check/backtrace.cpp
  check/block_checker.cpp
  check/block_order.cpp
  check/bounds.cpp
  check/checked_device.cpp
  check/checked_queue.cpp
  check/clock.cpp
  check/commands.cpp
  check/convergence.cpp
  check/finding.cpp
  check/objects.cpp
  check/process.cpp
  check/races.cpp
  check/reporter.cpp
  check/shadow.cpp
  check/transfers.cpp
  check/uninitialised.cpp
  check/witness.cpp
  core/allocations.cpp
  core/device.cpp
  core/fault.cpp
  core/grids.cpp
  core/lanes.cpp
  core/launch.cpp
  core/mirrors.cpp
  core/module.cpp
  core/mutex.cpp
  core/pattern_fill.cpp
  core/print_buffer.cpp
  core/print_format.cpp
  core/textures.cpp
  core/timeline.cpp
  core/traced_queue.cpp
  cpu/block_scheduler.cpp
  cpu/chunked_job.cpp
  cpu/cpu_device.cpp
  cpu/cpu_kernel.cpp
  cpu/cpu_queue.cpp
  cpu/device_memory.cpp
  cpu/free_ranges.cpp
  cpu/kernel_heap.cpp
  cpu/kernel_job.cpp
  cpu/kernel_thread.cpp
  cpu/lane_sets.cpp
  cpu/machine.cpp
  cpu/mapping.cpp
  cpu/resumable_job.cpp
  cpu/scheduler.cpp
  cpu/services.cpp
  cpu/signals.cpp
  cpu/threads.cpp
  cpu/transfer_jobs.cpp
  devices.cpp
  nvidia/context.cpp
  nvidia/driver.cpp
  nvidia/gpu.cpp
  nvidia/gpu_kernel.cpp
  nvidia/gpu_queue.cpp
  nvidia/gpus.cpp
  nvidia/keeper.cpp
  nvidia/mailroom.cpp
  nvidia/memory.cpp
  nvidia/stream.cpp)
# Signal handlers read thread-local variables, and under any other model the first read may allocate.
target_compile_options(anywarp_runtime PUBLIC -ftls-model=initial-exec)
target_link_libraries(anywarp_runtime PUBLIC anywarp_image anywarp_loader anywarp_profiles anywarp_settings fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
