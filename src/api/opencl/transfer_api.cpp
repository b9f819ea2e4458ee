// Reading, writing, copying, filling and mapping buffers.

#include <algorithm>
#include <array>

#include "api/opencl/queue.h"
#include "api/opencl/transfer.h"

using namespace anywarp;
using namespace anywarp::opencl;
using runtime::Extent;
using runtime::Rows;

namespace {

/// One side of a copy, as the call gives it.
struct Place {
  const std::size_t* origin;
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
};

using Triple = std::array<std::size_t, 3>;

Extent extent_of(const std::size_t* region) {
  if (region == nullptr || std::count(region, region + 3, 0) != 0) fail(CL_INVALID_VALUE, "the region is empty");
  return {region[0], region[1], region[2]};
}

std::size_t multiply_add(std::size_t a, std::size_t b, std::size_t c) {
  std::size_t result = 0;
  if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result))
    fail(CL_INVALID_VALUE, "the region is out of bounds");
  return result;
}

/// Throws unless all of the box lies within `size` bytes of `start`.
Rows locate(std::byte* start, std::size_t size, const Place& place, const Extent& extent) {
  if (start == nullptr || place.origin == nullptr) fail(CL_INVALID_VALUE, "a pointer is null");
  const std::size_t row = place.row_pitch != 0 ? place.row_pitch : extent.width;
  const std::size_t tight_slice = multiply_add(row, extent.height, 0);
  const std::size_t slice = place.slice_pitch != 0 ? place.slice_pitch : tight_slice;
  if (row < extent.width || slice < tight_slice) fail(CL_INVALID_VALUE, "a pitch is too small for the region");
  if (row != 0 && slice % row != 0) fail(CL_INVALID_VALUE, "a slice's pitch is not a multiple of its rows' pitch");

  const std::size_t first = multiply_add(place.origin[2], slice, multiply_add(place.origin[1], row, place.origin[0]));
  const std::size_t span = multiply_add(extent.depth - 1, slice, multiply_add(extent.height - 1, row, extent.width));
  if (first > size || span > size - first) fail(CL_INVALID_VALUE, "the region is not within the {} bytes", size);
  return {start + first, row, slice};
}

/// In the buffer's bytes on the queue's device.
Rows locate(const Queue& queue, const Memory& buffer, const Place& place, const Extent& extent) {
  return locate(buffer.address_on(queue.device()), buffer.bytes(), place, extent);
}

void exchange(cl_command_type type, cl_command_queue handle, cl_mem buffer_handle, const Place& in_buffer,
              const void* pointer, const Place& in_host, const Extent& extent, cl_bool blocking,
              const Ordering& ordering) {
  Queue& queue = unwrap<Queue>(handle);
  Memory& buffer = buffer_for(queue, buffer_handle);
  const Rows ours = locate(queue, buffer, in_buffer, extent);
  const Rows theirs = locate(static_cast<std::byte*>(const_cast<void*>(pointer)), SIZE_MAX, in_host, extent);
  const bool reads = type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_READ_BUFFER_RECT;
  check_host_access(buffer, reads, !reads);
  // With CL_MEM_USE_HOST_PTR, a program may name the buffer's own bytes.
  const bool is_in_place =
      ours.start == theirs.start && ours.row_pitch == theirs.row_pitch && ours.slice_pitch == theirs.slice_pitch;
  const bool replaces = !reads && extent.height == 1 && extent.depth == 1;
  const Use use = buffer.use(reads                     ? Use::Kind::read
                             : replaces && is_in_place ? Use::Kind::replace
                                                       : Use::Kind::write,
                             {locate(buffer.address(), buffer.bytes(), in_buffer, extent), extent});
  queue.enqueue(type, ordering, {share(buffer)},
                with_memory(&queue.device(), {use},
                            is_in_place ? nullptr : copying({reads ? theirs : ours, reads ? ours : theirs, extent})),
                blocking != CL_FALSE);
}

