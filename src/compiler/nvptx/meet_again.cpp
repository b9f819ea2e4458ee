// Bring a warp together again for the operations that name no lanes.
//
// The hardware does that by itself after most branches. But lanes that poll give way, and the rest run on alone. Nor
// can it be relied on at a join that some lanes jump past, as in `if (a && b) continue;`.
//
//   before:  if (lane == 0) while (!*flag) {}     after:   together = ballot(active, true)
//            any(active, ...)                              if (lane == 0) while (!*flag) {}
//                                                          warp_barrier(together)
//                                                          any(active, ...)
//
// They meet as late as can be, so that a lane which has taken a lock lets go of it first.
#include <anywarp/ops.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Scalar/StructurizeCFG.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/UnifyLoopExits.h>

#include "compiler/ir/ops.h"
#include "compiler/lower/control_flow.h"
#include "compiler/lower/effects.h"
#include "compiler/lower/pipeline.h"
#include "compiler/nvptx/kernel.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

bool is_for_active_lanes(const Instruction& instruction) {
  return lower::is_warp_op(instruction) && PatternMatch::match(instruction.getOperand(0), PatternMatch::m_Zero());
}

/// All lanes that leave `fork` come to `join`, unless they fail, and in the same round of any loop around both.
struct Stretch {
  BasicBlock* fork;
  BasicBlock* join;
  SmallSetVector<BasicBlock*, 8> between;
};

class Meetings {
 public:
  explicit Meetings(Function& entry)
      : dominators_(entry),
        loops_(dominators_),
        is_lockstep_(entry.getParent()->getModuleFlag(ir::kLockstepFlag) != nullptr) {
    for (BasicBlock* block : ReversePostOrderTraversal(&entry))
      if (std::optional<Stretch> stretch = stretch_to(block)) stretches_.try_emplace(stretch->fork, *stretch);
  }

  /// Whether a vote or a shuffle comes after a join that some lanes can pass by.
  [[nodiscard]] bool has_open_join(Function& entry) const {
    SmallSetVector<BasicBlock*, 16> before_ops;
    for (Instruction& op : instructions(entry)) {
      if (!is_for_active_lanes(op) || ir::op_of(&op) == ir::Op::warp_barrier) continue;
      const DomTreeNode* node = dominators_[op.getParent()];
      while (node && before_ops.insert(node->getBlock())) node = node->getIDom();
    }
    return any_of(before_ops, [&](BasicBlock* block) {
      return pred_size(block) > 1 && !loops_.isLoopHeader(block) && !stretch_to(block);
    });
  }

