#include "runtime/nvidia/gpus.h"

#include <fmt/format.h>
#include <pthread.h>

#include <array>
#include <cstdlib>
#include <deque>

#include "runtime/core/print_buffer.h"
#include "runtime/core/settings.h"
#include "runtime/cpu/machine.h"
#include "runtime/nvidia/gpu.h"

namespace anywarp::runtime::nvidia {
namespace {

/// Images are compiled for it.
constexpr std::uint32_t kOldestCapability = 80;

std::deque<Gpu>& gpus() { return immortal<std::deque<Gpu>>(); }

std::uint32_t ask(DeviceHandle handle, Attribute attribute) {
  int value = 0;
  driver().device_attribute(&value, attribute, handle);
  return value;
}

DeviceInfo describe(DeviceHandle handle) {
  using enum Attribute;
  const auto get = [&](Attribute attribute) { return ask(handle, attribute); };
  DeviceInfo info;
  std::array<char, 256> name{};
  driver().device_name(name.data(), name.size() - 1, handle);
  info.name = name.data();
  info.kind = DeviceKind::gpu;
  info.vendor = "NVIDIA Corporation";
  info.vendor_id = 0x10DE;
  info.warp_sizes = settings().warp_sizes.empty() ? std::vector<std::uint32_t>{32, 4, 8, 16} : settings().warp_sizes;

  info.has_own_memory = true;
  driver().device_memory(&info.memory_bytes, handle);
  info.cache_bytes = get(l2_bytes);
  info.clock_khz = 1'000'000;  // Kernels read nanoseconds.

  info.max_grid = {get(grid_x), get(grid_y), get(grid_z)};
  info.max_block = {get(block_x), get(block_y), get(block_z)};
  info.max_block_threads = get(block_threads);
  info.max_block_shared_bytes = get(most_shared_bytes);
  info.plain_shared_bytes = get(plain_shared_bytes);
  info.max_argument_bytes = abi::kMostGpuArgumentBytes;

  info.units = get(multiprocessors);
  info.unit_blocks = get(multiprocessor_blocks);
  info.unit_threads = get(multiprocessor_threads);
  info.unit_shared_bytes = get(multiprocessor_shared_bytes);
  info.unit_registers = get(multiprocessor_registers);
  info.reserved_shared_bytes = get(reserved_shared_bytes);

  using Svm = OpenClProfile::Svm;
  info.opencl.svm = get(concurrent_managed_access) != 0 ? Svm::fine_buffer : Svm::coarse_buffer;
  info.opencl.svm_atomics = false;
  return info;
}

/// So that what kernels print is not lost. The driver's own handler was added earlier, and so runs later.
void drain_at_exit() {
  if (Context::is_forked) return;
  host_scheduler().drain(kExitPatience);
  for (Gpu& gpu : gpus()) gpu.keeper.drain(kExitPatience);
  print_buffer().deliver();
}

}  // namespace

Found find_gpus() {
  Found found{{}, driver().obstacle};
  if (!found.obstacle.empty()) return found;

  int count = 0;
  driver().device_count(&count);
  if (count == 0) found.obstacle = "NVIDIA's driver finds no card";
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    DeviceHandle handle = 0;
    driver().device_at(&handle, ordinal);
    DeviceInfo info = describe(handle);
    const std::uint32_t major = ask(handle, Attribute::capability_major),
                        minor = ask(handle, Attribute::capability_minor);
    if (const std::uint32_t capability = 10 * major + minor; capability >= kOldestCapability)
      found.devices.push_back(&gpus().emplace_back(handle, std::move(info), capability));
    else
      found.obstacle =
          fmt::format("{} has compute capability {}.{}, and 8.0 or later is needed", info.name, major, minor);
  }
  pthread_atfork(nullptr, nullptr, [] { Context::is_forked = true; });
  std::atexit(drain_at_exit);
  return found;
}

}  // namespace anywarp::runtime::nvidia
