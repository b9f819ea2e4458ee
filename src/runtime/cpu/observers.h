// How the checker follows a launch on the CPU, besides the hooks that it has compiled into the kernel.
#pragma once

#include <memory>
#include <span>

#include "image/kernel_abi.h"
#include "runtime/core/fault.h"
#include "runtime/cpu/warp_exchange.h"

namespace anywarp::runtime {

/// One that is about to be performed.
struct WarpOperation {
  abi::Wait kind;
  std::uint32_t first_thread;
  std::uint64_t present, living;
  std::uint64_t naming;  ///< Those present that name their lanes.
  const WarpExchange& exchange;
};

/// For the blocks that use one frame.
class BlockObserver {
 public:
  virtual ~BlockObserver() = default;

  virtual void start(std::uint64_t block) = 0;
  /// Around each stretch of kernel code, however it ends. `stack` is above all that the code will have.
  virtual void enter(const void* stack) = 0;
  virtual void leave() = 0;

  // These are called as kernel code is, and so may be left by a jump.
  /// `living` has the lanes of each warp, which are all at a barrier.
  virtual void barrier(std::span<const std::uint64_t> living) = 0;
  virtual void warp_operation(const WarpOperation& operation) = 0;
};

/// It is destroyed when the launch is over.
class LaunchObserver {
 public:
  virtual ~LaunchObserver() = default;

  [[nodiscard]] virtual const abi::CheckHooks& hooks() const = 0;
  virtual std::unique_ptr<BlockObserver> observe(const abi::KernelCode& code, const abi::Launch& launch,
                                                 std::byte* frame) = 0;
  /// For a cooperative launch.
  virtual void* make_grid_workspace() = 0;
  /// Before the fault is raised.
  virtual void fail(const Fault& fault) = 0;

  // It stands in for the `KernelHeap`.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual bool release(void* memory) = 0;
  /// Where the host finds what a kernel has at `address`.
  virtual const void* storage_of(const void* address) = 0;
};

}  // namespace anywarp::runtime
