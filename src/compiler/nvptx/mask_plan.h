// For each block, what the mask of the lanes that come to it is made from.
#pragma once

#include "compiler/nvptx/branches.h"

namespace anywarp::nvptx {

struct Origin {
  enum class Kind : std::uint8_t {
    whole_warp,
    fork,      ///< The mask of `from`.
    edge,      ///< Those lanes of `from` that come this way.
    ways,      ///< The same for each way in, where lanes that come by different ways do not meet.
    hardware,  ///< Whichever lanes happen to be together.
  };

  Kind kind;
  llvm::BasicBlock* from = nullptr;
};

/// Whether it has a barrier, or a warp barrier that names its lanes.
bool has_gathering(const llvm::BasicBlock* block);

class MaskPlan {
 public:
  /// Gives `entry` the blocks that a plan counts on.
  static void prepare(llvm::Function& entry, Polling polling);

  /// With `spares_locks`, lanes never wait where they might hold what others poll for.
  MaskPlan(llvm::Function& entry, const Branches& branches, Polling polling, bool spares_locks);

  [[nodiscard]] Origin origin_of(const llvm::BasicBlock& block) const { return origins_.at(&block); }
  /// Whether its mask misses no lane, even after a barrier.
  [[nodiscard]] bool is_exact(const llvm::BasicBlock& block) const { return !inexact_.contains(&block); }
  /// If not, the mask of `from` will do for `to`.
  [[nodiscard]] bool needs_vote(llvm::BasicBlock& from, const llvm::BasicBlock& to) const;
  [[nodiscard]] bool lets_lanes_wait_at(llvm::Instruction& place) const;

 private:
  [[nodiscard]] Origin choose_origin(llvm::BasicBlock& block) const;
  [[nodiscard]] Origin choose_from_edges(llvm::BasicBlock& block) const;
  [[nodiscard]] bool has_exact_origin(const llvm::BasicBlock& block) const;
  [[nodiscard]] bool may_hold_up(const Stretch& stretch) const;
  [[nodiscard]] bool may_hold_lock_at(llvm::Instruction& place) const;

  const Branches& branches_;
  const Polling polling_;
  const bool spares_locks_, is_lockstep_;
  llvm::DenseMap<const llvm::BasicBlock*, Origin> origins_;
  BlockSet inexact_;
};

}  // namespace anywarp::nvptx
