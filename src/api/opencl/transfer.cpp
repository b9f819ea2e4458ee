#include "api/opencl/transfer.h"

#include <bit>
#include <string>

#include "runtime/core/pattern_fill.h"

namespace anywarp::opencl {

Memory& buffer_for(const Queue& queue, cl_mem handle) {
  Memory& buffer = unwrap_buffer(handle);
  queue.check_context(buffer);
  return buffer;
}

void check_host_access(const Memory& memory, bool reads, bool writes) {
  const cl_mem_flags forbidding =
      CL_MEM_HOST_NO_ACCESS | (reads ? CL_MEM_HOST_WRITE_ONLY : 0) | (writes ? CL_MEM_HOST_READ_ONLY : 0);
  if ((memory.flags() & forbidding) != 0) fail(CL_INVALID_OPERATION, "the object's flags do not let the host do that");
}

void check_migration_flags(cl_mem_migration_flags flags) {
  if ((flags & ~(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)) != 0)
    fail(CL_INVALID_VALUE, "some of the flags {:#x} are unknown", flags);
}

void check_map_flags(cl_map_flags flags) {
  if ((flags & ~(CL_MAP_READ | CL_MAP_WRITE)) != 0 && flags != CL_MAP_WRITE_INVALIDATE_REGION)
    fail(CL_INVALID_VALUE, "the flags {:#x} are unknown, or contradict each other", flags);
}

void* enqueue_map(Queue& queue, Memory& memory, const Box& box, cl_map_flags flags, cl_bool blocking,
                  const Ordering& ordering) {
  check_map_flags(flags);
  const bool writes = (flags & ~CL_MAP_READ) != 0;
  check_host_access(memory, (flags & CL_MAP_READ) != 0, writes);
  if (writes && memory.is_mapped_for_writing(box))
    fail(CL_INVALID_OPERATION, "some of the region is already mapped for writing");
  queue.enqueue(memory.is_buffer() ? CL_COMMAND_MAP_BUFFER : CL_COMMAND_MAP_IMAGE, ordering, {share(memory)},
                with_memory(nullptr, {memory.use(Use::Kind::read, box)}, {}), blocking != CL_FALSE);
  memory.add_mapping(box, writes);
  return box.rows.start;
}

Queue::Submit with_memory(const Device* user, std::span<const Use> uses, Queue::Submit submit) {
  if (!runtime::has_separate_memories()) return submit;
  return [place = user != nullptr ? &user->core() : nullptr, uses = std::vector(uses.begin(), uses.end()),
          submit = std::move(submit)](runtime::Queue& core) {
    for (const auto& [mirrors, span, kind] : uses) {
      if (kind == Use::Kind::replace)
        mirrors->note_write(place, span);
      else
        mirrors->prepare(core, place, span, kind == Use::Kind::write);
    }
    if (submit) submit(core);
  };
}

Queue::Submit copying(const runtime::Copy& copy) {
  if (copy.extent.width == 0) return {};
  return [copy](runtime::Queue& core) { core.copy(copy); };
}

Queue::Submit filling(std::byte* start, std::size_t bytes, const void* pattern, std::size_t pattern_bytes) {
  if (pattern == nullptr || !std::has_single_bit(pattern_bytes) || pattern_bytes > sizeof(cl_long16))
    fail(CL_INVALID_VALUE, "there must be a pattern, whose size is a power of two up to {}", sizeof(cl_long16));
  if (bytes % pattern_bytes != 0) fail(CL_INVALID_VALUE, "the size must be a multiple of the pattern's size");
  return [=, kept = std::string(static_cast<const char*>(pattern), pattern_bytes)](runtime::Queue& core) {
    runtime::fill_with_pattern(core, {start}, {bytes}, kept);
  };
}

}  // namespace anywarp::opencl
