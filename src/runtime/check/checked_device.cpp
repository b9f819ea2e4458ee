#include "runtime/check/checked_device.h"

#include <cxxabi.h>
#include <fmt/format.h>

#include <cstdlib>

#include "runtime/check/checked_queue.h"
#include "runtime/check/process.h"
#include "runtime/check/uninitialised.h"
#include "runtime/cpu/cpu_device.h"
#include "runtime/cpu/machine.h"
#include "runtime/cpu/signals.h"

namespace anywarp::runtime::check {
namespace {

DeviceInfo with_own_memory(DeviceInfo info) {
  info.has_own_memory = true;
  info.opencl.svm = std::min(info.opencl.svm, OpenClProfile::Svm::fine_buffer);
  return info;
}

class CheckedDevice final : public CpuDevice {
 public:
  explicit CheckedDevice(const Profile& profile) : CpuDevice(with_own_memory(describe_cpu(profile))) {
    watch_process();
  }

  std::shared_ptr<std::byte> allocate(std::size_t bytes, MemoryKind kind) override {
    intercept_crashes();
    if (kind == MemoryKind::device)
      return objects().add_hidden(CpuDevice::allocate(bytes, kind), bytes, "device memory");
    const std::size_t room = std::max(bytes, bytes + 2 * Objects::kMargin);
    return objects().add_visible(CpuDevice::allocate(room, kind), bytes,
                                 kind == MemoryKind::host ? "pinned memory" : "managed memory");
  }
  std::shared_ptr<std::byte> allocate_home(std::size_t bytes) override { return allocate_ordinary_memory(bytes); }
  std::shared_ptr<void> share(void* start, std::size_t bytes) override {
    return objects().add_registered(start, bytes);
  }
  void name_variable(const void* start, std::string_view name) override {
    const std::string symbol(name);
    int status = 0;
    const std::unique_ptr<char, void (*)(void*)> readable(
        ::abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, &status), std::free);
    objects().rename(start,
                     fmt::format("the variable {}", symbol.starts_with("_Z") && readable ? readable.get() : symbol));
  }

  void initialize(std::byte* to, std::size_t bytes, std::string_view start) override {
    const auto address = reinterpret_cast<std::uintptr_t>(to);
    const auto entry = objects().at(address);
    const View view = entry && entry->object ? View::of(*entry) : View();
    CpuDevice::initialize(view.storage_of(address), bytes, start);
    if (view.cells == nullptr || !view.holds(address, bytes)) return;
    view.for_each_word(address, bytes,
                       [&](Cell& cell, unsigned written, std::ptrdiff_t) { note_written(view, cell, written, 0); });
  }

  std::shared_ptr<Queue> make_own_queue(QueueOptions options) override {
    return make_checked_queue(CpuDevice::make_own_queue(options), *this, heap_, {order_, options.role});
  }

  void finish() override {
    const Clock clock = commands().all_of(order_);
    CpuDevice::finish();
    commands().tell_host(clock);
  }
  void reset() override {
    CpuDevice::reset();
    heap_.reset();
  }

 private:
  DeviceOrder order_;
  CheckedHeap heap_;
};

}  // namespace

Device& make_checked_device(const Profile& profile) { return *new CheckedDevice(profile); }

}  // namespace anywarp::runtime::check
