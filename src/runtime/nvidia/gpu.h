// One NVIDIA GPU as a device, and the parts that its queues and kernels share.
#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "image/gpu_abi.h"
#include "image/variant.h"
#include "runtime/core/device.h"
#include "runtime/nvidia/keeper.h"
#include "runtime/nvidia/mailroom.h"
#include "runtime/nvidia/memory.h"
#include "runtime/nvidia/stream.h"

namespace anywarp::runtime::nvidia {

/// A variant of a kernel that the driver has loaded. It stays until the process ends.
struct Function {
  abi::GpuCode code;  ///< Without the PTX.
  std::string name;
  FunctionHandle handle = nullptr;
  std::uint32_t registers = 0;
};

class Gpu final : public Device {
 public:
  Gpu(DeviceHandle handle, DeviceInfo info, std::uint32_t capability);

  std::shared_ptr<std::byte> allocate(std::size_t bytes, MemoryKind kind) override;
  std::shared_ptr<std::byte> allocate_home(std::size_t bytes) override;
  std::shared_ptr<void> share(void* start, std::size_t bytes) override;
  [[nodiscard]] std::size_t available_bytes() const override;
  void initialize(std::byte* to, std::size_t bytes, std::string_view start) override;

  [[nodiscard]] std::size_t heap_bytes() const override;
  void set_heap_bytes(std::size_t bytes) override;
  void set_stack_bytes(std::size_t bytes) override;

  std::shared_ptr<Kernel> make_kernel(std::shared_ptr<Module> module, const image::Kernel& entry) override;
  std::shared_ptr<Queue> make_own_queue(QueueOptions options) override;
  void finish() override;
  void return_freed_memory() override;
  void reset() override;

  /// For a thread that has seen some commands finish: delivers their output and their faults, and lets go of what they
  /// held.
  void catch_up();
  /// When `event` was reached, on the host's steady clock.
  std::chrono::nanoseconds time_of(const Event& event);

  const std::uint32_t capability;
  mutable Context context;
  Mailroom mailroom{*this, context};
  Keeper keeper{mailroom};
  /// Commands that the host's scheduler holds.
  std::atomic<std::size_t> deferred = 0;
  /// As the program set it. The driver's own limit grows with the kernels that it has run.
  std::atomic<std::uint32_t> stack_bytes = GpuVariant{}.stack_bytes;

  std::mutex functions_mutex;
  std::map<std::string, Function> functions;  ///< By fingerprint.

 private:
  Memory device_memory_{context, MemoryKind::device};
  Memory host_memory_{context, MemoryKind::host};
  Memory managed_memory_{context, MemoryKind::managed};
  Stream own_stream_{context};

  // An event whose time the host knows. The two clocks drift apart, so it is made anew when it is old.
  std::mutex anchor_mutex_;
  std::unique_ptr<Event> anchor_;
  std::chrono::steady_clock::time_point anchor_time_;
};

}  // namespace anywarp::runtime::nvidia
