// Bring a warp together again for the operations that name no lanes.
//
// The hardware does that by itself after most branches. But lanes that poll give way, and the rest run on alone. Nor
// can it be relied on at a join that some lanes jump past, as in `if (a && b) continue;`.
//
//   before:  if (lane == 0) while (!*flag) {}     after:   together = ballot(active, true)
//            any(active, ...)                              if (lane == 0) while (!*flag) {}
//                                                          meet(together)
//                                                          any(active, ...)
//
// They meet as late as can be, so that a lane which has taken a lock lets go of it first.
#include <anywarp/ops.h>
#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

#include "compiler/ir/ops.h"
#include "compiler/lower/control_flow.h"
#include "compiler/lower/effects.h"
#include "compiler/lower/pipeline.h"
#include "compiler/nvptx/kernel.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

using lower::is_for_active_lanes;

/// Whether `poll` is a compare-and-swap that `loop` repeats only on failure, and then expects the value that it found.
bool is_retried(Instruction& poll, const Loop& loop) {
  using namespace PatternMatch;
  auto* swap = dyn_cast<AtomicCmpXchgInst>(&poll);
  auto* expected = swap ? dyn_cast<PHINode>(swap->getCompareOperand()) : nullptr;
  BasicBlock *latch = loop.getLoopLatch(), *exiting = loop.getExitingBlock();
  if (!expected || expected->getParent() != loop.getHeader() || !latch || !exiting) return false;

  // Clang joins the value that was found with the expected one, which is the same after a success.
  const auto is_outcome = [&](Value* value) {
    return value == expected || match(value, m_ExtractValue<0>(m_Specific(swap)));
  };
  Value* found = expected->getIncomingValueForBlock(latch);
  auto* joined = dyn_cast<PHINode>(found);
  if (!(joined ? all_of(joined->incoming_values(), is_outcome) : is_outcome(found))) return false;

  auto* end = dyn_cast<BranchInst>(exiting->getTerminator());
  if (!end || !end->isConditional()) return false;
  const CmpInst::Predicate how = loop.contains(end->getSuccessor(0)) ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ;
  return match(end->getCondition(), m_c_SpecificICmp(how, m_Specific(found), m_Specific(expected)));
}

/// A retried compare-and-swap fails only while others get on, so it waits for nobody.
bool may_wait_for_others(Function& function) {
  const LoopInfo loops{DominatorTree(function)};
  return any_of(instructions(function), [&](Instruction& instruction) {
    const Loop* loop = loops.getLoopFor(instruction.getParent());
    return lower::may_poll(instruction) && !(loop && is_retried(instruction, *loop));
  });
}

bool branches_by_origin(const BasicBlock& block) {
  if (succ_size(&block) < 2) return false;
  const Value* condition = block.getTerminator()->getOperand(0);
  if (const auto* comparison = dyn_cast<ICmpInst>(condition)) condition = comparison->getOperand(0);
  const auto* phi = dyn_cast<PHINode>(condition);
  return phi && phi->getParent() == &block && all_of(phi->incoming_values(), IsaPred<ConstantInt>);
}

/// All lanes that leave `fork` come to `join`, unless they fail, and in the same round of any loop around both.
struct Stretch {
  BasicBlock* fork;
  BasicBlock* join;
  SmallSetVector<BasicBlock*, 8> between;
};

class Meetings {
 public:
  Meetings(Function& entry, bool may_wait)
      : dominators_(entry),
        loops_(dominators_),
        is_lockstep_(entry.getParent()->getModuleFlag(ir::kLockstepFlag) != nullptr),
        may_wait_(may_wait) {
    for (BasicBlock* block : ReversePostOrderTraversal(&entry))
      if (std::optional<Stretch> stretch = stretch_to(block)) stretches_.try_emplace(stretch->fork, *stretch);
  }

  /// Whether a vote or a shuffle comes after a join that some lanes can pass by.
  [[nodiscard]] bool has_open_join(Function& entry) const {
    SmallSetVector<BasicBlock*, 16> before_ops;
    const auto add_way_to = [&](const BasicBlock* block) {
      const DomTreeNode* node = block ? dominators_[block] : nullptr;
      while (node && before_ops.insert(node->getBlock())) node = node->getIDom();
    };
    for (Instruction& op : instructions(entry)) {
      if (!is_for_active_lanes(op) || ir::op_of(&op) == ir::Op::warp_barrier) continue;
      add_way_to(op.getParent());
      for (const Loop* loop = loops_.getLoopFor(op.getParent()); loop; loop = loop->getParentLoop())
        add_way_to(loop->getLoopLatch());
    }
    return any_of(before_ops, [&](BasicBlock* block) { return is_join(*block) && !stretch_to(block); });
  }

