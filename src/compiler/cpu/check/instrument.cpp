// Tell the checker of every access, fence, barrier and warp operation, through `abi::CheckHooks`.
//
//   before:  %p = getelementptr %a, %i        after:   {%q, %taint} = hooks->load(site, %a, %p)
//            %v = load %p                              %v = load %q
//            br (%v < 0), ...                          if (%taint) hooks->use(site, %taint)
//
// A hook says where the access is to be made, which is how a bad one is kept from doing harm.
#include <anywarp/ops.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Transforms/Scalar/DCE.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>

#include "compiler/cpu/check/origins.h"
#include "compiler/cpu/check/spin_locks.h"
#include "compiler/cpu/check/tables.h"
#include "compiler/cpu/check/taints.h"
#include "compiler/cpu/passes.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/effects.h"
#include "compiler/lower/pipeline.h"

#define HOOK(name) offsetof(abi::CheckHooks, name)

using namespace llvm;

namespace anywarp::cpu {
namespace {

using abi::Manner;
using abi::Site;

bool is_access(const Instruction& instruction) {
  const auto* load = dyn_cast<LoadInst>(&instruction);
  return load ? !is_launch_constant(*load) : isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction);
}

Use& pointer_of(Instruction& access) { return access.getOperandUse(isa<StoreInst>(access) ? 1 : 0); }

/// Null for a load.
Value* written_by(Instruction& access) {
  if (isa<LoadInst>(access)) return nullptr;
  return access.getOperand(isa<StoreInst>(access) ? 0 : access.getNumOperands() - 1);
}

/// `old = *p; do { old = atomicCAS(p, old, f(old)); } while (...)` is right whatever the first read gives.
bool is_only_a_guess(const LoadInst& load) {
  SmallSetVector<const Value*, 8> copies;
  copies.insert(&load);
  for (size_t next = 0; next < copies.size(); ++next) {
    for (const User* user : copies[next]->users()) {
      const auto* swap = dyn_cast<AtomicCmpXchgInst>(user);
      if (swap && swap->getCompareOperand() == copies[next]) return true;
      if (isa<PHINode, CastInst, FreezeInst>(user)) copies.insert(user);
    }
  }
  return false;
}

/// `*p += x` loses an update even if two threads store the same.
bool accumulates(const StoreInst& store) {
  const auto* sum = dyn_cast<BinaryOperator>(store.getValueOperand());
  return sum && !sum->isBitwiseLogicOp() && !sum->isShift() && any_of(sum->operand_values(), [&](const Value* term) {
           return isa<LoadInst>(term) && getLoadStorePointerOperand(term) == store.getPointerOperand();
         });
}

/// Of an atomic access or a fence.
void describe_order(const Instruction& atomic, AtomicOrdering order, Site& site) {
  const SyncScope::ID scope = getAtomicSyncScopeID(&atomic).value_or(SyncScope::System);
  const bool is_for_block = scope == SyncScope::SingleThread || atomic.getContext().getSyncScopeName(scope) == "block";
  site.manner = is_for_block ? Manner::block_atomic : Manner::atomic;
  site.acquires = isAcquireOrStronger(order);
  site.releases = isReleaseOrStronger(order);
}

Site describe_access(Instruction& access) {
  Site site{};
  const Value* written = written_by(access);
  site.bytes = access.getDataLayout().getTypeStoreSize(written ? written->getType() : access.getType());
  site.reads = !isa<StoreInst>(access);
  site.writes = written != nullptr;
  const auto* update = dyn_cast<AtomicRMWInst>(&access);
  site.computes = update ? update->getOperation() != AtomicRMWInst::Xchg : isa<AtomicCmpXchgInst>(access);
  site.is_ticket = site.reads && site.writes && !access.use_empty();
  const auto describe = [&](const auto* it, AtomicOrdering order) {
    site.alignment = it->getAlign().value();
    if (it->isVolatile()) site.manner = Manner::is_volatile;
    if (it->isAtomic()) describe_order(*it, order, site);
  };
  if (const auto* load = dyn_cast<LoadInst>(&access)) {
    if (is_only_a_guess(*load)) site.manner = Manner::is_volatile;
    describe(load, load->getOrdering());
    site.acquires |= load->isVolatile() && load->isAtomic();  // PTX's `ld.volatile`
  }
  if (const auto* store = dyn_cast<StoreInst>(&access)) {
    site.computes = accumulates(*store);
    describe(store, store->getOrdering());
  }
  if (update) describe(update, update->getOrdering());
  if (const auto* swap = dyn_cast<AtomicCmpXchgInst>(&access)) describe(swap, swap->getMergedOrdering());
  return site;
}

/// Of those that `pointer` may come from, if it can come from nothing else.
std::optional<std::uint64_t> largest_private_variable(const Value* pointer) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  std::optional<std::uint64_t> most;
  for (const Value* object : objects) {
    const auto* variable = dyn_cast<AllocaInst>(object);
    const std::optional<TypeSize> bytes =
        variable ? variable->getAllocationSize(variable->getDataLayout()) : std::nullopt;
    if (!bytes) return std::nullopt;
    most = std::max<std::uint64_t>(most.value_or(0), *bytes);
  }
  return most;
}

