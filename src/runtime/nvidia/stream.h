// The driver's streams and events, and the copies and fills that a stream carries out. Thread-safe.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "runtime/core/queue.h"
#include "runtime/nvidia/context.h"

namespace anywarp::runtime::nvidia {

/// The driver's own is made at first use, so that a queue that stays empty does not open the context.
class Stream {
 public:
  explicit Stream(Context& context, QueueOptions options = {}) : context_(context), options_(options) {}
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  [[nodiscard]] Context& context() const { return context_; }
  StreamHandle handle();

  void copy(const Copy& copy);
  void fill(const Fill& fill);
  bool idle();
  void finish();

 private:
  void copy_slice(std::byte* to, const std::byte* from, const Copy& pitches);
  void fill_slice(std::byte* to, const Fill& fill);

  Context& context_;
  const QueueOptions options_;
  std::once_flag creation_;
  StreamHandle handle_ = nullptr;
};

/// A place in a stream. One that has not been recorded counts as reached.
class Event {
 public:
  enum class Timing : bool { untimed, timed };

  explicit Event(Context& context, Timing timing = Timing::untimed);
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  ~Event();

  void record(Stream& stream);
  /// Makes the stream's later work wait for it.
  void hold(Stream& stream) const;
  [[nodiscard]] bool reached() const;
  /// Like `reached`, but an error counts as reached and is left for `wait` to report.
  [[nodiscard]] bool peek() const { return context_.attempt(&Driver::query_event, handle_) != Result::not_ready; }
  void wait() const;
  /// Both must be timed, and reached.
  [[nodiscard]] std::chrono::nanoseconds since(const Event& earlier) const;

 private:
  Context& context_;
  EventHandle handle_ = nullptr;
  mutable std::atomic<bool> is_known_reached_ = false;
};

}  // namespace anywarp::runtime::nvidia
