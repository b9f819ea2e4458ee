// Replace warp operations by the hardware's. A warp of fewer than 32 lanes is a segment of one of its warps.
//
//   before:  %b = ballot(0xff, %p)                     ; at warp size 8
//   after:   %first = %laneid & 24
//            %b = (vote.ballot.sync(0xff << %first, %p) >> %first) & 0xff
#include <anywarp/ops.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include <array>

#include "compiler/lower/steps.h"
#include "compiler/nvptx/kernel.h"

using namespace llvm;

namespace anywarp::nvptx {
namespace {

using ir::Op;

Value* first_lane_of(IRBuilderBase& b, unsigned warp_size) {
  if (warp_size == kHardwareLanes) return b.getInt32(0);
  return b.CreateAnd(b.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_laneid, {}), kHardwareLanes - warp_size);
}

/// Emits what stands for one operation, in front of it.
class Lowering {
 public:
  Lowering(IRBuilder<>& builder, CallInst& call, unsigned warp_size, Value* active)
      : b_(builder), call_(call), warp_size_(warp_size), members_(active ? active : members()) {}

  Value* barrier() {
    b_.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {members_});
    return nullptr;
  }

  Value* ballot() {
    return own_bits(b_.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync, {members_, b_.CreateIsNotNull(argument(1))}));
  }

  Value* match() { return own_bits(b_.CreateIntrinsic(Intrinsic::nvvm_match_any_sync_i64, {members_, argument(1)})); }

  Value* reduce() {
    static constexpr std::array kInstructions{Intrinsic::nvvm_redux_sync_add,  Intrinsic::nvvm_redux_sync_min,
                                              Intrinsic::nvvm_redux_sync_max,  Intrinsic::nvvm_redux_sync_umin,
                                              Intrinsic::nvvm_redux_sync_umax, Intrinsic::nvvm_redux_sync_and,
                                              Intrinsic::nvvm_redux_sync_or,   Intrinsic::nvvm_redux_sync_xor};
    return by_kind(argument(2), kInstructions.size(), [&](unsigned kind) {
      return b_.CreateIntrinsic(kInstructions[kind], {argument(1), own_members()});
    });
  }

  /// The last operand has the bits that name a segment, and below them the lane at which a shift stops.
  Value* shuffle() {
    static constexpr std::array kInstructions{Intrinsic::nvvm_shfl_sync_idx_i32, Intrinsic::nvvm_shfl_sync_up_i32,
                                              Intrinsic::nvvm_shfl_sync_down_i32, Intrinsic::nvvm_shfl_sync_bfly_i32};
    Value* operand = b_.CreateAnd(argument(2), warp_size_ - 1);
    Value* segment = b_.CreateOr(b_.CreateAnd(b_.CreateNeg(argument(3)), warp_size_ - 1), kHardwareLanes - warp_size_);
    return by_kind(argument(4), kInstructions.size(), [&](unsigned mode) {
      Value* bounds = b_.CreateOr(b_.CreateShl(segment, 8), mode == __anywarp_up ? 0 : kHardwareLanes - 1);
      return b_.CreateIntrinsic(kInstructions[mode], {members_, argument(1), operand, bounds});
    });
  }

 private:
  Value* argument(unsigned index) { return call_.getArgOperand(index); }

  Value* by_kind(Value* kind, unsigned count, function_ref<Value*(unsigned)> emit) {
    if (const auto* known = dyn_cast<ConstantInt>(kind)) return emit(known->getLimitedValue(count - 1));
    return lower::pick(b_, kind, to_vector(map_range(seq(count), emit)));
  }

  Value* first_lane() { return first_lane_of(b_, warp_size_); }
  Value* segment() { return own_segment(b_, warp_size_); }

  /// The active lanes are those of all segments: one mask for the whole instruction is faster than one for each.
  Value* members() {
    Value* lanes = argument(0);
    Value* named = b_.CreateAnd(b_.CreateShl(b_.CreateTrunc(lanes, b_.getInt32Ty()), first_lane()), segment());
    const auto* known = dyn_cast<ConstantInt>(lanes);
    if (known && !known->isZero()) return named;
    Value* active = b_.CreateIntrinsic(Intrinsic::nvvm_activemask, {});
    return b_.CreateSelect(b_.CreateIsNull(lanes), active, named);
  }

  Value* own_members() { return b_.CreateAnd(members_, segment()); }
  Value* own_bits(Value* bits) {
    return b_.CreateZExt(b_.CreateLShr(b_.CreateAnd(bits, own_members()), first_lane()), b_.getInt64Ty());
  }

  IRBuilder<>& b_;
  CallInst& call_;
  const unsigned warp_size_;
  Value* const members_;
};

}  // namespace

Value* own_segment(IRBuilderBase& builder, unsigned warp_size) {
  return builder.CreateShl(builder.getInt32(maskTrailingOnes<std::uint32_t>(warp_size)),
                           first_lane_of(builder, warp_size));
}

void lower_warp_ops(Kernel& kernel, const ActiveLanes& active) {
  const unsigned warp_size = kernel.variant.warp_size;
  for (const auto [op, lower] : {std::pair(Op::warp_barrier, &Lowering::barrier),
                                 {Op::ballot, &Lowering::ballot},
                                 {Op::match, &Lowering::match},
                                 {Op::reduce, &Lowering::reduce},
                                 {Op::shuffle, &Lowering::shuffle}}) {
    ir::replace_calls(kernel.module, op, [&](IRBuilder<>& b, CallInst& call) {
      return (Lowering(b, call, warp_size, active.lookup(&call)).*lower)();
    });
  }
}

}  // namespace anywarp::nvptx
