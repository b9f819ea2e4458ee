// Objects that users name by handles. A handle is a number that is never used twice, so a stale one is always caught.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>

#include "api/cuda/status.h"
#include "runtime/core/mutex.h"

namespace anywarp::cuda {

/// One for each table. It is the low bits of a handle, so no two tables have a handle in common.
enum class HandleKind : std::uint8_t {
  stream,
  event,
  pool,
  array,
  mipmap,
  graph,
  graph_node,
  executable_graph,
  user_object,
  loaded_module,
  link,
  rtc_program,
};

template <class T, HandleKind kKind, Status kUnknown = Status::ErrorInvalidResourceHandle,
          Status kUnknownInHip = kUnknown>
class HandleTable {
 public:
  void* add(T object) {
    const runtime::Lock lock(mutex_);
    void* const handle = reinterpret_cast<void*>(std::exchange(next_, next_ + kStep));
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  /// A copy, so that another thread may remove the object meanwhile.
  T get(const void* handle) {
    const runtime::Lock lock(mutex_);
    return find(handle)->second;
  }

  void replace(const void* handle, T object) {
    const runtime::Lock lock(mutex_);
    std::swap(find(handle)->second, object);
  }

  void remove(const void* handle) {
    const runtime::Lock lock(mutex_);
    objects_.erase(find(handle));
  }

  template <class Predicate>
  void remove_if(Predicate predicate) {
    const runtime::Lock lock(mutex_);
    std::erase_if(objects_, [&](const auto& entry) { return predicate(entry.second); });
  }

 private:
  static constexpr std::uintptr_t kFirst = 0x1000, kStep = 16;
  static_assert(static_cast<std::uintptr_t>(kKind) < kStep);

  auto find(const void* handle) {
    const auto found = objects_.find(handle);
    require(found != objects_.end(), kUnknown, kUnknownInHip);
    return found;
  }

  runtime::Mutex mutex_;
  std::unordered_map<const void*, T> objects_;
  std::uintptr_t next_ = kFirst + static_cast<std::uintptr_t>(kKind);
};

/// The base of a `T` that has a handle for as long as it lives.
template <class T, HandleKind kKind>
class Handled {
 public:
  Handled() : handle_(table().add(this)) {}
  Handled(const Handled&) = delete;
  Handled& operator=(const Handled&) = delete;
  ~Handled() { table().remove(handle_); }

  static T& of(const void* handle) { return static_cast<T&>(*table().get(handle)); }
  [[nodiscard]] void* handle() const { return handle_; }

 private:
  static auto& table() { return runtime::immortal<HandleTable<Handled*, kKind, Status::ErrorInvalidValue>>(); }

  void* handle_;
};

}  // namespace anywarp::cuda
