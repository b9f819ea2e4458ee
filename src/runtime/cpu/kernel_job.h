// A launch on the CPU: its arguments, and its end by a fault. Subclasses decide how its blocks are run.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/core/launch.h"
#include "runtime/core/round_up.h"
#include "runtime/cpu/cpu_kernel.h"
#include "runtime/cpu/job.h"
#include "runtime/cpu/kernel_thread.h"
#include "runtime/cpu/scheduler.h"
#include "runtime/cpu/services.h"

namespace anywarp::runtime {

class KernelJob : public Job {
 public:
  struct Parts {
    const Launch& launch;
    CpuKernel::Compiled& variant;
    Scheduler& scheduler;
    KernelHeap& heap;
  };

  explicit KernelJob(const Parts& parts);

  void run() final;
  [[nodiscard]] bool has_unclaimed_work() const final { return !stopped_ && has_unclaimed_blocks(); }
  void cancel() final;
  [[nodiscard]] bool failed() const final { return failure_ != nullptr; }
  void report_failure() final;

 protected:
  virtual void run_blocks(KernelThread& thread) = 0;
  [[nodiscard]] virtual bool has_unclaimed_blocks() const = 0;

  /// Runs `body` as kernel code. False if the launch has been stopped, by this thread or another.
  template <class Body>
  bool run_kernel_code(KernelThread& thread, const Body& body) {
    if (auto failure = thread.run(stopped_, body)) fail(std::move(*failure));
    return !stopped_;
  }
  /// The first call stops the launch, and later ones are ignored.
  void fail(Failure failure);

  /// A queued launch keeps its arguments in little space. This copies them to `place`, which is aligned as kernel code
  /// expects, and returns the launch to give that code.
  [[nodiscard]] ServedLaunch with_arguments_at(std::byte* place) const;
  /// A multiple of that alignment.
  [[nodiscard]] std::size_t argument_room() const { return round_up(arguments_.size(), abi::kAlignment); }

  [[nodiscard]] CpuKernel::Compiled& variant() const { return variant_; }
  [[nodiscard]] std::uint64_t block_count() const { return launch_.grid.volume(); }
  [[nodiscard]] std::size_t frame_bytes() const { return variant_.code.frame_bytes + launch_.dynamic_shared_bytes; }

 private:
  struct alignas(64) GridWorkspace {
    std::array<std::byte, abi::kGridWorkspaceBytes> bytes{};
  };

  std::shared_ptr<Kernel> kernel_;
  CpuKernel::Compiled& variant_;
  Scheduler& scheduler_;
  std::vector<std::byte> arguments_;
  std::unique_ptr<GridWorkspace> workspace_;
  ServedLaunch launch_;
  FaultPolicy on_fault_;
  std::shared_ptr<std::atomic<bool>> has_failed_;
  std::shared_ptr<LaunchObserver> observer_;
  std::atomic<bool> stopped_ = false;
  std::unique_ptr<Failure> failure_;
};

/// For a kernel with `run_blocks`, whose blocks never wait for anything.
std::unique_ptr<Job> make_chunked_job(const KernelJob::Parts& parts);
/// For any other.
std::unique_ptr<Job> make_resumable_job(const KernelJob::Parts& parts);

}  // namespace anywarp::runtime
