// The rules that transfers of buffers, images and shared virtual memory share.
#pragma once

#include "api/opencl/memory.h"
#include "api/opencl/queue.h"

namespace anywarp::opencl {

/// Throws unless it is a buffer of the queue's context.
Memory& buffer_for(const Queue& queue, cl_mem handle);

/// Throws unless the object's flags let the host do that.
void check_host_access(const Memory& memory, bool reads, bool writes);

void check_migration_flags(cl_mem_migration_flags flags);
void check_map_flags(cl_map_flags flags);

/// Returns the address of `box`, which is within `memory`.
void* enqueue_map(Queue& queue, Memory& memory, const Box& box, cl_map_flags flags, cl_bool blocking,
                  const Ordering& ordering);

/// Makes the objects current for `user` before `submit`, which may be empty. A null `user` is the host.
Queue::Submit with_memory(const Device* user, std::span<const Use> uses, Queue::Submit submit);
inline Queue::Submit with_memory(const Device* user, std::initializer_list<Use> uses, Queue::Submit submit) {
  return with_memory(user, std::span(uses), std::move(submit));
}

Queue::Submit copying(const runtime::Copy& copy);

/// Takes a copy of the pattern. Throws unless it has the size of one of OpenCL C's types, and that divides `bytes`.
Queue::Submit filling(std::byte* start, std::size_t bytes, const void* pattern, std::size_t pattern_bytes);

}  // namespace anywarp::opencl
