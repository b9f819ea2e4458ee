// Shared ownership for objects that kernels copy. A kernel's copies own nothing: its command keeps the object alive.
#pragma once

#include <sycl/detail/device_code.hpp>

#include <memory>
#include <new>
#include <utility>

namespace sycl::detail {

/// A `shared_ptr` that only the host counts. `T` may be incomplete.
template <class T>
class Ref {
 public:
  Ref() noexcept : pointer_() {}
  /// Only on the host.
  Ref(std::shared_ptr<T> pointer) noexcept : pointer_(std::move(pointer)) {}
  Ref(const Ref& other) noexcept {
    if (on_device())
      copy_bytes(other);
    else
      new (&pointer_) std::shared_ptr<T>(other.pointer_);
  }
  Ref(Ref&& other) noexcept : pointer_(std::move(other.pointer_)) {}
  Ref& operator=(Ref other) noexcept {
    pointer_.swap(other.pointer_);
    return *this;
  }
  ~Ref() {
    if (!on_device()) pointer_.~shared_ptr();
  }

  [[nodiscard]] T* get() const noexcept { return pointer_.get(); }
  T* operator->() const noexcept { return get(); }

  friend bool operator==(const Ref& left, const Ref& right) noexcept { return left.get() == right.get(); }
  friend bool operator!=(const Ref& left, const Ref& right) noexcept { return left.get() != right.get(); }

 private:
  void copy_bytes(const Ref& other) noexcept {
    __builtin_memcpy(static_cast<void*>(this), static_cast<const void*>(&other), sizeof(Ref));
  }

  union {
    std::shared_ptr<T> pointer_;
  };
};

}  // namespace sycl::detail
