#include "api/cuda/streams.h"

#include <cuda/driver_types.h>

#include <algorithm>
#include <map>

#include "api/cuda/graphs/capture.h"
#include "api/cuda/handle_table.h"
#include "api/cuda/pools.h"
#include "runtime/core/per_thread.h"

namespace anywarp::cuda {
namespace {

using runtime::QueueRole;

auto& streams() {
  return runtime::immortal<
      HandleTable<Stream, HandleKind::stream, Status::ErrorInvalidResourceHandle, Status::ErrorContextIsDestroyed>>();
}

Stream stream_of_this_thread(Context& context) {
  Stream& stream = runtime::PerThread<std::map<const Context*, Stream>>::get()[&context];
  if (!stream.queue) stream = make_stream(context, 0);
  return stream;
}

}  // namespace

std::shared_ptr<runtime::Marker> Stream::position() const {
  return (flags & cudaStreamNonBlocking) != 0 ? queue->position() : queue->mark();
}

void Stream::synchronize() const {
  queue->finish();
  release_spare_memory();
  context->report_fault();
}

Status Stream::query() const {
  if (!queue->idle()) return Status::ErrorNotReady;
  context->report_fault();
  return Status::Success;
}

void Stream::call(std::function<void(Status)> function) const {
  queue->call([&faults = context->device.faults(), function = std::move(function)] {
    function(status_of(faults.disabled_by()));
  });
}

Stream make_stream(Context& context, unsigned flags, int priority) {
  const runtime::QueueOptions options{flags == cudaStreamNonBlocking ? QueueRole::independent : QueueRole::ordinary,
                                      priority == kGreatestPriority};
  Stream stream{&context, context.device.make_queue(options), flags, priority, std::make_shared<StreamState>()};
  if (priority != kLeastPriority)
    stream.state->change_hints(
        [&](Hints& hints) { hints.set(cudaLaunchAttributePriority, cudaLaunchAttributeValue{.priority = priority}); });
  return stream;
}

void* add_stream(Stream stream) { return streams().add(std::move(stream)); }
void remove_stream(const void* handle) { streams().remove(handle); }

void* create_stream(unsigned flags, int priority) {
  require_flags(flags, cudaStreamNonBlocking);
  return add_stream(
      make_stream(current_context().usable(), flags, std::clamp(priority, kGreatestPriority, kLeastPriority)));
}

void destroy_stream(const void* handle) {
  require(handle != nullptr && handle != cudaStreamLegacy && handle != cudaStreamPerThread,
          Status::ErrorInvalidResourceHandle);
  const Stream stream = streams().get(handle);
  remove_stream(handle);
  abandon_capture(stream);
  stream.context->usable();
}

void destroy_streams_of(const Context& context) {
  abandon_captures_of(context);
  streams().remove_if([&](const Stream& stream) { return stream.context == &context; });
}

Stream find_stream(const void* handle) {
  if (handle == cudaStreamPerThread || (handle == nullptr && PerThreadDefault::is_on))
    return stream_of_this_thread(current_context().usable());
  if (handle == nullptr || handle == cudaStreamLegacy) {
    Context& context = current_context().usable();
    return {.context = &context, .queue = context.default_queue, .state = context.default_state};
  }
  Stream stream = streams().get(handle);
  stream.context->usable();
  return stream;
}

Stream stream_for(const void* handle) {
  Stream stream = find_stream(handle);
  if (stream.is_default())
    forbid_default_stream_in_capture(*stream.context);
  else
    divert_if_capturing(stream);
  return stream;
}

void launch_host_function(const Stream& stream, void (*function)(void*), void* data) {
  require(function != nullptr);
  if (stream.is_capturing) return capture(stream, HostWork{function, data});
  stream.call([=](Status status) {
    if (status == Status::Success) function(data);
  });
}

}  // namespace anywarp::cuda
