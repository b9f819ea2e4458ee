// The state of vectorizing one region, and the emitters for each kind of instruction.
// Each emits at the builder's place, under its mask, and returns the parts that the result's shape calls for.
#pragma once

#include "compiler/cpu/analysis/records.h"
#include "compiler/cpu/kernel.h"
#include "compiler/cpu/vectorize/gang_values.h"
#include "compiler/ir/ops.h"

namespace anywarp::cpu {

/// See walks.h.
struct Walk {
  const llvm::BasicBlock* preheader = nullptr;
  llvm::AllocaInst* used = nullptr;  ///< How many of the bytes that each lane has read ahead.
  /// The 32-bit integers in the address that might wrap, and their steps.
  llvm::SmallVector<std::pair<llvm::Value*, std::int64_t>, 1> extended;
};

struct Gang {
  Gang(Kernel& kernel, const ShapeAnalysis& shapes, llvm::Function& function)
      : kernel(kernel),
        shapes(shapes),
        function(function),
        builder(function, kernel.gang_width),
        values(builder, shapes) {}

  Kernel& kernel;
  const ShapeAnalysis& shapes;
  llvm::Function& function;
  GangBuilder builder;
  GangValues values;
  /// Whether every lane of the gang's company entered this region, and none has yet left it for the scheduler.
  llvm::AllocaInst* is_whole = nullptr;
  llvm::AllocaInst* parked_count = nullptr;
  llvm::AllocaInst* record_buffer = nullptr;  ///< Made when first needed.
  llvm::MapVector<const llvm::Instruction*, Walk> walks;
};

/// A copy of `instruction` with other operands.
llvm::Instruction* emit_copy(Gang& gang, const llvm::Instruction& instruction, llvm::ArrayRef<llvm::Value*> operands);
/// One copy for the gang. All operands are uniform.
llvm::Instruction* emit_once(Gang& gang, llvm::Instruction& instruction);

/// Arithmetic on the values of a lane that may be idle, and so may break promises that hold for the active ones.
llvm::Value* apply_to_first_lane(Gang& gang, const llvm::Instruction& instruction,
                                 llvm::ArrayRef<llvm::Value*> operands);

/// Arithmetic whose result is not varying.
Parts emit_affine(Gang& gang, llvm::Instruction& instruction);
/// Any arithmetic, or a call, as if its result were varying.
Parts emit_varying(Gang& gang, llvm::Instruction& instruction);
/// A load or a store.
Parts emit_access(Gang& gang, llvm::Instruction& access);
/// Once for each line, and only if the lanes' addresses are close together.
void emit_prefetch(Gang& gang, llvm::CallInst& call);
/// Whether accesses of `bytes` at addresses of that shape are masked vector ones, and need no gather or scatter.
bool is_strided(const Gang& gang, const Shape& address, std::int64_t bytes);
/// Whether no pattern is known, or likely, that would spare `access` a gather or scatter.
bool is_scattered(Gang& gang, llvm::Instruction& access);
void remark_on_scattered(Gang& gang, const llvm::Instruction& access);
bool is_best_moved_whole(Gang& gang, const Record& record);
/// Defines the values of its loads.
void emit_record(Gang& gang, const Record& record);
Parts emit_atomic(Gang& gang, llvm::Instruction& atomic);
Parts emit_gang_op(Gang& gang, llvm::CallInst& call, ir::Op op);

void lay_out_slots(Kernel& kernel);
Parts emit_slot_access(Gang& gang, llvm::Instruction& access);

/// A tiny one takes less time than finding the next active lane.
enum class Body : bool { ordinary, tiny };
/// Emits `body` in a loop over the active lanes. It gets the lane and its `inputs`, and returns its value of type
/// `result`.
Parts map_lanes(Gang& gang, llvm::ArrayRef<llvm::Value*> inputs, llvm::Type* result,
                llvm::function_ref<llvm::Value*(llvm::Value*, llvm::ArrayRef<llvm::Value*>)> body,
                Body length = Body::ordinary);
/// A copy of `instruction` in such a loop.
Parts emit_lane_by_lane(Gang& gang, llvm::Instruction& instruction);

}  // namespace anywarp::cpu
