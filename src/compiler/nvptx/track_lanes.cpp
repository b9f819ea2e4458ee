// Work out which lanes take part in each operation that names none.
//
// The hardware's active mask will not do. Lanes that poll give way, and the driver's optimiser sends lanes past joins,
// so parts of a warp run on alone. So the mask is kept in a register, wherever `MaskPlan` finds that safe.
//
//   before:  if (lane < 8) any(active, ...)       after:   some = ballot(all, lane < 8)
//            any(active, ...)                              if (lane < 8) any(some, ...)
//                                                          any(all, ...)
//
// Lanes wait for each other at those operations, at the branches that decide who comes to them, and before a join
// where only the hardware's mask is safe.
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

#include "compiler/ir/ops.h"
#include "compiler/lower/control_flow.h"
#include "compiler/lower/effects.h"
#include "compiler/lower/pipeline.h"
#include "compiler/nvptx/kernel.h"
#include "compiler/nvptx/mask_plan.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

using lower::is_for_active_lanes;

Value* goes_to(IRBuilder<>& b, Instruction& terminator, const BasicBlock& to) {
  Value* condition = terminator.getOperand(0);
  auto* choice = dyn_cast<SwitchInst>(&terminator);
  if (!choice) return terminator.getSuccessor(0) == &to ? condition : b.CreateNot(condition);
  const bool is_default = choice->getDefaultDest() == &to;
  Value* is_listed = b.getFalse();
  for (const auto& entry : choice->cases())
    if ((entry.getCaseSuccessor() == &to) != is_default)
      is_listed = b.CreateOr(b.CreateICmpEQ(condition, entry.getCaseValue()), is_listed);
  return is_default ? b.CreateNot(is_listed) : is_listed;
}

/// Emits the masks of the real warp that a plan describes, as they are asked for. One may name lanes that have ended.
class Masks {
 public:
  Masks(MaskPlan plan, Value* all) : plan_(std::move(plan)), all_(all) {}

  [[nodiscard]] const MaskPlan& plan() const { return plan_; }

  /// Null if it is to be for whichever lanes happen to be there.
  Value* of_operation(Instruction& op) {
    if (!plan_.lets_lanes_wait_at(op)) return nullptr;
    Value* mask = of(*op.getParent());
    while (!unfinished_.empty()) finish(*unfinished_.pop_back_val());
    return mask;
  }

 private:
  Value* of(BasicBlock& block) {
    SmallVector<BasicBlock*> missing;
    for (BasicBlock* at = &block; at && !masks_.contains(at); at = plan_.origin_of(*at).from) missing.push_back(at);
    for (BasicBlock* at : reverse(missing)) {
      Value* mask = emit(*at);
      masks_[at] = mask;
    }
    return masks_.at(&block);
  }

  Value* emit(BasicBlock& block) {
    using enum Origin::Kind;
    const auto [kind, from] = plan_.origin_of(block);
    if (kind == whole_warp) return all_;
    if (kind == fork) return of(*from);
    if (kind == edge) return along(*from, block);
    unfinished_.push_back(&block);
    if (kind == ways) return PHINode::Create(all_->getType(), 2, "lanes", block.begin());
    IRBuilder<> b(&block, block.getFirstInsertionPt());
    return b.CreateAnd(b.CreateIntrinsic(Intrinsic::nvvm_activemask, {}), all_);
  }

  Value* along(BasicBlock& from, const BasicBlock& to) {
    Value* before = of(from);
    if (!plan_.needs_vote(from, to)) return before;
    IRBuilder<> b(from.getTerminator());
    Value* is_taken = goes_to(b, *from.getTerminator(), to);
    return b.CreateAnd(b.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync, {before, is_taken}), before);
  }

  /// What needs the masks of the predecessors, which in a loop need that of `block`.
  void finish(BasicBlock& block) {
    auto* phi = dyn_cast<PHINode>(masks_.at(&block));
    for (BasicBlock* from : predecessors(&block)) {
      if (phi)
        phi->addIncoming(along(*from, block), from);
      else if (plan_.lets_lanes_wait_at(*from->getTerminator()) && !has_gathering(from))
        bring_together(*from);
    }
  }

  /// For the hardware's mask to see. The driver's code keeps lanes together after a shuffle, unlike a warp barrier.
  void bring_together(BasicBlock& block) {
    Value* mask = of(block);
    IRBuilder<> b(block.getTerminator());
    b.CreateIntrinsic(Intrinsic::nvvm_shfl_sync_idx_i32, {mask, b.getInt32(0), b.getInt32(0), b.getInt32(0)});
  }

  const MaskPlan plan_;
  Value* const all_;
  DenseMap<const BasicBlock*, Value*> masks_;
  SmallVector<BasicBlock*> unfinished_;
};

bool is_vote_or_shuffle(const Instruction& op) {
  return is_for_active_lanes(op) && ir::op_of(&op) != ir::Op::warp_barrier;
}

/// As for AMD's hardware, all lanes are led through each join, and those that are to pass it by do so from there.
void close_joins(Function& entry) {
  SmallVector<BasicBlock*> voting;
  for (BasicBlock& block : entry)
    if (any_of(block, is_vote_or_shuffle)) voting.push_back(&block);
  if (Branches(entry).has_open_join_before(voting)) lower::make_branches_nest(entry);
}

}  // namespace

ActiveLanes track_lanes(Kernel& kernel) {
  Function& entry = *kernel.entry;
  if (none_of(instructions(entry), is_for_active_lanes)) return ActiveLanes();
  EliminateUnreachableBlocks(entry);
  lower::make_reducible(entry);
  lower::Pipeline().then(LoopSimplifyPass()).run(entry);
  const Polling polling = polling_of(entry);
  const bool may_have_locks = polling == Polling::waits;
  const bool votes_wait = ir::votes_wait(kernel.module);
  if (votes_wait) close_joins(entry);
  MaskPlan::prepare(entry, polling);

  // One mask for all the narrow warps of a real one is faster, but one of them may be waiting for another.
  IRBuilder<> b(&*entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value* all = own_segment(b, may_have_locks ? kernel.variant.warp_size : kHardwareLanes);

  const Branches branches(entry);
  Masks strict(MaskPlan(entry, branches, polling, /*spares_locks=*/false), all);
  std::optional<Masks> sparing;
  if (may_have_locks) sparing.emplace(MaskPlan(entry, branches, polling, /*spares_locks=*/true), all);
  ActiveLanes lanes;
  for (Instruction& op : instructions(entry)) {
    if (!is_for_active_lanes(op)) continue;
    // Lockstep puts a warp barrier at most uses of shared memory, where a mask that changes can double the time.
    const BasicBlock& block = *op.getParent();
    if (polling == Polling::none && !is_vote_or_shuffle(op) &&
        (branches.is_in_parting_loop(block) || !strict.plan().is_exact(block)))
      continue;
    const bool waits_under_lock = votes_wait && is_vote_or_shuffle(op);
    lanes[&op] = (sparing && !waits_under_lock ? *sparing : strict).of_operation(op);
  }
  return lanes;
}

}  // namespace anywarp::nvptx
