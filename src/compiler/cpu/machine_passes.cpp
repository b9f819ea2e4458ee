#include "compiler/cpu/machine_passes.h"

#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Support/CommandLine.h>

using namespace llvm;

namespace anywarp::cpu {
namespace {

template <class T>
void set_option(StringRef name, T value) {
  static_cast<cl::opt<T>*>(cl::getRegisteredOptions().lookup(name))->setValue(value);
}

/// LLVM does not install the header that numbers them.
unsigned opcode_named(const TargetInstrInfo& instructions, StringRef name) {
  for (const unsigned opcode : seq(instructions.getNumOpcodes()))
    if (instructions.getName(opcode) == name) return opcode;
  report_fatal_error("LLVM has no instruction " + name);
}

/// LLVM 22 clears the high lanes of a mask with a narrow move, but takes that for a copy when it spills the result, and
/// so stores the source whole. `kand x, x` clears the same lanes.
class ClearMasksWithoutMoves : public MachineFunctionPass {
 public:
  ClearMasksWithoutMoves() : MachineFunctionPass(id) {}

  bool runOnMachineFunction(MachineFunction& function) override {
    const TargetInstrInfo& instructions = *function.getSubtarget().getInstrInfo();
    bool has_changed = false;
    for (MachineBasicBlock& block : function) {
      for (MachineInstr& move : block) {
        StringRef width = instructions.getName(move.getOpcode());
        if (!move.isMoveReg() || !width.consume_front("KMOV")) continue;
        const MachineOperand source = move.getOperand(1);
        move.setDesc(instructions.get(opcode_named(instructions, ("KAND" + width).str())));
        move.addOperand(source);
        has_changed = true;
      }
    }
    return has_changed;
  }

 private:
  static inline char id = 0;
};

}  // namespace

MachinePasses::MachinePasses() {
  // In LLVM 22 this optional pass crashes on a copy from a plain load that began as a masked one.
  set_option("x86-disable-avoid-SFB", true);
  // This one may put the prologue after code that has a value in r11, which the probe of a large frame overwrites.
  set_option("enable-shrink-wrap", cl::BOU_FALSE);
  // And this one merges an instruction with a twin that has no use for one operand, which is then lost.
  set_option("disable-branch-fold", true);
}

void MachinePasses::add(Pass* pass) {
  const bool starts_register_allocation = pass->getPassID() == &DetectDeadLanesID;
  if (starts_register_allocation) PassManager::add(new ClearMasksWithoutMoves);
  PassManager::add(pass);
}

}  // namespace anywarp::cpu
