#include "compiler/cpu/compile.h"

#include "compiler/cpu/passes.h"
#include "compiler/ir/diagnostics.h"

using namespace llvm;

namespace anywarp::cpu {

CompiledKernel compile_kernel(ir::ImageCode& code, const Variant& variant) {
  const std::unique_ptr<Module> module = code.copy_kernel(variant.kernel);
  Kernel kernel(*module, variant);
#define PASS(name, function) function(kernel);
#include "compiler/cpu/passes.def"
#undef PASS
  ir::require_valid(kernel.module);
  return {kernel.target.emit_object(kernel.module), kernel.gang_width, {kernel.remarks.begin(), kernel.remarks.end()}};
}

}  // namespace anywarp::cpu
