// Keep what tells the checker which object an access is meant for.
#include "compiler/cpu/check/origins.h"

#include <llvm/Analysis/MemoryLocation.h>

#include "compiler/cpu/passes.h"
#include "compiler/ir/ops.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

bool is_argument(const Value* value) {
  if (const auto* conversion = dyn_cast<CastInst>(value)) return is_argument(conversion->getOperand(0));
  return isa<LoadInst>(value) && is_launch_constant(*cast<LoadInst>(value));
}

bool starts_part(const GetElementPtrInst& address) {
  const auto* variable = dyn_cast<GlobalVariable>(address.getPointerOperand()->stripPointerCasts());
  return variable && variable->isDeclaration() && variable->getAddressSpace() == ir::kSharedAddressSpace &&
         address.getSourceElementType()->isIntegerTy(8) && is_argument(address.getOperand(1));
}

/// Promotion would delete such an access. It leaves alone a variable with a use that it does not understand.
void keep_if_overrun(Instruction& access, const MemoryLocation& place) {
  const DataLayout& layout = access.getDataLayout();
  std::int64_t offset = 0;
  auto* variable =
      dyn_cast<AllocaInst>(GetPointerBaseWithConstantOffset(const_cast<Value*>(place.Ptr), offset, layout));
  if (!variable || !variable->isStaticAlloca() || !place.Size.isPrecise()) return;
  if (offset < 0 || offset + place.Size.getValue() > *variable->getAllocationSize(layout))
    IRBuilder<>(&access).CreateFreeze(variable);
}

}  // namespace

void part_dynamic_memory(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    auto* address = dyn_cast<GetElementPtrInst>(&instruction);
    if (!address || !starts_part(*address)) continue;
    Value* start = IRBuilder<>(address->getNextNode()).CreateFreeze(address);
    address->replaceUsesWithIf(start, [&](const Use& use) { return use.getUser() != start; });
  }
}

void keep_overrun_variables(Kernel& kernel) {
  if (!kernel.variant.is_checked) return;
  for (Instruction& access : instructions(kernel.entry)) {
    if (isa<LoadInst, StoreInst>(access)) keep_if_overrun(access, MemoryLocation::get(&access));
    if (const auto* fill = dyn_cast<MemIntrinsic>(&access)) keep_if_overrun(access, MemoryLocation::getForDest(fill));
    if (const auto* copy = dyn_cast<MemTransferInst>(&access))
      keep_if_overrun(access, MemoryLocation::getForSource(copy));
  }
}

}  // namespace anywarp::cpu
