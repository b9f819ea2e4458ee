// Unified shared memory, in the table of allocations that all the APIs share.

#include <algorithm>
#include <bit>
#include <sycl/usm.hpp>

#include "api/sycl/context.h"
#include "api/sycl/device.h"
#include "api/sycl/error.h"
#include "runtime/core/allocations.h"

namespace sycl {

using namespace anywarp::sycl_api;
namespace runtime = anywarp::runtime;
using runtime::MemoryKind;

namespace {

MemoryKind memory_kind(usm::alloc kind) {
  if (kind == usm::alloc::host) return MemoryKind::host;
  return kind == usm::alloc::device ? MemoryKind::device : MemoryKind::managed;
}

usm::alloc usm_kind(MemoryKind kind) {
  if (kind == MemoryKind::host) return usm::alloc::host;
  return kind == MemoryKind::device ? usm::alloc::device : usm::alloc::shared;
}

std::optional<runtime::Allocation> allocation_at(const void* address, const context& owner) {
  const auto found = runtime::allocations().containing(address);
  return found && found->sycl_context == object_of(owner)->id() ? found : std::nullopt;
}

}  // namespace

void* detail::allocate_usm(const UsmRequest& request, const device& target, const context& owner) {
  if (request.kind == usm::alloc::unknown) return nullptr;
  const device& home = request.kind == usm::alloc::host ? devices_of(owner).front() : target;
  object_of(owner)->check_member(home);
  if (request.count == 0 || (request.alignment != 0 && !std::has_single_bit(request.alignment))) return nullptr;

  const std::size_t alignment = std::max({request.alignment, request.element_alignment, runtime::Device::kAlignment});
  std::size_t bytes = 0, room = 0;
  if (__builtin_mul_overflow(request.count, request.element_bytes, &bytes) ||
      __builtin_add_overflow(bytes, alignment - runtime::Device::kAlignment, &room))
    return nullptr;

  runtime::Device& core = object_of(home)->core();
  const MemoryKind kind = memory_kind(request.kind);
  std::shared_ptr<std::byte> memory;
  try {
    memory = core.allocate(room, kind);
  } catch (const runtime::Error&) {
    return nullptr;
  }
  void* start = memory.get();
  std::align(alignment, bytes, start, room);
  runtime::allocations().add({.start = static_cast<std::byte*>(start),
                              .bytes = bytes,
                              .device = &core,
                              .kind = kind,
                              .sycl_context = object_of(owner)->id()},
                             std::move(memory));
  return start;
}

// Any context will do: some implementations give each queue its own, and others all queues the same.
void free(void* start, const context& /*owner*/) {
  if (start == nullptr) return;
  const auto found = runtime::allocations().containing(start);
  if (!found || found->sycl_context == 0 || !runtime::allocations().remove(start))
    fail(errc::invalid, "sycl::free was given {}, which is not the start of a live USM allocation", start);
}

usm::alloc get_pointer_type(const void* address, const context& owner) {
  const auto found = allocation_at(address, owner);
  return found ? usm_kind(found->kind) : usm::alloc::unknown;
}

device get_pointer_device(const void* address, const context& owner) {
  const auto found = allocation_at(address, owner);
  if (!found) fail(errc::invalid, "{} is not within a USM allocation of the context", address);
  return *std::ranges::find(detail::devices_of(owner), found->device,
                            [](const device& each) { return &object_of(each)->core(); });
}

}  // namespace sycl
