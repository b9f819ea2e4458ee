#include "compiler/cpu/vectorize/addresses.h"

#include <numeric>

#include "compiler/cpu/analysis/lane_pattern.h"
#include "compiler/cpu/analysis/likely_shape.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

constexpr unsigned kDeepestSum = 6;

}  // namespace

Addresses::Addresses(Gang& gang, Instruction& access)
    : gang_(gang),
      b_(gang.builder),
      pointer_(getLoadStorePointerOperand(&access)),
      shape_(gang.shapes.of(pointer_)),
      base_(pointer_) {
  if (!decompose())
    base_ = nullptr;
  else if (shape_.is_varying(b_.width()))
    guess_shape(access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access)));
}

bool Addresses::decompose() {
  SmallMapVector<Value*, APInt, 4> scales;
  APInt offset(64, 0);
  while (!gang_.shapes.is_uniform(base_)) {
    auto* step = dyn_cast<GetElementPtrInst>(base_);
    if (!step || !step->collectOffset(step->getDataLayout(), 64, scales, offset)) return false;
    base_ = step->getPointerOperand();
  }
  offset_ = offset.getSExtValue();
  for (const auto& [index, scale] : scales) {
    if (index->getType()->getIntegerBitWidth() > 64) return false;
    Term& term = terms_.emplace_back(Term{index, scale.getSExtValue(), true});
    if (auto* extension = dyn_cast<CastInst>(index);
        isa<SExtInst, ZExtInst>(index) && extension->getSrcTy()->isIntegerTy(32)) {
      term.index = extension->getOperand(0);
      term.is_signed = isa<SExtInst>(extension) || extension->hasNonNeg();
    }
  }
  return true;
}

void Addresses::guess_shape(std::uint64_t bytes) {
  // Shorter runs are likelier to hold, and one register is all that an instruction moves.
  Shape sum = Shape::uniform(std::min(b_.width(), gang_.kernel.target.register_lanes()));
  for (const Term& term : terms_) {
    if (gang_.shapes.is_uniform(term.index)) continue;
    const std::optional<Shape> shape = likely_shape(term.index, gang_.shapes, b_.width());
    if (!shape || !isInt<32>(term.scale) || term.index->getType()->getIntegerBitWidth() < 32) return;
    sum.stride += shape->stride * term.scale;
    sum.run = std::min(sum.run, shape->run);
  }
  if (sum.run < kShortestRun || sum.stride % static_cast<std::int64_t>(bytes) != 0) return;
  shape_ = sum;
  is_guess_ = true;
}

Value* Addresses::widen(const Term& term, Value* value) {
  return b_.CreateIntCast(value, value->getType()->getWithNewBitWidth(64), term.is_signed);
}

Addresses::Sum Addresses::separate(Value* index, unsigned depth) {
  using namespace PatternMatch;
  Type* type = index->getType();
  if (gang_.shapes.is_uniform(index)) return {Constant::getNullValue(b_.widen(type)), gang_.values.scalar(index)};
  auto* operation = depth < kDeepestSum ? dyn_cast<BinaryOperator>(index) : nullptr;
  const auto opcode = operation ? operation->getOpcode() : Instruction::BinaryOpsEnd;
  if (operation && (opcode == Instruction::Sub || match(operation, m_AddLike(m_Value(), m_Value())))) {
    const Sum a = separate(operation->getOperand(0), depth + 1), b = separate(operation->getOperand(1), depth + 1);
    const auto sign = opcode == Instruction::Sub ? opcode : Instruction::Add;
    return {b_.CreateBinOp(sign, a.vector, b.vector), b_.CreateBinOp(sign, a.scalar, b.scalar)};
  }
  if (opcode == Instruction::Mul || opcode == Instruction::Shl) {
    Value *scaled = operation->getOperand(0), *factor = operation->getOperand(1);
    if (opcode == Instruction::Mul && gang_.shapes.is_uniform(scaled)) std::swap(scaled, factor);
    if (gang_.shapes.is_uniform(factor)) {
      const Sum sum = separate(scaled, depth + 1);
      factor = gang_.values.scalar(factor);
      return {b_.CreateBinOp(opcode, sum.vector, b_.splat(factor)), b_.CreateBinOp(opcode, sum.scalar, factor)};
    }
  }
  return {b_.CreateFreeze(gang_.values.vector(index)), Constant::getNullValue(type)};
}

