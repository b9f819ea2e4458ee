// Where the lanes of a warp part, and where they are sure to come together again.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>

#include <optional>

namespace anywarp::nvptx {

using BlockSet = llvm::SmallPtrSet<const llvm::BasicBlock*, 16>;

/// All lanes that leave `fork` come to the stretch's join, unless they fail, and in the same round of any loop around.
struct Stretch {
  llvm::BasicBlock* fork;
  llvm::SmallSetVector<llvm::BasicBlock*, 8> between;
};

class Branches {
 public:
  /// Instructions may be added afterwards, but no block or edge. Every block must be reachable, and every
  /// cycle have one entry.
  explicit Branches(llvm::Function& function);

  /// Whether lanes that are together in `block` may leave it by different ways.
  [[nodiscard]] bool parts_lanes(const llvm::BasicBlock& block) const { return parting_.contains(&block); }
  [[nodiscard]] bool starts_loop(const llvm::BasicBlock& block) const { return loops_.isLoopHeader(&block); }
  /// Whether lanes come to `block` by different ways, or from different rounds of a loop.
  [[nodiscard]] bool is_join(const llvm::BasicBlock& block) const;
  /// There is none if the join is open: some lanes can jump past it, as in `if (a && b) continue;`.
  [[nodiscard]] const Stretch* stretch_to(const llvm::BasicBlock& join) const;
  /// Whether lanes may leave a loop around `block` in different rounds.
  [[nodiscard]] bool is_in_parting_loop(const llvm::BasicBlock& block) const;
  [[nodiscard]] bool has_open_join_before(llvm::ArrayRef<llvm::BasicBlock*> blocks) const;
  /// Whether some of the lanes in `stretch` may come to `block` while others pass it by.
  [[nodiscard]] bool may_be_passed_by(llvm::BasicBlock& block, const Stretch& stretch) const;
  /// Whether there are two ways to `join`, and just one of them is sure to have a barrier.
  [[nodiscard]] bool has_barrier_on_one_side(const llvm::BasicBlock& join, const Stretch& stretch) const;
  [[nodiscard]] bool has_polling_loop(const Stretch& stretch) const;

  /// Whether lanes in `block` can come to a return, and need not fail.
  [[nodiscard]] bool may_return(const llvm::BasicBlock& block) const { return returning_.contains(&block); }
  /// Whether they may yet wait for other threads, or never end.
  [[nodiscard]] bool may_linger(const llvm::BasicBlock& block) const { return lingering_.contains(&block); }

 private:
  [[nodiscard]] std::optional<Stretch> find_stretch(llvm::BasicBlock& join) const;

  llvm::DominatorTree dominators_;
  mutable llvm::PostDominatorTree post_dominators_;
  llvm::LoopInfo loops_;
  BlockSet parting_, returning_, lingering_;
  llvm::DenseMap<const llvm::BasicBlock*, Stretch> stretches_;  ///< By join.
};

enum class Polling : std::uint8_t {
  none,
  retries,  ///< A compare-and-swap is repeated only while others get on, so it waits for nobody.
  waits,    ///< Some thread may poll for what another is yet to do.
};
Polling polling_of(llvm::Function& entry);

}  // namespace anywarp::nvptx
