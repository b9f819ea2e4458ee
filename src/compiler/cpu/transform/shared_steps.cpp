// The steps of compiler/lower that need little or nothing more on the CPU.
#include "compiler/cpu/passes.h"
#include "compiler/ir/debugging.h"
#include "compiler/lower/steps.h"

using namespace llvm;

namespace anywarp::cpu {

void extract_kernel(Kernel& kernel) {
  kernel.is_for_debugger = kernel.variant.has_debugger && ir::describes_variables(kernel.module);
  kernel.entry = &lower::extract_kernel(kernel.module, kernel.variant.kernel,
                                        kernel.is_for_debugger ? lower::Debugging::all : lower::Debugging::lines);
  kernel.target.adopt(kernel.module);
}

void inline_calls(Kernel& kernel) { lower::inline_calls(*kernel.entry); }
void apply_scopes(Kernel& kernel) { lower::apply_scopes(kernel.module); }

// The checker has to know which accesses one instruction makes.
void order_lockstep(Kernel& kernel) {
  lower::order_lockstep(*kernel.entry,
                        kernel.variant.is_checked ? lower::Lockstep::global_too : lower::Lockstep::shared);
}

}  // namespace anywarp::cpu