Parts Addresses::confirm(const Term& term, Value*& hold) {
  const unsigned run = shape_.run;
  if (gang_.shapes.is_uniform(term.index)) return Parts(b_.width() / run, widen(term, gang_.values.scalar(term.index)));

  const std::int64_t stride = likely_shape(term.index, gang_.shapes, b_.width()).value_or(Shape()).stride;
  const auto ahead = [&](std::int64_t lanes, Type* type) { return ConstantInt::getSigned(type, lanes * stride); };
  Type* type = term.index->getType();
  SmallVector<Constant*> steps;
  for (const unsigned lane : seq(run)) steps.push_back(ahead(lane, type));

  // An idle lane mostly follows the same formula, so it can be the one that starts a run.
  const auto [lanes, shared] = separate(term.index);
  Parts firsts, expected;
  for (unsigned lane = 0; lane < b_.width(); lane += run) {
    Value* first = b_.CreateExtractElement(lanes, lane);
    expected.push_back(b_.CreateAdd(b_.CreateVectorSplat(run, first), ConstantVector::get(steps)));
    first = b_.CreateAdd(first, shared);
    firsts.push_back(widen(term, first));
    Value* last = widen(term, b_.CreateAdd(first, steps.back()));
    hold = b_.CreateAnd(hold, b_.CreateICmpEQ(last, b_.CreateAdd(firsts.back(), ahead(run - 1, b_.getInt64Ty()))));
  }
  hold = b_.CreateAnd(hold, b_.CreateNot(b_.any(b_.active_where(b_.CreateICmpNE(lanes, b_.concatenate(expected))))));
  return firsts;
}

Addresses::Runs Addresses::runs() {
  if (!is_guess_) return {gang_.values.firsts(pointer_, shape_.run), gang_.values.guard(pointer_)};
  Runs runs{Parts(b_.width() / shape_.run, b_.CreatePtrAdd(gang_.values.scalar(base_), b_.getInt64(offset_))),
            b_.getTrue()};
  for (const Term& term : terms_)
    for (const auto& [first, index] : zip(runs.firsts, confirm(term, runs.hold)))
      first = b_.CreatePtrAdd(first, b_.CreateMul(index, b_.getInt64(term.scale)));
  return runs;
}

Value* Addresses::uniform_part(SmallVectorImpl<Term>& varying) {
  Value* start = b_.CreatePtrAdd(gang_.values.scalar(base_), b_.getInt64(offset_));
  for (const Term& term : terms_) {
    if (gang_.shapes.is_uniform(term.index))
      start =
          b_.CreatePtrAdd(start, b_.CreateMul(widen(term, gang_.values.scalar(term.index)), b_.getInt64(term.scale)));
    else
      varying.push_back(term);
  }
  return start;
}

std::optional<Addresses::Pieces> Addresses::pieces(std::int64_t bytes) {
  SmallVector<Term, 4> varying;
  Value* start = uniform_part(varying);
  if (varying.size() != 1 || varying.front().scale != bytes) return std::nullopt;
  const Term term = varying.front();
  const Sum sum = separate(term.index);
  const auto number = [&](unsigned value) { return ConstantInt::get(sum.vector->getType(), value); };

  SmallVector<int> before{0};
  append_range(before, seq(static_cast<int>(b_.width() - 1)));
  Value* breaks = b_.CreateICmpNE(sum.vector, b_.CreateAdd(b_.CreateShuffleVector(sum.vector, before), number(1)));
  Value* indices = b_.CreateAdd(sum.vector, b_.splat(sum.scalar));
  Value* may_wrap = b_.CreateIsNeg(b_.CreateXor(indices, b_.CreateAdd(indices, number(1))));
  AllocaInst* table = b_.new_variable(indices->getType());
  b_.CreateAlignedStore(indices, table, table->getAlign());
  return Pieces{b_.to_bits(breaks), b_.CreateNot(b_.any(may_wrap)), [=, this](Value* lane) {
                  Type* type = term.index->getType();
                  Value* index = widen(term, b_.CreateLoad(type, b_.CreateGEP(type, table, lane)));
                  return b_.CreatePtrAdd(start, b_.CreateMul(index, b_.getInt64(bytes)));
                }};
}

