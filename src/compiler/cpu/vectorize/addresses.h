// The addresses of one access, in the forms that instructions take.
#pragma once

#include "compiler/cpu/vectorize/gang.h"

namespace anywarp::cpu {

/// In elements. Beyond this, the vectors that cover some lanes cost more than a gather.
inline constexpr std::int64_t kWidestStride = 4;

class Addresses {
 public:
  /// Where each run of lanes starts. That is of use only if `hold`.
  struct Runs {
    Parts firsts;
    llvm::Value* hold;
  };

  /// Stretches of lanes, of any lengths, whose addresses are consecutive if `hold`.
  struct Pieces {
    llvm::Value* firsts;  ///< A bit for the first lane of each.
    llvm::Value* hold;
    std::function<llvm::Value*(llvm::Value* lane)> address_in;
  };

  Addresses(Gang& gang, llvm::Instruction& access);

  /// The shape that they have, or else are likely to have.
  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] bool is_guess() const { return is_guess_; }

  Runs runs();
  /// For elements of `bytes`. None unless the addresses differ by one index alone.
  std::optional<Pieces> pieces(std::int64_t bytes);
  /// How far each lane's is from the first lane's, if that is always the same.
  [[nodiscard]] std::optional<llvm::SmallVector<std::int64_t>> constant_offsets() const;
  /// What those count from, even if the first lane is idle.
  llvm::Value* first_by_pattern();
  /// As one scalar base and one vector of indices, if possible.
  llvm::Value* for_gather();

 private:
  /// An integer that adds `scale` bytes for each of its units.
  struct Term {
    llvm::Value* index;
    std::int64_t scale;
    bool is_signed;
  };

  /// An index as a sum. Its vector often stays the same throughout a loop, and so do tests of it.
  struct Sum {
    llvm::Value* vector;
    llvm::Value* scalar;
  };

  bool decompose();
  llvm::Value* first_by_pattern(llvm::Value* index);
  Sum separate(llvm::Value* index, unsigned depth = 0);
  /// The sum of the base and the uniform terms. Adds the other terms to `varying`.
  llvm::Value* uniform_part(llvm::SmallVectorImpl<Term>& varying);
  void guess_shape(std::uint64_t bytes);
  llvm::Value* widen(const Term& term, llvm::Value* value);
  /// Where `term` starts in each run. Narrows `hold` to the case that it goes on as guessed.
  Parts confirm(const Term& term, llvm::Value*& hold);

  Gang& gang_;
  GangBuilder& b_;
  llvm::Value* pointer_;
  Shape shape_;
  bool is_guess_ = false;

  // The pointer is the sum of these. The base is uniform, or null if there is no such sum.
  llvm::Value* base_;
  llvm::SmallVector<Term, 4> terms_;
  std::int64_t offset_ = 0;
};

}  // namespace anywarp::cpu
