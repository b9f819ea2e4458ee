// The handler's members that are not templates, and what the templates call.

#include <sycl/event.hpp>
#include <sycl/handler.hpp>
#include <sycl/kernel_bundle.hpp>

#include "api/sycl/command_group.h"
#include "api/sycl/error.h"
#include "runtime/core/pattern_fill.h"

namespace sycl {

using namespace anywarp::sycl_api;
namespace runtime = anywarp::runtime;

namespace {

std::byte* start_of(const void* pointer, std::size_t bytes, const char* role) {
  if (pointer == nullptr && bytes != 0) fail(errc::invalid, "the {} is a null pointer", role);
  return static_cast<std::byte*>(const_cast<void*>(pointer));
}

}  // namespace

void handler::depends_on(const event& earlier) { group_.depend_on(object_of(earlier)); }

void handler::depends_on(const std::vector<event>& earlier) {
  for (const event& each : earlier) depends_on(each);
}

void handler::memcpy(void* to, const void* from, std::size_t bytes) {
  const runtime::Copy copy{
      {start_of(to, bytes, "destination of a copy")}, {start_of(from, bytes, "source of a copy")}, {bytes}};
  group_.set_action([copy](runtime::Queue& core) {
    if (copy.extent.width != 0) core.copy(copy);
  });
}

void handler::fill_bytes(void* to, const void* pattern, std::size_t pattern_bytes, std::size_t count) {
  const std::size_t bytes = detail::byte_count(range(count), pattern_bytes);
  group_.set_action([start = start_of(to, bytes, "destination of a fill"), bytes,
                     kept = std::string(static_cast<const char*>(pattern), pattern_bytes)](runtime::Queue& core) {
    runtime::fill_with_pattern(core, {start}, {bytes}, kept);
  });
}

void handler::prefetch(const void* start, std::size_t bytes) {
  group_.set_action([start, bytes, user = &group_.core()](runtime::Queue& core) { core.prefetch(start, bytes, user); });
}

void handler::set_host_task(std::function<void()> task) { group_.set_host_task(std::move(task)); }

void handler::use_kernel_bundle(const kernel_bundle<bundle_state::executable>& bundle) {
  group_.use_bundle(object_of(bundle));
}

void handler::set_constant(const void* id, const void* value, std::size_t bytes) {
  group_.constants().set(id, value, bytes);
}

void handler::get_constant(const void* id, void* value, std::size_t bytes) const {
  group_.constants().get(id, value, bytes);
}

void handler::refuse_kernel_object() {
  fail(errc::invalid, "a sycl::kernel takes no arguments and cannot be invoked; pass the function object instead");
}

namespace detail {

void set_launch(handler& group, const KernelSlot& kernel, const void* entry, const LaunchShape& shape) {
  group_of(group).set_launch(kernel, entry, shape);
}

std::size_t reserve_local_memory(handler& group, std::size_t bytes, std::size_t alignment) {
  return group_of(group).reserve_local_memory(bytes, alignment);
}

void* scratch_memory(handler& group, std::size_t bytes) {
  runtime::Device& core = group_of(group).core();
  const auto memory = translating_errors([&] { return core.allocate(bytes, runtime::MemoryKind::device); });
  core.initialize(memory.get(), bytes, {});
  group_of(group).keep(memory);
  return memory.get();
}

void keep_until_end(handler& group, std::shared_ptr<const void> resource) { group_of(group).keep(std::move(resource)); }
void call_at_end(handler& group, std::function<void()> function) { group_of(group).call_at_end(std::move(function)); }
device device_of(const handler& group) { return group_of(group).device(); }

}  // namespace detail
}  // namespace sycl
