// Warps take turns. In its turn a warp runs until each of its lanes has ended, reached a barrier, yielded from a
// polling loop, or is at a warp operation whose other lanes cannot come yet.
//
// Of the lanes that can run, those at the earliest resume point go first. Points are numbered so that a branch's
// sides come before their join and a loop's body before its exits; lanes that parted therefore meet again exactly
// where the vectorizer would have them meet.
#include "runtime/cpu/block_scheduler.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <random>
#include <utility>

#include "runtime/cpu/lane_sets.h"
#include "runtime/cpu/observers.h"

namespace anywarp::runtime {
namespace {

/// For how many turns impatient lanes wait for polling ones that get nowhere.
constexpr std::uint32_t kPatience = 8;
/// After this many rounds with polling in them, other blocks get a chance even though this one is busy.
constexpr std::uint32_t kPollingRounds = 64;

}  // namespace

BlockScheduler::BlockScheduler(const abi::KernelCode& code, const abi::Launch& launch, std::byte* frame,
                               BlockObserver* observer)
    : code_(&code),
      launch_(&launch),
      frame_(frame),
      observer_(observer),
      lanes_per_warp_(code.gang_width == 1 ? code.warp_size : code.gang_width),
      warps_((code.threads + lanes_per_warp_ - 1) / lanes_per_warp_),
      stops_(warps_.size() * lanes_per_warp_),
      living_(warps_.size()) {}

void BlockScheduler::start(abi::Dim3 block) {
  block_ = block;
  std::uint32_t first_thread = 0;
  for (Warp& warp : warps_) {
    const std::uint64_t lanes = first_lanes(std::min(lanes_per_warp_, code_->threads - first_thread));
    warp = {.first_thread = first_thread, .runnable = lanes, .stop_count = 1};
    stops(warp).front() = {lanes, 0};
    first_thread += lanes_per_warp_;
  }
}

void BlockScheduler::shuffle(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  lane_order_.resize(lanes_per_warp_);
  std::iota(lane_order_.begin(), lane_order_.end(), 0);
  std::ranges::shuffle(lane_order_, random);
  std::ranges::shuffle(warps_, random);
}

BlockScheduler::State BlockScheduler::resume() {
  for (std::uint32_t polling_rounds = 0;;) {
    bool moved = false;
    std::uint64_t polling = 0, at_barrier = 0, at_warp_op = 0;
    for (Warp& warp : warps_) {
      moved |= advance(warp);
      polling |= warp.polling;
      at_barrier |= warp.at_barrier;
      at_warp_op |= warp.at_warp_op;
    }
    if (polling != 0) {
      if (!moved || ++polling_rounds == kPollingRounds) return State::stalled;
    } else if (at_warp_op != 0) {
      return State::deadlocked;
    } else if (at_barrier == 0) {
      return State::finished;
    } else {
      open_barrier();
    }
  }
}

void BlockScheduler::open_barrier() {
  for (Warp& warp : warps_) warp.runnable = std::exchange(warp.at_barrier, 0);
  if (observer_ == nullptr) return;
  for (const Warp& warp : warps_) living_[warp.first_thread / lanes_per_warp_] = warp.runnable;
  observer_->barrier(living_);
}

void BlockScheduler::perform(Warp& warp, abi::Wait operation, std::uint64_t lanes) {
  WarpExchange exchange(*code_, frame_, warp.first_thread);
  if (observer_ != nullptr)
    observer_->warp_operation({operation, warp.first_thread, lanes, warp.living(), lanes & warp.naming, exchange});
  exchange.perform(operation, lanes);
  warp.at_warp_op &= ~lanes;
  warp.naming &= ~lanes;
  warp.runnable |= lanes;
}

/// Gives `warp` its turn. Returns whether that changed which lanes are polling, or holds some back for now.
bool BlockScheduler::advance(Warp& warp) {
  const std::uint64_t was_polling = std::exchange(warp.polling, 0);
  warp.runnable |= was_polling;
  do {
    while (warp.runnable != 0) run_earliest(warp);
  } while (warp.at_warp_op != 0 && (release_named_lanes(warp) || release_converged_lanes(warp)));

  const bool changed = warp.polling != was_polling;
  warp.rounds_unchanged = changed ? 0 : std::min(warp.rounds_unchanged + 1, kPatience + 1);
  return changed || (warp.at_warp_op != 0 && warp.rounds_unchanged <= kPatience);
}

std::span<abi::Parked> BlockScheduler::stops(const Warp& warp) { return {&stops_[warp.first_thread], warp.stop_count}; }

void BlockScheduler::run_earliest(Warp& warp) {
  const auto all = stops(warp);
  const auto stop = std::ranges::find_if(all, [&](const abi::Parked& at) { return (at.lanes & warp.runnable) != 0; });
  const auto run = code_->points[stop->point].run;
  const std::uint64_t lanes = stop->lanes & warp.runnable;
  const std::uint64_t company = warp.living() & ~warp.at_barrier;
  warp.runnable &= ~lanes;
  if ((stop->lanes &= ~lanes) == 0) {
    std::shift_left(stop, all.end(), 1);
    --warp.stop_count;
  }

  std::array<abi::Parked, 64> parked;
  if (code_->gang_width == 1) {
    abi::Parked together{};  // Most lanes stop where the one before did.
    const auto run_lane = [&](unsigned lane) {
      if (run(launch_, frame_, warp.first_thread + lane, block_.x, block_.y, block_.z, 1, 1, parked.data()) == 0)
        return;
      if (together.lanes != 0 && together.point != parked.front().point) park(warp, std::exchange(together, {}));
      together = {together.lanes | lane_bit(lane), parked.front().point};
    };
    if (lane_order_.empty()) for_each_lane(lanes, run_lane);
    for (const unsigned lane : lane_order_)
      if ((lanes & lane_bit(lane)) != 0) run_lane(lane);
    if (together.lanes != 0) park(warp, together);
    return;
  }
  const auto count =
      run(launch_, frame_, warp.first_thread, block_.x, block_.y, block_.z, lanes, company, parked.data());
  for (const abi::Parked& entry : std::span(parked).first(count)) park(warp, entry);
}

void BlockScheduler::park(Warp& warp, abi::Parked parked) {
  switch (code_->points[parked.point].wait) {
    case abi::Wait::nothing: warp.runnable |= parked.lanes; break;
    case abi::Wait::barrier: warp.at_barrier |= parked.lanes; break;
    case abi::Wait::others: warp.polling |= parked.lanes; break;
    default:
      warp.at_warp_op |= parked.lanes;
      warp.naming |= WarpExchange(*code_, frame_, warp.first_thread).naming(parked.lanes);
      break;
  }
  abi::Parked* const end = stops(warp).data() + warp.stop_count;
  abi::Parked* const place = std::ranges::lower_bound(stops(warp).data(), end, parked.point, {}, &abi::Parked::point);
  if (place != end && place->point == parked.point) {
    place->lanes |= parked.lanes;
    return;
  }
  std::shift_right(place, end + 1, 1);
  *place = parked;
  ++warp.stop_count;
}

/// Performs the operations that name their lanes, where all that are named and living have come to an operation of
/// the same kind: at the same place, or elsewhere with the same names.
bool BlockScheduler::release_named_lanes(Warp& warp) {
  const WarpExchange exchange(*code_, frame_, warp.first_thread);
  for (const abi::Parked& stop : stops(warp)) {
    if ((stop.lanes & warp.naming) == 0) continue;
    const abi::Wait operation = code_->points[stop.point].wait;
    std::uint64_t elsewhere = 0;
    for (const abi::Parked& other : stops(warp))
      if (other.point != stop.point && code_->points[other.point].wait == operation) elsewhere |= other.lanes;

    std::uint64_t ready = 0;
    for_each_lane(stop.lanes & warp.naming, [&](unsigned lane) {
      const std::uint64_t named = exchange.named_by(lane);
      std::uint64_t arrived = stop.lanes & named;
      for_each_lane(elsewhere & named, [&](unsigned other) {
        if (exchange.named_by(other) == named) arrived |= lane_bit(other);
      });
      if (arrived == (named & warp.living())) ready |= arrived | lane_bit(lane);
    });
    if (ready == 0) continue;
    perform(warp, operation, ready);
    return true;
  }
  return false;
}

/// Performs the earliest operation that is for whichever lanes are active, unless polling lanes may still join it.
bool BlockScheduler::release_converged_lanes(Warp& warp) {
  bool others_may_come = false;
  for (const abi::Parked& stop : stops(warp)) {
    others_may_come |= (stop.lanes & warp.polling) != 0;
    const std::uint64_t ready = stop.lanes & warp.at_warp_op & ~warp.naming;
    if (ready == 0) continue;
    const abi::ResumePoint& point = code_->points[stop.point];
    if (others_may_come && !(point.impatient && warp.rounds_unchanged >= kPatience)) continue;
    perform(warp, point.wait, ready);
    return true;
  }
  return false;
}

std::string BlockScheduler::describe_waits() const {
  std::map<std::uint32_t, std::vector<std::uint32_t>> threads_at;
  for (const Warp& warp : warps_)
    for (const abi::Parked& stop : std::span(&stops_[warp.first_thread], warp.stop_count))
      for_each_lane(stop.lanes, [&](unsigned lane) { threads_at[stop.point].push_back(warp.first_thread + lane); });

  std::string text;
  for (const auto& [point, threads] : threads_at)
    text += fmt::format("{}: {}\n", code_->points[point].location, waiting_here(threads));
  return text;
}

}  // namespace anywarp::runtime
