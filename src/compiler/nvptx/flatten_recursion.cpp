// Turn each group of functions that call each other into one loop with a stack of its own.
//
// Lanes that recurse to different depths do not always meet again on the hardware, yet the driver's code goes on as if
// they had: a vote misses some, and a counter that the warp shares is stepped twice.
//
//   call:    push what is live, and the number of the place to resume;  arguments = ...;  next = callee;  continue
//   return:  result = ...;  next = top->resume;  continue
//   resume:  pop what was live
//
// The stack is a private array. With PTX's `alloca`, driver 580 can give two variables one place, or never free it.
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

/// What a call leaves on the stack, in front of the caller's live values. Places there are 32-bit offsets.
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
  Flattener(ArrayRef<Function*> group, std::uint32_t stack_bytes)
      : group_(group), stack_bytes_(stack_bytes), b_(group.front()->getContext()) {}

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
    use_own_stack();
    for (Function* function : group_)
      if (function->use_empty()) function->eraseFromParent();

    SmallVector<AllocaInst*> variables;
    for (Instruction& instruction : loop_->getEntryBlock())
      if (isa<AllocaInst>(instruction) && &instruction != stack_) variables.push_back(cast<AllocaInst>(&instruction));
    DominatorTree dominators(*loop_);
    PromoteMemToReg(variables, dominators);
  }

 private:
  struct Call {
    CallInst* instruction;
    BasicBlock* resume;
    SmallVector<AllocaInst*> live;
  };

  /// It takes the number of the block to start at, and a parcel.
  void create_loop() {
    auto* type = FunctionType::get(b_.getVoidTy(), {b_.getInt32Ty(), b_.getPtrTy()}, false);
    loop_ = Function::Create(type, GlobalValue::InternalLinkage, "recursion", group_.front()->getParent());
    loop_->setConvergent();
    BasicBlock *entry = new_block(), *head = new_block(), *never = new_block();
    b_.SetInsertPoint(entry);
    next_ = b_.CreateAlloca(b_.getInt32Ty());
    top_ = b_.CreateAlloca(b_.getInt32Ty());
    used_ = b_.CreateAlloca(b_.getInt32Ty());
    stack_ = b_.CreateAlloca(ArrayType::get(b_.getInt8Ty(), stack_bytes_));
    b_.CreateStore(b_.getInt32(0), used_);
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
    b_.CreateCall(loop_, {number(start), parcel});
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

    b_.SetInsertPoint(call.instruction);
    SmallVector<Value*> pushed{number(call.resume), load(top_), load(used_)};
    for (AllocaInst* variable : call.live) pushed.push_back(load(variable));
    const DataLayout& layout = loop_->getDataLayout();
    b_.CreateStore(push(b_.getInt64(layout.getTypeAllocSize(type)), layout.getABITypeAlign(type)), top_);
    for (const auto [index, value] : enumerate(pushed)) b_.CreateStore(value, b_.CreateStructGEP(type, top(), index));
    go_to(starts_.lookup(call.instruction->getCalledFunction()), arguments_of(*call.instruction));
    call.instruction->getNextNode()->eraseFromParent();
    call.instruction->eraseFromParent();

    b_.SetInsertPoint(call.resume->begin());
    SmallVector<Value*> popped;
    for (const auto [index, field] : enumerate(fields))
      popped.push_back(b_.CreateLoad(field, b_.CreateStructGEP(type, top(), index)));
    for (const auto [variable, value] : zip_equal(call.live, drop_begin(popped, first_live_field)))
      b_.CreateStore(value, variable);
    b_.CreateStore(popped[below_field], top_);
    b_.CreateStore(popped[stack_field], used_);
  }

  void replace(ReturnInst& exit) {
    static_assert(resume_field == 0);
    b_.SetInsertPoint(&exit);
    go_to(b_.CreateLoad(b_.getInt32Ty(), top()), SmallVector<Value*>(exit.operand_values()));
    exit.eraseFromParent();
  }

  void use_own_stack() {
    SmallVector<Instruction*> all;
    for (BasicBlock& block : drop_begin(*loop_)) append_range(all, make_pointer_range(block));
    for (Instruction* instruction : all) {
      b_.SetInsertPoint(instruction);
      const auto* call = dyn_cast<IntrinsicInst>(instruction);
      if (auto* variable = dyn_cast<AllocaInst>(instruction)) {
        Value* bytes = b_.CreateMul(b_.CreateZExt(variable->getArraySize(), b_.getInt64Ty()),
                                    b_.getInt64(loop_->getDataLayout().getTypeAllocSize(variable->getAllocatedType())));
        variable->replaceAllUsesWith(address_of(push(bytes, variable->getAlign())));
      } else if (call && call->getIntrinsicID() == Intrinsic::stacksave) {
        instruction->replaceAllUsesWith(address_of(load(used_)));
      } else if (call && call->getIntrinsicID() == Intrinsic::stackrestore) {
        Value* offset = b_.CreatePtrDiff(b_.getInt8Ty(), call->getArgOperand(0), stack_);
        b_.CreateStore(b_.CreateTrunc(offset, b_.getInt32Ty()), used_);
      } else {
        continue;
      }
      instruction->eraseFromParent();
    }
  }

  /// Returns the offset of that many more bytes. Where there is no room, the thread stores to a wild address.
  Value* push(Value* bytes, Align alignment) {
    stack_->setAlignment(std::max(stack_->getAlign(), alignment));
    Value* start = b_.CreateAnd(b_.CreateAdd(load(used_), b_.getInt32(alignment.value() - 1)), -alignment.value());
    Value* end = b_.CreateAdd(b_.CreateZExt(start, b_.getInt64Ty()), bytes);
    b_.CreateStore(b_.CreateTrunc(end, b_.getInt32Ty()), used_);

    Instruction* next = &*b_.GetInsertPoint();
    Value* overflows = b_.CreateICmpUGT(end, b_.getInt64(stack_bytes_));
    b_.SetInsertPoint(SplitBlockAndInsertIfThen(overflows, next, /*Unreachable=*/true));
    b_.CreateStore(b_.getInt32(0), ConstantPointerNull::get(b_.getPtrTy(kGlobalAddressSpace)), /*isVolatile=*/true);
    b_.SetInsertPoint(next);
    return start;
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
  Value* address_of(Value* offset) { return b_.CreateInBoundsPtrAdd(stack_, b_.CreateZExt(offset, b_.getInt64Ty())); }

  ArrayRef<Function*> group_;
  const std::uint32_t stack_bytes_;
  IRBuilder<> b_;
  Function* loop_ = nullptr;
  SwitchInst* dispatch_ = nullptr;
  AllocaInst* next_ = nullptr;
  AllocaInst* stack_ = nullptr;
  AllocaInst* used_ = nullptr;                                  ///< Bytes of the stack.
  AllocaInst* top_ = nullptr;                                   ///< The offset of what the latest call left there.
  MapVector<std::pair<unsigned, Type*>, AllocaInst*> passing_;  ///< Arguments by position, and results at 0.
  DenseMap<const Function*, ConstantInt*> starts_;
  SmallVector<Call> calls_;
  SmallVector<ReturnInst*> returns_;
};

/// None unless all recursion can be flattened. The driver makes room for the arrays only if it knows how deep calls go.
SmallVector<SmallVector<Function*>> recursive_groups(Module& module) {
  const CallGraph graph(module);
  SmallVector<SmallVector<Function*>> groups;
  for (auto cycle = scc_begin(&graph); !cycle.isAtEnd(); ++cycle) {
    if (!cycle.hasCycle()) continue;
    groups.emplace_back(map_range(*cycle, std::mem_fn(&CallGraphNode::getFunction)));
    if (any_of(groups.back(), std::mem_fn(&Function::isVarArg))) return {};
  }
  return groups;
}

}  // namespace

void flatten_recursion(Kernel& kernel) {
  for (const SmallVector<Function*>& group : recursive_groups(kernel.module))
    Flattener(group, kernel.gpu.stack_bytes).run();
}

}  // namespace anywarp::nvptx
