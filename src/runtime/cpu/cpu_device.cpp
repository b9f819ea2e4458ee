#include "runtime/cpu/cpu_device.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "runtime/core/error.h"
#include "runtime/core/settings.h"
#include "runtime/cpu/cpu_kernel.h"
#include "runtime/cpu/cpu_queue.h"
#include "runtime/cpu/machine.h"

namespace anywarp::runtime {

// A unit is a thread, and holds at least 8 of any block.
DeviceInfo describe_cpu(const Profile& profile) {
  constexpr std::uint32_t kFewestResidentBlocks = 8;
  DeviceInfo info{profile};
  if (profile.kind == DeviceKind::cpu) info.name = fmt::format("anywarp CPU ({})", isa_name(settings().isa));
  info.memory_bytes = std::min(profile.memory_bytes, machine_memory_bytes());
  info.cache_bytes = static_cast<std::size_t>(std::max(sysconf(_SC_LEVEL2_CACHE_SIZE), 0L)) * settings().threads;
  info.clock_khz = 1'000'000;
  info.units = settings().threads;
  info.unit_blocks = 32;
  info.unit_threads = kFewestResidentBlocks * profile.max_block_threads;
  info.unit_shared_bytes = kFewestResidentBlocks * profile.max_block_shared_bytes;
  info.unit_registers = info.unit_threads * Kernel::kNominalRegisters;
  return info;
}

CpuDevice::CpuDevice(DeviceInfo description)
    : Device(std::move(description)), scheduler_(host_scheduler()), memory_(info().memory_bytes) {}

std::shared_ptr<std::byte> CpuDevice::allocate(std::size_t bytes, MemoryKind kind) {
  if (kind == MemoryKind::host) return allocate_ordinary_memory(bytes);
  if (const std::size_t most = info().max_allocation_bytes; bytes > most)
    throw Error(Errc::out_of_memory, fmt::format("cannot allocate {} bytes: the most at once is {}", bytes, most));
  return memory_.allocate(bytes);
}

void CpuDevice::initialize(std::byte* to, std::size_t bytes, std::string_view start) {
  std::ranges::copy(start, reinterpret_cast<char*>(to));
  std::memset(to + start.size(), 0, bytes - start.size());
}

void CpuDevice::set_heap_bytes(std::size_t bytes) {
  if (bytes > info().memory_bytes) throw Error(Errc::out_of_memory, "the heap would be larger than the memory");
  heap_.set_capacity(bytes);
}

std::shared_ptr<Kernel> CpuDevice::make_kernel(std::shared_ptr<Module> module, const image::Kernel& entry) {
  return std::make_shared<CpuKernel>(std::move(module), entry);
}

std::shared_ptr<Queue> CpuDevice::make_own_queue(QueueOptions options) {
  return make_cpu_queue(*this, scheduler_, heap_, options);
}

void CpuDevice::finish() { scheduler_.wait({.device = this, .role = {}, .all_queues = true}); }

void CpuDevice::reset() {
  finish();
  heap_.reset();
  faults().clear();
}

}  // namespace anywarp::runtime
