#include "compiler/lower/effects.h"

#include "compiler/ir/ops.h"

using namespace llvm;

namespace anywarp::lower {

bool is_barrier(const Instruction& instruction) {
  const std::optional<ir::Op> op = ir::op_of(&instruction);
  return op == ir::Op::barrier || op == ir::Op::barrier_count;
}

bool is_warp_op(const Instruction& instruction) {
  using enum ir::Op;
  const std::optional<ir::Op> op = ir::op_of(&instruction);
  return op && is_contained({warp_barrier, shuffle, read_lane, ballot, match, reduce}, *op);
}

bool is_for_active_lanes(const Instruction& instruction) {
  const auto* lanes = is_warp_op(instruction) ? dyn_cast<ConstantInt>(instruction.getOperand(0)) : nullptr;
  return lanes && lanes->isZero();
}

bool may_be_for_active_lanes(const Instruction& warp_op) {
  const auto* lanes = dyn_cast<ConstantInt>(warp_op.getOperand(0));
  return !lanes || lanes->isZero();
}

bool may_poll(const Instruction& instruction) {
  if (isa<FenceInst>(instruction) || ir::op_of(&instruction) == ir::Op::clock) return true;
  return (instruction.isAtomic() || instruction.isVolatile()) && !instruction.use_empty();
}

bool may_release(const Instruction& instruction) {
  return (instruction.isAtomic() || instruction.isVolatile()) && !isa<LoadInst>(instruction);
}

bool any_before_barrier(SmallVector<Instruction*> starts, function_ref<bool(Instruction&)> test) {
  SmallPtrSet<Instruction*, 16> seen(starts.begin(), starts.end());
  while (!starts.empty()) {
    for (Instruction* at = starts.pop_back_val(); at; at = is_barrier(*at) ? nullptr : at->getNextNode()) {
      if (test(*at)) return true;
      if (!at->isTerminator()) continue;
      for (BasicBlock* to : successors(at))
        if (seen.insert(&to->front()).second) starts.push_back(&to->front());
    }
  }
  return false;
}

Function* defined_callee(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  Function* callee = call ? call->getCalledFunction() : nullptr;
  return callee && !callee->isDeclaration() ? callee : nullptr;
}

}  // namespace anywarp::lower
