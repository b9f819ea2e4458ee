// Find where threads must be able to stop, and put `suspend` there.
//
// A barrier always suspends. A warp operation is normally done in registers, among the lanes that run it together.
// That is wrong only if a lane that it should meet is somewhere else: on the other side of a branch and heading for
// an operation of its own, or left behind by a yield. Those operations get a second way, through the scheduler:
//
//   before:  %r = ballot(%lanes, %p)        after:   if (all_present(%lanes)) {
//                                                      %r = ballot(%lanes, %p)
//                                                    } else {
//                                                      exchange[thread] = {%lanes, %p}
//                                                      suspend(ballot)
//                                                      %r = exchange[thread]
//                                                    }
//
// Threads that run one by one have only the second way.
#include <anywarp/ops.h>

#include "compiler/cpu/analysis/shape_analysis.h"
#include "compiler/cpu/passes.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/effects.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

using ir::Op;
using WarpOps = SmallSetVector<Instruction*, 8>;

bool waits_for_named_lanes(const Instruction& instruction) {
  return lower::is_barrier(instruction) || (lower::is_warp_op(instruction) && !lower::is_for_active_lanes(instruction));
}

WarpOps all_warp_ops(Function& function) {
  WarpOps ops;
  for (Instruction& instruction : instructions(function))
    if (lower::is_warp_op(instruction)) ops.insert(&instruction);
  return ops;
}

WarpOps ops_where_lanes_may_be_apart(Kernel& kernel) {
  WarpOps all = all_warp_ops(*kernel.entry);
  if (all.empty() || kernel.gang_width == 1) return all;

  const ShapeAnalysis shapes(*kernel.entry, {.width = kernel.gang_width});
  const LinearSchedule& schedule = shapes.schedule();
  SmallVector<Instruction*> partings;
  append_range(partings, ir::calls_to(kernel.module, Op::suspend));
  for (BasicBlock* block : schedule.blocks()) {
    const auto first = find_if(*block, waits_for_named_lanes);
    if (first == block->end()) continue;
    SmallVector<Instruction*> elsewhere;
    for (const unsigned position : schedule.waiting(block).set_bits())
      elsewhere.push_back(&schedule.blocks()[position]->front());
    if (!lower::any_before_barrier(elsewhere, waits_for_named_lanes)) continue;
    // Lanes that wait at different barriers are still apart afterwards.
    if (any_of(*block, lower::is_barrier)) return all;
    partings.push_back(&*first);
    append_range(partings, elsewhere);
  }

  WarpOps ops;
  lower::any_before_barrier(partings, [&](Instruction& instruction) {
    if (lower::is_warp_op(instruction)) ops.insert(&instruction);
    return false;
  });
  return ops;
}

/// Without these, a lane that skips an operation would run into the next iteration ahead of those that do not.
void converge_at_latches(Function& function, WarpOps& ops) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  SmallSetVector<const Loop*, 4> holding_ops;
  for (const Instruction* op : ops)
    if (lower::may_be_for_active_lanes(*op))
      for (const Loop* loop = loops.getLoopFor(op->getParent()); loop; loop = loop->getParentLoop())
        holding_ops.insert(loop);
  for (const Loop* loop : holding_ops) {
    IRBuilder<> builder(loop->getLoopLatch()->getTerminator());
    ops.insert(ir::emit(builder, Op::warp_barrier, {builder.getInt64(__ANYWARP_ACTIVE_LANES)}));
  }
}

abi::Wait wait_of(Op op) {
  switch (op) {
    case Op::read_lane: return abi::Wait::read_lane;
    case Op::ballot: return abi::Wait::ballot;
    case Op::match: return abi::Wait::match;
    case Op::reduce: return abi::Wait::reduce;
    default: return abi::Wait::warp_barrier;
  }
}

void suspend(IRBuilder<>& builder, abi::Wait wait, bool impatient) {
  ir::emit(builder, Op::suspend, {builder.getInt32(static_cast<unsigned>(wait)), builder.getInt1(impatient)});
}

/// Returns the result, if `op` has one.
Value* ask_scheduler(Kernel& kernel, IRBuilder<>& builder, CallInst& op, bool impatient) {
  const abi::Exchange exchange(kernel.threads());
  const auto element = [&](std::size_t array, unsigned bytes) {
    return byte_address(builder, parameter(*kernel.entry, Parameter::frame), kernel.exchange_offset + array,
                        parameter(*kernel.entry, Parameter::thread), bytes);
  };
  builder.CreateStore(op.getArgOperand(0), element(abi::Exchange::lanes(), 8));
  if (op.arg_size() > 1)
    builder.CreateStore(builder.CreateZExt(op.getArgOperand(1), builder.getInt64Ty()), element(exchange.value(), 8));
  if (op.arg_size() > 2) builder.CreateStore(op.getArgOperand(2), element(exchange.operand(), 4));
  suspend(builder, wait_of(*ir::op_of(&op)), impatient);
  if (op.getType()->isVoidTy()) return nullptr;
  return builder.CreateTrunc(builder.CreateLoad(builder.getInt64Ty(), element(exchange.value(), 8)), op.getType());
}

void add_suspension(Kernel& kernel, CallInst& op, bool impatient) {
  IRBuilder<> builder(&op);
  if (kernel.gang_width == 1) {
    if (Value* result = ask_scheduler(kernel, builder, op, impatient)) op.replaceAllUsesWith(result);
    op.eraseFromParent();
    return;
  }

  Instruction *present = nullptr, *apart = nullptr;
  SplitBlockAndInsertIfThenElse(ir::emit(builder, Op::all_present, {op.getArgOperand(0)}), &op, &present, &apart);
  builder.SetInsertPoint(apart);
  if (Value* scheduled = ask_scheduler(kernel, builder, op, impatient)) {
    PHINode* result = PHINode::Create(op.getType(), 2, "", op.getIterator());
    op.replaceAllUsesWith(result);
    result->addIncoming(&op, present->getParent());
    result->addIncoming(scheduled, apart->getParent());
  }
  op.moveBefore(present->getIterator());
}

}  // namespace

void suspend_warp_ops(Kernel& kernel) {
  canonicalize(*kernel.entry);
  WarpOps ops = ops_where_lanes_may_be_apart(kernel);
  if (!ops.empty()) {
    converge_at_latches(*kernel.entry, ops);
    kernel.exchange_offset = kernel.reserve(abi::Exchange(kernel.threads()).bytes(), Align(8));
  }

  const bool votes_wait = ir::votes_wait(kernel.module);
  SmallVector<bool> impatient;
  for (Instruction* op : ops)
    impatient.push_back((!votes_wait || ir::op_of(op) == Op::warp_barrier) &&
                        lower::any_before_barrier({op}, lower::may_release));
  for (const auto& [op, is_impatient] : zip(ops, impatient)) add_suspension(kernel, *cast<CallInst>(op), is_impatient);

  ir::replace_calls(kernel.module, Op::barrier, [](IRBuilder<>& builder, CallInst&) {
    suspend(builder, abi::Wait::barrier, false);
    return nullptr;
  });
}

}  // namespace anywarp::cpu
