// The steps that LLVM's own passes carry out.
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/CorrelatedValuePropagation.h>
#include <llvm/Transforms/Scalar/DCE.h>
#include <llvm/Transforms/Scalar/DeadStoreElimination.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/GVN.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/LICM.h>
#include <llvm/Transforms/Scalar/LoopRotation.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Scalar/LowerConstantIntrinsics.h>
#include <llvm/Transforms/Scalar/LowerExpectIntrinsic.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Scalar/Sink.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Vectorize/LoopVectorize.h>

#include "compiler/cpu/passes.h"
#include "compiler/lower/control_flow.h"
#include "compiler/lower/effects.h"
#include "compiler/lower/pipeline.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

using lower::Pipeline;

SROAPass promote() { return {SROAOptions::ModifyCFG}; }
auto hoist_invariants() { return createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()), /*UseMemorySSA=*/true); }
LoopUnrollPass unroll_fully() {
  return LoopUnrollPass(LoopUnrollOptions(3).setPartial(false).setRuntime(false).setPeeling(false));
}

/// In the stages of an FFT or a scan, a span that doubles or halves decides which lanes go together. Once it is a
/// constant so are their addresses, and often much of their arithmetic. That is worth more code than LLVM would spend.
struct AskToUnrollStages : PassInfoMixin<AskToUnrollStages> {
  static PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    constexpr std::uint64_t kMostInstructions = 2048;
    for (Loop* loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
      const auto has_barrier = [](const BasicBlock* block) { return any_of(*block, lower::is_barrier); };
      if (none_of(loop->getHeader()->phis(), is_span) || none_of(loop->blocks(), has_barrier)) continue;
      std::uint64_t size = 0;
      for (const BasicBlock* block : loop->blocks()) size += block->size();
      const unsigned stages = analyses.getResult<ScalarEvolutionAnalysis>(function).getSmallConstantTripCount(loop);
      if (stages != 0 && stages * size <= kMostInstructions && hasUnrollTransformation(loop) == TM_Unspecified)
        addStringMetadataToLoop(loop, "llvm.loop.unroll.count", stages);
    }
    return PreservedAnalyses::all();
  }

  static bool is_span(const PHINode& phi) {
    BinaryOperator* next = nullptr;
    Value *start = nullptr, *step = nullptr;
    return matchSimpleRecurrence(&phi, next, start, step) && next->isShift() && isa<Constant>(start);
  }
};

void drop_unused_globals(Module& module) {
  ModuleAnalysisManager analyses;
  GlobalDCEPass().run(module, analyses);
}

}  // namespace

void promote_locals(Kernel& kernel) { Pipeline().then(LowerExpectIntrinsicPass(), promote()).run(kernel.module); }

void simplify_thread(Kernel& kernel) {
  if (kernel.is_for_debugger) return;
  Pipeline(&kernel.target.machine())
      .then(promote(), EarlyCSEPass(), SimplifyCFGPass(), InstCombinePass(), LowerConstantIntrinsicsPass())
      .run(kernel.module);
}

// Left out on purpose: jump threading and unswitching, which copy blocks and so change where lanes meet again, and
// reassociation, induction variable rewriting and PRE, which mix uniform terms into varying ones.
void optimize_thread(Kernel& kernel) {
  if (kernel.is_for_debugger) {
    // Just enough to remove what the launch makes dead.
    Pipeline()
        .then(promote(), LowerConstantIntrinsicsPass(), InstSimplifyPass(),
              SimplifyCFGPass(SimplifyCFGOptions().speculateBlocks(false)), DCEPass())
        .run(kernel.module);
    return;
  }
  Pipeline pipeline(&kernel.target.machine());
  pipeline
      .then(createFunctionToLoopPassAdaptor(LoopRotatePass()), SimplifyCFGPass(), InstCombinePass())
      // Twice: an inner loop's trip count may be known only once the outer one is gone.
      .then(AskToUnrollStages(), unroll_fully(), unroll_fully(), promote());
  // Programs that are tuned for CPUs give a block one thread, whose own vectors are then the only ones.
  if (kernel.threads() > 1) pipeline.then(ScalarizerPass({.ScalarizeLoadStore = true}));
  pipeline.then(GVNPass(GVNOptions().setPRE(false).setLoadPRE(false)), CorrelatedValuePropagationPass())
      .then(hoist_invariants(), DSEPass(), ADCEPass(), InstCombinePass(), SimplifyCFGPass(), InstCombinePass())
      .run(kernel.module);
  drop_unused_globals(kernel.module);
}

void optimize_gang(Kernel& kernel) {
  kernel.target.adopt(kernel.module);
  drop_unused_globals(kernel.module);
  if (kernel.is_for_debugger) {
    for (Function& function : kernel.module)
      for (const auto kind : {Attribute::NoInline, Attribute::OptimizeNone})
        if (!function.isDeclaration()) function.addFnAttr(kind);
    return;
  }
  Pipeline(&kernel.target.machine())
      .then(promote(), EarlyCSEPass(/*UseMemorySSA=*/true), InstCombinePass(), SimplifyCFGPass())
      .then(hoist_invariants(), InstCombinePass(), SimplifyCFGPass(), SinkingPass())
      .run(kernel.module);
}

void vectorize_along_loop(const Target& target, Function& function) {
  target.adopt(function);
  Pipeline(&target.machine())
      .then(SimplifyCFGPass(), createFunctionToLoopPassAdaptor(IndVarSimplifyPass()))
      .then(LoopVectorizePass(LoopVectorizeOptions().setInterleaveOnlyWhenForced(true)))
      .run(function);
}

void canonicalize(Function& function) {
  lower::make_branches_plain(function);
  for (BasicBlock& block : function)
    if (succ_size(&block) == 2 && all_equal(successors(&block))) ConstantFoldTerminator(&block);

  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (Loop* loop : SmallVector<Loop*>(loops.begin(), loops.end()))
    simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr, /*PreserveLCSSA=*/false);
  for (const Loop* loop : loops.getLoopsInPreorder())
    if (BasicBlock* latch = loop->getLoopLatch(); !latch->getSingleSuccessor())
      SplitEdge(latch, loop->getHeader(), &dominators, &loops);
  for (Loop* loop : loops) formLCSSARecursively(*loop, dominators, &loops, nullptr);
}

}  // namespace anywarp::cpu
