#include "compiler/frontend/build_image.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>

#include "compiler/frontend/tables.h"
#include "compiler/ir/diagnostics.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes.h"
#include "compiler/ir/references.h"

using namespace llvm;

namespace anywarp::frontend {
namespace {

bool is_named_by_host(const GlobalObject& global) {
  const auto* variable = dyn_cast<GlobalVariable>(&global);
  return variable ? variable->isExternallyInitialized() : ir::is_kernel(global);
}

/// An image is a whole program: only the host can refer to anything in it.
void drop_unreachable(Module& module) {
  for (GlobalObject& global : module.global_objects()) {
    if (global.isDeclaration()) continue;
    global.setComdat(nullptr);
    global.setVisibility(GlobalValue::DefaultVisibility);
    global.setLinkage(is_named_by_host(global) ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
  }
  ModuleAnalysisManager analyses;
  GlobalDCEPass().run(module, analyses);
}

void link_device_library(Module& module, const std::string& path) {
  const auto is_wanted = [](const Function& function) {
    return function.isDeclaration() && !function.isIntrinsic() && !ir::op_of(function);
  };
  if (none_of(module, is_wanted)) return;

  SMDiagnostic problem;
  std::unique_ptr<Module> library = getLazyIRFileModule(path, problem, module.getContext());
  if (!library) throw ir::CompileError("cannot read the device library " + path + ": " + problem.getMessage().str());
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  if (Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded))
    throw ir::CompileError("cannot link the device library " + path);
}

/// Only what leaves every access to visible memory as it was written: a back end has yet to order them.
void shrink(Module& module) {
  FunctionAnalysisManager analyses;
  analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return DominatorTreeAnalysis(); });
  analyses.registerPass([] { return AssumptionAnalysis(); });
  analyses.registerPass([] { return TargetIRAnalysis(); });
  FunctionPassManager passes;
  passes.addPass(SROAPass(SROAOptions::PreserveCFG));
  passes.addPass(SimplifyCFGPass(SimplifyCFGOptions().speculateBlocks(false)));
  for (Function& function : module)
    if (!function.isDeclaration()) passes.run(function, analyses);
}

}  // namespace

// In the form that Clang gives OpenCL C's attribute.
void require_warp_size(Function& kernel, std::uint32_t warp_size) {
  if (warp_size == 0) return;
  LLVMContext& context = kernel.getContext();
  MDNode* size = MDNode::get(context, ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), warp_size)));
  kernel.setMetadata("intel_reqd_sub_group_size", size);
}

std::string build_image(Module& module, const ImageOptions& options) {
  if (module.getNamedGlobal("llvm.global_ctors"))
    throw ir::CompileError("device variables cannot have constructors that run at start-up");
  ir::mark_variables(module);
  ir::number_functions(module);  // while linkage still tells which functions are local to the file
  drop_unreachable(module);
  ir::raise_assembly(module);     // yields shifts, divisions, traps and NVVM intrinsics
  ir::define_arithmetic(module);  // before the libraries, which have no undefined cases to pay for
  if (options.link_language_library) options.link_language_library();
  ir::localize_shared_tables(module);
  ir::raise_builtin_variables(module);
  ir::raise_c_library(module);
  ir::raise_maths(module);
  link_device_library(module, options.device_library);
  ir::raise_nvvm(module);
  ir::clean_attributes(module);
  if (!options.keep_locals) shrink(module);
  drop_unreachable(module);
  if (options.lockstep) module.addModuleFlag(Module::Max, ir::kLockstepFlag, 1);

  BumpPtrAllocator memory;
  StringSaver strings(memory);
  image::Image image;
  image.variables = extract_variables(module, strings);
  image.kernels = describe_kernels(module, strings);
  ir::require_valid(module);

  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(module, stream);
  image.bitcode = bitcode;
  return image::write(image);
}

}  // namespace anywarp::frontend
