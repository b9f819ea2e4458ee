// LLVM's code generator, steered around its known faults.
#pragma once

#include <llvm/IR/LegacyPassManager.h>

namespace anywarp::cpu {

/// For a target machine to fill. Each module needs a new one, since linking resets the options that it sets.
class MachinePasses : public llvm::legacy::PassManager {
 public:
  MachinePasses();
  void add(llvm::Pass* pass) override;
};

}  // namespace anywarp::cpu
