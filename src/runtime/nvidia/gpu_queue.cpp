#include "runtime/nvidia/gpu_queue.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <optional>
#include <vector>

#include "runtime/core/error.h"
#include "runtime/cpu/call_job.h"
#include "runtime/cpu/machine.h"
#include "runtime/cpu/scheduled_marker.h"
#include "runtime/nvidia/gpu_kernel.h"

namespace anywarp::runtime::nvidia {
namespace {

using abi::kGridWorkspaceBytes;

/// Its `commands` are those that must leave the host before its event is recorded.
struct GpuMarker final : ScheduledMarker {
  GpuMarker(Gpu& gpu, Event::Timing timing) : ScheduledMarker(host_scheduler()), gpu(gpu), event(gpu.context, timing) {
    commands.last_ticket = 0;
  }

  [[nodiscard]] bool reached() const override {
    if (!ScheduledMarker::reached() || !event.reached()) return false;
    gpu.catch_up();
    return true;
  }
  [[nodiscard]] bool has_device_part() const override { return true; }
  void wait_for_device_part() const override {
    event.wait();
    gpu.catch_up();
  }

  [[nodiscard]] std::chrono::nanoseconds time() const override {
    std::call_once(timing, [this] { reached_at = std::max(gpu.time_of(event), reached_at); });
    return reached_at;
  }
  [[nodiscard]] std::chrono::nanoseconds since(const Marker& earlier) const override {
    return event.since(static_cast<const GpuMarker&>(earlier).event);
  }

  Gpu& gpu;
  Event event;
  mutable std::once_flag timing;
  /// Until it is asked for: when the marker was made, which drifting clocks must not put it before.
  mutable std::chrono::nanoseconds reached_at = std::chrono::steady_clock::now().time_since_epoch();
};

/// A launch with copies of all that it needs.
class PackedLaunch {
 public:
  PackedLaunch(Gpu& gpu, const Launch& launch)
      : gpu_(&gpu),
        function_(&static_cast<GpuKernel&>(*launch.kernel).function_for(launch)),
        parameter_(function_->code.parameter_bytes),
        grid_(launch.grid),
        block_(launch.block),
        shared_bytes_(launch.dynamic_shared_bytes),
        on_fault_(launch.conventions.on_fault) {
    const abi::GpuCode& code = function_->code;
    pack_arguments(launch, parameter_.data());
    if (code.posts_letters || launch.has_failed) sender_ = gpu.mailroom.enrol(launch);
    if (launch.cooperative) workspace_ = gpu.allocate(kGridWorkspaceBytes, MemoryKind::device);
    if (!code.variables.empty()) kernel_ = launch.kernel;
    const abi::GpuLaunch rest{code.posts_letters ? gpu.mailroom.mailbox() : nullptr, sender_ ? sender_->number : 0,
                              workspace_.get(), launch.range};
    std::memcpy(parameter_.data() + code.launch_offset, &rest, code.variables_offset - code.launch_offset);
    for (std::size_t i = 0; i < code.variables.size(); ++i) {
      const void* const address = launch.kernel->module().variables()[code.variables[i]];
      std::memcpy(&parameter_[code.variables_offset + i * sizeof address], static_cast<const void*>(&address),
                  sizeof address);
    }
  }

  void operator()(Stream& stream) {
    if (sender_ && sender_->has_failed && *sender_->has_failed) return;
    gpu_->mailroom.note_launch(function_->name, on_fault_);
    void* parameter = parameter_.data();
    if (workspace_) {
      stream.fill({{workspace_.get()}, {kGridWorkspaceBytes}});
      gpu_->context.call(&Driver::launch_cooperative, function_->handle, grid_.x, grid_.y, grid_.z, block_.x, block_.y,
                         block_.z, shared_bytes_, stream.handle(), &parameter);
      gpu_->keeper.keep(stream, workspace_);
    } else {
      gpu_->context.call(&Driver::launch, function_->handle, grid_.x, grid_.y, grid_.z, block_.x, block_.y, block_.z,
                         shared_bytes_, stream.handle(), &parameter, nullptr);
    }
    if (sender_)
      gpu_->keeper.keep(stream, sender_, function_->code.posts_letters ? Keeper::Watch::yes : Keeper::Watch::no);
    else if (kernel_)
      gpu_->keeper.keep(stream, kernel_);
  }

 private:
  Gpu* gpu_;
  const Function* function_;
  std::vector<std::byte> parameter_;
  abi::Dim3 grid_, block_;
  std::uint32_t shared_bytes_;
  FaultPolicy on_fault_;
  std::shared_ptr<const Mailroom::Sender> sender_;
  std::shared_ptr<std::byte> workspace_;
  std::shared_ptr<const Kernel> kernel_;  ///< For its variables' sake.
};

class DeferredJob final : public CallJob {
 public:
  DeferredJob(Gpu& gpu, std::function<void()> function) : CallJob(std::move(function)), gpu_(gpu) { ++gpu_.deferred; }
  DeferredJob(const DeferredJob&) = delete;
  DeferredJob& operator=(const DeferredJob&) = delete;
  ~DeferredJob() override { --gpu_.deferred; }

