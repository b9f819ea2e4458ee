// Runs a block whose threads may stop at different places: each has its own resume point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "image/kernel_abi.h"

namespace anywarp::runtime {

class BlockObserver;

/// For kernels without `run_blocks`. `resume` allocates nothing and holds no lock, so it may be left by `siglongjmp`.
class BlockScheduler {
 public:
  enum class State : std::uint8_t {
    finished,
    stalled,  ///< Its threads are polling for something outside the block. Let others run, then resume it.
    deadlocked,
  };

  /// `frame` is this block's alone until it has finished.
  BlockScheduler(const abi::KernelCode& code, const abi::Launch& launch, std::byte* frame,
                 BlockObserver* observer = nullptr);

  /// Puts every thread at the kernel's entry. A scheduler may be started again for another block.
  void start(abi::Dim3 block);
  /// After `start`: lanes that run one by one, and warps, take their turns in an order that `seed` decides.
  void shuffle(std::uint64_t seed);
  State resume();

  /// One line for each place where threads wait: "reduce.cu:41:7: threads 0-127 wait here".
  [[nodiscard]] std::string describe_waits() const;

 private:
  /// The threads that are scheduled together: a gang, or a warp where threads run one by one.
  struct Warp {
    std::uint32_t first_thread = 0;
    // Sets of lanes, by what they can do. Lanes in none of them have ended.
    std::uint64_t runnable = 0;
    std::uint64_t at_barrier = 0;
    std::uint64_t polling = 0;
    std::uint64_t at_warp_op = 0;
    std::uint64_t naming = 0;  ///< Those at a warp operation that names its lanes.
    std::uint32_t stop_count = 0;
    std::uint32_t rounds_unchanged = 0;  ///< For how long the same lanes have been polling.

    [[nodiscard]] std::uint64_t living() const { return runnable | at_barrier | polling | at_warp_op; }
  };

  /// Where the warp's living lanes are: one entry for each resume point, in program order.
  std::span<abi::Parked> stops(const Warp& warp);
  void park(Warp& warp, abi::Parked parked);
  void run_earliest(Warp& warp);
  bool release_named_lanes(Warp& warp);
  bool release_converged_lanes(Warp& warp);
  bool advance(Warp& warp);
  void perform(Warp& warp, abi::Wait operation, std::uint64_t lanes);
  void open_barrier();

  const abi::KernelCode* code_;
  const abi::Launch* launch_;
  std::byte* frame_;
  BlockObserver* observer_;
  std::uint32_t lanes_per_warp_;
  abi::Dim3 block_;
  std::vector<Warp> warps_;
  std::vector<abi::Parked> stops_;        ///< Each warp owns as many as it has lanes.
  std::vector<std::uint64_t> living_;     ///< For the observer.
  std::vector<std::uint8_t> lane_order_;  ///< Empty for the usual one.
};

}  // namespace anywarp::runtime
