// Refuse, at its line, whatever the rest of the back end could only crash on or get wrong. Drop what means nothing.
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InlineAsm.h>

#include "compiler/cpu/passes.h"
#include "compiler/ir/diagnostics.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes.h"
#include "compiler/lower/effects.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

using ir::CompileError;

void check_globals(const Instruction& instruction, const User& user) {
  for (const Value* operand : user.operand_values()) {
    const auto* variable = dyn_cast<GlobalVariable>(operand);
    if (variable && variable->isDeclaration() && variable->getAddressSpace() != ir::kSharedAddressSpace)
      throw CompileError(instruction, "variable " + demangle(variable->getName()) + " is not defined in this file");
    if (isa<ConstantExpr, ConstantAggregate>(operand)) check_globals(instruction, *cast<User>(operand));
  }
}

void check_call(const CallInst& call, const Function& entry) {
  const Function* callee = call.getCalledFunction();
  if (call.isInlineAsm())
    throw CompileError(call, "in inline PTX: " + call.getFnAttr(ir::kAssemblyProblem).getValueAsString());
  if (!callee) throw CompileError(call, "a function is called with arguments of the wrong types");
  if (callee->isTargetIntrinsic())
    throw CompileError(call, "the builtin " + callee->getName() + " is not supported on the CPU");
  if (callee->isDeclaration() && !callee->isIntrinsic() && !ir::op_of(*callee))
    throw CompileError(call, "function " + demangle(callee->getName()) + " is not defined in this file's device code");
  if (call.getIntrinsicID() == Intrinsic::vastart)
    throw CompileError(call, "a device function cannot read a variable number of arguments");
  if (call.getFunction() != &entry && (lower::is_barrier(call) || lower::is_warp_op(call)))
    throw CompileError(call, "a barrier or warp operation in a recursive function is not supported");
  if (call.getFunction() != &entry && ir::op_of(&call) == ir::Op::memory_of)
    throw CompileError(call, "a recursive function cannot ask which kind of memory a pointer is to");
  if (ir::op_of(&call) == ir::Op::reduce && !isa<ConstantInt>(call.getArgOperand(2)))
    throw CompileError(call, "the kind of a warp reduction must be a constant");
}

/// An empty `asm`, such as `pin_variables` adds, has done its work once the optimiser has run.
bool is_only_a_hint(const CallInst& call) {
  if (const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand()))
    return assembly->getAsmString().trim().empty() && call.use_empty();
  const auto* intrinsic = dyn_cast<IntrinsicInst>(&call);
  return intrinsic && intrinsic->use_empty() && intrinsic->isAssumeLikeIntrinsic();
}

}  // namespace

void reject_unsupported(Kernel& kernel) {
  for (Function& function : kernel.module) {
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
      const auto* call = dyn_cast<CallInst>(&instruction);
      if (call && is_only_a_hint(*call)) {
        instruction.eraseFromParent();
        continue;
      }
      if (call && !call->hasFnAttr(kHook)) check_call(*call, *kernel.entry);
      check_globals(instruction, instruction);
      const auto* variable = dyn_cast<AllocaInst>(&instruction);
      if (variable && !variable->isStaticAlloca() && &function == kernel.entry)
        throw CompileError(instruction, "private memory whose size is not a constant is not supported");
      if (isa<IndirectBrInst, CallBrInst, InvokeInst, VAArgInst>(instruction))
        throw CompileError(instruction, Twine("the instruction ") + instruction.getOpcodeName() + " is not supported");
    }
  }
}

}  // namespace anywarp::cpu
