#include "runtime/nvidia/gpu.h"

#include "runtime/core/error.h"
#include "runtime/core/print_buffer.h"
#include "runtime/cpu/machine.h"
#include "runtime/nvidia/gpu_kernel.h"
#include "runtime/nvidia/gpu_queue.h"

namespace anywarp::runtime::nvidia {

Gpu::Gpu(DeviceHandle handle, DeviceInfo info, std::uint32_t capability)
    : Device(std::move(info)),
      capability(capability),
      context(handle, [this](Fault fault) { mailroom.report_death(std::move(fault)); }) {}

std::shared_ptr<std::byte> Gpu::allocate(std::size_t bytes, MemoryKind kind) {
  Memory& memory = kind == MemoryKind::device ? device_memory_
                   : kind == MemoryKind::host ? host_memory_
                                              : managed_memory_;
  Context::check_usable();
  keeper.drop_finished();
  try {
    return memory.allocate(bytes);
  } catch (const Error& error) {
    if (error.cause() != Errc::out_of_memory) throw;
    return_freed_memory();
    return memory.allocate(bytes);
  }
}

std::shared_ptr<std::byte> Gpu::allocate_home(std::size_t bytes) { return allocate_ordinary_memory(bytes); }

std::shared_ptr<void> Gpu::share(void* start, std::size_t bytes) { return register_host_memory(context, start, bytes); }

std::size_t Gpu::available_bytes() const { return free_bytes(context) + device_memory_.freed_bytes(); }

void Gpu::initialize(std::byte* to, std::size_t bytes, std::string_view start) {
  const Rows from{reinterpret_cast<std::byte*>(const_cast<char*>(start.data()))};
  if (!start.empty()) own_stream_.copy({{to}, from, {start.size()}});
  if (bytes > start.size()) own_stream_.fill({{to + start.size()}, {bytes - start.size()}});
  own_stream_.finish();
}

std::size_t Gpu::heap_bytes() const {
  std::size_t bytes = 0;
  context.require(&Driver::get_limit, &bytes, Limit::heap_bytes);
  return bytes;
}

void Gpu::set_heap_bytes(std::size_t bytes) { context.require(&Driver::set_limit, Limit::heap_bytes, bytes); }

void Gpu::set_stack_bytes(std::size_t bytes) {
  context.require(&Driver::set_limit, Limit::stack_bytes, bytes);
  stack_bytes = bytes;
}

std::shared_ptr<Kernel> Gpu::make_kernel(std::shared_ptr<Module> module, const image::Kernel& entry) {
  return std::make_shared<GpuKernel>(*this, std::move(module), entry);
}

std::shared_ptr<Queue> Gpu::make_own_queue(QueueOptions options) { return make_gpu_queue(*this, options); }

void Gpu::finish() {
  host_scheduler().wait({.device = this, .role = {}, .all_queues = true});
  if (!context.is_open()) return;
  context.call(&Driver::wait_for_context);
  catch_up();
  mailroom.forget_launches();
  return_freed_memory();
}

void Gpu::return_freed_memory() {
  for (Memory* const memory : {&device_memory_, &host_memory_, &managed_memory_}) memory->return_freed();
}

// The driver cannot bring a dead context back, so then the fault stays.
void Gpu::reset() {
  finish();
  if (!context.is_dead()) faults().clear();
}

void Gpu::catch_up() {
  keeper.drop_finished();
  mailroom.collect();
  print_buffer().deliver();
}

std::chrono::nanoseconds Gpu::time_of(const Event& event) {
  const std::lock_guard lock(anchor_mutex_);
  if (!anchor_ || std::chrono::steady_clock::now() - anchor_time_ > std::chrono::seconds(1)) {
    anchor_ = std::make_unique<Event>(context, Event::Timing::timed);
    anchor_->record(own_stream_);
    anchor_->wait();
    anchor_time_ = std::chrono::steady_clock::now();
  }
  return anchor_time_.time_since_epoch() + event.since(*anchor_);
}

}  // namespace anywarp::runtime::nvidia
