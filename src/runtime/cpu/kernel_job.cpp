#include "runtime/cpu/kernel_job.h"

#include <algorithm>
#include <new>

#include "runtime/cpu/kernel_loader.h"

namespace anywarp::runtime {

KernelJob::KernelJob(const Parts& parts)
    : kernel_(parts.launch.kernel),
      variant_(parts.variant),
      scheduler_(parts.scheduler),
      on_fault_(parts.launch.conventions.on_fault),
      has_failed_(parts.launch.has_failed),
      observer_(parts.launch.observer) {
  const Launch& request = parts.launch;
  arguments_.resize(kernel_->entry().argument_bytes());
  pack_arguments(request, arguments_.data());
  if (request.cooperative && !observer_) workspace_ = std::make_unique<GridWorkspace>();
  launch_ = {{.variables = kernel_->module().variables().data(),
              .services = &kServices,
              .grid_workspace = request.cooperative && observer_ ? observer_->make_grid_workspace() : workspace_.get(),
              .grid = request.grid,
              .dynamic_shared_bytes = static_cast<std::uint32_t>(request.dynamic_shared_bytes),
              .range = request.range,
              .hooks = observer_ ? &observer_->hooks() : nullptr},
             request.block,
             request.conventions.print_result,
             &parts.heap,
             observer_.get()};
  // With several threads, each step in a debugger would be cut short by another one's breakpoint.
  if (!variant_.code.is_for_debugger) width = eager_width = std::min<std::uint64_t>(block_count(), scheduler_.seats());
}

ServedLaunch KernelJob::with_arguments_at(std::byte* place) const {
  ServedLaunch launch = launch_;
  launch.arguments = place;
  std::ranges::copy(arguments_, place);
  return launch;
}

void KernelJob::run() try {
  if (has_failed_ && *has_failed_) return cancel();
  run_blocks(KernelThread::current());
} catch (const std::bad_alloc&) {
  fail({{.kind = FaultKind::out_of_memory}});
}

void KernelJob::cancel() {
  if (!stopped_.exchange(true)) KernelThread::interrupt_all(stopped_);
}

void KernelJob::fail(Failure failure) {
  if (stopped_.exchange(true)) return;
  KernelThread::interrupt_all(stopped_);
  failure_ = std::make_unique<Failure>(std::move(failure));
}

void KernelJob::report_failure() {
  Fault& fault = failure_->fault;
  for (const std::uintptr_t instruction : failure_->instructions)
    if (fault.location.empty() && instruction != 0)
      fault.location = kernel_source_location(reinterpret_cast<const void*>(instruction));
  if (has_failed_) *has_failed_ = true;
  if (observer_) observer_->fail(fault);
  Device& device = kernel_->module().device();
  device.faults().raise(fault, kernel_->name(), on_fault_);
  if (on_fault_ == FaultPolicy::disable_device) scheduler_.cancel_running_jobs(device);
}

}  // namespace anywarp::runtime
