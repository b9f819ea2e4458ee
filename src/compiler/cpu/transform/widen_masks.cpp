// Without mask registers, hold each mask as a vector of 32-bit integers.
//
// That is the form in which comparisons give a mask and blends take one. LLVM would pack it into one register for logic
// and between blocks, at a cost of several shuffles each way.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/VectorUtils.h>

#include "compiler/cpu/passes.h"
#include "compiler/cpu/vectorize/gang_builder.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace anywarp::cpu {
namespace {

bool is_mask(const Value* value) { return value->getType()->isVectorTy() && value->getType()->isIntOrIntVectorTy(1); }

/// Whether it makes a mask from others.
bool is_logic(const Instruction& instruction) {
  return is_mask(&instruction) &&
         (instruction.isBitwiseLogicOp() || isa<PHINode, SelectInst, FreezeInst, ShuffleVectorInst>(instruction));
}

/// LLVM does well by a comparison that only selects.
bool is_best_left(const Instruction& mask) {
  return isa<CmpInst>(mask) && all_of(mask.users(), [&](const User* user) {
           const auto* selection = dyn_cast<SelectInst>(user);
           return selection && !is_mask(selection) && selection->getParent() == mask.getParent();
         });
}

class Widener {
 public:
  Widener(LLVMContext& context, unsigned register_lanes) : b_(context), register_lanes_(register_lanes) {}

  void run(Function& function) {
    EliminateUnreachableBlocks(function);
    SmallVector<Instruction*> masks;
    for (BasicBlock* block : ReversePostOrderTraversal(&function))
      for (Instruction& instruction : *block)
        if (is_mask(&instruction) && !is_best_left(instruction)) masks.push_back(&instruction);
    SmallVector<Use*> uses;
    for (Instruction* mask : masks)
      for (Use& use : mask->uses())
        if (!is_logic(*cast<Instruction>(use.getUser()))) uses.push_back(&use);

    for (Instruction* mask : masks) wide_[mask] = widen(*mask);
    for (Instruction* mask : masks)
      if (const auto* phi = dyn_cast<PHINode>(mask))
        for (const auto& [value, block] : zip(phi->incoming_values(), phi->blocks()))
          cast<PHINode>(wide_[mask])->addIncoming(wide(value), block);
    for (Use* use : uses) narrow(*use);
    erase_if(masks, [](const Instruction* mask) { return !is_logic(*mask); });
    for (Instruction* logic : masks) logic->dropAllReferences();
    for (Instruction* logic : masks) logic->eraseFromParent();
  }

 private:
  /// An idle lane may be poison, which a select would keep out of its result and plain logic would not. So wide masks
  /// hold none.
  Value* wide(Value* mask) {
    auto* constant = dyn_cast<Constant>(mask);
    if (!constant) return wide_.lookup(mask);
    constant = ConstantFoldConstant(constant, b_.GetInsertBlock()->getDataLayout());  // It may be a cast of bits.
    return b_.CreateSExt(Constant::replaceUndefsWith(constant, b_.getFalse()), mask->getType()->getWithNewBitWidth(32));
  }

  Value* widen(Instruction& mask) {
    Type* type = mask.getType()->getWithNewBitWidth(32);
    b_.SetInsertPoint(mask.getNextNode());
    b_.SetCurrentDebugLocation(mask.getDebugLoc());
    const auto operand = [&](unsigned index) { return wide(mask.getOperand(index)); };
    Value *x = nullptr, *y = nullptr;
    if (!is_logic(mask)) return conceal(b_, b_.CreateSExt(&mask, type));
    if (isa<PHINode>(mask)) return b_.CreatePHI(type, mask.getNumOperands());
    if (isa<FreezeInst>(mask)) return operand(0);
    if (const auto* shuffle = dyn_cast<ShuffleVectorInst>(&mask))
      return b_.CreateFreeze(b_.CreateShuffleVector(operand(0), operand(1), shuffle->getShuffleMask()));
    if (match(&mask, m_LogicalAnd(m_Value(x), m_Value(y)))) return b_.CreateAnd(wide(x), wide(y));
    if (match(&mask, m_LogicalOr(m_Value(x), m_Value(y)))) return b_.CreateOr(wide(x), wide(y));
    if (!isa<SelectInst>(mask)) return b_.CreateXor(operand(0), operand(1));
    Value* condition = is_mask(mask.getOperand(0)) ? b_.CreateIsNeg(operand(0)) : b_.CreateFreeze(mask.getOperand(0));
    return b_.CreateSelect(condition, operand(1), operand(2));
  }

  void narrow(Use& use) {
    auto* user = cast<Instruction>(use.getUser());
    Value* lanes = wide(use);
    b_.SetInsertPoint(user);
    use.set(b_.CreateIsNeg(lanes));
    if (!isa<BitCastInst>(user) || !user->getType()->isIntegerTy()) return;
    for (User* test : make_early_inc_range(user->users())) {
      CmpPredicate predicate;
      const APInt* bits = nullptr;
      if (!match(test, m_ICmp(predicate, m_Value(), m_APInt(bits))) || !ICmpInst::isEquality(predicate)) continue;
      if (!bits->isZero() && !bits->isAllOnes()) continue;
      b_.SetInsertPoint(cast<Instruction>(test));
      Value* signs = fold_signs(lanes, bits->isZero() ? Instruction::Or : Instruction::And);
      test->setOperand(0, signs);
      test->setOperand(1, ConstantInt::getSigned(signs->getType(), bits->getSExtValue()));
    }
  }

  /// Combines the registers of `lanes` into one, and gives a bit for each of its lanes.
  Value* fold_signs(Value* lanes, Instruction::BinaryOps operation) {
    unsigned length = cast<FixedVectorType>(lanes->getType())->getNumElements();
    for (; length > register_lanes_ && length % 2 == 0; length /= 2) {
      Value* low = b_.CreateShuffleVector(lanes, createSequentialMask(0, length / 2, 0));
      lanes = b_.CreateBinOp(operation, low,
                             b_.CreateShuffleVector(lanes, createSequentialMask(length / 2, length / 2, 0)));
    }
    return b_.CreateBitCast(b_.CreateIsNeg(lanes), b_.getIntNTy(length));
  }

  IRBuilder<> b_;
  unsigned register_lanes_;
  DenseMap<const Value*, Value*> wide_;
};

}  // namespace

void widen_masks(Kernel& kernel) {
  if (kernel.target.has_mask_registers() || kernel.gang_width == 1) return;
  for (Function& function : kernel.module)
    if (!function.isDeclaration()) Widener(function.getContext(), kernel.target.register_lanes()).run(function);
}

}  // namespace anywarp::cpu
