// LLVM's code generator for PTX.
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

#include <map>

#include "compiler/ir/diagnostics.h"
#include "compiler/nvptx/kernel.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

/// The driver compiles PTX for any later chip, so these two serve all.
StringRef architecture_for(std::uint32_t capability) { return capability >= 90 ? "sm_90" : "sm_80"; }

std::unique_ptr<TargetMachine> make_machine(StringRef architecture) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  const Triple triple("nvptx64-nvidia-cuda");
  std::string error;
  const Target* target = TargetRegistry::lookupTarget(triple, error);
  if (!target) throw ir::CompileError(error);
  // PTX 8.1, of CUDA 12.1, is the first with large parameters.
  return std::unique_ptr<TargetMachine>(
      target->createTargetMachine(triple, architecture, "+ptx81", {}, {}, {}, CodeGenOptLevel::Aggressive));
}

/// Copying the head of a loop into the blocks before it gives a cycle two entries, which `lower_instructions` took
/// away.
struct PassesThatKeepLoopHeads final : legacy::PassManager {
  void add(Pass* pass) override {
    if (pass->getPassID() == &EarlyTailDuplicateLegacyID)
      delete pass;
    else
      PassManager::add(pass);
  }
};

/// Without one, an error in code generation would end the process.
struct FirstError final : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo& diagnostic) override {
    if (diagnostic.getSeverity() != DS_Error || !text.empty()) return true;
    raw_string_ostream stream(text);
    DiagnosticPrinterRawOStream printer(stream);
    diagnostic.print(printer);
    return true;
  }

  std::string text;
};

}  // namespace

TargetMachine& machine_for(std::uint32_t capability) {
  static std::map<StringRef, std::unique_ptr<TargetMachine>> machines;
  const StringRef architecture = architecture_for(capability);
  std::unique_ptr<TargetMachine>& machine = machines[architecture];
  if (!machine) machine = make_machine(architecture);
  return *machine;
}

std::string emit_ptx(Module& module, TargetMachine& machine) {
  LLVMContext& context = module.getContext();
  auto handler = std::make_unique<FirstError>();
  const FirstError& first_error = *handler;
  context.setDiagnosticHandler(std::move(handler));

  SmallString<0> ptx;
  raw_svector_ostream stream(ptx);
  PassesThatKeepLoopHeads passes;
  passes.add(createTargetTransformInfoWrapperPass(machine.getTargetIRAnalysis()));
  machine.addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::AssemblyFile);
  passes.run(module);

  const std::string error = first_error.text;
  context.setDiagnosticHandler(std::make_unique<DiagnosticHandler>());
  if (!error.empty()) throw ir::CompileError(error);
  return std::string(ptx);
}

}  // namespace anywarp::nvptx
