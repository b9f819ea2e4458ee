#include "runtime/nvidia/keeper.h"

#include <thread>
#include <vector>

#include "runtime/core/error.h"
#include "runtime/core/print_buffer.h"
#include "runtime/cpu/threads.h"

namespace anywarp::runtime::nvidia {
namespace {

using namespace std::chrono_literals;

constexpr auto kWatchInterval = 200us;
/// So that a program which never waits does not keep everything.
constexpr std::size_t kKeptBetweenDrops = 64;

}  // namespace

void Keeper::keep(Stream& stream, std::shared_ptr<const void> resource, Watch watch) {
  auto end = std::make_unique<Event>(stream.context());
  end->record(stream);
  std::unique_lock lock(mutex_);
  by_stream_[&stream].push_back({std::move(end), std::move(resource), watch});
  const bool is_due = ++kept_ % kKeptBetweenDrops == 0;
  if (watch == Watch::yes && watched_++ == 0) {
    if (!has_watcher_)
      has_watcher_ =
          start_thread("anywarp-watcher", [](void* self) -> void* { static_cast<Keeper*>(self)->watch(); }, this);
    if (is_asleep_) changed_.notify_all();
  }
  lock.unlock();
  if (is_due) drop_finished();
}

// No error is reported and no resource is destroyed under the lock, since either may come back here.
void Keeper::drop_finished() {
  if (kept_ == 0) return;
  std::vector<Kept> finished;
  std::unique_lock lock(mutex_);
  for (auto line = by_stream_.begin(); line != by_stream_.end();) {
    std::deque<Kept>& waiting = line->second;
    for (; !waiting.empty() && waiting.front().end->peek(); waiting.pop_front())
      finished.push_back(std::move(waiting.front()));
    line = waiting.empty() ? by_stream_.erase(line) : std::next(line);
  }
  kept_ -= finished.size();
  lock.unlock();

  std::size_t watched = 0;
  for (const Kept& each : finished) {
    each.end->wait();  // This reports the error, if that is what ended it.
    watched += each.watch == Watch::yes ? 1 : 0;
  }
  if (watched == 0) return;
  mailroom_.collect();
  finished.clear();  // Once `drain` returns the driver may end, and must not meet a call of the watcher's.
  lock.lock();
  watched_ -= watched;
  if (watched_ == 0) drained_.notify_all();
  lock.unlock();
}

void Keeper::drain(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  drained_.wait_for(lock, patience, [this] { return watched_ == 0; });
}

void Keeper::watch() {
  for (;;) {
    {
      std::unique_lock lock(mutex_);
      is_asleep_ = true;
      changed_.wait(lock, [this] { return watched_ != 0; });
      is_asleep_ = false;
    }
    const auto is_busy = [this] {
      const std::lock_guard lock(mutex_);
      return watched_ != 0;
    };
    auto next_delivery = std::chrono::steady_clock::now() + kPrintInterval;
    do {
      if (!mailroom_.collect()) std::this_thread::sleep_for(kWatchInterval);
      try {
        drop_finished();
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the program's next call gets it too
      }
      if (std::chrono::steady_clock::now() < next_delivery) continue;
      print_buffer().deliver();
      next_delivery += kPrintInterval;
    } while (is_busy());
  }
}

}  // namespace anywarp::runtime::nvidia