bool holds_what_is_printed(const Value* base) {
  return isa<AllocaInst>(base) &&
         any_of(base->users(), [](const User* user) { return ir::op_of(cast<Instruction>(user)) == ir::Op::print; });
}

class Instrumenter {
 public:
  Instrumenter(Function& function, Sites& sites)
      : function_(function), sites_(sites), b_(function.getContext()), taints_(function, gives_taint) {}

  void run(bool looks_for_locks) {
    const DominatorTree dominators(function_);
    const LoopInfo loops(dominators);
    const SmallVector<SpinLock> locks = looks_for_locks ? find_spin_locks(loops) : SmallVector<SpinLock>();
    number_sites(loops);

    SmallVector<Instruction*> original;
    for (BasicBlock* block : ReversePostOrderTraversal(&function_)) append_range(original, make_pointer_range(*block));
    for (const SpinLock& lock : locks) ask_who_contends(lock);
    for (Instruction* instruction : original) instrument(*instruction);
    taints_.complete_phis();
    for (const auto& [at, site, taint] : uses_) {
      b_.SetInsertPoint(at);
      b_.SetInsertPoint(SplitBlockAndInsertIfThen(b_.CreateIsNotNull(taint), at, /*Unreachable=*/false));
      call_hook(b_, HOOK(use), b_.getVoidTy(), site, taint);
    }
    for (Instruction* copy : replaced_) copy->eraseFromParent();
  }

 private:
  struct TaintedUse {
    Instruction* at;
    std::uint32_t site;
    Value* taint;
  };

  static bool gives_taint(const Instruction& instruction) {
    return (is_access(instruction) || ir::op_of(&instruction) == ir::Op::shuffle) &&
           Taints::follows(instruction.getType());
  }

  /// Those for the active lanes alone are the compiler's own, which only lockstep gives a meaning.
  static bool is_meeting(const Instruction& instruction) {
    return lower::is_barrier(instruction) ||
           (lower::is_warp_op(instruction) &&
            !(ir::op_of(&instruction) == ir::Op::warp_barrier && lower::is_for_active_lanes(instruction)));
  }

  /// The variable or pointer that an address is derived from. Where that depends on the way taken, so does the result.
  Value* base_of(Value* pointer) {
    SmallVector<const Value*> objects;
    getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
    if (objects.size() == 1) return const_cast<Value*>(objects.front());
    auto* choice = dyn_cast<Instruction>(getUnderlyingObject(pointer, /*MaxLookup=*/0));
    if (!isa_and_present<PHINode, SelectInst>(choice)) return pointer;
    if (Value* known = bases_.lookup(choice)) return known;

    Instruction* base = choice->clone();
    base->insertAfter(choice);
    bases_[choice] = base;
    for (Use& operand : base->operands()) {
      if (!operand->getType()->isPointerTy()) continue;
      const auto* phi = dyn_cast<PHINode>(base);
      Value* origin = base_of(operand);
      operand.set(IRBuilder<>(phi ? phi->getIncomingBlock(operand)->getTerminator() : base)
                      .CreateAddrSpaceCast(origin, operand->getType()));
    }
    return base;
  }

