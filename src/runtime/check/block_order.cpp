#include "runtime/check/block_order.h"

#include <algorithm>
#include <utility>

#include "runtime/check/witness.h"
#include "runtime/cpu/lane_sets.h"

namespace anywarp::runtime::check {
namespace {

using abi::Manner;

// A clock has a time for a thread, for a warp or for all of a block.
constexpr std::uint32_t kFirstWarp = Stamp::kThreads, kWholeBlock = 2 * Stamp::kThreads - 1;

std::uint64_t key_of(std::uint64_t serial, std::uint32_t member) { return serial * (kWholeBlock + 1) + member; }

std::uint64_t actor_bits(unsigned ignored_lane_bits) {
  const std::uint64_t threads = (Stamp::kThreads - 1) >> ignored_lane_bits << ignored_lane_bits;
  return UINT64_MAX << Stamp::kSerialShift | threads << Stamp::kThreadShift;
}

}  // namespace

void BlockOrder::Actor::learn_from(const Actor& other) {
  known.join(other.known);
  seen.join(other.seen);
  fenced_for_block.join(other.fenced_for_block);
  fenced_for_device.join(other.fenced_for_device);
}

BlockOrder::BlockOrder(const Command& command, std::uint32_t warp_size)
    : command_(command),
      lane_bits_(std::countr_zero(warp_size)),
      is_lockstep_(command.tables != nullptr && command.tables->is_lockstep),
      actor_bits_(actor_bits(is_lockstep_ ? lane_bits_ : 0)),
      settled_(command.first_serial + command.grid.volume() > Stamp::kLastSerial
                   ? UINT64_MAX
                   : (command.settled_serial << Stamp::kSerialShift) - 1),
      warps_((command.block.volume() + warp_size - 1) / warp_size),
      actors_(is_lockstep_ ? warps_.size() : command.block.volume()) {}

void BlockOrder::restart(std::uint64_t block) {
  block_ = (command_.first_serial + block) << Stamp::kSerialShift;
  before_barrier_ = 0;
  std::ranges::fill(warps_, Warp{block_});
  if (std::exchange(has_clocks_, false)) std::ranges::fill(actors_, Actor());
  if (!releases_.empty()) releases_.clear();
}

BlockOrder::Actor& BlockOrder::state_of(std::uint32_t thread) {
  has_clocks_ = true;
  return actors_[actor_of(thread)];
}

const BlockOrder::Actor& BlockOrder::settled_state(std::uint32_t actor) {
  Actor& state = actors_[actor];
  if (state.fenced_at.time != 0) state.fenced_for_block.join(clock_of(actor, std::exchange(state.fenced_at, {})));
  return state;
}

bool BlockOrder::knows(const Clock& clock, Stamp stamp) const {
  const auto is_later = [&](std::uint32_t member) { return clock.at(key_of(stamp.serial(), member)) > stamp.clock(); };
  return !clock.empty() &&
         (is_later(stamp.thread()) || is_later(kFirstWarp + (stamp.thread() >> lane_bits_)) || is_later(kWholeBlock));
}

bool BlockOrder::is_before(Stamp earlier, Stamp current) {
  const std::uint32_t warp = current.thread() >> lane_bits_;
  const bool is_of_same_warp = earlier.serial() == current.serial() && earlier.thread() >> lane_bits_ == warp;
  if (is_plainly_before(earlier, current) || (is_of_same_warp && earlier.clock() < warps_[warp].met_at) ||
      knows(actors_[actor_of(current.thread())].known, earlier))
    return true;
  if (command_.has(earlier.serial())) return false;

  if (!other_ || !other_->has(earlier.serial())) {
    const auto look_up = [&] {
      other_ = commands().find(earlier.serial());
      is_other_ordered_ = !other_ || other_->is_ordered_with(command_);
    };
    shielded(std::cref(look_up));
  }
  return is_other_ordered_;
}

// A clock that has run out stays at its last value, and then all that bears it counts as ordered.
std::uint32_t BlockOrder::tick(Warp& warp) const {
  const std::uint32_t next = Stamp(warp.stamp).clock() + 1;
  warp.stamp = block_ | std::uint64_t{std::min(next, Stamp::kLastClock)} << Stamp::kClockShift;
  return next;
}

void BlockOrder::barrier() {
  Warp latest = std::ranges::max(warps_, {}, &Warp::stamp);
  before_barrier_ = std::uint64_t{tick(latest)} << Stamp::kClockShift;
  for (Warp& warp : warps_) warp.stamp = latest.stamp;
  if (!has_clocks_) return;
  // That a fence in one thread serves an atomic write in another is more than is promised, but all hardware does it.
  Actor all;
  for (std::uint32_t actor = 0; actor < actors_.size(); ++actor) all.learn_from(settled_state(actor));
  std::ranges::fill(actors_, all);
}

void BlockOrder::warp_barrier(std::uint32_t first_thread, std::uint64_t lanes, bool are_all) {
  Warp& warp = warps_[first_thread >> lane_bits_];
  const std::uint32_t time = tick(warp);
  if (is_lockstep_) return;
  if (are_all) warp.met_at = time;
  if (are_all && !has_clocks_) return;
  Actor all;
  for_each_lane(lanes, [&](unsigned lane) {
    all.learn_from(settled_state(first_thread + lane));
    if (!are_all) all.known.join({key_of(Stamp(block_).serial(), first_thread + lane), time});
  });
  for_each_lane(lanes, [&](unsigned lane) { state_of(first_thread + lane) = all; });
}

BlockOrder::Moment BlockOrder::moment_of(std::uint32_t thread) {
  Warp& warp = warps_[thread >> lane_bits_];
  return {tick(warp), warp.met_at, static_cast<std::uint32_t>(before_barrier_ >> Stamp::kClockShift)};
}

Clock BlockOrder::clock_of(std::uint32_t actor, Moment moment) const {
  const std::uint64_t serial = Stamp(block_).serial();
  const std::uint32_t warp = kFirstWarp + (is_lockstep_ ? actor : actor >> lane_bits_);
  Clock clock(key_of(serial, is_lockstep_ ? warp : actor), moment.time);
  if (moment.warp_met_at != 0) clock.join({key_of(serial, warp), moment.warp_met_at});
  if (moment.block_met_at != 0) clock.join({key_of(serial, kWholeBlock), moment.block_met_at});
  return clock;
}

Clock BlockOrder::past_of(std::uint32_t thread) {
  Clock past = actors_[actor_of(thread)].known;
  past.join(clock_of(actor_of(thread), moment_of(thread)));
  return past;
}

void BlockOrder::fence(std::uint32_t thread, const abi::Site& site) {
  Actor& state = state_of(thread);
  if (site.acquires) state.known.join(std::exchange(state.seen, {}));
  if (!site.releases) return;
  state.fenced_for_block = state.known;
  state.fenced_at = moment_of(thread);
  if (site.manner == Manner::atomic) state.fenced_for_device = settled_state(actor_of(thread)).fenced_for_block;
}

// CUDA's own examples take locks and tickets with no fence after, so only a relaxed load is made to wait for one.
void BlockOrder::acquire(std::uint32_t thread, const abi::Site& site, const View& view, const Cell& cell) {
  if (!cell.has_release.get()) return;
  const bool is_relaxed_load = site.manner != Manner::is_volatile && !site.writes && !site.acquires;
  Clock& target = is_relaxed_load ? state_of(thread).seen : state_of(thread).known;
  const auto take_from = [&](const auto& releases) {
    if (const auto found = releases.find(&cell); found != releases.end()) target.join(found->second);
  };
  take_from(releases_);
  if (!view.object) return;
  const std::lock_guard lock(view.object->releases_mutex);
  take_from(view.object->releases);
}

void BlockOrder::release(std::uint32_t thread, const abi::Site& site, const View& view, Cell& cell) {
  const Actor& state = settled_state(actor_of(thread));
  const Clock for_block = site.releases ? past_of(thread) : state.fenced_for_block;
  const Clock for_device = site.manner == Manner::block_atomic ? Clock()
                           : site.releases                     ? for_block
                                                               : state.fenced_for_device;
  // A read-modify-write passes on what it found as well.
  const bool continues = site.reads && cell.has_release.get();
  const auto leave = [&](auto& releases, const Clock& clock) {
    if (!continues) releases.erase(&cell);
    if (!clock.empty()) releases[&cell].join(clock);
  };
  leave(releases_, for_block);
  cell.has_release.set(continues || !for_block.empty());
  if (!view.object) return;
  const std::lock_guard lock(view.object->releases_mutex);
  leave(view.object->releases, for_device);
}

}  // namespace anywarp::runtime::check