  /// The narrow warps of a real one go on in step only if they meet as one. They can unless one may wait for another.
  void insert(bool after_every_branch, bool polls) {
    SmallMapVector<Instruction*, BasicBlock*, 4> forks_by_place;
    for (const auto& [fork, stretch] : stretches_) {
      const auto parts_lanes = [&](const BasicBlock* block) {
        return after_every_branch || polls_in_own_loop(*block, *fork);
      };
      if (any_of(stretch.between, parts_lanes))
        if (Instruction* place = last_chance(stretch.join)) forks_by_place.try_emplace(place, fork);
    }

    for (const auto& [place, fork] : forks_by_place) {
      IRBuilder<> at_fork(fork->getTerminator()), at_place(place);
      const auto has_barrier = [](const BasicBlock* block) { return any_of(*block, lower::is_barrier); };
      if (!polls && none_of(stretches_.find(fork)->second.between, has_barrier)) {
        at_place.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync,
                                 at_fork.CreateIntrinsic(Intrinsic::nvvm_activemask, {}));
        continue;
      }
      Value* together =
          ir::emit(at_fork, ir::Op::ballot, {at_fork.getInt64(__ANYWARP_ACTIVE_LANES), at_fork.getInt32(1)});
      ir::emit(at_place, ir::Op::warp_barrier, {together});
    }
  }

 private:
  std::optional<Stretch> stretch_to(BasicBlock* join) const {
    if (join->isEntryBlock() || loops_.isLoopHeader(join)) return std::nullopt;
    const DomTreeNode* above = dominators_[join]->getIDom();
    while (loops_.getLoopFor(above->getBlock()) != loops_.getLoopFor(join)) above = above->getIDom();

    Stretch stretch{above->getBlock(), join, {}};
    SmallVector<BasicBlock*> pending(successors(stretch.fork));
    while (!pending.empty()) {
      BasicBlock* block = pending.pop_back_val();
      if (block == stretch.fork || (block != join && isa<ReturnInst>(block->getTerminator()))) return std::nullopt;
      if (block != join && stretch.between.insert(block)) append_range(pending, successors(block));
    }
    return stretch;
  }

  [[nodiscard]] bool polls_in_own_loop(const BasicBlock& block, const BasicBlock& fork) const {
    return loops_.getLoopDepth(&block) > loops_.getLoopDepth(&fork) && any_of(block, lower::may_poll);
  }

  /// Whether lanes are to wait at `place` for the sake of `op`. The rule is the CPU's.
  [[nodiscard]] bool waits_at(Instruction& place, const Instruction& op) const {
    return is_for_active_lanes(op) && ((is_lockstep_ && ir::op_of(&op) != ir::Op::warp_barrier) ||
                                       !lower::any_before_barrier({&place}, lower::may_release));
  }

  /// Where lanes that have all come to `block` must have met. Null if there is no need, or a later join will do.
  [[nodiscard]] Instruction* last_chance(BasicBlock* block) const {
    for (;;) {
      for (Instruction& instruction : *block)
        if (waits_at(instruction, instruction)) return &instruction;
      Instruction* end = block->getTerminator();
      const auto needs_them = [&](const BasicBlock* later) {
        return any_of(*later, [&](const Instruction& op) { return waits_at(*end, op); });
      };
      const auto* next = stretches_.find(block);
      if (next == stretches_.end()) return any_of(followers_of(block), needs_them) ? end : nullptr;
      if (any_of(next->second.between, needs_them)) return end;
      block = next->second.join;
    }
  }

  /// The rest of its loop, with the next round, or else the blocks that only it leads to.
  [[nodiscard]] SmallVector<BasicBlock*> followers_of(BasicBlock* block) const {
    if (const Loop* loop = loops_.getLoopFor(block)) return to_vector(loop->blocks());
    SmallVector<BasicBlock*> dominated;
    dominators_.getDescendants(block, dominated);
    return dominated;
  }

  DominatorTree dominators_;
  LoopInfo loops_;
  const bool is_lockstep_;
  MapVector<BasicBlock*, Stretch> stretches_;  ///< By fork, with outer and earlier ones first.
};

}  // namespace

void meet_again(Kernel& kernel) {
  Function& entry = *kernel.entry;
  if (none_of(instructions(entry), is_for_active_lanes)) return;
  lower::Pipeline().then(LoopSimplifyPass()).run(entry);

  // As for AMD's hardware, all lanes are then led through each join, and those that are to pass it by do so from there.
  const bool restructures = kernel.module.getModuleFlag(ir::kLockstepFlag) && Meetings(entry).has_open_join(entry);
  if (restructures) {
    for (BasicBlock& block : entry)
      if (isa<UnreachableInst>(block.getTerminator()))
        ReplaceInstWithInst(block.getTerminator(), ReturnInst::Create(entry.getContext()));
    lower::make_branches_plain(entry);
    lower::Pipeline().then(UnifyLoopExitsPass(), StructurizeCFGPass(), LoopSimplifyPass()).run(entry);
  }
  const bool polls =
      any_of(kernel.module, [](Function& function) { return any_of(instructions(function), lower::may_poll); });
  if (restructures || polls) Meetings(entry).insert(restructures, polls);
}

}  // namespace anywarp::nvptx
