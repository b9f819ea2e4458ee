// The host's processors as a device. There is one for each profile; they share their threads and nothing else.
#pragma once

#include "runtime/core/device.h"
#include "runtime/cpu/device_memory.h"
#include "runtime/cpu/kernel_heap.h"

namespace anywarp::runtime {

class Scheduler;

DeviceInfo describe_cpu(const Profile& profile);

class CpuDevice : public Device {
 public:
  explicit CpuDevice(DeviceInfo description);

  std::shared_ptr<std::byte> allocate(std::size_t bytes, MemoryKind kind) override;
  [[nodiscard]] std::size_t available_bytes() const override { return memory_.available_bytes(); }
  void initialize(std::byte* to, std::size_t bytes, std::string_view start) override;

  [[nodiscard]] std::size_t heap_bytes() const override { return heap_.capacity(); }
  void set_heap_bytes(std::size_t bytes) override;

  std::shared_ptr<Kernel> make_kernel(std::shared_ptr<Module> module, const image::Kernel& entry) override;
  std::shared_ptr<Queue> make_own_queue(QueueOptions options) override;
  void finish() override;
  void reset() override;

 private:
  Scheduler& scheduler_;
  DeviceMemory memory_;
  mutable KernelHeap heap_;
};

}  // namespace anywarp::runtime
