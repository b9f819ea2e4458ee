// Let a loop that may be waiting for another thread give way to it.
//
// Yielding in every iteration would part lanes that expect to leave a compare-and-swap loop together, and never
// yielding would hang a lock within a warp. So a gang yields once it has gone round some times with no lane leaving.
//
//   latch:  %spins = gang_mask() == %last_mask ? %spins + 1 : 0
//           if (yield_if(%spins >= 16)) { suspend(others); %spins = 0 }
#include "compiler/cpu/passes.h"
#include "compiler/ir/diagnostics.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/effects.h"
#include "compiler/lower/trip_counts.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

constexpr unsigned kSpins = 16;
/// For a loop that is most likely just long.
constexpr unsigned kPatientSpins = 1U << 16;

/// Finds the values that a loop computes from what was known before it started.
class Foreseeable {
 public:
  Foreseeable(const Loop& loop, bool plain_loads_poll) : loop_(loop), plain_loads_poll_(plain_loads_poll) {}

  bool operator()(const Value* value) {
    const auto* instruction = dyn_cast<Instruction>(value);
    if (!instruction || !loop_.contains(instruction) || !seen_.insert(instruction).second) return true;
    // Any other phi depends on branches, whatever its inputs are.
    if (isa<PHINode>(instruction) && instruction->getParent() != loop_.getHeader()) return false;
    const auto* load = dyn_cast<LoadInst>(instruction);
    if (load ? !load->isSimple() || plain_loads_poll_ : instruction->mayReadOrWriteMemory()) return false;
    return all_of(instruction->operand_values(), std::ref(*this));
  }

 private:
  const Loop& loop_;
  bool plain_loads_poll_;
  SmallPtrSet<const Value*, 16> seen_;
};

bool may_be_waiting(const Loop& loop, const DominatorTree& dominators, bool calls_poll, bool variables_are_in_memory) {
  SmallVector<BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  const auto condition = [](const BasicBlock* block) { return block->getTerminator()->getOperand(0); };
  // It cannot end, so only another thread's fault or the host can end it.
  if (all_of(exiting, [&](const BasicBlock* block) { return loop.isLoopInvariant(condition(block)); })) return true;

  bool polls = false, refreshes_memory = false;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      const bool is_poll = lower::may_poll(instruction) || (calls_poll && lower::defined_callee(instruction));
      polls |= is_poll;
      refreshes_memory |= lower::is_barrier(instruction) || (is_poll && isa<FenceInst, CallInst>(instruction));
    }
  }
  Foreseeable foreseeable(loop, refreshes_memory || variables_are_in_memory);
  return polls && !all_of(exiting, [&](const BasicBlock* block) {
           return dominators.dominates(block, loop.getLoopLatch()) && foreseeable(condition(block));
         });
}

bool may_be_endless(const Loop& loop, lower::TripCounts& trips) {
  const DebugLoc start = loop.getStartLoc();
  if (start && !ir::is_users_line(ir::path_of(*start), start.getLine())) return false;
  return !trips.is_bounded(loop);
}

bool touches_memory(const Loop& loop) {
  return any_of(loop.blocks(), [](const BasicBlock* block) {
    return any_of(*block,
                  [](const Instruction& at) { return at.mayReadOrWriteMemory() && ir::op_of(&at) != ir::Op::fault; });
  });
}

struct WaitingLoop {
  BasicBlock* preheader;
  BasicBlock* header;
  Instruction* back_edge;
  unsigned spins;
};

void insert_yield(const WaitingLoop& loop) {
  IRBuilder<> builder(loop.header, loop.header->begin());
  PHINode* spins = builder.CreatePHI(builder.getInt32Ty(), 2);
  PHINode* last_mask = builder.CreatePHI(builder.getInt64Ty(), 2);

  BasicBlock* latch = loop.back_edge->getParent();
  builder.SetInsertPoint(loop.back_edge);
  const DebugLoc location = loop.header->getTerminator()->getDebugLoc();
  builder.SetCurrentDebugLocation(location);
  Value* mask = ir::emit(builder, ir::Op::gang_mask);
  Value* count = builder.CreateSelect(builder.CreateICmpEQ(mask, last_mask),
                                      builder.CreateAdd(spins, builder.getInt32(1)), builder.getInt32(0));
  Value* yields = ir::emit(builder, ir::Op::yield_if, {builder.CreateICmpUGE(count, builder.getInt32(loop.spins))});
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(yields, loop.back_edge, /*Unreachable=*/false));
  builder.SetCurrentDebugLocation(location);
  ir::emit(builder, ir::Op::suspend, {builder.getInt32(static_cast<unsigned>(abi::Wait::others)), builder.getFalse()});
  BasicBlock* resumed = builder.GetInsertBlock();

  builder.SetInsertPoint(loop.back_edge);
  for (const auto& [phi, value] : {std::pair(spins, count), std::pair(last_mask, mask)}) {
    Value* zero = Constant::getNullValue(phi->getType());
    PHINode* next = builder.CreatePHI(phi->getType(), 2);
    next->addIncoming(value, latch);
    next->addIncoming(zero, resumed);
    phi->addIncoming(zero, loop.preheader);
    phi->addIncoming(next, loop.back_edge->getParent());
  }
}

}  // namespace

void insert_yields(Kernel& kernel) {
  Function& function = *kernel.entry;
  canonicalize(function);
  const bool calls_poll = any_of(kernel.module, [&](const Function& callee) {
    return &callee != &function && any_of(instructions(callee), lower::may_poll);
  });
  const bool can_fault = !ir::calls_to(kernel.module, ir::Op::fault).empty();

  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  lower::TripCounts trips(function, dominators, loops);
  SmallVector<WaitingLoop> waiting;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    const bool polls = may_be_waiting(*loop, dominators, calls_poll, kernel.is_for_debugger);
    // A loop that touches no memory may spin for ever too, and keep a later thread from reaching its assert.
    const bool must_stop =
        kernel.variant.is_timed ||
        (can_fault && (kernel.variant.is_checked || kernel.is_for_debugger || !touches_memory(*loop)));
    if (polls || (must_stop && may_be_endless(*loop, trips)))
      waiting.push_back({loop->getLoopPreheader(), loop->getHeader(), loop->getLoopLatch()->getTerminator(),
                         polls ? kSpins : kPatientSpins});
  }
  for (const WaitingLoop& loop : waiting) insert_yield(loop);
}

}  // namespace anywarp::cpu
