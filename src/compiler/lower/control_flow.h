// Simpler forms of a function's branches.
#pragma once

#include <llvm/IR/Function.h>

namespace anywarp::lower {

/// Gives each cycle one entry.
void make_reducible(llvm::Function& function);
/// That, and two-way branches only, no unreachable blocks, and at most one return.
void make_branches_plain(llvm::Function& function);
/// That, and no branch passes a join by: it leads through the join, where a flag sends it on.
/// Only a branch towards a loop with no exit may stay as it is.
void make_branches_nest(llvm::Function& function);

}  // namespace anywarp::lower
