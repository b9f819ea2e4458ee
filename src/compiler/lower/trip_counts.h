// Which loops are sure to end soon.
#pragma once

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>

namespace anywarp::lower {

class TripCounts {
 public:
  TripCounts(llvm::Function& function, llvm::DominatorTree& dominators, llvm::LoopInfo& loops)
      : libraries_(function.getParent()->getTargetTriple()),
        library_(libraries_),
        assumptions_(function),
        evolution_(function, library_, assumptions_, dominators, loops) {}

  /// By a count that fits in 32 bits.
  bool is_bounded(const llvm::Loop& loop) {
    const auto* most = llvm::dyn_cast<llvm::SCEVConstant>(evolution_.getConstantMaxBackedgeTakenCount(&loop));
    return most && most->getAPInt().isIntN(32);
  }

 private:
  llvm::TargetLibraryInfoImpl libraries_;
  llvm::TargetLibraryInfo library_;
  llvm::AssumptionCache assumptions_;
  llvm::ScalarEvolution evolution_;
};

}  // namespace anywarp::lower
