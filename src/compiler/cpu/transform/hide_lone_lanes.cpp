// Hide the constant mask of a store in which some register has just one lane.
//
// LLVM 22 makes that lane a scalar store and then narrows all that feeds it, which for a product of widened integers
// ends in an instruction that it cannot select.
#include <llvm/IR/InlineAsm.h>

#include "compiler/cpu/passes.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

bool has_lone_lane(const Constant& mask, const FixedVectorType& stored, const Target& target) {
  if (isa<ConstantExpr>(mask)) return true;  // A cast of bits has no elements to look at.
  const unsigned lanes = stored.getNumElements();
  const unsigned in_register = 32 * target.register_lanes() / std::max(stored.getScalarSizeInBits(), 8U);
  for (unsigned first = 0; first < lanes; first += in_register) {
    const auto is_active = [&](unsigned lane) { return mask.getAggregateElement(lane)->isOneValue(); };
    if (count_if(seq(first, std::min(first + in_register, lanes)), is_active) == 1) return true;
  }
  return false;
}

void hide_mask(IntrinsicInst& store, const Target& target) {
  Use& mask = store.getArgOperandUse(2);
  const auto* stored = cast<FixedVectorType>(store.getArgOperand(0)->getType());
  if (!isa<Constant>(mask) || stored->getNumElements() > 64 || !has_lone_lane(*cast<Constant>(mask), *stored, target))
    return;
  IRBuilder<> b(&store);
  Type *narrow = b.getIntNTy(stored->getNumElements()), *word = b.getInt64Ty();
  InlineAsm* unknown = InlineAsm::get(FunctionType::get(word, word, false), "", "=r,0", /*hasSideEffects=*/false);
  Value* bits = b.CreateCall(unknown, b.CreateZExt(b.CreateBitCast(mask, narrow), word));
  mask.set(b.CreateBitCast(b.CreateTrunc(bits, narrow), mask->getType()));
}

}  // namespace

void hide_lone_lanes(Kernel& kernel) {
  if (!kernel.target.has_mask_registers()) return;
  for (Function& function : kernel.module)
    if (function.getIntrinsicID() == Intrinsic::masked_store)
      for (User* user : function.users()) hide_mask(*cast<IntrinsicInst>(user), kernel.target);
}

}  // namespace anywarp::cpu
