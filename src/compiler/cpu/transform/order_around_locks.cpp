// Give every read-modify-write the strongest order.
//
// Programs take and release locks with relaxed atomics and no fence. On x86 the strongest order costs no more.

#include "compiler/cpu/passes.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

void give_strongest_order(Instruction& instruction) {
  constexpr auto kStrongest = AtomicOrdering::SequentiallyConsistent;
  if (auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction)) {
    swap->setSuccessOrdering(kStrongest);
    swap->setFailureOrdering(kStrongest);
  } else if (auto* update = dyn_cast<AtomicRMWInst>(&instruction)) {
    update->setOrdering(kStrongest);
  }
}

}  // namespace

void order_around_locks(Kernel& kernel) {
  for (Function& function : kernel.module) for_each(instructions(function), give_strongest_order);
}

}  // namespace anywarp::cpu
