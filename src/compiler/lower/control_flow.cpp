#include "compiler/lower/control_flow.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Transforms/Utils/FixIrreducible.h>
#include <llvm/Transforms/Utils/LowerSwitch.h>

#include "compiler/lower/pipeline.h"

using namespace llvm;

namespace anywarp::lower {
namespace {

bool is_irreducible(Function& function) {
  ReversePostOrderTraversal order(&function);
  return containsIrreducibleCFG<const BasicBlock*>(order, LoopInfo(DominatorTree(function)));
}

/// That may cut off a default which no value can reach.
void lower_switches(Function& function) {
  Pipeline().then(LowerSwitchPass()).run(function);
  EliminateUnreachableBlocks(function);
}

void unify_returns(Function& function) {
  SmallVector<Instruction*> returns;
  for (BasicBlock& block : function)
    if (isa<ReturnInst>(block.getTerminator())) returns.push_back(block.getTerminator());
  if (returns.size() < 2) return;
  BasicBlock* exit = BasicBlock::Create(function.getContext(), "exit", &function);
  ReturnInst::Create(function.getContext(), exit);
  for (Instruction* old : returns) ReplaceInstWithInst(old, BranchInst::Create(exit));
}

}  // namespace

void make_reducible(Function& function) {
  if (!is_irreducible(function)) return;
  lower_switches(function);
  // LLVM 22 loses a phi's value where one branch leads to two entries of a cycle.
  SplitAllCriticalEdges(function);
  Pipeline().then(FixIrreduciblePass()).run(function);
}

void make_branches_plain(Function& function) {
  EliminateUnreachableBlocks(function);
  unify_returns(function);
  lower_switches(function);
  make_reducible(function);
}

}  // namespace anywarp::lower
