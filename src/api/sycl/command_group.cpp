#include "api/sycl/command_group.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "api/sycl/bundle.h"
#include "api/sycl/device.h"
#include "api/sycl/error.h"
#include "api/sycl/launch_shape.h"
#include "api/sycl/program_mutexes.h"
#include "api/sycl/queue.h"
#include "api/sycl/registry.h"
#include "runtime/core/grids.h"
#include "runtime/core/settings.h"

namespace anywarp::sycl_api {
namespace {

std::size_t saturating_add(std::size_t one, std::size_t other) { return __builtin_elementwise_add_sat(one, other); }

/// For when a fault is not to end the process.
std::function<void()> fault_reporter(const runtime::Launch& launch) {
  return [has_failed = launch.has_failed, name = launch.kernel->name()] {
    if (*has_failed) fail(errc::kernel, "kernel {} failed; the cause is on stderr", name);
  };
}

/// Makes the accessors in the `copy` of `entry` point to what `user` has.
void translate_addresses(const auto& addresses, const void* entry, std::string& copy, runtime::Device& user) {
  for (const auto [place, object] : addresses) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(place) - reinterpret_cast<std::uintptr_t>(entry);
    if (offset >= copy.size()) continue;
    const std::byte* const address = object->storage().translate(*static_cast<const void* const*>(place), user);
    std::memcpy(&copy[offset], static_cast<const void*>(&address), sizeof address);
  }
}

}  // namespace

runtime::Device& CommandGroup::core() const { return queue_->device().core(); }
const sycl::device& CommandGroup::device() const { return queue_->device_handle(); }
const sycl::context& CommandGroup::context() const { return queue_->context(); }

bool CommandGroup::covers(const Requirement& wanted) const {
  return std::ranges::any_of(work_.requirements, [&](const Requirement& made) {
    return made.object == wanted.object && made.begin <= wanted.begin && wanted.end <= made.end &&
           (made.writes || !wanted.writes);
  });
}

void CommandGroup::move_buffers() {
  if (work_.requirements.empty() || (!work_.action && !is_for_host_)) return;
  work_.action = [action = std::move(work_.action), requirements = work_.requirements,
                  user = is_for_host_ ? nullptr : &core()](runtime::Queue& queue) {
    for (const auto& [object, begin, end, writes, holder] : requirements) {
      runtime::Mirrors* const mirrors = object->storage().mirrors();
      if (mirrors == nullptr) continue;
      // Whoever held the program's mutex may have written the home, and may read it next.
      if (object->program_mutex() != nullptr) mirrors->note_write(nullptr, {begin, end});
      mirrors->prepare(queue, user, {begin, end}, writes);
    }
    if (action) action(queue);
    for (const auto& [object, begin, end, writes, holder] : requirements)
      if (runtime::Mirrors* const mirrors = object->storage().mirrors();
          mirrors != nullptr && object->program_mutex() != nullptr)
        mirrors->prepare(queue, nullptr, {begin, end}, false);
  };
}

std::shared_ptr<Command> CommandGroup::commit() {
  if (runtime::has_separate_memories()) move_buffers();
  hold_program_mutexes(work_);
  return Command::commit(queue_, std::move(work_));
}

/// Too much is refused only when a kernel is invoked, so that the error can name it.
std::size_t CommandGroup::reserve_local_memory(std::size_t bytes, std::size_t alignment) {
  const std::size_t offset = saturating_add(local_bytes_, -local_bytes_ % alignment);
  local_bytes_ = saturating_add(offset, bytes);
  local_parts_.push_back({offset, bytes});
  return offset;
}

void CommandGroup::check_no_action() const {
  if (has_action_) fail(errc::invalid, "a command group can have only one kernel, memory operation or host task");
}

void CommandGroup::set_action(Step step) {
  check_no_action();
  work_.action = std::move(step);
  has_action_ = true;
}

void CommandGroup::set_host_task(std::function<void()> task) {
  set_action({});
  is_for_host_ = true;
  work_.calls.insert(work_.calls.begin(), std::move(task));
}

void CommandGroup::set_launch(const sycl::detail::KernelSlot& slot, const void* entry,
                              const sycl::detail::LaunchShape& shape) {
  check_no_action();
  const auto addresses = std::exchange(addresses_, {});  // A kernel that is refused must leave none.
  const Device& device = queue_->device();
  Definition& definition = Definition::in(slot);
  const abi::SyclKernel& table = definition.table();
  const std::shared_ptr<const Loaded> loaded = definition.on(device);
  if (loaded->refusal) throw sycl::exception(*loaded->refusal);
  const Kernel* const bundled = bundle_ ? bundle_->find(definition.record()) : nullptr;
  if (bundle_ && (bundled == nullptr || !bundle_->has_device(this->device())))
    fail(errc::kernel_not_supported, "the kernel bundle does not have kernel {} for {}", table.name,
         device.info().name);
  if (const std::size_t bytes = saturating_add(local_bytes_, loaded->kernel->entry().static_shared_bytes);
      bytes > device.local_bytes())
    fail(errc::memory_allocation, "kernel {} needs {} bytes of local memory, and {} has {}", table.name, bytes,
         device.info().name, device.local_bytes());

  runtime::Launch launch;
  launch.kernel = loaded->kernel;
  launch.range = range_of(shape, table, device.info());
  launch.dynamic_shared_bytes = local_bytes_;
  launch.shared_parts = local_parts_;
  launch.conventions.warp_size = sub_group_size(table, device);
  launch.constants = (bundled != nullptr ? bundled->constants : constants_).encode(loaded->constants);
  launch.follow_on_abort();
  const auto thread = shape.kind == sycl::detail::LaunchShape::Kind::hierarchical ? runtime::ThreadIs::work_group
                                                                                  : runtime::ThreadIs::work_item;
  launch.arguments = &entry;
  translating_errors([&] { runtime::for_each_grid(device.spare_queue(), &runtime::Queue::prepare, launch, thread); });

  std::string bytes(static_cast<const char*>(entry), loaded->kernel->entry().argument_bytes());
  translate_addresses(addresses, entry, bytes, core());
  if (launch.has_failed) call_at_end(fault_reporter(launch));
  set_action([launch = std::move(launch), bytes = std::move(bytes), thread](runtime::Queue& core) mutable {
    const void* const argument = bytes.data();
    launch.arguments = &argument;
    runtime::for_each_grid(core, &runtime::Queue::launch, std::move(launch), thread);
  });
}

void CommandGroup::use_bundle(std::shared_ptr<const Bundle> bundle) {
  if (&bundle->context() != object_of(context()).get())
    fail(errc::invalid, "the kernel bundle is not of the queue's context");
  if (!constants_.empty())
    fail(errc::invalid, "a command group that has set a specialization constant cannot use a kernel bundle");
  bundle_ = std::move(bundle);
}

ConstantValues& CommandGroup::constants() {
  if (bundle_)
    fail(errc::invalid, "a command group that uses a kernel bundle takes its specialization constants from it");
  return constants_;
}

}  // namespace anywarp::sycl_api
