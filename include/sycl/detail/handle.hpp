// The common reference semantics of the classes that stand for an object of the library.
#pragma once

#include <sycl/detail/exposed.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

/// The library's own classes. Programs see none but their names, so their layouts are free to change.
namespace anywarp::sycl_api {
class Access;
class Buffer;
class Bundle;
class Command;
class CommandGroup;
class Context;
class Device;
class Kernel;
class KernelRecord;
class Platform;
class Queue;
}  // namespace anywarp::sycl_api

namespace sycl::detail {

namespace library = ::anywarp::sycl_api;

namespace exposed {

template <class Derived, class Object>
class Handle {
 public:
  friend bool operator==(const Derived& left, const Derived& right) noexcept {
    return object_of(left) == object_of(right);
  }
  friend bool operator!=(const Derived& left, const Derived& right) noexcept { return !(left == right); }

  friend const std::shared_ptr<Object>& object_of(const Handle& handle) noexcept { return handle.object_; }

 protected:
  explicit Handle(std::shared_ptr<Object> object) noexcept : object_(std::move(object)) {}

  [[nodiscard]] Object& object() const noexcept { return *object_; }

 private:
  std::shared_ptr<Object> object_;
};

}  // namespace exposed

/// The base of `std::hash` for a `Handle`.
template <class Derived>
struct HandleHash {
  std::size_t operator()(const Derived& handle) const noexcept {
    return std::hash<const void*>()(object_of(handle).get());
  }
};

}  // namespace sycl::detail
