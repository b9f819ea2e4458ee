// Turn each group of functions that call each other into one loop with a stack of its own.
//
// Lanes that recurse to different depths do not always meet again on the hardware, yet the driver's code goes on as if
// they had: a vote misses some, and a counter that the warp shares is stepped twice.
//
//   call:    push what is live, and the number of the place to resume;  arguments = ...;  next = callee;  continue
//   return:  result = ...;  next = top->resume;  continue
//   resume:  pop what was live
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compiler/nvptx/kernel.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

constexpr unsigned kLocalAddressSpace = 5;

/// What a call leaves on the stack, in front of the caller's live values. Addresses there fit in 32 bits.
enum Field : std::uint8_t { resume_field, below_field, stack_field, first_live_field };

/// In which a call from outside the group passes its arguments, and then gets its result.
StructType* parcel_of(const Function& function) {
  SmallVector<Type*> fields(function.getFunctionType()->params());
  if (!function.getReturnType()->isVoidTy()) fields.push_back(function.getReturnType());
  return StructType::get(function.getContext(), fields);
}

SmallPtrSet<BasicBlock*, 8> blocks_entered_with(Instruction& value) {
  SmallVector<BasicBlock*> pending;
  for (const Use& use : value.uses()) {
    auto* user = cast<Instruction>(use.getUser());
    const auto* phi = dyn_cast<PHINode>(user);
    pending.push_back(phi ? phi->getIncomingBlock(use) : user->getParent());
  }
  SmallPtrSet<BasicBlock*, 8> entered;
  while (!pending.empty()) {
    BasicBlock* block = pending.pop_back_val();
    if (block != value.getParent() && entered.insert(block).second) append_range(pending, predecessors(block));
  }
  return entered;
}

class Flattener {
 public:
  explicit Flattener(ArrayRef<Function*> group) : group_(group), b_(group.front()->getContext()) {}

  void run() {
    create_loop();
    for (Function* function : group_) take_body(*function);
    for (Function* function : group_)
      if (any_of(function->users(), [&](User* user) { return cast<Instruction>(user)->getFunction() != loop_; }))
        admit_from_outside(*function);

    split_after_calls();
    keep_live_values_in_variables();
    for (const Call& call : calls_) replace(call);
    for (ReturnInst* exit : returns_) replace(*exit);
    for (Function* function : group_)
      if (function->use_empty()) function->eraseFromParent();

    SmallVector<AllocaInst*> variables;
    for (Instruction& instruction : loop_->getEntryBlock())
      if (auto* variable = dyn_cast<AllocaInst>(&instruction)) variables.push_back(variable);
    DominatorTree dominators(*loop_);
    PromoteMemToReg(variables, dominators);
    hide_sizes();
  }

 private:
  struct Call {
    CallInst* instruction;
    BasicBlock* resume;
    SmallVector<AllocaInst*> live;
  };

  /// It takes the number of the block to start at, a parcel, and 1.
  void create_loop() {
    auto* type = FunctionType::get(b_.getVoidTy(), {b_.getInt32Ty(), b_.getPtrTy(), b_.getInt64Ty()}, false);
    loop_ = Function::Create(type, GlobalValue::InternalLinkage, "recursion", group_.front()->getParent());
    loop_->setConvergent();
    BasicBlock *entry = new_block(), *head = new_block(), *never = new_block();
    b_.SetInsertPoint(entry);
    next_ = b_.CreateAlloca(b_.getInt32Ty());
    top_ = b_.CreateAlloca(b_.getInt32Ty());
    b_.CreateStore(loop_->getArg(0), next_);
    b_.CreateBr(head);
    b_.SetInsertPoint(head);
    dispatch_ = b_.CreateSwitch(b_.CreateLoad(b_.getInt32Ty(), next_), never);
    b_.SetInsertPoint(never);
    b_.CreateUnreachable();
  }

