// Arithmetic on values that one scalar for each run describes: the instruction is applied to those scalars.
#include <llvm/Analysis/InstructionSimplify.h>

#include "compiler/cpu/vectorize/gang.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

Parts apply_to_runs(Gang& gang, Instruction& instruction, unsigned run, Parts (GangValues::*firsts)(Value*, unsigned)) {
  SmallVector<Parts> runs(gang.builder.width() / run);
  for (Value* operand : instruction.operand_values())
    for (const auto& [operands, first] : zip(runs, (gang.values.*firsts)(operand, run))) operands.push_back(first);
  Parts results;
  for (const Parts& operands : runs) results.push_back(apply_to_first_lane(gang, instruction, operands));
  return results;
}

/// Where a run might wrap, also narrows `guard` to the case that none does.
Parts extend(Gang& gang, Instruction& extension, Value*& guard) {
  GangBuilder& builder = gang.builder;
  Value* source = extension.getOperand(0);
  const Shape shape = gang.shapes.of(source);
  const bool is_signed = isa<SExtInst>(extension) || extension.hasNonNeg();
  if (is_signed && shape.no_wrap) return gang.values.wide_firsts(source, shape.run);

  const auto widened = [&](Value* value) { return builder.CreateIntCast(value, builder.getInt64Ty(), is_signed); };
  Value* span = builder.getInt64(shape.stride * (shape.run - 1));
  Parts results;
  for (Value* first : gang.values.firsts(source, shape.run)) {
    results.push_back(widened(first));
    if (shape.is_aligned(source->getType()->getIntegerBitWidth())) continue;
    Value* last = widened(builder.CreateAdd(first, builder.CreateTrunc(span, first->getType())));
    guard = builder.CreateAnd(guard, builder.CreateICmpEQ(last, builder.CreateAdd(results.back(), span)));
  }
  return results;
}

Parts select(Gang& gang, SelectInst& selection, const Shape& shape) {
  Parts results;
  for (const auto& [yes, no] : zip(gang.values.with_shape(selection.getTrueValue(), shape),
                                   gang.values.with_shape(selection.getFalseValue(), shape)))
    results.push_back(gang.builder.CreateSelect(gang.values.scalar(selection.getCondition()), yes, no));
  return results;
}

}  // namespace

Value* apply_to_first_lane(Gang& gang, const Instruction& instruction, ArrayRef<Value*> operands) {
  if (const auto* binary = dyn_cast<BinaryOperator>(&instruction)) {
    const auto* as_or = dyn_cast<PossiblyDisjointInst>(binary);
    const auto opcode = as_or && as_or->isDisjoint() ? Instruction::Add : binary->getOpcode();
    return gang.builder.CreateBinOp(opcode, operands[0], operands[1]);
  }
  Instruction* copy = emit_copy(gang, instruction, operands);
  copy->dropPoisonGeneratingAnnotations();
  // Folding early turns a lane's id into a constant vector.
  Value* simpler = simplifyInstruction(copy, SimplifyQuery(instruction.getDataLayout()));
  return simpler ? simpler : copy;
}

Parts emit_affine(Gang& gang, Instruction& instruction) {
  const Shape shape = gang.shapes.of(&instruction);
  if (auto* selection = dyn_cast<SelectInst>(&instruction); selection && shape.stride != 0)
    return select(gang, *selection, shape);

  Value* guard = gang.builder.getTrue();
  for (Value* operand : instruction.operand_values()) guard = gang.builder.CreateAnd(guard, gang.values.guard(operand));

  Parts parts;
  if (isa<SExtInst, ZExtInst>(instruction) && shape.stride != 0) {
    parts = extend(gang, instruction, guard);
    if (!shape.no_wrap)
      for (Value*& first : parts) first = gang.builder.CreateTrunc(first, instruction.getType());
  } else if (shape.no_wrap && !shape.is_aligned(instruction.getType()->getIntegerBitWidth())) {
    parts = apply_to_runs(gang, instruction, shape.run, &GangValues::wide_firsts);
  } else {
    parts = apply_to_runs(gang, instruction, shape.run, &GangValues::firsts);
    if (shape.no_wrap)
      for (Value*& first : parts) first = gang.builder.CreateSExt(first, gang.builder.getInt64Ty());
  }
  if (shape.guarded) parts.append({emit_varying(gang, instruction).front(), guard});
  return parts;
}

}  // namespace anywarp::cpu
