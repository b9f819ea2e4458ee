#include "compiler/nvptx/compile.h"

#include <llvm/IR/DebugInfo.h>

#include "compiler/ir/diagnostics.h"
#include "compiler/lower/steps.h"
#include "compiler/nvptx/kernel.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

/// What a kernel's declaration says, before `extract_kernel` drops it.
struct Promises {
  explicit Promises(const Function* kernel) {
    if (!kernel) return;
    min_blocks = kernel->getFnAttributeAsParsedInteger("nvvm.minctasm");
    for (const Argument& argument : kernel->args())
      if (argument.hasNoAliasAttr()) unaliased.push_back(argument.getArgNo());
  }

  std::uint64_t min_blocks = 0;
  SmallVector<unsigned> unaliased;
};

/// With the exact shape of its blocks the assembler uses no more registers than let one run.
void state_bounds(Function& entry, abi::Dim3 block, std::uint64_t min_blocks) {
  entry.addFnAttr("nvvm.reqntid", (Twine(block.x) + "," + Twine(block.y) + "," + Twine(block.z)).str());
  if (min_blocks != 0) entry.addFnAttr("nvvm.minctasm", std::to_string(min_blocks));
}

}  // namespace

abi::GpuCode compile_kernel(Module& module, const Variant& variant) {
  const GpuVariant& gpu = variant.gpu.value();  // NOLINT(bugprone-unchecked-optional-access): it throws
  if (variant.warp_size > kHardwareLanes)
    throw ir::CompileError("an NVIDIA GPU has no warps of " + std::to_string(variant.warp_size));
  Kernel kernel{module, variant, gpu, machine_for(gpu.capability)};
  module.setTargetTriple(kernel.machine.getTargetTriple());
  module.setDataLayout(kernel.machine.createDataLayout());
  const Promises promises(module.getFunction(variant.kernel));

  replace_maths(kernel);
  kernel.entry = &lower::extract_kernel(module, variant.kernel);
  lower::inline_calls(*kernel.entry);
  simplify(kernel);
  lower::apply_scopes(module);
  lower::order_lockstep(*kernel.entry);  // once addresses are visible, before anything moves a store
  lower_warp_ops(kernel, track_lanes(kernel));
  mark_read_only_loads(kernel, promises.unaliased);
  if (gpu.stops_without_trap) stop_without_trap(kernel);
  call_services(kernel);
  StripDebugInfo(module);  // Faults have their lines by now.
  lower_launch(kernel);
  pass_parameter(kernel);
  state_bounds(*kernel.entry, variant.block, std::max<std::uint64_t>(promises.min_blocks, gpu.min_blocks));
  link_library(kernel);
  optimize(kernel);
  reject_undefined(kernel);
  leave_constant_space(kernel);  // after optimising, which reads constants
  flatten_recursion(kernel);
  align_barriers(kernel);
  pad_initializers(kernel);
  lower_instructions(kernel);
  ir::require_valid(module);
  kernel.code.ptx = emit_ptx(module, kernel.machine);
  return std::move(kernel.code);
}

}  // namespace anywarp::nvptx