  /// The function's variables are then outside the first block, so each call allocates them anew.
  void take_body(Function& function) {
    EliminateUnreachableBlocks(function);
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
      if (auto* exit = dyn_cast<ReturnInst>(&instruction)) returns_.push_back(exit);
      if (instruction.isLifetimeStartOrEnd()) instruction.eraseFromParent();
    }
    BasicBlock& start = function.getEntryBlock();
    loop_->splice(loop_->end(), &function);
    starts_[&function] = number(&start);
    b_.SetInsertPoint(start.begin());
    for (Argument& argument : function.args())
      argument.replaceAllUsesWith(receive(argument.getArgNo(), argument.getType()));
  }

  /// Gives the function a body that enters the loop, at a block that makes an ordinary call of it.
  void admit_from_outside(Function& function) {
    StructType* type = parcel_of(function);
    const bool has_result = !function.getReturnType()->isVoidTy();
    const auto field = [&](Value* parcel, unsigned index) { return b_.CreateStructGEP(type, parcel, index); };

    BasicBlock* start = new_block();
    b_.SetInsertPoint(start);
    SmallVector<Value*> arguments;
    for (const Argument& argument : function.args())
      arguments.push_back(b_.CreateLoad(argument.getType(), field(loop_->getArg(1), argument.getArgNo())));
    Value* result = b_.CreateCall(&function, arguments);
    if (has_result) b_.CreateStore(result, field(loop_->getArg(1), function.arg_size()));
    b_.CreateRetVoid();

    b_.SetInsertPoint(BasicBlock::Create(b_.getContext(), "", &function));
    Value* parcel = b_.CreateAlloca(type);
    for (Argument& argument : function.args()) b_.CreateStore(&argument, field(parcel, argument.getArgNo()));
    b_.CreateCall(loop_, {number(start), parcel, b_.getInt64(1)});
    b_.CreateRet(has_result ? b_.CreateLoad(function.getReturnType(), field(parcel, function.arg_size())) : nullptr);
  }

  void split_after_calls() {
    for (Instruction& instruction : instructions(*loop_))
      if (auto* call = dyn_cast<CallInst>(&instruction); call && starts_.contains(call->getCalledFunction()))
        calls_.push_back({call, nullptr, {}});
    for (Call& call : calls_) {
      CallInst& instruction = *call.instruction;
      call.resume = instruction.getParent()->splitBasicBlock(instruction.getNextNode());
      b_.SetInsertPoint(call.resume->begin());
      if (!instruction.getType()->isVoidTy()) instruction.replaceAllUsesWith(receive(0, instruction.getType()));
    }
  }

  void keep_live_values_in_variables() {
    SmallVector<Instruction*> values;
    for (BasicBlock& block : drop_begin(*loop_)) append_range(values, make_pointer_range(block));
    for (Instruction* value : values) {
      const auto entered = blocks_entered_with(*value);
      AllocaInst* variable = nullptr;
      for (Call& call : calls_) {
        if (!entered.contains(call.resume)) continue;
        if (!variable) variable = DemoteRegToStack(*value);
        call.live.push_back(variable);
      }
    }
  }

  void replace(const Call& call) {
    SmallVector<Type*> fields(first_live_field, b_.getInt32Ty());
    for (const AllocaInst* variable : call.live) fields.push_back(variable->getAllocatedType());
    StructType* type = StructType::get(b_.getContext(), fields);

    BasicBlock* block = call.instruction->getParent();
    block->getTerminator()->eraseFromParent();
    b_.SetInsertPoint(block);
    SmallVector<Value*> pushed{number(call.resume), load(top_), offset_of(b_.CreateStackSave())};
    for (AllocaInst* variable : call.live) pushed.push_back(load(variable));
    b_.CreateStore(offset_of(b_.CreateAlloca(type)), top_);
    for (const auto [index, value] : enumerate(pushed)) b_.CreateStore(value, b_.CreateStructGEP(type, top(), index));
    go_to(starts_.lookup(call.instruction->getCalledFunction()), arguments_of(*call.instruction));
    call.instruction->eraseFromParent();

    b_.SetInsertPoint(call.resume->begin());
    SmallVector<Value*> popped;
    for (const auto [index, field] : enumerate(fields))
      popped.push_back(b_.CreateLoad(field, b_.CreateStructGEP(type, top(), index)));
    for (const auto [variable, value] : zip_equal(call.live, drop_begin(popped, first_live_field)))
      b_.CreateStore(value, variable);
    b_.CreateStore(popped[below_field], top_);
    b_.CreateStackRestore(b_.CreateAddrSpaceCast(address_of(popped[stack_field]), b_.getPtrTy()));
  }

  void replace(ReturnInst& exit) {
    static_assert(resume_field == 0);
    b_.SetInsertPoint(&exit);
    go_to(b_.CreateLoad(b_.getInt32Ty(), top()), SmallVector<Value*>(exit.operand_values()));
    exit.eraseFromParent();
  }

  /// The code generator would move an allocation of a constant size out of the loop.
  void hide_sizes() {
    for (Instruction& instruction : instructions(*loop_)) {
      auto* allocation = dyn_cast<AllocaInst>(&instruction);
      if (!allocation) continue;
      b_.SetInsertPoint(allocation);
      allocation->setOperand(
          0, b_.CreateMul(b_.CreateZExt(allocation->getArraySize(), b_.getInt64Ty()), loop_->getArg(2)));
    }
  }

  /// With a copy of each one that is passed by value.
  SmallVector<Value*> arguments_of(CallInst& call) {
    SmallVector<Value*> arguments(call.args());
    for (const Argument& parameter : call.getCalledFunction()->args()) {
      if (!parameter.hasByValAttr()) continue;
      Value*& argument = arguments[parameter.getArgNo()];
      AllocaInst* copy = b_.CreateAlloca(parameter.getParamByValType());
      copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
      b_.CreateMemCpy(copy, copy->getAlign(), argument, parameter.getParamAlign(),
                      loop_->getDataLayout().getTypeAllocSize(parameter.getParamByValType()));
      argument = copy;
    }
    return arguments;
  }

  /// The variables that carry nothing are cleared, or each would hold a register throughout.
  void go_to(Value* next, ArrayRef<Value*> passed) {
    for (const auto [key, variable] : passing_) {
      const auto [position, type] = key;
      const bool carries = position < passed.size() && passed[position]->getType() == type;
      b_.CreateStore(carries ? passed[position] : PoisonValue::get(type), variable);
    }
    b_.CreateStore(next, next_);
    b_.CreateBr(dispatch_->getParent());
  }

  Value* receive(unsigned position, Type* type) {
    AllocaInst*& variable = passing_[{position, type}];
    if (!variable) variable = IRBuilder<>(next_).CreateAlloca(type);
    return load(variable);
  }

  ConstantInt* number(BasicBlock* target) {
    ConstantInt* id = b_.getInt32(dispatch_->getNumCases());
    dispatch_->addCase(id, target);
    return id;
  }

  BasicBlock* new_block() { return BasicBlock::Create(b_.getContext(), "", loop_); }
  Value* load(AllocaInst* variable) { return b_.CreateLoad(variable->getAllocatedType(), variable); }
  Value* top() { return address_of(load(top_)); }
  Value* address_of(Value* offset) { return b_.CreateIntToPtr(offset, b_.getPtrTy(kLocalAddressSpace)); }
  Value* offset_of(Value* address) {
    return b_.CreatePtrToInt(b_.CreateAddrSpaceCast(address, b_.getPtrTy(kLocalAddressSpace)), b_.getInt32Ty());
  }

  ArrayRef<Function*> group_;
  IRBuilder<> b_;
  Function* loop_ = nullptr;
  SwitchInst* dispatch_ = nullptr;
  AllocaInst* next_ = nullptr;
  AllocaInst* top_ = nullptr;
  MapVector<std::pair<unsigned, Type*>, AllocaInst*> passing_;  ///< Arguments by position, and results at 0.
  DenseMap<const Function*, ConstantInt*> starts_;
  SmallVector<Call> calls_;
  SmallVector<ReturnInst*> returns_;
};

SmallVector<SmallVector<Function*>> recursive_groups(Module& module) {
  SmallVector<SmallVector<Function*>> groups;
  const CallGraph graph(module);
  for (auto cycle = scc_begin(&graph); !cycle.isAtEnd(); ++cycle) {
    const SmallVector<Function*> group(map_range(*cycle, std::mem_fn(&CallGraphNode::getFunction)));
    const auto is_plain = [](const Function* function) {
      return function && !function->isVarArg() && !function->hasAddressTaken();
    };
    if (cycle.hasCycle() && all_of(group, is_plain)) groups.push_back(group);
  }
  return groups;
}

}  // namespace

void flatten_recursion(Kernel& kernel) {
  for (const SmallVector<Function*>& group : recursive_groups(kernel.module)) Flattener(group).run();
}

}  // namespace anywarp::nvptx
