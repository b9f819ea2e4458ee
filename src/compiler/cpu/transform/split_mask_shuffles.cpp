// Take the constant lanes out of each shuffle of a mask.
//
// LLVM 22 can make such a shuffle one shift of a mask register, which leaves lanes set that were to be clear.
//
//   before:  shuffle %mask, zeroinitializer, <2, 3, 8, 8>
//   after:   freeze(shuffle %mask, poison, <2, 3, poison, poison>) & <1, 1, 0, 0>
#include <llvm/IR/InstIterator.h>

#include "compiler/cpu/passes.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

void split(ShuffleVectorInst& shuffle) {
  if (isa<Constant>(shuffle.getOperand(0))) shuffle.commute();
  Value* mask = shuffle.getOperand(0);
  auto* constant = dyn_cast<Constant>(shuffle.getOperand(1));
  if (!constant || isa<UndefValue>(constant)) return;

  IRBuilder<> b(&shuffle);
  const auto length = static_cast<int>(cast<FixedVectorType>(mask->getType())->getNumElements());
  SmallVector<int> moved, fixed;
  SmallVector<Constant*> is_moved;
  for (const int source : shuffle.getShuffleMask()) {
    moved.push_back(source < length ? source : PoisonMaskElem);
    fixed.push_back(source < length ? PoisonMaskElem : source - length);
    is_moved.push_back(b.getInt1(source < length));
  }
  Value* lanes = b.CreateFreeze(b.CreateShuffleVector(mask, moved));
  Value* keep = ConstantVector::get(is_moved);
  Value* rest = b.CreateSelect(keep, Constant::getNullValue(keep->getType()), b.CreateShuffleVector(constant, fixed));
  shuffle.replaceAllUsesWith(b.CreateOr(b.CreateAnd(lanes, keep), rest));
  shuffle.eraseFromParent();
}

}  // namespace

void split_mask_shuffles(Kernel& kernel) {
  if (!kernel.target.has_mask_registers()) return;
  for (Function& function : kernel.module)
    for (Instruction& instruction : make_early_inc_range(instructions(function)))
      if (auto* shuffle = dyn_cast<ShuffleVectorInst>(&instruction);
          shuffle && shuffle->getType()->isIntOrIntVectorTy(1))
        split(*shuffle);
}

}  // namespace anywarp::cpu
