// A request to run a kernel, and the limits that it must keep. They are checked against the image's table alone.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "image/kernel_abi.h"
#include "image/variant.h"
#include "runtime/core/fault.h"
#include "runtime/core/module.h"

namespace anywarp::runtime {

class LaunchObserver;

/// What a kernel's `printf` returns.
enum class PrintResult : std::uint8_t { length, argument_count };

/// Where the languages differ.
struct Conventions {
  std::uint32_t warp_size = 32;  ///< Unless the kernel requires another.
  FaultPolicy on_fault = FaultPolicy::abort_process;
  PrintResult print_result = PrintResult::length;
};

struct SharedPart {
  std::size_t offset, bytes;
};

struct Launch {
  std::shared_ptr<Kernel> kernel;
  abi::Dim3 grid;
  abi::Dim3 block;
  std::size_t dynamic_shared_bytes = 0;
  const void* const* arguments = nullptr;  ///< Where each is. They are copied before `Queue::launch` returns.
  bool cooperative = false;                ///< All its blocks must be resident together.
  Conventions conventions;
  abi::Range range{};          ///< Only OpenCL and SYCL have one.
  bool is_whole_range = true;  ///< The grid is all of the range, which starts at zero.
  bool is_rounded_up = false;  ///< The last groups are full too, and their threads beyond the range do nothing.
  /// If there is one, a fault sets it before the launch ends, and later launches that share it do not run.
  std::shared_ptr<std::atomic<bool>> has_failed{};
  std::string constants{};  ///< As `Variant::constants`. The kernel is compiled for each set of values.
  std::shared_ptr<LaunchObserver> observer{};
  std::vector<SharedPart> shared_parts{};  ///< If the dynamic shared memory is several arrays.

  [[nodiscard]] std::uint32_t warp_size() const;
  /// For an API that aborts unless the user asks for errors: sets `on_fault` and `has_failed`.
  void follow_on_abort();
};

/// Copies each argument to its offset in `buffer`, which has room for them all.
void pack_arguments(const Launch& launch, std::byte* buffer);

/// All of the variant that a launch needs on any device, but for the kernel's symbol.
Variant variant_of(const Launch& launch);

/// Why the module's device cannot run this kernel of it, however it is launched; or empty.
std::string refusal(const Module& module, const image::Kernel& entry);

/// Throws `Error` unless the kernel's device can run it.
void validate(const Launch& launch);

std::uint32_t max_block_threads(const Kernel& kernel);

/// How many such blocks are resident on one unit of the kernel's device; 0 if it cannot run one.
std::uint32_t blocks_per_unit(const Kernel& kernel, std::uint64_t threads, std::size_t dynamic_shared_bytes);

}  // namespace anywarp::runtime
