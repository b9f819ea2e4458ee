// Take more private variables out of memory than plain promotion does, since each access that stays costs a call to
// the checker. The optimiser would, but it runs too late: it also merges and removes the accesses that are to be
// checked.
//
//   before:  for (i = 0; i < 2; ++i) words[i] = f(i)        after:  words0 = f(0); words1 = f(1)
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Transforms/Scalar/DCE.h>
#include <llvm/Transforms/Utils/LCSSA.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "compiler/cpu/passes.h"
#include "compiler/lower/effects.h"
#include "compiler/lower/pipeline.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

constexpr unsigned kMostUnrolledInstructions = 400;

/// A struct that is returned by value hides the addresses in it.
bool unpack_structs(Function& function) {
  bool has_unpacked = false;
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (!isa<ExtractValueInst>(instruction)) continue;
    if (Value* member = simplifyInstruction(&instruction, function.getDataLayout())) {
      instruction.replaceAllUsesWith(member);
      instruction.eraseFromParent();
      has_unpacked = true;
    }
  }
  return has_unpacked;
}

/// How many copies of `loop` replace it, or 0 if it is to stay.
unsigned copies_of(const Loop& loop, ScalarEvolution& evolution) {
  if (!loop.isInnermost()) return 0;
  bool indexes_variable = false;
  std::uint64_t size = 0;
  for (const BasicBlock* block : loop.blocks()) {
    size += block->size();
    for (const Instruction& instruction : *block) {
      if (lower::is_barrier(instruction)) return 0;  // Its loop is checked too.
      const Value* pointer = getLoadStorePointerOperand(&instruction);
      if (!pointer) continue;
      SmallVector<const Value*> objects;
      getUnderlyingObjects(pointer, objects);
      // A read beyond the end of a table would be folded away.
      const auto* table = dyn_cast<GlobalVariable>(objects.front());
      if (table && table->isConstant()) return 0;
      indexes_variable |= !loop.isLoopInvariant(pointer) && all_of(objects, IsaPred<AllocaInst>);
    }
  }
  const unsigned trips = indexes_variable ? evolution.getSmallConstantTripCount(&loop) : 0;
  return trips * size <= kMostUnrolledInstructions ? trips : 0;
}

struct UnrollOverVariables : PassInfoMixin<UnrollOverVariables> {
  PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    LoopInfo& loops = analyses.getResult<LoopAnalysis>(function);
    ScalarEvolution& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
    const auto outer_first = loops.getLoopsInPreorder();
    for (Loop* loop : reverse(outer_first)) {
      UnrollLoopOptions options{};
      options.Count = copies_of(*loop, evolution);
      has_unrolled |= options.Count != 0 && UnrollLoop(loop, options, &loops, &evolution,
                                                       &analyses.getResult<DominatorTreeAnalysis>(function),
                                                       &analyses.getResult<AssumptionAnalysis>(function),
                                                       &analyses.getResult<TargetIRAnalysis>(function), nullptr,
                                                       /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified;
    }
    return PreservedAnalyses::none();
  }

  bool& has_unrolled;
};

}  // namespace

void promote_more_locals(Kernel& kernel) {
  if (!kernel.variant.is_checked) return;
  for (bool has_changed = true; has_changed;) {
    has_changed = unpack_structs(*kernel.entry);
    lower::Pipeline()
        .then(DCEPass(), LoopSimplifyPass(), LCSSAPass(), UnrollOverVariables{{}, has_changed})
        .run(*kernel.entry);
    // The test at the top of a loop leaves a last copy that never runs, and that would seem to overrun.
    for (BasicBlock& block : *kernel.entry) ConstantFoldTerminator(&block);
    EliminateUnreachableBlocks(*kernel.entry);
    keep_overrun_variables(kernel);
    promote_locals(kernel);
  }
}

}  // namespace anywarp::cpu
