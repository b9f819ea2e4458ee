// What an instruction lets a thread know of other threads.
#pragma once

#include <llvm/IR/Instructions.h>

namespace anywarp::lower {

bool is_barrier(const llvm::Instruction& instruction);
/// Its first argument names the lanes that take part.
bool is_warp_op(const llvm::Instruction& instruction);
/// Whether it is a warp operation that names no lanes.
bool is_for_active_lanes(const llvm::Instruction& instruction);
/// Whether a warp operation is for whichever lanes are active, or may be.
bool may_be_for_active_lanes(const llvm::Instruction& warp_op);
/// Whether repeating `instruction` may show what other threads have done meanwhile, or that time has passed.
bool may_poll(const llvm::Instruction& instruction);
/// Whether `instruction` may write what another thread polls for.
bool may_release(const llvm::Instruction& instruction);
/// Whether `test` holds for anything that a thread may run from `starts` up to its next barrier, inclusive.
bool any_before_barrier(llvm::SmallVector<llvm::Instruction*> starts,
                        llvm::function_ref<bool(llvm::Instruction&)> test);

/// The function that `instruction` calls, if its body is in the module.
llvm::Function* defined_callee(const llvm::Instruction& instruction);

}  // namespace anywarp::lower
