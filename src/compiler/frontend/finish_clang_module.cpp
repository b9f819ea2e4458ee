#include "compiler/frontend/finish_clang_module.h"

#include "compiler/ir/references.h"

using namespace llvm;

namespace anywarp::frontend {
namespace {

/// Under `--use_fast_math`, `sinf` is `__sinf`, however the call is spelled. Clang marks such calls `afn`.
void use_fast_functions(Module& module) {
  for (const std::string name : {"sin", "cos", "tan", "exp", "exp10", "log", "log2", "log10", "pow"}) {
    for (const std::string& spelling : {"__anywarp_" + name + "_f32", "llvm." + name + ".f32", name + "f"}) {
      Function* exact = module.getFunction(spelling);
      if (!exact || !exact->isDeclaration()) continue;
      for (User* user : make_early_inc_range(exact->users())) {
        auto* call = dyn_cast<CallInst>(user);
        if (call && call->getCalledFunction() == exact && isa<FPMathOperator>(call) && call->hasApproxFunc())
          call->setCalledFunction(
              module.getOrInsertFunction("__anywarp_fast_" + name + "_f32", exact->getFunctionType()));
      }
    }
  }
}

}  // namespace

std::string finish_clang_module(Module& module, const ImageOptions& options, std::uint32_t warp_size) {
  use_fast_functions(module);
  for (Function& function : module)
    if (ir::is_kernel(function) && !function.isDeclaration()) require_warp_size(function, warp_size);
  return build_image(module, options);
}

}  // namespace anywarp::frontend