 private:
  Gpu& gpu_;
};

class GpuQueue final : public Queue {
 public:
  GpuQueue(Gpu& gpu, QueueOptions options)
      : gpu_(gpu),
        identity_(QueueIdentity::make(gpu, options)),
        stream_(std::make_shared<Stream>(gpu.context, options)) {}

  void launch(const Launch& launch) override { issue(PackedLaunch(gpu_, launch)); }
  void prepare(const Launch& launch) override { static_cast<GpuKernel&>(*launch.kernel).function_for(launch); }

  void copy(const Copy& copy) override {
    issue([copy](Stream& stream) { stream.copy(copy); });
  }
  void fill(const Fill& fill) override {
    issue([fill](Stream& stream) { stream.fill(fill); });
  }
  void prefetch(const void* start, std::size_t bytes, const Device* to) override {
    const auto* const other = dynamic_cast<const Gpu*>(to);
    // It is only a hint, which the driver refuses for some memory and on some systems.
    issue([=, place = other != nullptr ? other->context.device() : kHostDevice](Stream& stream) {
      stream.context().attempt(&Driver::prefetch, start, bytes, place, stream.handle());
    });
  }

  void call(std::function<void()> function) override {
    const auto earlier = std::make_shared<GpuMarker>(gpu_, Event::Timing::untimed);
    issue([earlier](Stream& stream) { earlier->event.record(stream); });
    defer([earlier](Stream& /*stream*/) { earlier->wait_for_device_part(); });
    scheduler_.submit(identity_, std::make_unique<DeferredJob>(gpu_, std::move(function)));
  }

  void keep_alive(std::shared_ptr<void> resource) override {
    issue([&keeper = gpu_.keeper, resource = std::move(resource)](Stream& stream) { keeper.keep(stream, resource); });
  }

  std::shared_ptr<Marker> mark() override { return record(Event::Timing::timed); }
  std::shared_ptr<Marker> position() override { return record(Event::Timing::untimed); }

  void wait_for(const Marker& marker) override {
    const auto awaited = static_cast<const ScheduledMarker&>(marker).shared_from_this();
    const auto hold = [on_gpu = std::dynamic_pointer_cast<const GpuMarker>(awaited)](Stream& stream) {
      if (on_gpu) on_gpu->event.hold(stream);
    };
    if (scheduler_.has_finished(awaited->commands))
      issue(hold);
    else
      defer(hold, awaited->commands);
  }

  [[nodiscard]] bool idle() const override {
    if (!scheduler_.has_finished(identity_.all_commands()) || !stream_->idle()) return false;
    gpu_.catch_up();
    return true;
  }

  void finish() override {
    scheduler_.wait(identity_.all_commands());
    stream_->finish();
    gpu_.catch_up();
  }

  StreamHandle lend_stream() {
    if (gpu_.deferred != 0) scheduler_.wait(predecessors());
    StreamHandle handle = stream_->handle();
    gpu_.context.call(&Driver::query_stream, handle);  // Any call makes the context current.
    return handle;
  }

 private:
  /// What has to leave the host before a new command may enter the stream.
  [[nodiscard]] Selection predecessors() const { return identity_.through(std::numeric_limits<std::uint64_t>::max()); }

  /// Gives `step` the stream, now or in its turn. Returns its ticket, which is 0 if that was now.
  std::uint64_t issue(auto step) {
    if (gpu_.deferred != 0 && !scheduler_.has_finished(predecessors())) return defer(std::move(step));
    step(*stream_);
    return 0;
  }

  /// Nobody is there to be told of an error, and what follows must not run.
  std::uint64_t defer(std::function<void(Stream&)> step, std::optional<Selection> after = std::nullopt) {
    Context::check_usable();
    auto job = std::make_unique<DeferredJob>(gpu_, [&gpu = gpu_, stream = stream_, step = std::move(step)]() mutable {
      try {
        std::exchange(step, {})(*stream);
      } catch (const Error& error) {
        gpu.faults().raise({.kind = FaultKind::device_failure, .message = error.what()}, "",
                           FaultPolicy::disable_device);
      }
    });
    job->after = after;
    return scheduler_.submit(identity_, std::move(job));
  }

  std::shared_ptr<Marker> record(Event::Timing timing) {
    auto marker = std::make_shared<GpuMarker>(gpu_, timing);
    marker->commands = identity_.through(issue([marker](Stream& stream) { marker->event.record(stream); }));
    return marker;
  }

  Gpu& gpu_;
  Scheduler& scheduler_ = host_scheduler();
  const QueueIdentity identity_;
  const std::shared_ptr<Stream> stream_;
};

}  // namespace

std::shared_ptr<Queue> make_gpu_queue(Gpu& gpu, QueueOptions options) {
  return std::make_shared<GpuQueue>(gpu, options);
}

std::optional<StreamHandle> lend_stream(Queue& queue) {
  auto* const of_gpu = dynamic_cast<GpuQueue*>(&queue.innermost());
  return of_gpu != nullptr ? std::optional(of_gpu->lend_stream()) : std::nullopt;
}

}  // namespace anywarp::runtime::nvidia
