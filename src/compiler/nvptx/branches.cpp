#include "compiler/nvptx/branches.h"

#include <llvm/Analysis/IteratedDominanceFrontier.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Passes/PassBuilder.h>

#include "compiler/ir/ops.h"
#include "compiler/lower/effects.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

/// Tells LLVM's analysis what differs between lanes. Any load does, since they need not make it at the same time.
class LaneDifferences : public TargetTransformInfoImplBase {
 public:
  explicit LaneDifferences(const DataLayout& layout) : TargetTransformInfoImplBase(layout) {}

  bool hasBranchDivergence(const Function*) const override { return true; }

  InstructionUniformity getInstructionUniformity(const Value* value) const override {
    using enum ir::Op;
    const std::optional<ir::Op> op = ir::op_of(value);
    const bool is_of_block =
        op &&
        is_contained({block_id, block_size, grid_size, warp_size, global_size, group_id, group_count, group_size}, *op);
    const bool may_differ = isa<CallBase, LoadInst, AtomicRMWInst, AtomicCmpXchgInst, VAArgInst>(value) &&
                            !is_of_block && !isa<MinMaxIntrinsic>(value);
    return may_differ ? InstructionUniformity::NeverUniform : InstructionUniformity::Default;
  }
};

/// Whether `poll` is a compare-and-swap that `loop` repeats only on failure, and then expects the value that it found.
bool is_retried(Instruction& poll, const Loop& loop) {
  using namespace PatternMatch;
  auto* swap = dyn_cast<AtomicCmpXchgInst>(&poll);
  auto* expected = swap ? dyn_cast<PHINode>(swap->getCompareOperand()) : nullptr;
  BasicBlock *latch = loop.getLoopLatch(), *exiting = loop.getExitingBlock();
  if (!expected || expected->getParent() != loop.getHeader() || !latch || !exiting) return false;

  // Clang joins the value that was found with the expected one, which is the same after a success.
  const auto is_outcome = [&](Value* value) {
    return value == expected || match(value, m_ExtractValue<0>(m_Specific(swap)));
  };
  Value* found = expected->getIncomingValueForBlock(latch);
  auto* joined = dyn_cast<PHINode>(found);
  if (!(joined ? all_of(joined->incoming_values(), is_outcome) : is_outcome(found))) return false;

  auto* end = dyn_cast<BranchInst>(exiting->getTerminator());
  if (!end || !end->isConditional()) return false;
  const CmpInst::Predicate how = loop.contains(end->getSuccessor(0)) ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ;
  return match(end->getCondition(), m_c_SpecificICmp(how, m_Specific(found), m_Specific(expected)));
}

/// Whether what `poll` finds decides a branch in a loop around `loop`, as where a lock is built on a retried swap.
bool steers_outer_loop(const Instruction& poll, const Loop& loop) {
  SmallSetVector<const Instruction*, 16> dependants;
  dependants.insert(&poll);
  for (size_t next = 0; next < dependants.size(); ++next) {
    const Instruction* at = dependants[next];
    if (!loop.getOutermostLoop()->contains(at)) continue;
    if (at->isTerminator() && !loop.contains(at)) return true;
    for (const User* user : at->users()) dependants.insert(cast<Instruction>(user));
  }
  return false;
}

/// `loop` is the one around `block`, if any.
bool may_wait_or_never_end(const BasicBlock& block, const Loop* loop) {
  if (loop && loop->getHeader() == &block && loop->hasNoExitBlocks()) return true;
  return any_of(block, [&](const Instruction& it) {
    return lower::is_barrier(it) || lower::is_warp_op(it) || (loop && lower::may_poll(it)) ||
           lower::defined_callee(it) != nullptr;
  });
}

void add_all_that_lead_to(const BasicBlock& block, BlockSet& blocks) {
  SmallVector<const BasicBlock*> pending{&block};
  while (!pending.empty())
    if (const BasicBlock* at = pending.pop_back_val(); blocks.insert(at).second)
      append_range(pending, predecessors(at));
}

}  // namespace

Branches::Branches(Function& function) : dominators_(function), post_dominators_(function), loops_(dominators_) {
  FunctionAnalysisManager analyses;
  analyses.registerPass([] {
    return TargetIRAnalysis(
        [](const Function& it) { return TargetTransformInfo(std::make_unique<LaneDifferences>(it.getDataLayout())); });
  });
  PassBuilder().registerFunctionAnalyses(analyses);
  UniformityInfo& uniformity = analyses.getResult<UniformityInfoAnalysis>(function);
  for (BasicBlock& block : function) {
    if (succ_size(&block) > 1 && uniformity.hasDivergentTerminator(block)) parting_.insert(&block);
    if (std::optional<Stretch> stretch = is_join(block) ? find_stretch(block) : std::nullopt)
      stretches_.try_emplace(&block, std::move(*stretch));
    if (isa<ReturnInst>(block.getTerminator())) add_all_that_lead_to(block, returning_);
    if (may_wait_or_never_end(block, loops_.getLoopFor(&block))) add_all_that_lead_to(block, lingering_);
  }
}

