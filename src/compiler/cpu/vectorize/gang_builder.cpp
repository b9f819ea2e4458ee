#include "compiler/cpu/vectorize/gang_builder.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace anywarp::cpu {
namespace {

unsigned length_of(const Value* vector) { return cast<FixedVectorType>(vector->getType())->getNumElements(); }

Type* integers_like(Type* type, unsigned bits) {
  return type->getWithNewType(Type::getIntNTy(type->getContext(), bits));
}

APInt identity_of(Intrinsic::ID reduction, unsigned bits) {
  switch (reduction) {
    case Intrinsic::vector_reduce_and:
    case Intrinsic::vector_reduce_umin: return APInt::getAllOnes(bits);
    case Intrinsic::vector_reduce_smin: return APInt::getSignedMaxValue(bits);
    case Intrinsic::vector_reduce_smax: return APInt::getSignedMinValue(bits);
    default: return APInt::getZero(bits);
  }
}

}  // namespace

Value* conceal(IRBuilderBase& b, Value* vector) {
  if (isa<Constant>(vector)) return vector;
  // The fence emits nothing. It takes only reals, and a cast would spread an idle lane's poison to its neighbours.
  Type* type = vector->getType();
  const unsigned bits = b.GetInsertBlock()->getDataLayout().getTypeSizeInBits(type->getScalarType());
  Type* own = integers_like(type, bits);
  Type* padded = integers_like(type, std::max(bits, 32 / length_of(vector)));
  Type* floats = FixedVectorType::get(b.getFloatTy(), padded->getPrimitiveSizeInBits() / 32);
  Value* words = b.CreateBitCast(b.CreateZExt(b.CreateBitOrPointerCast(b.CreateFreeze(vector), own), padded), floats);
  Value* hidden = b.CreateBitCast(b.CreateArithmeticFence(words, floats), padded);
  return b.CreateBitOrPointerCast(b.CreateTrunc(hidden, own), type);
}

GangBuilder::GangBuilder(Function& function, unsigned width)
    : IRBuilder(function.getContext(), InstSimplifyFolder(function.getDataLayout())),
      function_(function),
      width_(width) {
  SetInsertPoint(new_block());
}

Value* GangBuilder::slice(Value* vector, unsigned first, unsigned length) {
  return length == length_of(vector) ? vector : CreateShuffleVector(vector, createSequentialMask(first, length, 0));
}

Value* GangBuilder::concatenate(ArrayRef<Value*> vectors) {
  SmallVector<Value*> padded(vectors);
  padded.resize(bit_ceil(vectors.size()), PoisonValue::get(vectors.front()->getType()));
  return padded.size() == 1 ? padded.front() : concatenateVectors(*this, padded);
}

// Not `and`, which would let an idle lane's poison through.
Value* GangBuilder::active_where(Value* condition) { return CreateLogicalAnd(mask_, condition); }
Value* GangBuilder::where_active(Value* vector, Value* otherwise) { return CreateSelect(mask_, vector, otherwise); }

Value* GangBuilder::as_integer(Value* mask) { return CreateBitCast(mask, getIntNTy(length_of(mask))); }
Value* GangBuilder::to_bits(Value* mask) { return CreateZExt(as_integer(mask), getInt64Ty()); }
Value* GangBuilder::to_mask(Value* bits) {
  return CreateBitCast(CreateTrunc(bits, getIntNTy(width_)), widen(getInt1Ty()));
}

Value* GangBuilder::any(Value* mask) { return CreateIsNotNull(as_integer(mask)); }
Value* GangBuilder::all(Value* mask) {
  Value* bits = as_integer(mask);
  return CreateICmpEQ(bits, Constant::getAllOnesValue(bits->getType()));
}

Value* GangBuilder::first_lane(Value* mask) {
  return CreateAnd(CreateBinaryIntrinsic(Intrinsic::cttz, to_bits(mask), getFalse()), length_of(mask) - 1);
}
Value* GangBuilder::last_lane(Value* mask) {
  return CreateAnd(CreateNot(CreateBinaryIntrinsic(Intrinsic::ctlz, to_bits(mask), getFalse())), length_of(mask) - 1);
}

Value* GangBuilder::reduce(Intrinsic::ID reduction, Value* vector, Value* mask) {
  Value* identity =
      ConstantInt::get(vector->getType(), identity_of(reduction, vector->getType()->getScalarSizeInBits()));
  return CreateUnaryIntrinsic(reduction, CreateSelect(mask, vector, identity));
}

