#include "api/driver_api/contexts.h"

#include <cuda/driver_types.h>

#include <map>
#include <vector>

#include "api/cuda/context.h"
#include "runtime/core/mutex.h"
#include "runtime/core/per_thread.h"

namespace anywarp::driver_api {
namespace {

using cuda::require;
using cuda::Status;

constexpr Status kInvalidContext = Status::ErrorDeviceUninitialized;
/// Lower numbers are primary contexts: one more than the device's ordinal.
constexpr ContextId kFirstCreated = 0x10000;

struct Created {
  int device = 0;
  unsigned flags = 0;
  std::map<const void*, std::function<void()>> resources{};
};

struct Table {
  Created& find(ContextId context) {
    const auto found = created.find(context);
    require(found != created.end(), kInvalidContext);
    return found->second;
  }

  runtime::Mutex mutex;
  std::map<ContextId, Created> created;
  std::map<int, unsigned> primary_users;
  ContextId next = kFirstCreated;
};

struct Current {
  ContextId context;
  int device;  ///< Kept here, since another thread may destroy the context.
};

Table& table() { return runtime::immortal<Table>(); }
std::vector<Current>& stack() { return runtime::PerThread<std::vector<Current>>::get(); }

bool is_primary(ContextId context) { return context != 0 && context <= static_cast<ContextId>(cuda::device_count()); }

}  // namespace

ContextId primary_context(int device) { return cuda::context_at(device).ordinal + 1; }

ContextId retain_primary(int device) {
  const ContextId context = primary_context(device);
  const runtime::Lock lock(table().mutex);
  ++table().primary_users[device];
  return context;
}

// The last release frees nothing, because the runtime API may be using the context on any thread.
void release_primary(int device) {
  primary_context(device);
  const runtime::Lock lock(table().mutex);
  unsigned& users = table().primary_users[device];
  require(users != 0, kInvalidContext);
  --users;
}

bool is_primary_active(int device) {
  if (top_context() == primary_context(device)) return true;
  const runtime::Lock lock(table().mutex);
  return table().primary_users[device] != 0;
}

void reset_primary(int device) { cuda::reset(cuda::context_at(device)); }

ContextId create_context(unsigned flags, int device) {
  cuda::Context::check_flags(flags);
  cuda::context_at(device);
  runtime::Lock lock(table().mutex);
  const ContextId context = table().next++;
  table().created.emplace(context, Created{device, flags});
  lock.unlock();
  push_context(context);
  return context;
}

void destroy_context(ContextId context) {
  require(context != 0);
  require(!is_primary(context), kInvalidContext);
  runtime::Device& device = cuda::context_at(device_of(context)).device;
  device.finish();
  // A new context is the driver API's way to go on after a fault.
  if (device.faults().disabled_by() != runtime::FaultKind::none) device.reset();

  runtime::Lock lock(table().mutex);
  const Created ended = std::move(table().find(context));
  table().created.erase(context);
  lock.unlock();
  for (const auto& [resource, release] : ended.resources) release();
  device.return_freed_memory();
  if (top_context() == context) pop_context();
}

int device_of(ContextId context) {
  if (is_primary(context)) return context - 1;
  const runtime::Lock lock(table().mutex);
  return table().find(context).device;
}

unsigned flags_of(ContextId context) {
  if (is_primary(context)) return cuda::context_at(device_of(context)).flags;
  const runtime::Lock lock(table().mutex);
  return table().find(context).flags;
}

void push_context(ContextId context) {
  const int device = device_of(context);
  stack().push_back({context, device});
  cuda::select_device(device);
}

ContextId pop_context() {
  require(!stack().empty(), kInvalidContext);
  const ContextId context = top_context();
  stack().pop_back();
  cuda::select_device(stack().empty() ? 0 : stack().back().device);
  return context;
}

void set_context(ContextId context) {
  if (context != 0) device_of(context);
  if (!stack().empty()) pop_context();
  if (context != 0) push_context(context);
}

ContextId top_context() { return stack().empty() ? 0 : stack().back().context; }

ContextId required_context() {
  const ContextId context = top_context();
  require(context != 0, kInvalidContext);
  if (is_primary(context)) return context;
  const runtime::Lock lock(table().mutex);
  require(table().created.contains(context), Status::ErrorContextIsDestroyed);
  return context;
}

void follow_runtime() {
  if (cuda::device_count() == 0) return;
  const int device = cuda::current_context().ordinal;
  if (stack().empty() || stack().back().device != device) set_context(primary_context(device));
}

void adopt(const void* resource, std::function<void()> release) {
  const ContextId context = top_context();
  if (is_primary(context)) return;
  const runtime::Lock lock(table().mutex);
  table().find(context).resources.insert_or_assign(resource, std::move(release));
}

Releases disown(const void* resource) {
  Releases releases;
  const runtime::Lock lock(table().mutex);
  for (auto& [context, created] : table().created)
    if (auto entry = created.resources.extract(resource)) releases.emplace(context, std::move(entry.mapped()));
  return releases;
}

void give_back(const void* resource, const Releases& releases) {
  const runtime::Lock lock(table().mutex);
  for (const auto& [context, release] : releases)
    if (const auto found = table().created.find(context); found != table().created.end())
      found->second.resources.emplace(resource, release);
}

ContextId owner_of(const void* resource, int device) {
  const ContextId primary = primary_context(device);
  const runtime::Lock lock(table().mutex);
  for (const auto& [context, created] : table().created)
    if (created.resources.contains(resource)) return context;
  return primary;
}

}  // namespace anywarp::driver_api
