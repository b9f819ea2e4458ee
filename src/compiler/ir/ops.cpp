#include "compiler/ir/ops.h"

#include <llvm/IR/Module.h>

#include <array>

using namespace llvm;

namespace anywarp::ir {
namespace {

enum class Effect : std::uint8_t {
  pure,          // a function of its arguments, for any one thread
  exchanges,     // depends on which lanes execute it, but orders no memory
  synchronizes,  // other threads may touch any memory meanwhile
  opaque,
  ends_kernel,
};

struct OpInfo {
  StringLiteral name;
  Effect effect;
  StringLiteral signature;
};

constexpr std::array kOps{
#define OP(name, effect, signature) OpInfo{"__anywarp_" #name, Effect::effect, signature},
#include "compiler/ir/ops.def"
#undef OP
};

const OpInfo& info_of(Op op) { return kOps[static_cast<size_t>(op)]; }

Type* type_of(char letter, LLVMContext& context) {
  switch (letter) {
    case 'b': return Type::getInt1Ty(context);
    case 'c': return Type::getInt8Ty(context);
    case 'i': return Type::getInt32Ty(context);
    case 'l': return Type::getInt64Ty(context);
    case 'f': return Type::getFloatTy(context);
    case 'p': return PointerType::getUnqual(context);
    default: return Type::getVoidTy(context);
  }
}

void state_effects(Function& function, Effect effect) {
  function.setAttributes({});
  function.setDoesNotThrow();
  switch (effect) {
    case Effect::pure:
      function.setDoesNotAccessMemory();
      function.setSpeculatable();
      function.setWillReturn();
      break;
    case Effect::exchanges: function.setOnlyAccessesInaccessibleMemory(); [[fallthrough]];
    case Effect::synchronizes:
      function.setConvergent();
      function.addFnAttr(Attribute::NoMerge);
      break;
    case Effect::opaque: break;
    case Effect::ends_kernel:
      function.setDoesNotReturn();
      function.addFnAttr(Attribute::Cold);
      function.addFnAttr(Attribute::NoMerge);
      break;
  }
}

}  // namespace

std::optional<Op> op_of(const Function& function) {
  const StringRef name = function.getName();
  if (!name.starts_with("__anywarp_")) return std::nullopt;
  for (const auto& [index, info] : enumerate(kOps))
    if (info.name == name) return static_cast<Op>(index);
  return std::nullopt;
}

bool is_provided_by_device(const Function& function) {
  static constexpr std::array kOfHostLibraries{"cu", "nvml", "sycl_"};
  StringRef name = function.getName();
  return name.consume_front("__anywarp_") &&
         none_of(kOfHostLibraries, [&](const char* prefix) { return name.starts_with(prefix); });
}

std::optional<Op> op_of(const Value* value) {
  const auto* call = dyn_cast<CallInst>(value);
  const Function* callee = call ? call->getCalledFunction() : nullptr;
  return callee ? op_of(*callee) : std::nullopt;
}

FunctionType* function_type(StringRef signature, LLVMContext& context) {
  SmallVector<Type*> types;
  const bool is_variadic = signature.consume_back(".");
  for (const char letter : signature) types.push_back(type_of(letter, context));
  return FunctionType::get(types.front(), ArrayRef(types).drop_front(), is_variadic);
}

Function* declare(Module& module, Op op) {
  const OpInfo& info = info_of(op);
  FunctionType* type = function_type(info.signature, module.getContext());
  auto* function = cast<Function>(module.getOrInsertFunction(info.name, type).getCallee());
  state_effects(*function, info.effect);
  return function;
}

CallInst* emit(IRBuilderBase& builder, Op op, ArrayRef<Value*> arguments) {
  return builder.CreateCall(declare(*builder.GetInsertBlock()->getModule(), op), arguments);
}

SmallVector<CallInst*> calls_to(Module& module, Op op) {
  SmallVector<CallInst*> calls;
  if (Function* function = module.getFunction(info_of(op).name))
    for (User* user : function->users()) calls.push_back(cast<CallInst>(user));
  return calls;
}

void replace_calls(Module& module, Op op, function_ref<Value*(IRBuilder<>&, CallInst&)> lower) {
  for (CallInst* call : calls_to(module, op)) {
    IRBuilder<> builder(call);
    if (Value* value = lower(builder, *call)) call->replaceAllUsesWith(value);
    call->eraseFromParent();
  }
}

}  // namespace anywarp::ir
