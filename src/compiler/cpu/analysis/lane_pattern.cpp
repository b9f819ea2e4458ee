#include "compiler/cpu/analysis/lane_pattern.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

using Result = std::optional<LanePattern>;

constexpr unsigned kDeepest = 8;
/// Offsets and factors stay within this many bits, so that their products do not overflow.
constexpr unsigned kOffsetBits = 24;

unsigned most_zeros(const Value* value) { return std::min(value->getType()->getIntegerBitWidth() - 1, 62U); }

/// The same values with no more than `zeros` claimed, and as much of the offsets in the base as that allows.
LanePattern rebased(LanePattern pattern, unsigned zeros) {
  pattern.zeros = std::min(pattern.zeros, zeros);
  const std::int64_t common = *min_element(pattern.offsets) >> pattern.zeros << pattern.zeros;
  for (std::int64_t& offset : pattern.offsets) offset -= common;
  return pattern;
}

LanePattern combine(LanePattern one, const LanePattern& other, auto operation) {
  for (const auto& [offset, operand] : zip(one.offsets, other.offsets)) offset = operation(offset, operand);
  one.zeros = std::min(one.zeros, other.zeros);
  return one;
}

class Finder {
 public:
  Finder(const ShapeAnalysis& shapes, unsigned width) : shapes_(shapes), width_(width) {}

  [[nodiscard]] Result of(const Value* value, unsigned depth) const {
    if (!value->getType()->isIntegerTy() || value->getType()->getIntegerBitWidth() > 64 || depth > kDeepest)
      return std::nullopt;
    const Result pattern =
        starts_pattern(value, shapes_, width_) ? of_start(value) : derive(cast<Instruction>(*value), depth + 1);
    return pattern && all_of(pattern->offsets, isInt<kOffsetBits>) ? pattern : std::nullopt;
  }

 private:
  [[nodiscard]] Result of_start(const Value* value) const {
    const auto* constant = dyn_cast<ConstantInt>(value);
    if (constant && isInt<kOffsetBits>(constant->getSExtValue()))
      return LanePattern{SmallVector<std::int64_t, 32>(width_, constant->getSExtValue()), most_zeros(value)};
    const Shape shape = shapes_.of(value);
    if (!isInt<kOffsetBits>(shape.stride)) return std::nullopt;
    LanePattern pattern{{}, std::min(shape.zeros, most_zeros(value))};
    for (const std::int64_t lane : seq(width_)) pattern.offsets.push_back(lane * shape.stride);
    return pattern;
  }

  [[nodiscard]] Result derive(const Instruction& instruction, unsigned depth) const {
    if (!isa<BinaryOperator, ZExtInst, SExtInst, TruncInst>(instruction)) return std::nullopt;
    const Result left = of(instruction.getOperand(0), depth);
    if (!left) return std::nullopt;
    if (isa<TruncInst>(instruction)) return rebased(*left, most_zeros(&instruction));
    if (isa<CastInst>(instruction)) return if_aligned(*left, left->zeros);
    const Result right = of(instruction.getOperand(1), depth);
    if (!right) return std::nullopt;
    if (PatternMatch::match(&instruction, PatternMatch::m_AddLike(PatternMatch::m_Value(), PatternMatch::m_Value())))
      return combine(*left, *right, std::plus());
    if (instruction.getOpcode() == Instruction::Sub) return combine(*left, *right, std::minus());
    return instruction.isBitwiseLogicOp() ? bitwise(instruction, *left, *right) : scaled(instruction, *left);
  }

  static Result if_aligned(const LanePattern& pattern, unsigned zeros) {
    const LanePattern result = rebased(pattern, zeros);
    return result.is_aligned() ? Result(result) : std::nullopt;
  }

  /// The bases' bits and the offsets' do not meet.
  static Result bitwise(const Instruction& instruction, const LanePattern& one, const LanePattern& other) {
    const Result left = if_aligned(one, other.zeros), right = if_aligned(other, one.zeros);
    if (!left || !right) return std::nullopt;
    if (instruction.getOpcode() == Instruction::Xor) return combine(*left, *right, std::bit_xor());
    if (instruction.getOpcode() == Instruction::Or) return combine(*left, *right, std::bit_or());
    LanePattern result = combine(*left, *right, std::bit_and());
    if (const auto* mask = dyn_cast<ConstantInt>(instruction.getOperand(1)))
      result.zeros =
          std::min(result.zeros + mask->getValue().lshr(result.zeros).countr_zero(), most_zeros(&instruction));
    return result;
  }

  static Result scaled(const Instruction& instruction, LanePattern pattern) {
    const auto* constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
    if (!constant || !isInt<kOffsetBits>(constant->getSExtValue())) return std::nullopt;
    std::int64_t number = constant->getSExtValue();
    if (instruction.isShift() && constant->uge(std::min(kOffsetBits, most_zeros(&instruction)))) return std::nullopt;
    switch (instruction.getOpcode()) {
      case Instruction::Shl: number = std::int64_t{1} << number; [[fallthrough]];
      case Instruction::Mul:
        for (std::int64_t& offset : pattern.offsets) offset *= number;
        pattern.zeros = std::min(pattern.zeros + countr_zero<std::uint64_t>(number), most_zeros(&instruction));
        return pattern;
      case Instruction::LShr:
      case Instruction::AShr:
        pattern = rebased(pattern, pattern.zeros);
        if (!pattern.is_aligned()) return std::nullopt;
        for (std::int64_t& offset : pattern.offsets) offset >>= number;
        pattern.zeros -= std::min<unsigned>(pattern.zeros, number);
        return pattern;
      default: return std::nullopt;
    }
  }

  const ShapeAnalysis& shapes_;
  unsigned width_;
};

}  // namespace

bool LanePattern::is_aligned() const {
  return all_of(offsets, [&](std::int64_t offset) { return offset >> zeros == offsets.front() >> zeros; });
}

bool starts_pattern(const Value* value, const ShapeAnalysis& shapes, unsigned width) {
  const Shape shape = shapes.of(value);
  return shape.run == width && !shape.guarded;
}

Result lane_pattern(const Value* value, const ShapeAnalysis& shapes, unsigned width) {
  return Finder(shapes, width).of(value, 0);
}

}  // namespace anywarp::cpu