bool Branches::is_join(const BasicBlock& block) const {
  if (block.isEntryBlock() || starts_loop(block)) return false;
  const BasicBlock* from = block.getUniquePredecessor();
  const Loop* loop = from ? loops_.getLoopFor(from) : nullptr;
  return !from || (loop && !loop->contains(&block));
}

const Stretch* Branches::stretch_to(const BasicBlock& join) const {
  const auto found = stretches_.find(&join);
  return found == stretches_.end() ? nullptr : &found->second;
}

std::optional<Stretch> Branches::find_stretch(BasicBlock& join) const {
  const DomTreeNode* above = dominators_[&join]->getIDom();
  while (loops_.getLoopFor(above->getBlock()) != loops_.getLoopFor(&join)) above = above->getIDom();

  Stretch stretch{above->getBlock(), {}};
  SmallVector<BasicBlock*> pending(successors(stretch.fork));
  while (!pending.empty()) {
    BasicBlock* block = pending.pop_back_val();
    if (block == stretch.fork || (block != &join && isa<ReturnInst>(block->getTerminator()))) return std::nullopt;
    if (block != &join && stretch.between.insert(block)) append_range(pending, successors(block));
  }
  // Lanes that pass the join by need not come to a return: they may end in a loop that those from the join enter too.
  const auto is_entered_from_within = [&](BasicBlock* block) {
    return isa<UnreachableInst>(block->getTerminator()) || all_of(predecessors(block), [&](BasicBlock* from) {
             return from == stretch.fork || stretch.between.contains(from);
           });
  };
  if (!all_of(stretch.between, is_entered_from_within)) return std::nullopt;
  return stretch;
}

bool Branches::is_in_parting_loop(const BasicBlock& block) const {
  for (const Loop* loop = loops_.getLoopFor(&block); loop; loop = loop->getParentLoop())
    if (any_of(loop->blocks(), [&](const BasicBlock* it) { return parts_lanes(*it) && loop->isLoopExiting(it); }))
      return true;
  return false;
}

bool Branches::has_open_join_before(ArrayRef<BasicBlock*> blocks) const {
  SmallSetVector<BasicBlock*, 16> before;
  const auto add_way_to = [&](const BasicBlock* block) {
    const DomTreeNode* node = block ? dominators_[block] : nullptr;
    while (node && before.insert(node->getBlock())) node = node->getIDom();
  };
  for (const BasicBlock* block : blocks) {
    add_way_to(block);
    for (const Loop* loop = loops_.getLoopFor(block); loop; loop = loop->getParentLoop())
      add_way_to(loop->getLoopLatch());
  }
  return any_of(before, [&](const BasicBlock* block) { return is_join(*block) && !stretch_to(*block); });
}

bool Branches::may_be_passed_by(BasicBlock& block, const Stretch& stretch) const {
  const SmallPtrSet<BasicBlock*, 1> start{&block};
  ReverseIDFCalculator frontier(post_dominators_);
  frontier.setDefiningBlocks(start);
  SmallVector<BasicBlock*> deciders;
  frontier.calculate(deciders);
  return any_of(deciders, [&](BasicBlock* decider) {
    return parts_lanes(*decider) && (decider == stretch.fork || stretch.between.contains(decider));
  });
}

bool Branches::has_barrier_on_one_side(const BasicBlock& join, const Stretch& stretch) const {
  const auto follows_barrier = [&](const BasicBlock* from) {
    return any_of(stretch.between, [&](const BasicBlock* block) {
      return dominators_.dominates(block, from) && any_of(*block, lower::is_barrier);
    });
  };
  const auto leaves_loop = [&](const BasicBlock* from) { return loops_.getLoopFor(from) != loops_.getLoopFor(&join); };
  const auto ways = predecessors(&join);
  return join.hasNPredecessors(2) && none_of(ways, leaves_loop) && count_if(ways, follows_barrier) == 1;
}

bool Branches::has_polling_loop(const Stretch& stretch) const {
  return any_of(stretch.between, [&](const BasicBlock* block) {
    return loops_.getLoopDepth(block) > loops_.getLoopDepth(stretch.fork) && any_of(*block, lower::may_poll);
  });
}

Polling polling_of(Function& entry) {
  Polling polling = Polling::none;
  for (Function& function : *entry.getParent()) {
    if (function.isDeclaration()) continue;
    const LoopInfo loops{DominatorTree(function)};
    for (Instruction& instruction : instructions(function)) {
      const Loop* loop = loops.getLoopFor(instruction.getParent());
      if (!lower::may_poll(instruction) || (&function == &entry && !loop)) continue;
      if (!loop || !is_retried(instruction, *loop) || steers_outer_loop(instruction, *loop)) return Polling::waits;
      polling = Polling::retries;
    }
  }
  return polling;
}

}  // namespace anywarp::nvptx