  std::uint32_t add_access(const Instruction& at, Site site, Value* pointer) {
    const Value* base = base_of(pointer);
    const DataLayout& layout = at.getDataLayout();
    const auto* table = dyn_cast<GlobalVariable>(base);
    if (const std::optional<std::uint64_t> bytes = largest_private_variable(pointer)) {
      site.base = Site::Base::private_variable;
      site.variable_bytes = *bytes;
    } else if (table && table->hasInitializer() && table->getAddressSpace() != ir::kSharedAddressSpace) {
      site.base = Site::Base::constant_table;
      site.variable_bytes = layout.getTypeAllocSize(table->getValueType());
    }
    return sites_.add(at, site, base);
  }

  std::optional<std::uint32_t> add_sites(Instruction& at) {
    if (is_access(at)) return add_access(at, describe_access(at), pointer_of(at));
    Site site{};
    if (const auto* copy = dyn_cast<MemIntrinsic>(&at)) {
      const std::uint32_t first = sites_.count();
      site.alignment = 1;
      site.reads = true;
      if (const auto* transfer = dyn_cast<MemTransferInst>(copy)) add_access(at, site, transfer->getRawSource());
      std::swap(site.reads, site.writes);
      add_access(at, site, copy->getRawDest());
      return first;
    }
    if (const auto* fence = dyn_cast<FenceInst>(&at)) describe_order(at, fence->getOrdering(), site);
    const bool decides = succ_size(at.getParent()) > 1 && at.isTerminator();
    if (decides || isa<FenceInst>(at) || is_meeting(at)) return sites_.add(at, site);
    return std::nullopt;
  }

  /// Blocks are laid out as the source has them. A loop's sites are kept together.
  void number_sites(const LoopInfo& loops) {
    MapVector<const void*, SmallVector<Instruction*>> groups;
    for (BasicBlock& block : function_) {
      const Loop* loop = loops.getLoopFor(&block);
      append_range(groups[loop ? loop->getOutermostLoop()->getHeader() : &block], make_pointer_range(block));
    }
    for (const auto& [start, members] : groups) {
      const std::uint32_t first = sites_.count();
      for (Instruction* instruction : members)
        if (const std::optional<std::uint32_t> site = add_sites(*instruction)) {
          site_of_[instruction] = *site;
          if (is_access(*instruction)) manners_[instruction] = describe_access(*instruction).manner;
        }
      if (loops.getLoopFor(members.front()->getParent())) sites_.end_loop(first);
    }
  }

  void ask_who_contends(const SpinLock& lock) {
    b_.SetInsertPoint(lock.before_loop);
    b_.SetCurrentDebugLocation(lock.attempt->getDebugLoc());
    Value* address = b_.CreatePtrToInt(lock.attempt->getOperand(0), b_.getInt64Ty());
    call_hook(b_, HOOK(contend), b_.getVoidTy(), site_of_.at(lock.attempt),
              ir::emit(b_, ir::Op::match, {b_.getInt64(__ANYWARP_ACTIVE_LANES), address}));
  }

  void note_use(Instruction& at, std::uint32_t site, ArrayRef<Value*> values) {
    if (Value* taint = taints_.of_computing_with(b_, values); !isa<Constant>(taint))
      uses_.push_back({&at, site, taint});
  }

  /// Zero for a value of another type, or one that has none.
  Value* bits_of(Value* value) {
    Type* type = value->getType();
    if (!Taints::follows(type) || isa<UndefValue>(value)) return b_.getInt64(0);
    return b_.CreateZExt(
        b_.CreateBitOrPointerCast(value, b_.getIntNTy(function_.getDataLayout().getTypeSizeInBits(type))),
        b_.getInt64Ty());
  }

  void instrument_access(Instruction& access, std::uint32_t site) {
    Use& pointer = pointer_of(access);
    Value *base = base_of(pointer), *written = written_by(access), *taint = nullptr;
    const auto redirect = [&](CallInst* hook, Value* address) {
      b_.SetInsertPoint(hook);
      note_use(*hook, site, pointer.get());
      pointer.set(address);
    };
    if (manners_.at(&access) != Manner::plain) {
      CallInst* hook = call_hook(b_, HOOK(begin_atomic), b_.getPtrTy(), site, {base, pointer});
      redirect(hook, hook);
      b_.SetInsertPoint(access.getParent(), std::next(access.getIterator()));
      Value* has_written =
          isa<AtomicCmpXchgInst>(access) ? b_.CreateExtractValue(&access, 1) : b_.getInt1(written != nullptr);
      taint = call_hook(b_, HOOK(end_atomic), b_.getInt32Ty(), site,
                        {b_.CreateZExt(has_written, b_.getInt32Ty()), written ? taints_.of(written) : b_.getInt32(0)});
    } else if (written) {
      CallInst* hook =
          call_hook(b_, HOOK(store), b_.getPtrTy(), site, {base, pointer, bits_of(written), taints_.of(written)});
      redirect(hook, hook);
      if (holds_what_is_printed(base)) note_use(*hook, site, written);
    } else {
      CallInst* hook =
          call_hook(b_, HOOK(load), StructType::get(b_.getPtrTy(), b_.getInt64Ty()), site, {base, pointer});
      taint = b_.CreateTrunc(b_.CreateExtractValue(hook, 1), b_.getInt32Ty());
      redirect(hook, b_.CreateExtractValue(hook, 0));
    }
    if (!access.isAtomic()) setLoadStoreAlignment(&access, Align());
    if (gives_taint(access)) taints_.set(access, taint);
  }

