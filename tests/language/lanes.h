// Sets of the lanes of a warp.
#pragma once

#include "harness.h"

using Mask = decltype(__activemask());
using Masks = std::vector<Mask>;
inline constexpr Mask kAll = ~Mask{0};
inline constexpr int kThreads = 128;

/// The lanes of `thread`'s warp whose threads satisfy `chosen`.
Mask lanes_where(int thread, const auto& chosen) {
  const int size = warp_size();
  Mask lanes = 0;
  for (int lane = 0; lane < size; ++lane) lanes |= Mask{chosen(thread / size * size + lane)} << lane;
  return lanes;
}

inline Mask whole_warp() {
  return lanes_where(0, [](int) { return true; });
}
