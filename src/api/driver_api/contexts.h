// The driver API's contexts. All those of a device share its memory, default stream and faults with the runtime API.
// What tells them apart is that one that a program has created takes with it what was made in it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>

namespace anywarp::driver_api {

/// What a context's handle holds. It is never used twice, and 0 is none.
using ContextId = std::uintptr_t;

inline ContextId id_of(const void* handle) { return reinterpret_cast<ContextId>(handle); }

ContextId primary_context(int device);
ContextId retain_primary(int device);
void release_primary(int device);
bool is_primary_active(int device);
void reset_primary(int device);

/// It becomes current.
ContextId create_context(unsigned flags, int device);
void destroy_context(ContextId context);
int device_of(ContextId context);
unsigned flags_of(ContextId context);

// Each thread has a stack of them. The device of the top one is the runtime API's current device.
void push_context(ContextId context);
ContextId pop_context();
void set_context(ContextId context);
ContextId top_context();
/// The same, but throws unless it is alive.
ContextId required_context();
/// Once a thread has used the runtime API, the primary context of its device is current unless another one there is.
void follow_runtime();

/// While one exists, `context` is current. 0 changes nothing.
class InContext {
 public:
  explicit InContext(ContextId context) : has_pushed_(context != 0) {
    if (has_pushed_) push_context(context);
  }
  InContext(const InContext&) = delete;
  InContext& operator=(const InContext&) = delete;
  ~InContext() {
    if (has_pushed_) pop_context();
  }

 private:
  const bool has_pushed_;
};

/// Has the current context call `release` when it is destroyed, unless `disown` comes first.
void adopt(const void* resource, std::function<void()> release);
/// What each context would have called.
using Releases = std::map<ContextId, std::function<void()>>;
Releases disown(const void* resource);
/// Undoes `disown`.
void give_back(const void* resource, const Releases& releases);
/// The context that adopted `resource`, or else the primary one of `device`.
ContextId owner_of(const void* resource, int device);

}  // namespace anywarp::driver_api
