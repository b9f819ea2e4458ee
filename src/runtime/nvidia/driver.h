// NVIDIA's driver, which is opened at run time if it is there. Nothing of the CUDA toolkit is needed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace anywarp::runtime::nvidia {

enum class Result : int {
  success = 0,
  out_of_memory = 2,
  deinitialized = 4,
  no_device = 100,
  uncorrectable_memory = 214,
  not_ready = 600,
  illegal_address = 700,
  launch_timeout = 702,
  assertion = 710,
  already_registered = 712,
  stack_error = 714,
  illegal_instruction = 715,
  misaligned_address = 716,
  invalid_address_space = 717,
  invalid_program_counter = 718,
  launch_failed = 719,
  cooperative_launch_too_large = 720,
};

enum class Attribute : int {
  block_threads = 1,
  block_x = 2,
  block_y = 3,
  block_z = 4,
  grid_x = 5,
  grid_y = 6,
  grid_z = 7,
  plain_shared_bytes = 8,
  clock_khz = 13,
  multiprocessors = 16,
  l2_bytes = 38,
  multiprocessor_threads = 39,
  capability_major = 75,
  capability_minor = 76,
  multiprocessor_shared_bytes = 81,
  multiprocessor_registers = 82,
  concurrent_managed_access = 89,
  most_shared_bytes = 97,
  multiprocessor_blocks = 106,
  reserved_shared_bytes = 111,
};

enum class Limit : int { stack_bytes = 0, heap_bytes = 2 };
enum class FunctionAttribute : int { static_shared_bytes = 1, registers = 4, most_dynamic_shared_bytes = 8 };
enum class JitOption : int { error_log = 5, error_log_bytes = 6, optimization = 7 };

using DeviceHandle = int;
using ContextHandle = struct OpaqueContext*;
using StreamHandle = struct OpaqueStream*;
using EventHandle = struct OpaqueEvent*;
using ModuleHandle = struct OpaqueModule*;
using FunctionHandle = struct OpaqueFunction*;

inline constexpr DeviceHandle kHostDevice = -1;
inline constexpr unsigned kPortableAndMapped = 3, kAttachGlobally = 1, kNonBlockingStream = 1, kUntimedEvent = 2;

struct RowsCopy {
  struct Side {
    std::size_t x = 0, y = 0;
    int memory_type = 4;  ///< Unified: the address tells.
    const void* host = nullptr;
    const void* address = nullptr;
    const void* array = nullptr;
    std::size_t pitch = 0;
  };

  Side from, to;
  std::size_t width = 0, height = 0;
};

struct Driver {
  /// Opens and starts it.
  Driver();

  [[nodiscard]] std::string message_of(Result result) const;

  std::string obstacle;  ///< Why it cannot be used; or empty.
#define FUNCTION(name, symbol, ...) Result (*name)(__VA_ARGS__) = nullptr;
#include "runtime/nvidia/driver.def"
#undef FUNCTION
};

const Driver& driver();

}  // namespace anywarp::runtime::nvidia
