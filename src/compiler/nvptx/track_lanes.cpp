// Work out which lanes take part in each operation that names none.
//
// The hardware's active mask will not do. Lanes that poll give way, and the driver's optimiser sends lanes past joins,
// so parts of a warp run on alone. A mask that is kept in a register is right however far apart the lanes are.
//
//   before:  if (lane < 8) any(active, ...)       after:   some = ballot(all, lane < 8)
//            any(active, ...)                              if (lane < 8) any(some, ...)
//                                                          any(all, ...)
//
// Lanes wait for each other only at those operations and at the branches that lead there, so that one which has taken
// a lock lets go of it first.
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

#include "compiler/ir/ops.h"
#include "compiler/lower/control_flow.h"
#include "compiler/lower/effects.h"
#include "compiler/lower/pipeline.h"
#include "compiler/nvptx/branches.h"
#include "compiler/nvptx/kernel.h"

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

bool may_name_lanes_outside(const Instruction& op, const Stretch& stretch) {
  if (!lower::is_warp_op(op) || is_for_active_lanes(op)) return false;
  auto* lanes = dyn_cast<Instruction>(op.getOperand(0));
  while (isa_and_nonnull<CastInst>(lanes)) lanes = dyn_cast<Instruction>(lanes->getOperand(0));
  return !lanes || ir::op_of(lanes) != ir::Op::ballot || !is_for_active_lanes(*lanes) ||
         !stretch.between.contains(lanes->getParent());
}

/// The lanes of the real warp that come to each block. A mask may also name lanes that have ended.
class Masks {
 public:
  /// With `spares_locks`, lanes never wait where they might hold what others poll for.
  Masks(const Branches& branches, Value* all, bool spares_locks)
      : branches_(branches), all_(all), spares_locks_(spares_locks) {}

  /// Null if it is to be for whichever lanes happen to be there.
  Value* of_operation(Instruction& op) {
    if (!may_wait_at(op)) return nullptr;
    Value* mask = of(*op.getParent());
    while (!unfinished_.empty()) finish(*unfinished_.pop_back_val());
    return mask;
  }

 private:
  Value* of(BasicBlock& block) {
    if (Value* known = masks_.lookup(&block)) return known;
    Value* mask = work_out(block);
    masks_[&block] = mask;
    return mask;
  }

  Value* work_out(BasicBlock& block) {
    if (block.isEntryBlock()) return all_;
    IRBuilder<> b(&block, block.getFirstInsertionPt());
    const auto can_tell = [&](BasicBlock* from) { return !may_part(*from) || may_wait_at(*from->getTerminator()); };
    if (branches_.is_join(block)) {
      const std::optional<Stretch> stretch = branches_.stretch_to(block);
      if (stretch && !may_hold_up(*stretch)) return of(*stretch->fork);
    } else if (all_of(predecessors(&block), can_tell)) {
      if (!branches_.starts_loop(block)) return along(*block.getUniquePredecessor(), block);
      unfinished_.push_back(&block);
      return PHINode::Create(all_->getType(), 2, "lanes", block.begin());
    }
    unfinished_.push_back(&block);
    return b.CreateAnd(b.CreateIntrinsic(Intrinsic::nvvm_activemask, {}), all_);
  }

  Value* along(BasicBlock& from, const BasicBlock& to) {
    Value* before = of(from);
    if (!may_part(from)) return before;
    IRBuilder<> b(from.getTerminator());
    Value* is_taken = goes_to(b, *from.getTerminator(), to);
    return b.CreateAnd(b.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync, {before, is_taken}), before);
  }

  /// What needs the masks of the predecessors, which in a loop need that of `block`.
  void finish(BasicBlock& block) {
    auto* phi = dyn_cast<PHINode>(masks_.lookup(&block));
    for (BasicBlock* from : predecessors(&block)) {
      if (phi)
        phi->addIncoming(along(*from, block), from);
      else if (may_wait_at(*from->getTerminator()))
        bring_together(*from);
    }
  }

  /// For the hardware's mask to see. The driver's code keeps lanes together after a shuffle, unlike a warp barrier.
  void bring_together(BasicBlock& block) {
    Value* mask = of(block);
    IRBuilder<> b(block.getTerminator());
    b.CreateIntrinsic(Intrinsic::nvvm_shfl_sync_idx_i32, {mask, b.getInt32(0), b.getInt32(0), b.getInt32(0)});
  }

  /// Whether lanes may be stuck there until those that passed by have ended, or have come to a like operation.
  [[nodiscard]] bool may_hold_up(const Stretch& stretch) const {
    const auto names_others = [&](const Instruction& op) { return may_name_lanes_outside(op, stretch); };
    const bool needs_mask = branches_.has_polling_loop(stretch);
    return any_of(stretch.between, [&](BasicBlock* block) {
      return (any_of(*block, lower::is_barrier) || (!needs_mask && any_of(*block, names_others))) &&
             branches_.may_be_passed_by(*block, stretch);
    });
  }

  /// Where lanes have not waited, the hardware may put together those of different rounds, which agree on nothing.
  [[nodiscard]] bool may_part(const BasicBlock& block) const {
    return !block.getUniqueSuccessor() && (spares_locks_ || branches_.parts_lanes(block));
  }

  [[nodiscard]] bool may_wait_at(Instruction& place) const {
    return !spares_locks_ || !lower::any_before_barrier({&place}, lower::may_release);
  }

  const Branches& branches_;
  Value* const all_;
  const bool spares_locks_;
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

/// Lockstep puts a warp barrier at most uses of shared memory, where a mask that changes would nearly double the time.
bool is_left_to_hardware(Instruction& op, const Branches& branches) {
  BasicBlock* block = op.getParent();
  return !is_vote_or_shuffle(op) && (branches.is_in_parting_loop(*block) || branches.has_open_join_before(block));
}

}  // namespace

ActiveLanes track_lanes(Kernel& kernel) {
  Function& entry = *kernel.entry;
  if (none_of(instructions(entry), is_for_active_lanes)) return ActiveLanes();
  EliminateUnreachableBlocks(entry);
  lower::make_reducible(entry);
  lower::Pipeline().then(LoopSimplifyPass()).run(entry);
  const Polling polling = polling_of(entry);
  const bool may_wait = polling == Polling::waits;
  const bool is_lockstep = kernel.module.getModuleFlag(ir::kLockstepFlag) != nullptr;
  if (is_lockstep) close_joins(entry);

  // One mask for all the narrow warps of a real one is faster, but one of them may be waiting for another.
  IRBuilder<> b(&*entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value* all = own_segment(b, may_wait ? kernel.variant.warp_size : kHardwareLanes);

  // The rule is the CPU's: under lockstep a vote or a shuffle waits even while a lock is held.
  const Branches branches(entry);
  Masks patient(branches, all, false), impatient(branches, all, true);
  ActiveLanes lanes;
  for (Instruction& op : instructions(entry)) {
    if (!is_for_active_lanes(op) || (polling == Polling::none && is_left_to_hardware(op, branches))) continue;
    lanes[&op] = (!may_wait || (is_lockstep && is_vote_or_shuffle(op)) ? patient : impatient).of_operation(op);
  }
  return lanes;
}

}  // namespace anywarp::nvptx