std::optional<SmallVector<std::int64_t>> Addresses::constant_offsets() const {
  if (!base_) return std::nullopt;
  SmallVector<std::int64_t> offsets(b_.width());
  for (const Term& term : terms_) {
    if (gang_.shapes.is_uniform(term.index)) continue;
    const std::optional<LanePattern> pattern = lane_pattern(term.index, gang_.shapes, b_.width());
    if (!pattern || !isInt<32>(term.scale)) return std::nullopt;
    // An index into the frame is too small to wrap.
    const unsigned bits = term.index->getType()->getIntegerBitWidth();
    if (bits != 64 && !pattern->is_aligned() && !(bits == 32 && is_in_frame(base_))) return std::nullopt;
    for (const auto& [sum, offset] : zip(offsets, pattern->offsets))
      sum += (offset - pattern->offsets.front()) * term.scale;
  }
  return offsets;
}

Value* Addresses::first_by_pattern(Value* index) {
  if (starts_pattern(index, gang_.shapes, b_.width())) return gang_.values.firsts(index, b_.width()).front();
  auto* step = cast<Instruction>(index);
  Parts operands;
  for (Value* operand : step->operand_values()) operands.push_back(first_by_pattern(operand));
  return apply_to_first_lane(gang_, *step, operands);
}

Value* Addresses::first_by_pattern() {
  SmallVector<Term, 4> varying;
  Value* first = uniform_part(varying);
  for (Term term : varying) {
    term.is_signed |= is_in_frame(base_);
    first = b_.CreatePtrAdd(first, b_.CreateMul(widen(term, first_by_pattern(term.index)), b_.getInt64(term.scale)));
  }
  return first;
}

Value* Addresses::for_gather() {
  if (!base_) return gang_.values.vector(pointer_);
  SmallVector<Term, 4> varying;
  Value* start = uniform_part(varying);
  std::int64_t unit = 8;
  for (const Term& term : varying) unit = std::gcd(unit, term.scale);

  // Indices of 32 bits take half as many instructions, which read them as signed.
  const bool is_in_reach = is_in_frame(base_);
  const bool is_lone = varying.size() == 1 && varying[0].scale == unit && varying[0].index->getType()->isIntegerTy(32);
  Type* type = b_.widen(is_in_reach || is_lone ? b_.getInt32Ty() : b_.getInt64Ty());
  Value* indices = Constant::getNullValue(type);
  for (const Term& term : varying) {
    Value* factor = ConstantInt::get(type, APInt(64, term.scale / unit).trunc(type->getScalarSizeInBits()));
    indices = b_.CreateAdd(
        indices, b_.CreateMul(b_.CreateIntCast(gang_.values.vector(term.index), type, term.is_signed), factor));
  }
  if (is_lone && !is_in_reach && !varying[0].is_signed) {
    indices = b_.CreateXor(indices, ConstantInt::get(type, APInt::getSignMask(32)));
    start = b_.CreatePtrAdd(start, b_.getInt64(unit << 31));
  }
  // LLVM would widen what it can see to be positive, and then not narrow it again.
  if (type->isIntOrIntVectorTy(32)) indices = b_.conceal(indices);
  Value* result = b_.CreateGEP(b_.getIntNTy(8 * unit), start, b_.CreateSExt(indices, b_.widen(b_.getInt64Ty())));
  return result->getType()->isVectorTy() ? result : b_.splat(result);
}

}  // namespace anywarp::cpu