  void instrument_copy(MemIntrinsic& call, std::uint32_t site) {
    SmallVector<Value*> arguments{base_of(call.getRawDest()), call.getRawDest()};
    const auto* copy = dyn_cast<MemTransferInst>(&call);
    if (copy)
      arguments.append({base_of(copy->getRawSource()), copy->getRawSource()});
    else
      arguments.push_back(b_.CreateZExt(cast<MemSetInst>(call).getValue(), b_.getInt32Ty()));
    arguments.push_back(b_.CreateZExt(call.getLength(), b_.getInt64Ty()));
    call_hook(b_, copy ? HOOK(copy) : HOOK(fill), b_.getVoidTy(), site, arguments);
    replaced_.push_back(&call);
  }

  void instrument_meeting(CallInst& call, std::uint32_t site) {
    SmallVector<Value*> operands(call.args());
    const bool is_shuffle = ir::op_of(&call) == ir::Op::shuffle;
    Value* given = is_shuffle ? taints_.of(std::exchange(operands[1], b_.getInt32(0))) : b_.getInt32(0);
    note_use(call, site, operands);
    call_hook(b_, HOOK(arrive), b_.getVoidTy(), site, given);
    if (!is_shuffle) return;
    b_.SetInsertPoint(call.getParent(), std::next(call.getIterator()));
    taints_.set(call, call_hook(b_, HOOK(receive), b_.getInt32Ty(), site));
  }

  void instrument(Instruction& instruction) {
    const auto found = site_of_.find(&instruction);
    if (found == site_of_.end()) return taints_.derive(instruction);
    const std::uint32_t site = found->second;
    b_.SetInsertPoint(&instruction);
    if (manners_.contains(&instruction))
      instrument_access(instruction, site);
    else if (auto* copy = dyn_cast<MemIntrinsic>(&instruction))
      instrument_copy(*copy, site);
    else if (auto* call = dyn_cast<CallInst>(&instruction))
      instrument_meeting(*call, site);
    else if (isa<FenceInst>(instruction))
      call_hook(b_, HOOK(fence), b_.getVoidTy(), site);
    else
      note_use(instruction, site, instruction.getOperand(0));
  }

  Function& function_;
  Sites& sites_;
  IRBuilder<> b_;
  Taints taints_;
  DenseMap<const Instruction*, std::uint32_t> site_of_;
  DenseMap<const Instruction*, Manner> manners_;  ///< Of accesses.
  DenseMap<const Value*, Value*> bases_;
  SmallVector<TaintedUse> uses_;
  SmallVector<Instruction*> replaced_;
};

}  // namespace

void instrument(Kernel& kernel) {
  if (!kernel.variant.is_checked) return;
  kernel.reserve(sizeof(void*), Align());
  promote_locals(kernel);
  expand_block_copies(kernel);
  lower::Pipeline().then(ScalarizerPass({.ScalarizeLoadStore = true}), DCEPass()).run(kernel.module);
  const bool looks_for_locks = !kernel.variant.lanes_are_independent;
  if (looks_for_locks) canonicalize(*kernel.entry);

  Sites sites;
  for (Function& function : kernel.module) {
    if (function.isDeclaration()) continue;
    EliminateUnreachableBlocks(function);
    part_dynamic_memory(function);
    Instrumenter(function, sites).run(looks_for_locks && &function == kernel.entry);
  }
  kernel.checks.sites = sites.emit(kernel.module);
}

}  // namespace anywarp::cpu
