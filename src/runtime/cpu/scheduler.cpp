#include "runtime/cpu/scheduler.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

#include "runtime/core/error.h"
#include "runtime/core/print_buffer.h"
#include "runtime/cpu/kernel_thread.h"

namespace anywarp::runtime {
namespace {

constexpr std::uint32_t kLongestLine = 4096;
constexpr std::chrono::microseconds kForkPollInterval(100);

thread_local bool is_in_job = false;

/// The role whose earlier commands a command must wait for.
std::optional<QueueRole> counterpart(QueueRole role) {
  if (role == QueueRole::independent) return std::nullopt;
  return role == QueueRole::main ? QueueRole::ordinary : QueueRole::main;
}

}  // namespace

Selection QueueIdentity::through(std::uint64_t last_ticket) const {
  return {.device = device, .queue = id, .role = counterpart(options.role), .last_ticket = last_ticket};
}

Selection QueueIdentity::all_commands() const {
  const bool is_main = options.role == QueueRole::main;
  return {.device = device, .queue = id, .role = is_main ? std::optional(QueueRole::ordinary) : std::nullopt};
}

QueueIdentity QueueIdentity::make(Device& device, QueueOptions options) {
  static std::atomic<std::uint64_t> last_id = 0;
  return {&device, ++last_id, options};
}

bool Scheduler::Line::begins_with_one_of(const Selection& commands) const {
  return first->ticket_ <= commands.last_ticket && (commands.device == nullptr || commands.device == queue.device) &&
         (commands.all_queues || queue.id == commands.queue || queue.options.role == commands.role);
}

Scheduler::Scheduler(std::uint32_t seats)
    : seats_(seats),
      workers_(mutex_, [this](Lock& lock) { work(lock); }),
      sentry_(mutex_, [this] { widen_running_jobs(); }) {}

std::uint64_t Scheduler::submit(const QueueIdentity& queue, std::unique_ptr<Job> job) {
  Lock lock(mutex_);
  for (; holds != 0 && !is_in_job; lock.lock()) {
    lock.unlock();
    std::this_thread::sleep_for(kForkPollInterval);
  }
  const std::uint64_t ticket = job->ticket_ = ++last_ticket_;
  Job* const last = job.get();
  const auto line = std::ranges::find(lines_, queue.id, [](const Line& other) { return other.queue.id; });
  if (line == lines_.end()) {
    lines_.insert(queue.options.urgent ? lines_.begin() : lines_.end(), {queue, std::move(job), last, 1});
    advance();
    dispatch(1);
    return ticket;
  }
  std::exchange(line->last, last)->next_ = std::move(job);
  if (++line->length > kLongestLine && !is_in_job) {
    const Job* middle = line->first.get();
    for (std::uint32_t i = 0; i < kLongestLine / 2; ++i) middle = middle->next_.get();
    const Selection older_half = queue.through(middle->ticket_);
    help_with(older_half, lock);
    sleep_until_finished(older_half, std::nullopt, lock);
  }
  return ticket;
}

std::uint64_t Scheduler::last_ticket() {
  const Lock lock(mutex_);
  return last_ticket_;
}

bool Scheduler::has_finished(const Selection& commands) {
  Lock lock(mutex_);
  if (is_pending(commands)) {
    dispatch(0);  // A thread that polls is not coming to help.
    return false;
  }
  lock.unlock();
  print_buffer().deliver();
  return true;
}

void Scheduler::wait(Selection commands) {
  if (is_in_job) throw Error(Errc::wait_in_callback, "a function that a queue calls cannot wait for the device");
  Lock lock(mutex_);
  commands.last_ticket = std::min(commands.last_ticket, last_ticket_);
  help_with(commands, lock);
  sleep_until_finished(commands, std::nullopt, lock);
  lock.unlock();
  print_buffer().deliver();
}

void Scheduler::drain(std::chrono::milliseconds patience) {
  if (is_in_job) return;
  Lock lock(mutex_);
  sleep_until_finished({.role = {}, .all_queues = true, .last_ticket = last_ticket_},
                       std::chrono::steady_clock::now() + patience, lock);
  lock.unlock();
  print_buffer().deliver();
}

void Scheduler::cancel_running_jobs(const Device& device) {
  const Lock lock(mutex_);
  for (const Line& line : lines_)
    if (line.queue.device == &device && line.first->started_) line.first->cancel();
}

void Scheduler::forget_threads() {
  for (const Line& line : lines_) line.queue.device->faults().disable(FaultKind::lost_in_fork);
  // The jobs are left as they are: threads that no longer exist may have been changing them.
  for (Line& line : lines_) std::ignore = line.first.release();
  lines_.clear();
  waiters_.clear();
  seated_ = 0;
  workers_.forget_threads();
  sentry_.forget_thread();
}

bool Scheduler::is_pending(const Selection& commands) const {
  return std::ranges::any_of(lines_, [&](const Line& line) { return line.begins_with_one_of(commands); });
}

bool Scheduler::may_start(const Line& line) const {
  const Job& job = *line.first;
  return !is_pending(line.queue.through(job.ticket_ - 1)) && !(job.after && is_pending(*job.after));
}

bool Scheduler::wants_thread(const Job& job) const {
  return job.started_ && job.runners_ < job.eager_width && (job.may_block || seated_ < seats_) &&
         job.has_unclaimed_work();
}

/// Removes the jobs that are over, starts those that then may start, and wakes whoever waited for that.
void Scheduler::advance() {
  for (std::size_t i = 0; i < lines_.size();) {
    Line& line = lines_[i];
    Job& job = *line.first;
    if (!job.started_ && may_start(line)) {
      job.started_ = true;
      if (line.queue.device->faults().disabled_by() != FaultKind::none) job.cancel();
    }
    if (!job.started_ || job.runners_ != 0 || job.has_unclaimed_work()) {
      ++i;
      continue;
    }
    line.first = std::unique_ptr(std::move(job.next_));
    if (--line.length == 0) lines_.erase(lines_.begin() + i);
    i = 0;
  }
  std::erase_if(waiters_, [&](Waiter* waiter) {
    if (is_pending(waiter->commands)) return false;
    waiter->finished.post();
    return true;
  });
}

/// Summons workers for the jobs that want threads, and has the sentry look after any seat that stays empty.
void Scheduler::dispatch(std::uint32_t seats_to_leave) {
  std::uint32_t blocking = 0, eager = 0, usable = 0;
  for (const Line& line : lines_) {
    const Job& job = *line.first;
    if (!job.started_ || job.runners_ >= job.width || !job.has_unclaimed_work()) continue;
    if (job.may_block) {
      ++blocking;
    } else {
      eager += job.eager_width - std::min(job.runners_, job.eager_width);
      usable += job.width - job.runners_;
    }
  }
  const std::uint32_t empty_seats = seats_ - seated_;
  eager = std::min(eager, empty_seats);
  eager -= std::min(eager, seats_to_leave);
  const bool summoned = workers_.summon(blocking + eager);
  if (summoned && std::min(usable, empty_seats) == eager) return;
  if (!sentry_.alert()) {
    std::fputs("anywarp: error: the system refused to start a thread\n", stderr);
    std::abort();
  }
}

/// Has this thread do a share of `job`. Returns false if it left because the job is stalled.
bool Scheduler::run(Job& job, Lock& lock) {
  const auto unlocked = [&](void (Job::*step)()) {
    lock.unlock();
    is_in_job = true;
    (job.*step)();
    is_in_job = false;
    lock.lock();
  };
  const std::uint32_t seat = job.may_block ? 0 : 1;
  ++job.runners_;
  seated_ += seat;
  dispatch(0);
  unlocked(&Job::run);
  if (job.runners_ == 1 && job.failed()) unlocked(&Job::report_failure);
  --job.runners_;
  seated_ -= seat;

  const bool stalled = job.has_unclaimed_work();
  if (stalled) {
    // What it waits for may be in another queue.
    const auto line = std::ranges::find(lines_, &job, [](const Line& other) { return other.first.get(); });
    std::rotate(line, line + 1, lines_.end());
  }
  advance();
  return !stalled;
}

void Scheduler::work(Lock& lock) {
  for (;;) {
    const auto line = std::ranges::find_if(lines_, [&](const Line& other) { return wants_thread(*other.first); });
    if (line == lines_.end()) return dispatch(0);
    run(*line->first, lock);
  }
}

void Scheduler::widen_running_jobs() {
  for (const Line& line : lines_)
    if (line.first->started_) line.first->eager_width = line.first->width;
  dispatch(0);
}

/// Runs none but `commands`, since any other might outlast them. Leaves a stalled job to the workers, who take turns
/// with all queues.
void Scheduler::help_with(const Selection& commands, Lock& lock) {
  for (;;) {
    const auto line = std::ranges::find_if(lines_, [&](const Line& other) {
      return other.begins_with_one_of(commands) && !other.first->may_block && wants_thread(*other.first);
    });
    if (line == lines_.end() || !KernelThread::current().is_fit_for_kernels() || !run(*line->first, lock)) return;
  }
}

void Scheduler::sleep_until_finished(const Selection& commands, Deadline deadline, Lock& lock) {
  dispatch(0);
  if (!is_pending(commands)) return;
  Waiter waiter{commands};
  waiters_.push_back(&waiter);
  lock.unlock();
  if (!workers_.leaves_a_core() || !waiter.finished.poll()) waiter.finished.sleep_for(kPrintInterval);
  for (lock.lock(); is_pending(commands) && !(deadline && std::chrono::steady_clock::now() >= *deadline); lock.lock()) {
    lock.unlock();
    print_buffer().deliver();
    waiter.finished.sleep_for(kPrintInterval);
  }
  std::erase(waiters_, &waiter);
}

}  // namespace anywarp::runtime
