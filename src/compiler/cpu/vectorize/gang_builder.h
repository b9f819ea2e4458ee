// An IR builder that knows the gang's width and which of its lanes are active.
#pragma once

#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/IR/IRBuilder.h>

namespace anywarp::cpu {

/// The IR values that together stand for one value of the kernel. See `GangValues`.
using Parts = llvm::SmallVector<llvm::Value*, 4>;

/// The same values, from a source that later steps cannot see. Use it on what is to be shuffled: LLVM 22 searches
/// earlier operations for a shorter way, which can take most of a compile, and with bytes may never end.
llvm::Value* conceal(llvm::IRBuilderBase& builder, llvm::Value* vector);

/// How much likelier one way is than the other. LLVM puts its spills where it thinks that code seldom goes.
enum class Odds : std::uint16_t { even = 1, fair = 6, overwhelming = 2000 };

class GangBuilder : public llvm::IRBuilder<llvm::InstSimplifyFolder> {
 public:
  /// Starts the body of `function`.
  GangBuilder(llvm::Function& function, unsigned width);

  [[nodiscard]] unsigned width() const { return width_; }
  /// The active lanes. Other lanes of any vector may hold anything, poison too.
  [[nodiscard]] llvm::Value* mask() const { return mask_; }
  void set_mask(llvm::Value* mask) { mask_ = mask; }

  [[nodiscard]] llvm::VectorType* widen(llvm::Type* type) const { return llvm::FixedVectorType::get(type, width_); }
  llvm::Value* splat(llvm::Value* scalar) { return CreateVectorSplat(width_, scalar); }
  llvm::Value* slice(llvm::Value* vector, unsigned first, unsigned length);
  /// Pads to a power of two, as every vector here is. Of any other length, LLVM 22 may take the wrong slices.
  llvm::Value* concatenate(llvm::ArrayRef<llvm::Value*> vectors);
  llvm::Value* conceal(llvm::Value* vector) { return cpu::conceal(*this, vector); }

  /// The active lanes in which `condition` holds.
  llvm::Value* active_where(llvm::Value* condition);
  /// `vector` in the active lanes, and `otherwise` in the rest.
  llvm::Value* where_active(llvm::Value* vector, llvm::Value* otherwise);
  /// A mask of any length as 64 bits, and back to one of the gang's width.
  llvm::Value* to_bits(llvm::Value* mask);
  llvm::Value* to_mask(llvm::Value* bits);
  llvm::Value* any(llvm::Value* mask);
  llvm::Value* all(llvm::Value* mask);
  /// In range even if no lane is set.
  llvm::Value* first_lane(llvm::Value* mask);
  llvm::Value* last_lane(llvm::Value* mask);
  /// `reduction`, one of LLVM's for integers, over the lanes of `vector` that are in `mask`.
  llvm::Value* reduce(llvm::Intrinsic::ID reduction, llvm::Value* vector, llvm::Value* mask);

  llvm::BasicBlock* new_block();
  /// In the entry block, where it can be promoted to a register.
  llvm::AllocaInst* new_variable(llvm::Type* type);
  llvm::Value* read(llvm::AllocaInst* variable) { return CreateLoad(variable->getAllocatedType(), variable); }

  /// What `usual` emits if `condition` holds, else what `rare` does. Each returns a value, or null.
  llvm::Value* choose(llvm::Value* condition, llvm::function_ref<llvm::Value*()> usual,
                      llvm::function_ref<llvm::Value*()> rare, Odds odds = Odds::overwhelming);
  /// A loop over the active lanes, in increasing order. `body` gets the lane as 64 bits.
  void for_each_lane(llvm::function_ref<void(llvm::Value*)> body) { for_each_bit(to_bits(mask_), body); }
  /// The same, with copies of `body` for when all lanes are active.
  void for_each_lane_unrolled(llvm::function_ref<void(llvm::Value*)> body);
  void for_each_bit(llvm::Value* bits, llvm::function_ref<void(llvm::Value*)> body);
  /// A loop over the multiples of `step` below `end`, as 32 bits.
  void for_each_step(unsigned end, unsigned step, llvm::function_ref<void(llvm::Value*)> body);

  /// Vectors of odd-sized scalars are packed in memory. This is `type` with its elements padded so that they are not.
  [[nodiscard]] static llvm::Type* stored_type(llvm::Type* type);
  llvm::Value* to_stored(llvm::Value* value);
  llvm::Value* from_stored(llvm::Value* stored, llvm::Type* type);

 private:
  llvm::Value* as_integer(llvm::Value* mask);

  llvm::Function& function_;
  unsigned width_;
  llvm::Value* mask_ = nullptr;
};

}  // namespace anywarp::cpu
