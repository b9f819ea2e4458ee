// Rewrite what LLVM's code generator, or the driver's, would get wrong, refuse, or make slow.
#include <llvm/IR/IntrinsicsNVPTX.h>

#include <array>

#include "compiler/lower/control_flow.h"
#include "compiler/nvptx/kernel.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

/// Languages have other names too, and the widest scope is right for all.
void name_known_scope(Instruction& atomic) {
  LLVMContext& context = atomic.getContext();
  const SyncScope::ID scope = getAtomicSyncScopeID(&atomic).value_or(SyncScope::System);
  if (scope != context.getOrInsertSyncScopeID("block") && scope != context.getOrInsertSyncScopeID("device"))
    setAtomicSyncScopeID(&atomic, SyncScope::System);
}

/// It ignores the order of a read-modify-write.
void order_by_fences(AtomicRMWInst& update) {
  const AtomicOrdering order = update.getOrdering();
  const auto strength = order == AtomicOrdering::SequentiallyConsistent ? order : AtomicOrdering::AcquireRelease;
  if (isReleaseOrStronger(order)) IRBuilder<>(&update).CreateFence(strength, update.getSyncScopeID());
  if (isAcquireOrStronger(order))
    IRBuilder<>(update.getNextNode()).CreateFence(AtomicOrdering::AcquireRelease, update.getSyncScopeID());
  update.setOrdering(AtomicOrdering::Monotonic);
}

/// The hardware saturates by itself. Only from a float to 32 bits does it also make a NaN 0.
void convert_natively(IntrinsicInst& conversion) {
  static constexpr std::array kInstructions{Intrinsic::nvvm_f2ui_rz,  Intrinsic::nvvm_f2ull_rz, Intrinsic::nvvm_d2ui_rz,
                                            Intrinsic::nvvm_d2ull_rz, Intrinsic::nvvm_f2i_rz,   Intrinsic::nvvm_f2ll_rz,
                                            Intrinsic::nvvm_d2i_rz,   Intrinsic::nvvm_d2ll_rz};
  Value* real = conversion.getArgOperand(0);
  const bool is_double = real->getType()->isDoubleTy(), is_long = conversion.getType()->isIntegerTy(64);
  if (!(is_double || real->getType()->isFloatTy()) || !(is_long || conversion.getType()->isIntegerTy(32))) return;

  const bool is_signed = conversion.getIntrinsicID() == Intrinsic::fptosi_sat;
  IRBuilder<> b(&conversion);
  Value* whole =
      b.CreateIntrinsic(kInstructions[(is_signed ? 4 : 0) + (is_double ? 2 : 0) + (is_long ? 1 : 0)], {real});
  if (is_double || is_long)
    whole = b.CreateSelect(b.CreateFCmpUNO(real, real), Constant::getNullValue(whole->getType()), whole);
  conversion.replaceAllUsesWith(whole);
  conversion.eraseFromParent();
}

/// It would move eight bytes at a time, and store each before it loads the next.
void copy_in_vectors(MemTransferInst& copy) {
  constexpr std::uint64_t kVectorBytes = 16, kMostBytes = 256;
  const auto* length = dyn_cast<ConstantInt>(copy.getLength());
  if (!length || copy.isVolatile() || length->getZExtValue() > kMostBytes ||
      length->getZExtValue() % kVectorBytes != 0 ||
      std::min(copy.getSourceAlign().valueOrOne(), copy.getDestAlign().valueOrOne()) < kVectorBytes)
    return;
  IRBuilder<> b(&copy);
  Type* type = FixedVectorType::get(b.getInt32Ty(), 4);
  SmallVector<Value*> parts;
  while (parts.size() < length->getZExtValue() / kVectorBytes)
    parts.push_back(b.CreateLoad(type, b.CreateConstInBoundsGEP1_64(type, copy.getRawSource(), parts.size())));
  for (const auto [index, part] : enumerate(parts))
    b.CreateStore(part, b.CreateConstInBoundsGEP1_64(type, copy.getRawDest(), index));
  copy.eraseFromParent();
}

/// Driver 580 gets some comparisons wrong that follow a 16-bit minimum, maximum or division by a constant.
void compute_in_32_bits(Instruction& operation) {
  if (!operation.getType()->isIntegerTy(8) && !operation.getType()->isIntegerTy(16)) return;
  const auto* extreme = dyn_cast<MinMaxIntrinsic>(&operation);
  const bool is_signed =
      extreme ? extreme->isSigned() : is_contained({Instruction::SDiv, Instruction::SRem}, operation.getOpcode());
  IRBuilder<> b(&operation);
  const auto wide = [&](unsigned operand) {
    return b.CreateIntCast(operation.getOperand(operand), b.getInt32Ty(), is_signed);
  };
  Value* result = extreme ? b.CreateBinaryIntrinsic(extreme->getIntrinsicID(), wide(0), wide(1))
                          : b.CreateBinOp(cast<BinaryOperator>(operation).getOpcode(), wide(0), wide(1));
  operation.replaceAllUsesWith(b.CreateTrunc(result, operation.getType()));
  operation.eraseFromParent();
}

/// Driver 580 converts the wrong byte if that is the top one of a widened `short`.
void convert_from_32_bits(SIToFPInst& conversion) {
  IRBuilder<> b(&conversion);
  if (conversion.getSrcTy()->isIntegerTy(8))
    conversion.setOperand(0, b.CreateSExt(conversion.getOperand(0), b.getInt32Ty()));
}

/// Driver 580 lets a copy in a loop overwrite its source, if on some path that has no value.
void define_on_every_path(PHINode& phi) {
  for (Use& incoming : phi.incoming_values())
    if (isa<UndefValue>(incoming)) incoming.set(Constant::getNullValue(phi.getType()));
}

}  // namespace

void lower_instructions(Kernel& kernel) {
  for (Function& function : kernel.module) {
    if (function.isDeclaration()) continue;
    lower::make_reducible(function);  // Driver 580 can make a loop endless that holds a cycle with two entries.
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
      if (instruction.isAtomic()) name_known_scope(instruction);
      if (auto* update = dyn_cast<AtomicRMWInst>(&instruction)) order_by_fences(*update);
      auto* call = dyn_cast<IntrinsicInst>(&instruction);
      if (auto* copy = dyn_cast<MemTransferInst>(&instruction))
        copy_in_vectors(*copy);
      else if (call && is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat}, call->getIntrinsicID()))
        convert_natively(*call);
      else if (instruction.isIntDivRem() || isa<MinMaxIntrinsic>(instruction))
        compute_in_32_bits(instruction);
      else if (auto* conversion = dyn_cast<SIToFPInst>(&instruction))
        convert_from_32_bits(*conversion);
      else if (auto* phi = dyn_cast<PHINode>(&instruction))
        define_on_every_path(*phi);
    }
  }
}

}  // namespace anywarp::nvptx
