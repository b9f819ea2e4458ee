// Turn copies and fills of a known length into loads and stores, which vectorize. They are how C++ assigns a struct
// or clears an array. Others stay calls, made lane by lane.
//
//   before:  memcpy(%to, %from, 8)        after:   %a = load i32, %from       %b = load i32, %from + 4
//                                                  store %a, %to              store %b, %to + 4
#include "compiler/cpu/passes.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

/// With more elements than this, a loop.
constexpr std::uint64_t kMostUnrolled = 16;

/// A private array can be striped only if all accesses have one size, so follow its elements where there is one.
std::uint64_t natural_size(const Value* pointer, const DataLayout& layout) {
  const auto* variable = dyn_cast<AllocaInst>(getUnderlyingObject(pointer));
  if (!variable) return 8;
  Type* type = variable->getAllocatedType();
  while (type->getNumContainedTypes() != 0) type = type->getContainedType(0);
  return std::clamp<std::uint64_t>(layout.getTypeAllocSize(type), 1, 8);
}

Align element_size(const MemIntrinsic& call, std::uint64_t length) {
  const DataLayout& layout = call.getDataLayout();
  Align size = commonAlignment(call.getDestAlign().valueOrOne(), length | natural_size(call.getDest(), layout));
  if (const auto* copy = dyn_cast<MemTransferInst>(&call))
    size =
        commonAlignment(std::min(size, copy->getSourceAlign().valueOrOne()), natural_size(copy->getSource(), layout));
  return size;
}

/// For the checker the first elements keep the alignment that the whole was said to have.
void expand(MemIntrinsic& call, std::uint64_t length, bool is_checked) {
  const Align size = element_size(call, length);
  const std::uint64_t count = length / size.value();
  if (count > kMostUnrolled && isa<MemMoveInst>(call)) return;

  IRBuilder<> builder(&call);
  IntegerType* type = builder.getIntNTy(8 * size.value());
  const auto alignment_at = [&](Value* index, MaybeAlign whole) {
    return is_checked && PatternMatch::match(index, PatternMatch::m_Zero()) ? whole.valueOrOne() : size;
  };
  const auto read = [&](Value* index) -> Value* {
    if (const auto* copy = dyn_cast<MemTransferInst>(&call))
      return builder.CreateAlignedLoad(type, builder.CreateInBoundsGEP(type, copy->getRawSource(), index),
                                       alignment_at(index, copy->getSourceAlign()), call.isVolatile());
    return builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(call).getValue(), type),
                             builder.getInt(APInt::getSplat(type->getBitWidth(), APInt(8, 1))));
  };
  const auto write = [&](Value* index, Value* value) {
    builder.CreateAlignedStore(value, builder.CreateInBoundsGEP(type, call.getRawDest(), index),
                               alignment_at(index, call.getDestAlign()), call.isVolatile());
  };

  if (count <= kMostUnrolled) {
    SmallVector<Value*> values;
    for (std::uint64_t index = 0; index < count; ++index) values.push_back(read(builder.getInt64(index)));
    for (const auto& [index, value] : enumerate(values)) write(builder.getInt64(index), value);
  } else {
    const auto [body, index] = SplitBlockAndInsertSimpleForLoop(builder.getInt64(count), call.getIterator());
    builder.SetInsertPoint(body->getParent(), body->getIterator());
    builder.SetCurrentDebugLocation(call.getDebugLoc());
    write(index, read(index));
  }
  call.eraseFromParent();
}

/// A loop in front of one would take it out of the entry block, and so give it a size that is not known.
void put_variables_first(BasicBlock& entry) {
  const BasicBlock::iterator code = entry.getFirstNonPHIOrDbgOrAlloca();
  for (Instruction& instruction : make_early_inc_range(make_range(code, entry.end())))
    if (auto* variable = dyn_cast<AllocaInst>(&instruction); variable && variable->isStaticAlloca())
      variable->moveBefore(code);
}

}  // namespace

void expand_block_copies(Kernel& kernel) {
  put_variables_first(kernel.entry->getEntryBlock());
  SmallVector<MemIntrinsic*> calls;
  for (Instruction& instruction : instructions(kernel.entry))
    if (isa<MemTransferInst, MemSetInst>(instruction)) calls.push_back(cast<MemIntrinsic>(&instruction));
  for (MemIntrinsic* call : calls)
    if (const auto* length = dyn_cast<ConstantInt>(call->getLength()))
      expand(*call, length->getZExtValue(), kernel.variant.is_checked);
}

}  // namespace anywarp::cpu
