#include "api/cuda/context.h"

#include <cuda/driver_types.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <deque>

#include "api/cuda/events.h"
#include "api/cuda/graphs/capture.h"
#include "api/cuda/graphs/graph_memory.h"
#include "api/cuda/peers.h"
#include "api/cuda/pools.h"
#include "api/cuda/registry.h"
#include "api/cuda/streams.h"
#include "api/cuda/textures/hooks.h"
#include "runtime/core/allocations.h"

namespace anywarp::cuda {
namespace {

struct AllContexts {
  AllContexts() {
    for (runtime::Device* const device : runtime::devices()) list.emplace_back(list.size(), *device);
  }

  std::deque<Context> list;
};

std::deque<Context>& contexts() { return runtime::immortal<AllContexts>().list; }

thread_local int current_ordinal = 0;
thread_local bool has_selected = false;

void throw_if(runtime::FaultKind fault) {
  if (fault != runtime::FaultKind::none) throw Refusal{status_of(fault)};
}

}  // namespace

Context::Context(int ordinal, runtime::Device& device)
    : ordinal(ordinal),
      device(device),
      default_queue(device.make_queue({.role = runtime::QueueRole::main})),
      default_state(std::make_shared<StreamState>()) {
  restore_defaults();
}

Context& Context::usable() {
  throw_if(device.faults().disabled_by());
  return *this;
}

void Context::report_fault() { throw_if(device.faults().take()); }

void Context::synchronize() {
  forbid_device_wait_in_capture(*this);
  device.finish();
  release_spare_memory();
  device.return_freed_memory();
  report_fault();
}

std::size_t Context::limit(int which) const {
  require(static_cast<std::size_t>(which) < limits_.size(), Status::ErrorUnsupportedLimit);
  return which == cudaLimitMallocHeapSize ? device.heap_bytes() : limits_[which].load();
}

void Context::set_limit(int which, std::size_t value) {
  constexpr std::size_t kMostStackBytes = std::size_t{512} << 10;
  require(static_cast<std::size_t>(which) < limits_.size(), Status::ErrorUnsupportedLimit);
  require(which != cudaLimitStackSize || value <= kMostStackBytes);
  if (which == cudaLimitMallocHeapSize) {
    synchronize();
    device.set_heap_bytes(value);
  }
  if (which == cudaLimitStackSize) device.set_stack_bytes(value);
  limits_[which] = value;
}

void Context::check_flags(unsigned flags) {
  require_flags(flags, cudaDeviceScheduleMask | cudaDeviceMapHost | cudaDeviceLmemResizeToMax);
  const unsigned schedule = flags & cudaDeviceScheduleMask;
  require((schedule & (schedule - 1)) == 0);
}

void Context::set_flags(unsigned new_flags) {
  check_flags(new_flags);
  flags = new_flags | cudaDeviceMapHost;
}

void Context::restore_defaults() {
  flags = cudaDeviceMapHost;
  cache_preference = cudaFuncCachePreferNone;
  default_state->change_hints([](Hints& hints) { hints = {}; });
  bank_size = cudaSharedMemBankSizeFourByte;
  limits_[cudaLimitStackSize] = 1024;
  limits_[cudaLimitPrintfFifoSize] = std::size_t{1} << 20;
  limits_[cudaLimitDevRuntimeSyncDepth] = 2;
  limits_[cudaLimitDevRuntimePendingLaunchCount] = 2048;
  limits_[cudaLimitMaxL2FetchGranularity] = 64;
  limits_[cudaLimitPersistingL2CacheSize] = 0;
}

int device_count() { return contexts().size(); }

Context& context_at(int ordinal) {
  require(device_count() != 0, Status::ErrorNoDevice);
  require(ordinal >= 0 && ordinal < device_count(), Status::ErrorInvalidDevice);
  return contexts()[ordinal];
}

Context& context_of(const runtime::Device& device) {
  return *std::ranges::find(contexts(), &device, [](const Context& context) { return &context.device; });
}

int device_on_bus(const char* address) {
  std::array<unsigned long, 3> fields{};  // Domain, bus and device.
  std::size_t count = 0;
  for (char* end = nullptr; count == 0 || *end == ':'; address = end + 1) {
    require(count++ < fields.size() && std::isxdigit(static_cast<unsigned char>(*address)) != 0);
    fields = {fields[1], fields[2], std::strtoul(address, &end, 16)};
  }
  require(count > 1);
  require(fields[0] == 0 && fields[1] < contexts().size() && fields[2] == 0, Status::ErrorInvalidDevice);
  return fields[1];
}

Context& current_context() { return context_at(current_ordinal); }

void select_device(int ordinal) {
  current_ordinal = context_at(ordinal).ordinal;
  has_selected = true;
}

void prefer_device(int ordinal) {
  if (!has_selected) current_ordinal = context_at(ordinal).ordinal;
}

Status sticky_status() {
  return device_count() != 0 ? status_of(current_context().device.faults().disabled_by()) : Status::Success;
}

void reset(Context& context) {
  context.device.reset();
  destroy_streams_of(context);
  destroy_events_of(context);
  destroy_textures_of(context);
  runtime::allocations().remove_all_of(context.device);
  destroy_pools_of(context);
  forget_graph_memory_of(context);
  forget_peers_of(context);
  registry().reset(context);
  context.device.return_freed_memory();
  context.restore_defaults();
}

}  // namespace anywarp::cuda
