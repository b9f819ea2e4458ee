#include "compiler/nvptx/mask_plan.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/DomTreeUpdater.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/ir/ops.h"
#include "compiler/lower/effects.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

using lower::is_for_active_lanes;

/// The hardware may have more lanes together after it than before.
bool gathers_lanes(const Instruction& op) {
  return lower::is_barrier(op) || (ir::op_of(&op) == ir::Op::warp_barrier && !is_for_active_lanes(op));
}

bool may_name_lanes_outside(const Instruction& op, const Stretch& stretch) {
  if (!lower::is_warp_op(op) || is_for_active_lanes(op)) return false;
  auto* lanes = dyn_cast<Instruction>(op.getOperand(0));
  while (isa_and_nonnull<CastInst>(lanes)) lanes = dyn_cast<Instruction>(lanes->getOperand(0));
  return !lanes || ir::op_of(lanes) != ir::Op::ballot || !is_for_active_lanes(*lanes) ||
         !stretch.between.contains(lanes->getParent());
}

/// Where nested branches end in one block, the lanes of an inner one may meet though those of the outer cannot.
void give_each_branch_its_join(Function& entry) {
  DominatorTree dominators(entry);
  DomTreeUpdater updater(dominators, DomTreeUpdater::UpdateStrategy::Eager);
  SmallVector<BasicBlock*> joins(make_pointer_range(entry));
  while (!joins.empty()) {
    BasicBlock* join = joins.pop_back_val();
    if (pred_size(join) < 3) continue;
    const DomTreeNode* fork = dominators[join]->getIDom();
    SmallMapVector<const DomTreeNode*, SmallSetVector<BasicBlock*, 4>, 4> ways_by_side;
    for (BasicBlock* from : predecessors(join)) {
      const DomTreeNode* side = dominators[from];
      while (side != fork && side->getIDom() != fork) side = side->getIDom();
      ways_by_side[side].insert(from);
    }
    for (const auto& [side, ways] : ways_by_side)
      if (ways.size() > 1) joins.push_back(SplitBlockPredecessors(join, ways.getArrayRef(), ".inner", &updater));
  }
}

}  // namespace

bool has_gathering(const BasicBlock* block) { return any_of(*block, gathers_lanes); }

void MaskPlan::prepare(Function& entry, Polling polling) {
  for (Instruction* op : to_vector(make_pointer_range(make_filter_range(instructions(entry), gathers_lanes))))
    op->getParent()->splitBasicBlock(op->getNextNode());
  if (polling != Polling::none) give_each_branch_its_join(entry);
}

MaskPlan::MaskPlan(Function& entry, const Branches& branches, Polling polling, bool spares_locks)
    : branches_(branches),
      polling_(polling),
      spares_locks_(spares_locks),
      is_lockstep_(entry.getParent()->getModuleFlag(ir::kLockstepFlag) != nullptr) {
  // A loop's header is taken to be exact until its latch is found not to be.
  const ReversePostOrderTraversal order(&entry);
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (BasicBlock* block : order) {
      origins_[block] = choose_origin(*block);
      if (!has_exact_origin(*block)) has_changed |= inexact_.insert(block).second;
    }
  }
}

Origin MaskPlan::choose_origin(BasicBlock& block) const {
  using enum Origin::Kind;
  if (block.isEntryBlock()) return {whole_warp};
  if (!branches_.is_join(block)) return choose_from_edges(block);
  const Stretch* stretch = branches_.stretch_to(block);
  if (!stretch) return {hardware};
  if (may_hold_up(*stretch)) {
    // Lanes that passed the barrier by have gone ahead of the others, if there were any.
    const bool keeps_sides = polling_ != Polling::none && branches_.has_barrier_on_one_side(block, *stretch);
    return keeps_sides ? choose_from_edges(block) : Origin{hardware};
  }
  const bool is_outdated = !is_exact(*stretch->fork) && any_of(stretch->between, has_gathering);
  return is_outdated ? Origin{hardware} : Origin{fork, stretch->fork};
}

Origin MaskPlan::choose_from_edges(BasicBlock& block) const {
  using enum Origin::Kind;
  for (BasicBlock* from : predecessors(&block)) {
    const bool is_outdated = !is_exact(*from) && has_gathering(from);
    if (is_outdated || (needs_vote(*from, block) && !lets_lanes_wait_at(*from->getTerminator()))) return {hardware};
  }
  BasicBlock* from = block.getUniquePredecessor();
  return {from ? edge : ways, from};
}

bool MaskPlan::has_exact_origin(const BasicBlock& block) const {
  const Origin origin = origin_of(block);
  if (origin.kind == Origin::Kind::ways)
    return branches_.starts_loop(block) &&
           all_of(predecessors(&block), [&](const BasicBlock* from) { return is_exact(*from); });
  return origin.from ? is_exact(*origin.from) : origin.kind == Origin::Kind::whole_warp;
}

bool MaskPlan::needs_vote(BasicBlock& from, const BasicBlock& to) const {
  // Where lanes have not waited, the hardware may put together those of different rounds, which agree on nothing.
  if (!branches_.parts_lanes(from) && is_exact(from)) return false;
  // Lanes that are about to end may stay in the mask. For those that do more first, that is slower than a vote.
  return any_of(successors(&from), [&](const BasicBlock* other) {
    return other != &to &&
           (branches_.may_linger(*other) || (branches_.may_return(*other) && !may_hold_lock_at(*from.getTerminator())));
  });
}

bool MaskPlan::lets_lanes_wait_at(Instruction& place) const { return !spares_locks_ || !may_hold_lock_at(place); }

bool MaskPlan::may_hold_lock_at(Instruction& place) const {
  return polling_ == Polling::waits && lower::any_before_barrier({&place}, lower::may_release);
}

/// Whether lanes may be stuck there until those that passed by have ended, or have come to a like operation.
bool MaskPlan::may_hold_up(const Stretch& stretch) const {
  // Lanes that poll fall behind, and lockstep needs them back. It has no use for a mask that names absent lanes.
  const bool trusts_masks = is_lockstep_ && branches_.has_polling_loop(stretch);
  const auto waits_for_others = [&](const Instruction& op) {
    return lower::is_barrier(op) || (!trusts_masks && may_name_lanes_outside(op, stretch));
  };
  return any_of(stretch.between, [&](BasicBlock* block) {
    return any_of(*block, waits_for_others) && branches_.may_be_passed_by(*block, stretch);
  });
}

}  // namespace anywarp::nvptx
