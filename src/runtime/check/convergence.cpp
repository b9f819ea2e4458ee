#include "runtime/check/convergence.h"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "runtime/cpu/lane_sets.h"

namespace anywarp::runtime::check {
namespace {

std::string lanes_text(std::uint64_t lanes) {
  std::vector<std::uint32_t> all;
  for_each_lane(lanes, [&](unsigned lane) { all.push_back(lane); });
  return (all.size() == 1 ? "lane " : "lanes ") + as_ranges(all);
}

}  // namespace

Convergence::Convergence(Witness& witness, std::uint32_t warp_size)
    : witness_(witness),
      warp_size_(warp_size),
      threads_(witness.command.block.volume()),
      warps_((threads_.size() + warp_size - 1) / warp_size) {}

void Convergence::restart() {
  std::ranges::fill(threads_, Thread());
  std::ranges::fill(warps_, Warp());
}

Deed Convergence::first_of(std::uint32_t first_thread, std::uint64_t lanes) const {
  const std::uint32_t thread = first_thread + std::countr_zero(lanes);
  return {thread, threads_[thread].meeting};
}

void Convergence::barrier(std::span<const std::uint64_t> living) {
  std::optional<std::uint32_t> common;
  bool are_apart = false;
  for (std::uint32_t warp = 0; warp < living.size(); ++warp) {
    if (living[warp] == 0) continue;
    const std::uint32_t first = warp * warp_size_;
    if (!common) common = first_of(first, living[warp]).site;
    for_each_lane(living[warp], [&](unsigned lane) { are_apart |= threads_[first + lane].meeting != *common; });
    check_loop(first, living[warp]);
  }
  if (are_apart) report_barriers(living);
}

void Convergence::report_barriers(std::span<const std::uint64_t> living) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> threads_at;
  for (std::uint32_t thread = 0; thread < threads_.size(); ++thread)
    if ((living[thread / warp_size_] & lane_bit(thread % warp_size_)) != 0)
      threads_at[threads_[thread].meeting].push_back(thread);
  const auto& [first_site, first_threads] = *threads_at.begin();
  // The compiler may have made copies of one barrier.
  const auto is_the_same = [&](const auto& each) {
    return witness_.site(each.first).frames == witness_.site(first_site).frames;
  };
  if (std::ranges::all_of(threads_at, is_the_same)) return;

  witness_.report(Kind::barrier, {first_threads.front(), first_site}, 0, [&](Finding& finding) {
    finding.headline = "threads of one block wait at different barriers";
    finding.notes.clear();
    for (const auto& [site, threads] : threads_at) {
      Finding there;
      Witness::place(there, witness_.command, witness_.block, {0, site});
      finding.notes.push_back({there.location, waiting_here(threads)});
      finding.notes.insert(finding.notes.end(), there.notes.begin(), there.notes.end());
    }
    finding.hint = "move the barrier out of the branch or loop that depends on the thread";
  });
}

void Convergence::check_loop(std::uint32_t first_thread, std::uint64_t living) {
  const Deed deed = first_of(first_thread, living);
  const Warp now{living, witness_.site(deed.site).loop_end};
  const Warp before = std::exchange(warps_[first_thread / warp_size_], now);
  if (now.loop_end == 0 || now.loop_end != before.loop_end || before.living == living) return;
  witness_.report(Kind::barrier, deed, 1, [&](Finding& finding) {
    finding.headline = "part of a warp has left the loop that holds this barrier, which can hang a GPU";
    finding.notes.push_back(
        {"", fmt::format("{} left, and {} came back", lanes_text(before.living & ~living), lanes_text(living))});
    finding.hint = "have all threads go round the loop equally often, and guard only the work inside it";
    finding.identity += " in a loop";
  });
}

void Convergence::check_mask(const WarpOperation& operation, unsigned lane) {
  const std::uint64_t existing =
      first_lanes(std::min<std::size_t>(warp_size_, threads_.size() - operation.first_thread));
  const std::uint64_t mask = operation.exchange.named_by(lane), named = mask & existing;
  const Deed deed = first_of(operation.first_thread, lane_bit(lane));
  const auto complain = [&](std::uint32_t variety, std::uint64_t lanes, std::string_view what) {
    if (lanes == 0) return;
    witness_.report(Kind::warp_mask, deed, variety, [&](Finding& finding) {
      finding.headline =
          fmt::format("the mask {:#x} does not match the lanes that arrive", mask & first_lanes(warp_size_));
      finding.notes.push_back({"", fmt::format("{}: {}", what, lanes_text(lanes))});
      finding.hint = "name exactly the lanes that come here, for example with __ballot_sync() before the branch";
    });
  };
  complain(0, lane_bit(lane) & ~named, "left out of it");

  // A lane that returned beforehand may be named. One that went past, to do more, was not meant to be.
  const std::uint32_t past = std::max(witness_.site(deed.site).loop_end, deed.site + 1);
  std::uint64_t disagreeing = 0, gone_past = 0;
  for_each_lane(named, [&](unsigned other) {
    if ((operation.present & lane_bit(other)) != 0)
      disagreeing |= (operation.exchange.named_by(other) & existing) != named ? lane_bit(other) : 0;
    else if (threads_[operation.first_thread + other].last_access >= past)
      gone_past |= lane_bit(other);
  });
  complain(1, disagreeing, "named, but with a different mask");
  complain(2, gone_past, "named, but went past without coming here");
}

void Convergence::pass_taints(const WarpOperation& operation) {
  Thread* const lanes = &threads_[operation.first_thread];
  std::array<abi::Taint, 64> results;
  for_each_lane(operation.present, [&](unsigned lane) {
    const std::uint64_t named = operation.exchange.named_by(lane);
    const unsigned source = operation.exchange.operand_of(lane);
    const bool takes_part =
        (operation.present & (named != __ANYWARP_ACTIVE_LANES ? named : UINT64_MAX) & lane_bit(source)) != 0;
    results[lane] = takes_part ? lanes[source].taint
                               : lanes[lane].meeting << abi::kTaintSiteShift | abi::kTaintIsUsed | abi::kTaintedBytes;
  });
  for_each_lane(operation.present, [&](unsigned lane) { lanes[lane].taint = results[lane]; });
}

void Convergence::warp_operation(const WarpOperation& operation) {
  std::uint64_t checked = __ANYWARP_ACTIVE_LANES;
  for_each_lane(operation.naming, [&](unsigned lane) {
    const std::uint64_t named = operation.exchange.named_by(lane);
    if (named == checked && (named & lane_bit(lane)) != 0) return;
    check_mask(operation, lane);
    checked = named;
  });
  if (operation.kind == abi::Wait::read_lane) pass_taints(operation);
}

void Convergence::contend(Deed deed, std::uint64_t lanes) {
  if (std::popcount(lanes) < 2) return;
  witness_.report(Kind::warp_lock, deed, 0, [&](Finding& finding) {
    finding.headline = "lanes of one warp spin for the same lock, which never ends on this kind of GPU";
    finding.notes.push_back(
        {"", lanes_text(lanes) + " want it, and the one that gets it waits for the others to leave the loop"});
    finding.hint = "take the lock in one lane at a time, or use and release it inside the loop";
  });
}

}  // namespace anywarp::runtime::check
