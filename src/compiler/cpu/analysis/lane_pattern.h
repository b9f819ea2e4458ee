// Integers whose lanes differ by constants that follow no stride, such as `t ^ 2`, `t / 2` and `t + t / 16`.
#pragma once

#include <optional>

#include "compiler/cpu/analysis/shape_analysis.h"

namespace anywarp::cpu {

/// In each lane the value is its offset plus a base that the gang shares, in the arithmetic of its type.
struct LanePattern {
  llvm::SmallVector<std::int64_t, 32> offsets;
  unsigned zeros;  ///< The base is a multiple of two to this power, which is below the sign bit.

  /// Whether the offsets fit in the bits that are zero in the base, so that no carry leaves them.
  [[nodiscard]] bool is_aligned() const;
};

/// Whether a pattern is built from `value` as it is, and not from its operands.
bool starts_pattern(const llvm::Value* value, const ShapeAnalysis& shapes, unsigned width);

std::optional<LanePattern> lane_pattern(const llvm::Value* value, const ShapeAnalysis& shapes, unsigned width);

}  // namespace anywarp::cpu
