#include "compiler/cpu/vectorize/instructions.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

/// The first active lane fails, and nothing after it runs.
void emit_fault(Gang& gang, CallInst& call) {
  Value* lane = gang.builder.first_lane(gang.builder.mask());
  Parts operands;
  for (Value* operand : call.operand_values()) operands.push_back(gang.values.in_lane(operand, lane));
  emit_copy(gang, call, operands);
  gang.builder.CreateUnreachable();
  gang.builder.SetInsertPoint(gang.builder.new_block());
}

/// A block's threads share a core, so only the compiler need respect a fence for them.
void emit_fence(Gang& gang, const FenceInst& fence) {
  const SyncScope::ID scope = fence.getSyncScopeID();
  const bool is_for_block = scope == SyncScope::SingleThread || fence.getContext().getSyncScopeName(scope) == "block";
  gang.builder.CreateFence(fence.getOrdering(), is_for_block ? SyncScope::SingleThread : SyncScope::System);
}

Parts emit_instruction(Gang& gang, Instruction& instruction) {
  if (slot_of(instruction)) return emit_slot_access(gang, instruction);
  if (isa<LoadInst, StoreInst>(instruction)) return emit_access(gang, instruction);
  if (const auto* fence = dyn_cast<FenceInst>(&instruction)) {
    emit_fence(gang, *fence);
    return {};
  }
  if (auto* call = dyn_cast<CallInst>(&instruction)) {
    if (const std::optional<ir::Op> op = ir::op_of(call); op && !call->doesNotAccessMemory())
      return emit_gang_op(gang, *call, *op);
    if (call->getIntrinsicID() == Intrinsic::prefetch) {
      emit_prefetch(gang, *call);
      return {};
    }
    if (call->hasFnAttr(kEndsKernel)) {
      emit_fault(gang, *call);
      return {};
    }
  }
  if (gang.builder.width() == 1) return {emit_once(gang, instruction)};
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return emit_atomic(gang, instruction);
  if (instruction.getType()->isVoidTy() || gang.shapes.of(&instruction).is_varying(gang.builder.width()))
    return emit_varying(gang, instruction);
  const bool is_scalar =
      all_of(instruction.operand_values(), [&](Value* value) { return gang.shapes.is_uniform(value); });
  return is_scalar ? Parts{emit_once(gang, instruction)} : emit_affine(gang, instruction);
}

}  // namespace

void emit_body(Gang& gang, BasicBlock& block) {
  const SmallVector<Record> records = find_records(block, gang.shapes);
  DenseMap<const Instruction*, const Record*> record_of;
  for (const Record& record : records)
    if (is_best_moved_whole(gang, record))
      for (const Instruction* field : record.fields) record_of[field] = &record;

  for (Instruction& instruction : make_range(block.getFirstNonPHIIt(), block.getTerminator()->getIterator())) {
    gang.builder.SetCurrentDebugLocation(instruction.getDebugLoc());
    const Record* record = record_of.lookup(&instruction);
    if (!record)
      gang.values.define(&instruction, emit_instruction(gang, instruction));
    else if (record->place == &instruction)
      emit_record(gang, *record);
  }
}

}  // namespace anywarp::cpu
