// Happens-before, as one block's threads know it: from barriers, from warp barriers, and from atomics and fences.
//
// Barriers only raise a limit on clocks. Vector clocks are for the rest, and most kernels never make one.
#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/check/commands.h"
#include "runtime/check/view.h"

namespace anywarp::runtime::check {

class BlockOrder {
 public:
  BlockOrder(const Command& command, std::uint32_t warp_size);

  void restart(std::uint64_t block);

  /// Without a manner or bytes.
  [[nodiscard]] Stamp now(std::uint32_t thread) const {
    return Stamp(warps_[thread >> lane_bits_].stamp | thread << Stamp::kThreadShift);
  }

  /// Whether it is before what any of the block's threads does now. It may say no wrongly, as may the next.
  [[nodiscard]] bool is_before_all(Stamp earlier) const {
    return earlier.bits() <= settled_ || earlier.bits() - block_ < before_barrier_;
  }
  [[nodiscard]] bool is_plainly_before(Stamp earlier, Stamp current) const {
    return is_before_all(earlier) || ((earlier.bits() ^ current.bits()) & actor_bits_) == 0;
  }
  bool is_before(Stamp earlier, Stamp current);

  [[nodiscard]] std::uint32_t warp_size() const { return 1U << lane_bits_; }
  [[nodiscard]] bool is_lockstep() const { return is_lockstep_; }
  /// Whether it has passed a fence, which makes its volatile writes as good as atomic ones.
  [[nodiscard]] bool has_fenced(std::uint32_t thread) const {
    const Actor& actor = actors_[actor_of(thread)];
    return actor.fenced_at.time != 0 || !actor.fenced_for_block.empty();
  }
  /// Whether an atomic access to `cell` has anything to pass on or to learn.
  [[nodiscard]] bool matters(std::uint32_t thread, const abi::Site& site, const Cell& cell) const {
    return cell.has_release.get() || site.releases || (site.writes && has_fenced(thread));
  }

  // These may allocate.
  void barrier();
  /// The `lanes` of a warp meet. `are_all` if no other is living.
  void warp_barrier(std::uint32_t first_thread, std::uint64_t lanes, bool are_all);
  void fence(std::uint32_t thread, const abi::Site& site);
  void acquire(std::uint32_t thread, const abi::Site& site, const View& view, const Cell& cell);
  void release(std::uint32_t thread, const abi::Site& site, const View& view, Cell& cell);

 private:
  /// What is before a point in a thread by the order of its own block, as limits on clocks.
  struct Moment {
    std::uint32_t time = 0, warp_met_at = 0, block_met_at = 0;
  };

  /// A thread, or under lockstep a warp.
  struct Actor {
    Clock known;
    Clock seen;  ///< Through relaxed loads. The next fence makes it known.
    /// What it knew at its last fence, which its atomic writes pass on.
    Clock fenced_for_block, fenced_for_device;
    Moment fenced_at;  ///< Yet to be put in `fenced_for_block`, since most fences are never passed on.

    void learn_from(const Actor& other);
  };

  struct Warp {
    std::uint64_t stamp = 0;
    std::uint32_t met_at = 0;  ///< All its accesses with an earlier clock are before those of all its lanes.
  };

  [[nodiscard]] std::uint32_t actor_of(std::uint32_t thread) const {
    return is_lockstep_ ? thread >> lane_bits_ : thread;
  }
  [[nodiscard]] bool knows(const Clock& clock, Stamp stamp) const;
  /// Returns a time that is later than all the warp's accesses so far.
  std::uint32_t tick(Warp& warp) const;
  Moment moment_of(std::uint32_t thread);
  [[nodiscard]] Clock clock_of(std::uint32_t actor, Moment moment) const;
  Clock past_of(std::uint32_t thread);
  Actor& state_of(std::uint32_t thread);
  /// With its last fence in its clock.
  const Actor& settled_state(std::uint32_t actor);

  const Command& command_;
  const unsigned lane_bits_;
  const bool is_lockstep_;
  const std::uint64_t actor_bits_;  ///< Of a stamp.
  const std::uint64_t settled_;     ///< The greatest stamp of the commands that are all ordered before this one.
  std::uint64_t block_ = 0;         ///< The least stamp of this block.
  std::uint64_t before_barrier_ = 0;
  std::vector<Warp> warps_;
  std::vector<Actor> actors_;
  bool has_clocks_ = false;                          ///< Whether any actor has.
  std::unordered_map<const Cell*, Clock> releases_;  ///< Those that only this block can see.
  std::shared_ptr<const Command> other_;             ///< The last that was looked up.
  bool is_other_ordered_ = false;
};

}  // namespace anywarp::runtime::check
