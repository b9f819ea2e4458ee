#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "image/kernel_abi.h"

namespace anywarp {

/// The levels of the x86-64 psABI that kernels are compiled for: 1, 3 and 4.
enum class Isa : std::uint8_t { baseline, avx2, avx512 };

/// What decides a kernel's code on an NVIDIA GPU alone.
struct GpuVariant {
  std::uint32_t capability = 80;     ///< Ten times the major number, plus the minor.
  std::uint32_t min_blocks = 0;      ///< That must fit on a multiprocessor; 0 leaves it to the kernel's launch bounds.
  std::uint32_t stack_bytes = 1024;  ///< That a thread has for recursion.
  bool stops_without_trap = false;   ///< A fault must leave the driver's context alive.
  bool print_returns_length = true;  ///< Otherwise the number of arguments.

  friend bool operator==(const GpuVariant&, const GpuVariant&) = default;
};

/// Everything but the image and the compiler that decides a kernel's code.
struct Variant {
  std::string kernel;  ///< Its symbol in the image.
  abi::Dim3 block;
  std::uint32_t warp_size = 32;
  /// 0 lets the compiler choose, and 1 runs thread by thread. Any other power of two up to 64 is taken, unless the
  /// kernel can observe its warp: then a gang is a warp.
  std::uint32_t gang_width = 0;
  Isa isa = Isa::baseline;
  /// In each dimension the grid has fewer than 2^31 threads, so an `int` that holds a global id is not negative.
  bool ids_fit_int = true;
  /// The grid is all of the launch's range, which starts at zero.
  bool is_whole_range = true;
  /// Threads beyond the range are to do nothing.
  bool is_rounded_up = false;
  /// For each value that the operation `constant` can ask for: its key and its size, in 8 bytes each, and then its
  /// bytes.
  std::string constants{};
  bool is_checked = false;
  bool lanes_are_independent = true;  ///< If not, the checker looks for locks within a warp.
  bool is_timed = false;              ///< No loop keeps the runtime waiting for ever.
  bool has_debugger = false;          ///< It matters only to an image with full debugging information.
  std::optional<GpuVariant> gpu{};    ///< If there is one, `gang_width` and `isa` mean nothing.

  friend bool operator==(const Variant&, const Variant&) = default;
};

}  // namespace anywarp
