// Turn what a kernel may not run into a fault, and warn of it at the user's line.
//
// It is not an error, because libraries keep such code out of kernels with __SYCL_DEVICE_ONLY__, which a compiler with
// one pass cannot define. Often it is never reached.
//
//   before:  %e = call ptr @__cxa_allocate_exception(i64 4)
//            ...
//   after:   call void @__anywarp_fault(trap, "a kernel cannot throw an exception", file, line, null)
//            unreachable

#include <anywarp/ops.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/ir/diagnostics.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/references.h"
#include "compiler/sycl/passes.h"

using namespace llvm;

namespace anywarp::sycl {
namespace {

std::string quoted(const GlobalValue& global) { return "'" + demangle(global.getName()) + "'"; }

/// A variable of the host's that `constant` leads to, if any.
const GlobalValue* host_variable_in(Constant& constant) {
  ir::Globals seen = ir::globals_in(constant);
  for (size_t next = 0; next < seen.size(); ++next) {
    auto* variable = dyn_cast<GlobalVariable>(seen[next]);
    if (!variable || ir::is_shared(*variable)) continue;
    if (variable->isDeclaration()) return variable;
    seen.insert_range(ir::globals_in(*variable->getInitializer()));
  }
  return nullptr;
}

std::string offence_in_call(const CallInst& call, const Annotations& annotations) {
  if (const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand()))
    return assembly->getAsmString().trim().empty() && call.use_empty() ? "" : "run the host's assembly";
  const Function& callee = *call.getCalledFunction();
  const StringRef name = callee.getName();
  if (callee.isTargetIntrinsic()) return "use the host's builtin " + quoted(callee);
  if (!callee.isDeclaration() || callee.isIntrinsic() || ir::is_provided_by_device(callee)) return "";
  if (!annotations.on(callee, "external").empty()) return "";
  if (name == "__cxa_allocate_exception" || name == "__cxa_rethrow" || name.contains("__throw_"))
    return "throw an exception";
  return "call " + quoted(callee) + ", which is neither defined in this file nor SYCL_EXTERNAL";
}

/// What follows "a kernel cannot", or nothing.
std::string offence_in(Instruction& instruction, const Annotations& annotations) {
  if (const auto* call = dyn_cast<CallInst>(&instruction))
    if (std::string offence = offence_in_call(*call, annotations); !offence.empty()) return offence;
  if (instruction.getType()->isX86_FP80Ty() && !isa<PHINode>(instruction)) return "use long double";
  for (Value* operand : instruction.operand_values()) {
    if (isa<ConstantFP>(operand) && operand->getType()->isX86_FP80Ty()) return "use long double";
    if (!isa<Constant>(operand) || isa<ConstantData, Function>(operand)) continue;
    if (const GlobalValue* variable = host_variable_in(*cast<Constant>(operand)))
      return "use the host's variable " + quoted(*variable);
  }
  return "";
}

Place place_of(const Instruction& instruction) {
  const DILocation* at = instruction.getDebugLoc().get();
  return at ? Place{ir::path_of(*at), at->getLine(), at->getColumn()} : Place{};
}

class Inspector {
 public:
  explicit Inspector(const Annotations& annotations) : annotations_(annotations) {}

  /// Block by block, since what only the code after a fault calls is not reached.
  void inspect(ArrayRef<Function*> roots) {
    for (Function* root : roots) reached_.insert({root, nullptr});
    for (size_t next = 0; next < reached_.size(); ++next) {
      Function& function = *reached_.begin()[next].first;
      if (function.isDeclaration()) continue;
      SmallSetVector<BasicBlock*, 16> blocks;
      blocks.insert(&function.getEntryBlock());
      for (size_t block = 0; block < blocks.size(); ++block) {
        inspect(*blocks[block]);
        blocks.insert_range(successors(blocks[block]));
      }
      EliminateUnreachableBlocks(function);
    }
  }

 private:
  void inspect(BasicBlock& block) {
    for (Instruction& instruction : block) {
      if (const std::string offence = offence_in(instruction, annotations_); !offence.empty())
        return replace(isa<PHINode>(instruction) ? *block.getFirstNonPHIIt() : instruction,
                       "a kernel cannot " + offence);
      if (auto* call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction())
        reached_.insert({call->getCalledFunction(), call});
    }
  }

  void replace(Instruction& offender, const std::string& message) {
    const Place place = warn(offender, message);
    IRBuilder<> builder(&offender);
    ir::emit(
        builder, ir::Op::fault,
        {builder.getInt32(__anywarp_trap), builder.CreateGlobalString(message), builder.CreateGlobalString(place.file),
         builder.getInt32(place.line), Constant::getNullValue(builder.getPtrTy())});
    BasicBlock* block = offender.getParent();
    changeToUnreachable(&offender);
    DeleteDeadPHIs(block);
  }

  /// At the innermost line of the user's, which it returns, with a note for each other step of the chain.
  Place warn(const Instruction& offender, const std::string& message) {
    SmallVector<const Instruction*> chain;
    for (const Instruction* step = &offender; step; step = reached_.lookup(const_cast<Function*>(step->getFunction())))
      chain.push_back(step);
    const auto is_users = [](const Instruction* step) {
      const Place place = place_of(*step);
      return ir::is_users_line(place.file, place.line);
    };
    const auto* const first = find_if(chain, is_users);
    const Place place = place_of(first != chain.end() ? **first : offender);
    if (!warned_.emplace(place.file, place.line, place.column).second) return place;

    diagnose(Severity::warning, place, message + "; it faults if it gets here");
    for (const Instruction* const& step : chain) {
      if (&step < first)
        diagnose(Severity::note, place_of(*step), "by way of " + quoted(*step->getFunction()));
      else if (&step > first && is_users(step))
        diagnose(Severity::note, place_of(*step), "called from here");
    }
    return place;
  }

  const Annotations& annotations_;
  Reached reached_;
  std::set<std::tuple<std::string, unsigned, unsigned>> warned_;
};

}  // namespace

void fault_at_host_code(ArrayRef<Function*> roots, const Annotations& annotations) {
  Inspector(annotations).inspect(roots);
}

}  // namespace anywarp::sycl
