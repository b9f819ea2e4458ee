// Finds the accesses that a thread makes to neighbouring places at once, such as the elements of a float4.
#pragma once

#include "compiler/cpu/analysis/shape_analysis.h"

namespace anywarp::cpu {

/// Loads, or stores, of fields of one size that lie side by side. They may all be done at `place`.
struct Record {
  static constexpr unsigned kMostFields = 16;

  llvm::SmallVector<llvm::Instruction*, 4> fields;  ///< By address.
  llvm::Instruction* place = nullptr;               ///< The first of the loads, or the last of the stores.
  unsigned field_bytes = 0;
};

llvm::SmallVector<Record> find_records(llvm::BasicBlock& block, const ShapeAnalysis& shapes);

}  // namespace anywarp::cpu
