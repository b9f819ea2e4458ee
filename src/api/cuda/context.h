// What CUDA and HIP keep for each device, and which device each thread is using. The two APIs share it.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>

#include "api/cuda/status.h"
#include "runtime/core/device.h"

namespace anywarp::cuda {

class StreamState;

class Context {
 public:
  Context(int ordinal, runtime::Device& device);

  /// Throws if a fault has disabled the device.
  Context& usable();
  /// For a call that has waited for the device: throws if there is a fault to tell of.
  void report_fault();
  void synchronize();

  [[nodiscard]] std::size_t limit(int which) const;
  void set_limit(int which, std::size_t value);
  void set_flags(unsigned flags);
  static void check_flags(unsigned flags);
  /// Forgets limits, flags and preferences.
  void restore_defaults();

  const int ordinal;
  runtime::Device& device;
  const std::shared_ptr<runtime::Queue> default_queue;
  const std::shared_ptr<StreamState> default_state;

  // These can be set and read back, and have no effect.
  std::atomic<unsigned> flags = 0;
  std::atomic<int> cache_preference = 0;
  std::atomic<int> bank_size = 0;

 private:
  std::array<std::atomic<std::size_t>, 7> limits_{};
};

int device_count();
Context& context_at(int ordinal);
Context& context_of(const runtime::Device& device);
/// The ordinal for "domain:bus:device.function", where the domain or the function may be left out.
int device_on_bus(const char* address);

/// The calling thread's.
Context& current_context();
void select_device(int ordinal);
/// For as long as this thread has selected none.
void prefer_device(int ordinal);

/// The error that a fault has left on this thread's device, if it has one.
Status sticky_status();

/// Waits for the device, and then returns it to its first state.
void reset(Context& context);

}  // namespace anywarp::cuda
