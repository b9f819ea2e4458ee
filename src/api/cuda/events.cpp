#include "api/cuda/events.h"

#include <cuda/driver_types.h>

#include <chrono>

#include "api/cuda/graphs/capture.h"
#include "api/cuda/handle_table.h"
#include "api/cuda/pools.h"

namespace anywarp::cuda {
namespace {

struct Event {
  Context* context = nullptr;
  bool timed = false;
  std::shared_ptr<const runtime::Marker> marker{};
  Moment moment{};
  std::shared_ptr<const CapturePoint> captured{};  ///< If it was last recorded in a capture.
};

auto& events() { return runtime::immortal<HandleTable<Event, HandleKind::event>>(); }

Event uncaptured(const void* handle) {
  Event event = events().get(handle);
  if (event.captured) refuse_captured_event(*event.captured);
  return event;
}

Status query(const Event& event) {
  event.context->usable();
  if (event.marker && !event.marker->reached()) return Status::ErrorNotReady;
  event.context->report_fault();
  return Status::Success;
}

}  // namespace

void* create_event(unsigned flags) {
  const bool timed = (flags & cudaEventDisableTiming) == 0;
  require((flags & cudaEventInterprocess) == 0 || !timed);
  return events().add({&current_context().usable(), timed});
}

void destroy_event(const void* handle) {
  Context& context = *events().get(handle).context;
  events().remove(handle);
  context.usable();
}

void destroy_events_of(const Context& context) {
  events().remove_if([&](const Event& event) { return event.context == &context; });
}

Context& context_of_event(const void* handle) try { return *events().get(handle).context; } catch (const Refusal&) {
  throw Refusal{Status::ErrorInvalidValue};
}

void record_event(const void* handle, const Stream& stream, unsigned flags) {
  require_flags(flags, cudaEventRecordExternal);
  Event event = events().get(handle);
  require(event.context == stream.context, Status::ErrorInvalidResourceHandle);
  if (flags == cudaEventRecordExternal) return capture(stream, RecordWork{handle});
  if (stream.is_capturing) {
    event.captured = capture_point(stream);
  } else {
    event.marker = stream.queue->mark();
    event.moment = stream.state->now();
    event.captured = nullptr;
  }
  events().replace(handle, std::move(event));
}

void wait_for_event(const Stream& stream, const void* handle, unsigned flags) {
  require_flags(flags, cudaEventWaitExternal);
  const Event event = events().get(handle);
  if (flags == cudaEventWaitExternal && stream.is_capturing) return capture(stream, WaitWork{handle});
  if (flags != cudaEventWaitExternal && event.captured) return wait_for_capture_point(stream, *event.captured);
  if (!event.marker) return;
  stream.queue->wait_for(*event.marker);
  stream.state->note_wait_for(event.moment);
}

void synchronize_event(const void* handle) {
  const Event event = uncaptured(handle);
  if (event.marker) event.marker->wait();
  release_spare_memory();
  event.context->report_fault();
}

Status query_event(const void* handle) { return query(uncaptured(handle)); }

Status elapsed_time(float& milliseconds, const void* start, const void* end) {
  const Event first = uncaptured(start), second = uncaptured(end);
  require(first.timed && second.timed && first.marker && second.marker && first.context == second.context,
          Status::ErrorInvalidResourceHandle);
  if (query(first) != Status::Success || query(second) != Status::Success) return Status::ErrorNotReady;
  milliseconds = std::chrono::duration<float, std::milli>(second.marker->since(*first.marker)).count();
  return Status::Success;
}

}  // namespace anywarp::cuda
