#include "compiler/cpu/vectorize/linearize.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include "compiler/cpu/vectorize/instructions.h"
#include "compiler/cpu/vectorize/walks.h"

using namespace llvm;

namespace anywarp::cpu {
namespace {

constexpr unsigned kMostSpeculated = 8;

class Linearizer {
 public:
  Linearizer(Gang& gang, const Region& region)
      : gang_(gang), region_(region), b_(gang.builder), schedule_(gang.shapes.schedule()) {}

  void emit() {
    all_lanes_ = b_.mask();
    places_.resize(schedule_.blocks().size());
    for (BasicBlock* block : schedule_.blocks()) prepare(block);
    b_.CreateBr(places_.front().body);
    for (BasicBlock* block : schedule_.blocks()) emit(block);
  }

 private:
  struct Place {
    BasicBlock* test = nullptr;  ///< For a gang that may have no lane here.
    BasicBlock* body = nullptr;
    AllocaInst* lanes = nullptr;  ///< Null if all lanes come here together.
    /// Later blocks that exactly the same lanes reach. They get their masks from this one, not from their edges.
    SmallVector<BasicBlock*, 1> heirs;
    bool is_heir = false;
  };

  Place& place(const BasicBlock* block) { return places_[schedule_.position(block)]; }

  /// Whether every lane that runs `from` comes to `to` within the same iteration.
  bool leads_only_to(BasicBlock* from, const BasicBlock* to) const {
    SmallSetVector<BasicBlock*, 8> between;
    between.insert(from);
    for (size_t next = 0; next < between.size(); ++next) {
      for (BasicBlock* successor : successors(between[next])) {
        const unsigned position = schedule_.position(successor);
        if (position <= schedule_.position(from) || position > schedule_.position(to)) return false;
        if (successor != to) between.insert(successor);
      }
    }
    return true;
  }

  void prepare(BasicBlock* block) {
    Place& own = place(block);
    own.test = b_.new_block();
    own.body = b_.new_block();
    for (const PHINode& phi : block->phis())
      for (Type* type : part_types(phi.getType(), gang_.shapes.of(&phi), b_.width()))
        phi_variables_[&phi].push_back(b_.new_variable(type));
    if (schedule_.waiting(block).none()) return;

    own.lanes = b_.new_variable(all_lanes_->getType());
    b_.CreateStore(Constant::getNullValue(all_lanes_->getType()), own.lanes);
    if (!schedule_.merges(block)) return;
    const Loop* loop = schedule_.loops().getLoopFor(block);
    const DomTreeNode* dominator = schedule_.dominators().getNode(block)->getIDom();
    while (dominator && schedule_.loops().getLoopFor(dominator->getBlock()) != loop) dominator = dominator->getIDom();
    own.is_heir = dominator && leads_only_to(dominator->getBlock(), block);
    if (own.is_heir) place(dominator->getBlock()).heirs.push_back(block);
  }

  [[nodiscard]] bool is_worth_speculating(BasicBlock* block) const {
    const bool chooses_a_way = succ_size(block) != 1 && !schedule_.diverges(block);
    if (chooses_a_way || any_of(successors(block), [&](BasicBlock* to) { return schedule_.is_back_edge(block, to); }))
      return false;
    const auto body = make_range(block->getFirstNonPHIIt(), block->getTerminator()->getIterator());
    return hasNItemsOrLess(body, kMostSpeculated) && all_of(body, [](const Instruction& instruction) {
             const bool is_slow = instruction.getOpcode() == Instruction::FDiv || isa<CallInst>(instruction);
             return !is_slow && !instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction);
           });
  }

  /// Says that nothing is waiting at `block` any more, so that no stale value seems to live round a loop.
  void clear(BasicBlock* block) {
    if (AllocaInst* lanes = place(block).lanes)
      b_.CreateStore(Constant::getNullValue(lanes->getAllocatedType()), lanes);
    for (const PHINode& phi : block->phis())
      for (AllocaInst* variable : phi_variables_[&phi])
        b_.CreateStore(PoisonValue::get(variable->getAllocatedType()), variable);
  }

  /// Returns whether the body is sure to have a lane in it.
  bool emit_test(BasicBlock* block) {
    const Place& own = place(block);
    b_.SetInsertPoint(own.test);
    const bool is_sure = !own.lanes || own.test->use_empty();
    if (is_sure || is_worth_speculating(block)) {
      b_.CreateBr(own.body);
      return is_sure;
    }
    BasicBlock* skip = b_.new_block();
    b_.CreateCondBr(b_.any(b_.read(own.lanes)), own.body, skip);
    b_.SetInsertPoint(skip);
    clear(block);
    b_.CreateBr(place(schedule_.next(block, {})).test);
    return true;
  }