  /// The narrow warps of a real one go on in step only if they meet as one. They can unless one may wait for another.
  void insert(bool after_every_branch, bool has_narrow_warps) {
    SmallMapVector<Instruction*, BasicBlock*, 4> forks_by_place;
    for (const auto& [fork, stretch] : stretches_) {
      const auto parts_lanes = [&](const BasicBlock* block) {
        return after_every_branch || polls_in_own_loop(*block, *fork);
      };
      if (any_of(stretch.between, parts_lanes) && !is_left_to_barrier(stretch)) {
        if (Instruction* place = last_chance(stretch.join)) forks_by_place.try_emplace(place, fork);
      } else if (may_be_opened(stretch) && last_chance(stretch.join)) {
        forks_by_place.try_emplace(stretch.join->getTerminator(), fork);
      }
    }

    for (const auto& [place, fork] : forks_by_place) {
      IRBuilder<> at_fork(fork->getTerminator()), at_place(place);
      if (!may_wait_ || !has_narrow_warps) {
        // After a shuffle the driver's code keeps the lanes together. After a warp barrier it may part them as before.
        Value* zero = at_place.getInt32(0);
        at_place.CreateIntrinsic(Intrinsic::nvvm_shfl_sync_idx_i32,
                                 {at_fork.CreateIntrinsic(Intrinsic::nvvm_activemask, {}), zero, zero, zero});
        continue;
      }
      Value* together =
          ir::emit(at_fork, ir::Op::ballot, {at_fork.getInt64(__ANYWARP_ACTIVE_LANES), at_fork.getInt32(1)});
      ir::emit(at_place, ir::Op::warp_barrier, {together});
    }
  }

 private:
  [[nodiscard]] bool is_join(const BasicBlock& block) const {
    const auto leaves_loop = [&](const BasicBlock* from) {
      const Loop* loop = loops_.getLoopFor(from);
      return loop && !loop->contains(&block);
    };
    return !loops_.isLoopHeader(&block) && (pred_size(&block) > 1 || any_of(predecessors(&block), leaves_loop));
  }

  /// Clang leads a jump out of a scope through the scope's end, and the optimiser would send it past that again.
  [[nodiscard]] bool may_be_opened(const Stretch& stretch) const {
    const auto cooperates = [](const BasicBlock* block) {
      return any_of(*block, lower::is_barrier) || any_of(*block, lower::is_warp_op);
    };
    return is_lockstep_ && !may_wait_ && branches_by_origin(*stretch.join) && none_of(stretch.between, cooperates);
  }

  /// Lanes that pass a barrier by are on their way out, and it opens only once they have gone. They must not wait.
  [[nodiscard]] bool is_left_to_barrier(const Stretch& stretch) const {
    return !may_wait_ &&
           any_of(stretch.between, [](const BasicBlock* block) { return any_of(*block, lower::is_barrier); });
  }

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
    // In a cycle with two entries, lanes may come to the join again without having passed the fork.
    const auto is_entered_from_within = [&](BasicBlock* block) {
      return isa<UnreachableInst>(block->getTerminator()) || all_of(predecessors(block), [&](BasicBlock* from) {
               return from == stretch.fork || stretch.between.contains(from);
             });
    };
    if (!is_entered_from_within(join) || !all_of(stretch.between, is_entered_from_within)) return std::nullopt;
    return stretch;
  }

  [[nodiscard]] bool polls_in_own_loop(const BasicBlock& block, const BasicBlock& fork) const {
    return loops_.getLoopDepth(&block) > loops_.getLoopDepth(&fork) && any_of(block, lower::may_poll);
  }

  /// Whether lanes are to wait at `place` for the sake of `op`. The rule is the CPU's.
  [[nodiscard]] bool waits_at(Instruction& place, const Instruction& op) const {
    return is_for_active_lanes(op) && (!may_wait_ || (is_lockstep_ && ir::op_of(&op) != ir::Op::warp_barrier) ||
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
      if (next == stretches_.end() || is_left_to_barrier(next->second))
        return any_of(followers_of(block), needs_them) ? end : nullptr;
      if (any_of(next->second.between, needs_them)) return end;
      block = next->second.join;
    }
  }

  /// The rest of its loop, with the next round, or else the blocks that only it leads to. All that it leads to, if
  /// lanes will not meet after the stretch around it.
  [[nodiscard]] SmallVector<BasicBlock*> followers_of(BasicBlock* block) const {
    const auto is_unmet_around = [&](const Stretch& it) {
      return it.between.contains(block) && is_left_to_barrier(it);
    };
    if (any_of(make_second_range(stretches_), is_unmet_around)) return to_vector(depth_first(block));
    if (const Loop* loop = loops_.getLoopFor(block)) return to_vector(loop->blocks());
    SmallVector<BasicBlock*> dominated;
    dominators_.getDescendants(block, dominated);
    return dominated;
  }

  DominatorTree dominators_;
  LoopInfo loops_;
  const bool is_lockstep_;
  const bool may_wait_;                        ///< Some thread may poll for what another is yet to do.
  MapVector<BasicBlock*, Stretch> stretches_;  ///< By fork, with outer and earlier ones first.
};

}  // namespace

void meet_again(Kernel& kernel) {
  Function& entry = *kernel.entry;
  if (none_of(instructions(entry), is_for_active_lanes)) return;
  lower::Pipeline().then(LoopSimplifyPass()).run(entry);
  const bool may_wait = any_of(
      kernel.module, [](Function& function) { return !function.isDeclaration() && may_wait_for_others(function); });

  // As for AMD's hardware, all lanes are then led through each join, and those that are to pass it by do so from there.
  const bool restructures =
      kernel.module.getModuleFlag(ir::kLockstepFlag) && Meetings(entry, may_wait).has_open_join(entry);
  if (restructures) lower::make_branches_nest(entry);
  Meetings(entry, may_wait).insert(restructures, kernel.variant.warp_size < kHardwareLanes);
}

}  // namespace anywarp::nvptx
