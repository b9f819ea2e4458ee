// What a handler has recorded. It touches no queue and no buffer's history, so one that is refused leaves no trace.
#pragma once

#include <functional>
#include <memory>
#include <sycl/handler.hpp>

#include "api/sycl/command.h"
#include "api/sycl/constants.h"
#include "api/sycl/work.h"
#include "runtime/core/device.h"
#include "runtime/core/launch.h"

namespace anywarp::sycl_api {

/// A member that throws has recorded nothing.
class CommandGroup {
 public:
  explicit CommandGroup(const std::shared_ptr<Queue>& queue) : queue_(queue) {}

  [[nodiscard]] runtime::Device& core() const;
  [[nodiscard]] const sycl::device& device() const;
  [[nodiscard]] const sycl::context& context() const;

  void depend_on(std::shared_ptr<Command> earlier) { work_.waits.push_back(std::move(earlier)); }
  void require(Requirement requirement) { work_.requirements.push_back(std::move(requirement)); }
  /// Whether it requires all of that already.
  [[nodiscard]] bool covers(const Requirement& wanted) const;
  void keep(std::shared_ptr<const void> resource) { work_.kept.push_back(std::move(resource)); }
  /// For a buffer, whose destructor can wait for this command only once it has been committed.
  void keep_until_submitted(std::shared_ptr<const void> resource) { kept_.push_back(std::move(resource)); }
  void call_at_end(std::function<void()> function) { work_.calls.push_back(std::move(function)); }
  /// `place` is within a function object that is about to be launched, and holds an address in the home of `object`.
  void note_address(const void* place, MemoryObject& object) { addresses_.emplace_back(place, &object); }
  std::size_t reserve_local_memory(std::size_t bytes, std::size_t alignment);

  // Each of these throws `errc::invalid` if the group has an action already. `step` may be empty.
  void set_action(Step step);
  void set_host_task(std::function<void()> task);
  void set_launch(const sycl::detail::KernelSlot& slot, const void* entry, const sycl::detail::LaunchShape& shape);

  void use_bundle(std::shared_ptr<const Bundle> bundle);
  /// Throws `errc::invalid` if a bundle has been given.
  ConstantValues& constants();

  std::shared_ptr<Command> commit();

 private:
  void check_no_action() const;
  void move_buffers();

  const std::shared_ptr<Queue>& queue_;
  std::vector<std::shared_ptr<const void>> kept_;
  Work work_;
  bool has_action_ = false;
  bool is_for_host_ = false;
  std::vector<std::pair<const void*, MemoryObject*>> addresses_;
  std::size_t local_bytes_ = 0;
  std::vector<runtime::SharedPart> local_parts_;
  std::shared_ptr<const Bundle> bundle_;
  ConstantValues constants_;
};

}  // namespace anywarp::sycl_api
