#include "compiler/lower/control_flow.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Transforms/Scalar/StructurizeCFG.h>
#include <llvm/Transforms/Utils/FixIrreducible.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LowerSwitch.h>
#include <llvm/Transforms/Utils/Mem2Reg.h>
#include <llvm/Transforms/Utils/UnifyLoopExits.h>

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

void put_phis_in_memory(Function& function) {
  SmallVector<PHINode*> phis;
  for (BasicBlock& block : function) append_range(phis, make_pointer_range(block.phis()));
  for (PHINode* phi : phis) {
    BasicBlock& block = *phi->getParent();
    AllocaInst* slot = DemotePHIToStack(phi);
    if (!slot) continue;
    // Once it is read the old value is dead, and need not hold a register through a loop.
    Instruction& read = *find_if(block, [&](Instruction& it) { return getLoadStorePointerOperand(&it) == slot; });
    IRBuilder<>(read.getNextNode()).CreateStore(PoisonValue::get(read.getType()), slot);
  }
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

void make_branches_nest(Function& function) {
  for (BasicBlock& block : function)
    if (isa<UnreachableInst>(block.getTerminator()))
      ReplaceInstWithInst(block.getTerminator(), ReturnInst::Create(function.getContext()));
  make_branches_plain(function);
  Pipeline().then(UnifyLoopExitsPass()).run(function);
  // LLVM 22 may give a phi the value of another way into its block, or none.
  put_phis_in_memory(function);
  Pipeline().then(StructurizeCFGPass(), PromotePass(), LoopSimplifyPass()).run(function);
}

}  // namespace anywarp::lower