  void emit(BasicBlock* block) {
    const bool has_lanes = emit_test(block);
    const Place& own = place(block);
    b_.SetInsertPoint(own.body);
    b_.set_mask(own.lanes ? b_.read(own.lanes) : all_lanes_);
    for (const PHINode& phi : block->phis())
      gang_.values.define(&phi,
                          map_to_vector<4>(phi_variables_[&phi], [&](AllocaInst* part) { return b_.read(part); }));
    clear(block);
    for (const BasicBlock* heir : own.heirs) b_.CreateStore(b_.mask(), place(heir).lanes);

    emit_body(gang_, *block);
    start_walks(gang_, *block);
    b_.SetCurrentDebugLocation(block->getTerminator()->getDebugLoc());
    if (auto* branch = dyn_cast<BranchInst>(block->getTerminator()))
      emit_branch(*branch, has_lanes);
    else if (isa<ReturnInst>(block->getTerminator()))
      b_.CreateRet(b_.read(gang_.parked_count));
    else
      b_.CreateUnreachable();
  }

  void emit_branch(BranchInst& branch, bool has_lanes) {
    BasicBlock* block = branch.getParent();
    const auto go_together = [&](BasicBlock* to) {
      take_edge(block, to, b_.mask());
      const BasicBlock* next = schedule_.next(block, to);
      b_.CreateBr(has_lanes && next == to ? place(next).body : place(next).test);
    };
    if (branch.isUnconditional()) return go_together(branch.getSuccessor(0));

    if (&branch == region_.guard) note_idle_lanes(branch.getCondition());
    const std::array targets{branch.getSuccessor(0), branch.getSuccessor(1)};
    if (schedule_.diverges(block)) {
      Value* condition = gang_.values.vector(branch.getCondition());
      take_edge(block, targets[0], b_.active_where(condition));
      take_edge(block, targets[1], b_.active_where(b_.CreateNot(condition)));
      b_.CreateBr(place(schedule_.next(block, targets)).test);
      return;
    }
    const std::array edges{b_.new_block(), b_.new_block()};
    b_.CreateCondBr(gang_.values.scalar(branch.getCondition()), edges[0], edges[1], &branch)
        ->setMetadata(LLVMContext::MD_loop, nullptr);
    for (const auto& [edge, to] : zip(edges, targets)) {
      b_.SetInsertPoint(edge);
      go_together(to);
    }
  }

  void note_idle_lanes(Value* guard) {
    const auto is_idle = [&](Value* condition) { return region_.idle_way == 0 ? condition : b_.CreateNot(condition); };
    Value* any = gang_.shapes.is_uniform(guard) ? is_idle(gang_.values.scalar(guard))
                                                : b_.any(b_.active_where(is_idle(gang_.values.vector(guard))));
    b_.CreateStore(any, parameter(gang_.function, Parameter::is_last));
  }

  void take_edge(BasicBlock* from, BasicBlock* to, Value* lanes) {
    const bool joins = schedule_.joins_others(from, to);
    if (const Place& target = place(to); target.lanes && !target.is_heir)
      b_.CreateStore(joins ? b_.CreateOr(b_.read(target.lanes), lanes) : lanes, target.lanes);

    for (const PHINode& phi : to->phis()) {
      Value* incoming = phi.getIncomingValueForBlock(from);
      const Shape shape = gang_.shapes.of(&phi);
      if (joins && isa<UndefValue>(incoming) && !shape.is_varying(b_.width())) continue;
      const bool blends = joins && shape.is_varying(b_.width());
      for (const auto& [variable, part] : zip(phi_variables_[&phi], gang_.values.with_shape(incoming, shape)))
        b_.CreateStore(blends ? b_.CreateSelect(lanes, part, b_.read(variable)) : part, variable);
    }
  }

  Gang& gang_;
  const Region& region_;
  GangBuilder& b_;
  const LinearSchedule& schedule_;
  Value* all_lanes_ = nullptr;
  std::vector<Place> places_;
  DenseMap<const PHINode*, SmallVector<AllocaInst*, 2>> phi_variables_;
};

/// A gang may skip the block that defines a value and still come to one that uses it, though with no lane there.
void restore_dominance(Function& function, const DominatorTree& dominators) {
  for (Instruction& definition : instructions(function)) {
    SmallVector<Use*> strays;
    BasicBlock* above = definition.getParent();
    for (Use& use : definition.uses()) {
      BasicBlock* block = cast<Instruction>(use.getUser())->getParent();
      if (block == definition.getParent() || dominators.dominates(&definition, use)) continue;
      strays.push_back(&use);
      above = dominators.findNearestCommonDominator(above, block);
    }
    if (strays.empty()) continue;
    SSAUpdater updater;
    updater.Initialize(definition.getType(), "");
    updater.AddAvailableValue(above, PoisonValue::get(definition.getType()));
    updater.AddAvailableValue(definition.getParent(), &definition);
    for (Use* use : strays) updater.RewriteUse(*use);
  }
}

void restore_ssa(Function& function) {
  EliminateUnreachableBlocks(function);
  DominatorTree dominators(function);
  restore_dominance(function, dominators);
  SmallVector<AllocaInst*> variables;
  for (Instruction& instruction : function.getEntryBlock())
    if (auto* variable = dyn_cast<AllocaInst>(&instruction); variable && isAllocaPromotable(variable))
      variables.push_back(variable);
  PromoteMemToReg(variables, dominators);
}

}  // namespace

void linearize(Gang& gang, const Region& region) {
  Linearizer(gang, region).emit();
  restore_ssa(gang.function);
}

}  // namespace anywarp::cpu
