// Let a fault end the kernel without a trap, which would take the driver's context and all its memory with it.
//
// The failing thread marks its launch as stopped and exits. The others look for the mark, and exit too: at their start,
// after each barrier (which the failing thread's exit has opened), and in each loop that has no known end.
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/ir/ops.h"
#include "compiler/lower/effects.h"
#include "compiler/lower/trip_counts.h"
#include "compiler/nvptx/kernel.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

void exit_if_stopped(Instruction& before) {
  IRBuilder<> b(&before);
  Value* mailbox = load_from_launch(b, b.getPtrTy(), offsetof(abi::GpuLaunch, mailbox));
  Value* sender = load_from_launch(b, b.getInt64Ty(), offsetof(abi::GpuLaunch, sender));
  Value* slots = b.CreateConstInBoundsGEP1_64(b.getInt8Ty(), mailbox, offsetof(abi::Mailbox, stopped));
  Value* slot = b.CreateInBoundsGEP(b.getInt64Ty(), slots, b.CreateURem(sender, b.getInt64(abi::Mailbox::kStopSlots)));
  Value* is_stopped = b.CreateICmpEQ(b.CreateLoad(b.getInt64Ty(), slot, /*isVolatile=*/true), sender);
  b.SetInsertPoint(SplitBlockAndInsertIfThen(is_stopped, &before, /*Unreachable=*/true));
  b.CreateIntrinsic(Intrinsic::nvvm_exit, {});
}

void add_open_ended_loops(Function& function, SmallSetVector<Instruction*, 8>& places) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  lower::TripCounts trips(function, dominators, loops);

  SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> back_edges;
  FindFunctionBackedges(function, back_edges);
  for (const auto [from, to] : back_edges) {
    const Loop* loop = loops.isLoopHeader(to) ? loops.getLoopFor(to) : nullptr;
    if (!loop || !trips.is_bounded(*loop)) places.insert(const_cast<Instruction*>(from->getTerminator()));
  }
}

}  // namespace

void stop_without_trap(Kernel& kernel) {
  if (ir::calls_to(kernel.module, ir::Op::fault).empty()) return;
  SmallSetVector<Instruction*, 8> places;
  // Variables must stay in the first block.
  BasicBlock& first = kernel.entry->getEntryBlock();
  for (Instruction& instruction : make_early_inc_range(first))
    if (auto* variable = dyn_cast<AllocaInst>(&instruction);
        variable && variable->isStaticAlloca() && variable != &first.front())
      variable->moveBefore(first.begin());
  places.insert(&*first.getFirstNonPHIOrDbgOrAlloca());

  for (Function& function : kernel.module) {
    if (function.isDeclaration()) continue;
    add_open_ended_loops(function, places);
    for (Instruction& instruction : instructions(function))
      if (lower::is_barrier(instruction)) places.insert(instruction.getNextNode());
  }
  for (Instruction* place : places) exit_if_stopped(*place);
}

}  // namespace anywarp::nvptx
