// Give a value to every index into a vector.
//
// The optimiser may move the choice of an active lane's element to where no lane is active, and the index is poison.
// LLVM 22 reads that element from the stack, and drops the bound that it has just put on the index.
#include "compiler/cpu/passes.h"

using namespace llvm;

namespace anywarp::cpu {

void freeze_element_indices(Kernel& kernel) {
  for (Function& function : kernel.module) {
    for (Instruction& access : instructions(function)) {
      if (!isa<ExtractElementInst, InsertElementInst>(access)) continue;
      Use& index = access.getOperandUse(access.getNumOperands() - 1);
      if (!isa<Constant>(index)) index.set(IRBuilder<>(&access).CreateFreeze(index));
    }
  }
}

}  // namespace anywarp::cpu