BasicBlock* GangBuilder::new_block() { return BasicBlock::Create(getContext(), "", &function_); }

AllocaInst* GangBuilder::new_variable(Type* type) {
  BasicBlock& entry = function_.getEntryBlock();
  AllocaInst* variable = IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
  variable->setAlignment(std::min(variable->getAlign(), Align(64)));
  return variable;
}

Value* GangBuilder::choose(Value* condition, function_ref<Value*()> usual, function_ref<Value*()> rare, Odds odds) {
  if (const auto* known = dyn_cast<ConstantInt>(condition)) return known->isOne() ? usual() : rare();
  BasicBlock *taken = new_block(), *not_taken = new_block(), *after = new_block();
  CreateCondBr(CreateFreeze(condition), taken, not_taken,
               MDBuilder(getContext()).createBranchWeights(static_cast<unsigned>(odds), 1));
  AllocaInst* result = nullptr;
  for (const auto& [block, emit] : {std::pair(taken, usual), std::pair(not_taken, rare)}) {
    SetInsertPoint(block);
    if (Value* value = emit()) {
      if (!result) result = new_variable(value->getType());
      CreateAlignedStore(value, result, result->getAlign());
    }
    CreateBr(after);
  }
  SetInsertPoint(after);
  return result ? read(result) : nullptr;
}

void GangBuilder::for_each_bit(Value* bits, function_ref<void(Value*)> body) {
  AllocaInst* left = new_variable(getInt64Ty());
  BasicBlock *loop = new_block(), *after = new_block();
  const auto go_on_with = [&](Value* lanes) {
    CreateStore(lanes, left);
    CreateCondBr(CreateIsNotNull(lanes), loop, after);
  };
  go_on_with(bits);
  SetInsertPoint(loop);
  Value* lanes = read(left);
  body(CreateBinaryIntrinsic(Intrinsic::cttz, lanes, getTrue()));
  go_on_with(CreateAnd(lanes, CreateSub(lanes, getInt64(1))));
  SetInsertPoint(after);
}

void GangBuilder::for_each_lane_unrolled(function_ref<void(Value*)> body) {
  constexpr unsigned kCopies = 8;
  if (width() < kCopies) return for_each_lane(body);
  const auto every_lane = [&]() -> Value* {
    for_each_step(width(), kCopies, [&](Value* first) {
      for (const unsigned copy : seq(kCopies)) body(CreateAdd(CreateZExt(first, getInt64Ty()), getInt64(copy)));
    });
    return nullptr;
  };
  const auto active_lanes = [&]() -> Value* {
    for_each_lane(body);
    return nullptr;
  };
  choose(all(mask_), every_lane, active_lanes, Odds::fair);
}

void GangBuilder::for_each_step(unsigned end, unsigned step, function_ref<void(Value*)> body) {
  AllocaInst* counter = new_variable(getInt32Ty());
  BasicBlock *loop = new_block(), *after = new_block();
  CreateStore(getInt32(0), counter);
  CreateBr(loop);
  SetInsertPoint(loop);
  Value* now = read(counter);
  body(now);
  Value* next = CreateAdd(now, getInt32(step), "", /*HasNUW=*/true, /*HasNSW=*/true);
  CreateStore(next, counter);
  CreateCondBr(step < end ? CreateICmpULT(next, getInt32(end)) : getFalse(), loop, after);
  SetInsertPoint(after);
}

Type* GangBuilder::stored_type(Type* type) {
  const unsigned bits = type->getScalarSizeInBits();
  const auto padded = std::max<unsigned>(8, PowerOf2Ceil(bits));
  return bits == 0 || bits == padded ? type : integers_like(type, padded);
}

Value* GangBuilder::to_stored(Value* value) {
  Type* type = value->getType();
  if (stored_type(type) == type) return value;
  return CreateZExt(CreateBitCast(value, integers_like(type, type->getScalarSizeInBits())), stored_type(type));
}

Value* GangBuilder::from_stored(Value* stored, Type* type) {
  if (stored->getType() == type) return stored;
  return CreateBitCast(CreateTrunc(stored, integers_like(type, type->getScalarSizeInBits())), type);
}

}  // namespace anywarp::cpu