void copy(cl_command_type type, cl_command_queue handle, cl_mem source_handle, const Place& in_source,
          cl_mem target_handle, const Place& in_target, const Extent& extent, const Ordering& ordering) {
  Queue& queue = unwrap<Queue>(handle);
  Memory& source = buffer_for(queue, source_handle);
  Memory& target = buffer_for(queue, target_handle);
  const Rows from = locate(queue, source, in_source, extent), to = locate(queue, target, in_target, extent);
  if (&source == &target && (from.row_pitch != to.row_pitch || from.slice_pitch != to.slice_pitch))
    fail(CL_INVALID_VALUE, "the pitches differ within one buffer");
  check_no_overlap({to, from, extent});
  queue.enqueue(type, ordering, {share(source), share(target)},
                with_memory(&queue.device(), {source.use(Use::Kind::read), target.use(Use::Kind::write)},
                            copying({to, from, extent})));
}

}  // namespace

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t bytes,
                           void* pointer, cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, queue, [&] {
    exchange(CL_COMMAND_READ_BUFFER, queue, buffer, {Triple{offset}.data()}, pointer, {Triple{}.data()}, {bytes},
             blocking, {count, waits, event});
  });
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t bytes,
                            const void* pointer, cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, queue, [&] {
    exchange(CL_COMMAND_WRITE_BUFFER, queue, buffer, {Triple{offset}.data()}, pointer, {Triple{}.data()}, {bytes},
             blocking, {count, waits, event});
  });
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                               const size_t* host_origin, const size_t* region, size_t row_pitch, size_t slice_pitch,
                               size_t host_row_pitch, size_t host_slice_pitch, void* pointer, cl_uint count,
                               const cl_event* waits, cl_event* event) {
  return guarded(__func__, queue, [&] {
    exchange(CL_COMMAND_READ_BUFFER_RECT, queue, buffer, {origin, row_pitch, slice_pitch}, pointer,
             {host_origin, host_row_pitch, host_slice_pitch}, extent_of(region), blocking, {count, waits, event});
  });
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                                const size_t* host_origin, const size_t* region, size_t row_pitch, size_t slice_pitch,
                                size_t host_row_pitch, size_t host_slice_pitch, const void* pointer, cl_uint count,
                                const cl_event* waits, cl_event* event) {
  return guarded(__func__, queue, [&] {
    exchange(CL_COMMAND_WRITE_BUFFER_RECT, queue, buffer, {origin, row_pitch, slice_pitch}, pointer,
             {host_origin, host_row_pitch, host_slice_pitch}, extent_of(region), blocking, {count, waits, event});
  });
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t source_offset,
                           size_t target_offset, size_t bytes, cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, queue, [&] {
    copy(CL_COMMAND_COPY_BUFFER, queue, source, {Triple{source_offset}.data()}, target, {Triple{target_offset}.data()},
         {bytes}, {count, waits, event});
  });
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target, const size_t* source_origin,
                               const size_t* target_origin, const size_t* region, size_t source_row_pitch,
                               size_t source_slice_pitch, size_t target_row_pitch, size_t target_slice_pitch,
                               cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, queue, [&] {
    copy(CL_COMMAND_COPY_BUFFER_RECT, queue, source, {source_origin, source_row_pitch, source_slice_pitch}, target,
         {target_origin, target_row_pitch, target_slice_pitch}, extent_of(region), {count, waits, event});
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue handle, cl_mem buffer_handle, const void* pattern, size_t pattern_bytes,
                           size_t offset, size_t bytes, cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    Memory& buffer = buffer_for(queue, buffer_handle);
    if (pattern_bytes != 0 && offset % pattern_bytes != 0)
      fail(CL_INVALID_VALUE, "the offset must be a multiple of the pattern's size");
    std::byte* const start = locate(queue, buffer, {Triple{offset}.data()}, {bytes}).start;
    queue.enqueue(
        CL_COMMAND_FILL_BUFFER, {count, waits, event}, {share(buffer)},
        with_memory(&queue.device(), {buffer.use(Use::Kind::write)}, filling(start, bytes, pattern, pattern_bytes)));
  });
}

void* clEnqueueMapBuffer(cl_command_queue handle, cl_mem buffer_handle, cl_bool blocking, cl_map_flags flags,
                         size_t offset, size_t bytes, cl_uint count, const cl_event* waits, cl_event* event,
                         cl_int* status) {
  return creating(__func__, handle, status, [&] {
    Queue& queue = unwrap<Queue>(handle);
    Memory& buffer = buffer_for(queue, buffer_handle);
    if (bytes == 0) fail(CL_INVALID_VALUE, "the region is empty");
    const Rows home = locate(buffer.address(), buffer.bytes(), {Triple{offset}.data()}, {bytes});
    return enqueue_map(queue, buffer, {{home.start}, {bytes}}, flags, blocking, {count, waits, event});
  });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue handle, cl_mem memory_handle, void* start, cl_uint count,
                               const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    const Ref<Memory> memory = share(unwrap<Memory>(memory_handle));
    queue.check_context(*memory);
    if (!memory->is_mapped_at(start)) fail(CL_INVALID_VALUE, "the object is not mapped at that address");
    queue.enqueue(CL_COMMAND_UNMAP_MEM_OBJECT, {count, waits, event}, {memory},
                  with_memory(nullptr, memory->written_through(start), {}));
    memory->remove_mapping(start);
  });
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue handle, cl_uint object_count, const cl_mem* objects,
                                  cl_mem_migration_flags flags, cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    if (object_count == 0 || objects == nullptr) fail(CL_INVALID_VALUE, "there is no object");
    check_migration_flags(flags);
    std::vector<Ref<Object>> kept;
    std::vector<Use> uses;
    for (cl_mem object : std::span(objects, object_count)) {
      Memory& memory = unwrap<Memory>(object);
      queue.check_context(memory);
      kept.push_back(share(memory));
      if ((flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) == 0) uses.push_back(memory.use(Use::Kind::read));
    }
    const Device* const user = (flags & CL_MIGRATE_MEM_OBJECT_HOST) != 0 ? nullptr : &queue.device();
    queue.enqueue(CL_COMMAND_MIGRATE_MEM_OBJECTS, {count, waits, event}, std::move(kept), with_memory(user, uses, {}));
  });
}
