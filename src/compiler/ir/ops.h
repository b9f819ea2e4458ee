// Finding and making the operations of kernel IR.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <cstdint>
#include <optional>

namespace anywarp::ir {

enum class Op : std::uint8_t {
#define OP(name, effect, signature) name,
#include "compiler/ir/ops.def"
#undef OP
};

/// The address space of `__shared__` variables. One that is only declared is the block's dynamic shared memory.
inline constexpr unsigned kSharedAddressSpace = 3;
/// On the declaration of a device variable: `!{i32 index}` into the module's table of variables.
inline constexpr llvm::StringLiteral kVariableMetadata = "anywarp.variable";
/// A module flag: the language lets the lanes of a warp count on lockstep.
inline constexpr llvm::StringLiteral kLockstepFlag = "anywarp.lockstep";
/// A module flag: the language promises a vote or a shuffle all lanes that are on their way to it. So does lockstep.
inline constexpr llvm::StringLiteral kVotesWaitFlag = "anywarp.votes_wait";

inline bool votes_wait(const llvm::Module& module) {
  return module.getModuleFlag(kLockstepFlag) != nullptr || module.getModuleFlag(kVotesWaitFlag) != nullptr;
}

std::optional<Op> op_of(const llvm::Function& function);
/// The operation that `value` calls, if it is such a call.
std::optional<Op> op_of(const llvm::Value* value);

/// Whether it is an operation or one of the device library's functions.
bool is_provided_by_device(const llvm::Function& function);

/// The type that `signature` spells, in the letters of ops.def.
llvm::FunctionType* function_type(llvm::StringRef signature, llvm::LLVMContext& context);
/// Declares `op` if need be, and gives the declaration the attributes that state its effects.
llvm::Function* declare(llvm::Module& module, Op op);
llvm::CallInst* emit(llvm::IRBuilderBase& builder, Op op, llvm::ArrayRef<llvm::Value*> arguments = {});

llvm::SmallVector<llvm::CallInst*> calls_to(llvm::Module& module, Op op);
/// Replaces each call to `op` by what `lower` emits in front of it: its value, or null if it has none.
void replace_calls(llvm::Module& module, Op op,
                   llvm::function_ref<llvm::Value*(llvm::IRBuilder<>&, llvm::CallInst&)> lower);

}  // namespace anywarp::ir
