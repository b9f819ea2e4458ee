// Accesses whose lanes fall within a few vectors of memory, at places that are constants: the butterflies of a sort or
// an FFT, and rows that are padded against bank conflicts. The gang moves those vectors, and shuffles.
#pragma once

#include "compiler/cpu/vectorize/addresses.h"

namespace anywarp::cpu {

class Window {
 public:
  /// For one load or store, or for the fields of a record.
  static std::optional<Window> find(Gang& gang, const Record& record);

  /// Whether it can be done with some lanes idle.
  [[nodiscard]] bool can_mask() const { return can_mask_; }
  /// For a load, gives the values of each field after those of the one before, as integers. `otherwise` must do the
  /// same, and is needed only if it cannot mask.
  llvm::Value* emit(llvm::function_ref<llvm::Value*()> otherwise);

 private:
  /// Some consecutive elements. Each has the number of the value that it holds, or `kNone`.
  struct Piece {
    int start;
    llvm::SmallVector<int, 16> holders;
  };

  static constexpr int kNone = -1;

  Window(Gang& gang, const Record& record, llvm::SmallVector<int> places, std::int64_t offset);

  [[nodiscard]] int usual_length() const;
  [[nodiscard]] int unbroken_length() const;
  [[nodiscard]] llvm::SmallVector<Piece> pieces_of(int length) const;
  llvm::Value* address_of(const Piece& piece);
  llvm::Value* mask_of(const Piece& piece, llvm::Value* lanes);
  llvm::Value* load(llvm::Value* lanes);
  llvm::Value* store(llvm::Value* lanes, int length);

  Gang& gang_;
  GangBuilder& b_;
  Record record_;
  llvm::SmallVector<int> places_;  ///< For each value, its element in the window.
  int size_;                       ///< In elements.
  std::int64_t offset_;            ///< From the first lane's address.
  bool can_mask_;
  llvm::Value* start_ = nullptr;
};

}  // namespace anywarp::cpu
