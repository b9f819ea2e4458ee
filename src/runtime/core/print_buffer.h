// What kernels have printed. As on a GPU it reaches stdout when the host waits for the device, so its order among the
// host's own lines does not depend on timing.
#pragma once

#include <atomic>
#include <chrono>
#include <string>
#include <string_view>

#include "runtime/core/mutex.h"

namespace anywarp::runtime {

/// How often a thread that waits shows what a long kernel has printed so far.
inline constexpr std::chrono::milliseconds kPrintInterval(100);

class PrintBuffer {
 public:
  /// `text` stays in one piece. A full buffer is delivered early; nothing is dropped.
  void append(std::string_view text);
  void deliver();
  /// Writes `report` to stderr, after all that kernels and the host have printed.
  void deliver_before(std::string_view report);

 private:
  void write_out();

  Mutex mutex_;
  std::string text_;
  std::atomic<bool> empty_ = true;
};

inline PrintBuffer& print_buffer() { return immortal<PrintBuffer>(); }

}  // namespace anywarp::runtime
