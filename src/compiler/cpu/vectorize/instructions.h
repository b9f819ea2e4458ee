// Gives each instruction of a block to the emitter for its kind.
#pragma once

#include "compiler/cpu/vectorize/gang.h"

namespace anywarp::cpu {

/// All but the phis and the terminator.
void emit_body(Gang& gang, llvm::BasicBlock& block);

}  // namespace anywarp::cpu
