// What buffers and images share: where their memory comes from, and where its contents go in the end.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/exposed.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/property_list.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <new>

namespace sycl {

/// With this allocator, a buffer's own memory comes from the runtime.
template <class T>
class buffer_allocator {
 public:
  using value_type = T;

  buffer_allocator() = default;
  template <class U>
  constexpr buffer_allocator(const buffer_allocator<U>&) noexcept {}

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* memory, std::size_t count) noexcept { std::allocator<T>().deallocate(memory, count); }

  friend constexpr bool operator==(buffer_allocator, buffer_allocator) noexcept { return true; }
  friend constexpr bool operator!=(buffer_allocator, buffer_allocator) noexcept { return false; }
};

namespace detail {

enum class HostUse : std::uint8_t {
  read_write,
  read_only,      ///< Nothing can write to the object.
  initial_value,  ///< The object can be written, but this memory must not be.
};

/// The memory that a program gives to a constructor, if any.
struct HostMemory {
  const void* data = nullptr;
  HostUse use = HostUse::read_write;
  std::shared_ptr<const void> owner{};
};

/// Returns at least that many bytes. An empty one stands for the runtime's.
using Allocate = std::function<std::shared_ptr<void>(std::size_t)>;

struct MemorySource {
  std::size_t bytes;
  std::size_t alignment;
  HostMemory host;
  Allocate allocate;
};

/// Is given the contents. An empty one discards them.
using FinalData = std::function<void(const void*)>;

using BufferRef = std::shared_ptr<library::Buffer>;

BufferRef make_buffer(const MemorySource& source, const property_list& properties);
BufferRef make_sub_buffer(const BufferRef& parent, std::size_t offset, std::size_t bytes);
bool is_sub_buffer(const library::Buffer& buffer) noexcept;
/// For filling a buffer that nothing else can use yet.
void* initial_contents(library::Buffer& buffer);
const property_list& properties_of(const library::Buffer& buffer) noexcept;
void set_final_data(library::Buffer& buffer, FinalData destination);
void set_write_back(library::Buffer& buffer, bool flag);

template <class T>
Allocate allocate_with(const buffer_allocator<T>&) {
  return nullptr;
}

template <class Allocator>
Allocate allocate_with(const Allocator& given) {
  return [allocator = given](std::size_t bytes) mutable {
    using Unit = typename Allocator::value_type;
    const std::size_t count = (bytes + sizeof(Unit) - 1) / sizeof(Unit);
    return std::shared_ptr<void>(allocator.allocate(count), [allocator, count](Unit* memory) mutable {
      if (memory != nullptr) allocator.deallocate(memory, count);
    });
  };
}

template <class T>
inline constexpr bool kIsSmartPointer = false;
template <class T>
inline constexpr bool kIsSmartPointer<std::weak_ptr<T>> = true;
template <class T>
inline constexpr bool kIsSmartPointer<std::shared_ptr<T>> = true;

/// Copies `count` of `T` to a pointer, a smart pointer that has not expired, or an output iterator.
template <class T, class Destination>
FinalData copy_to(const Destination& destination, [[maybe_unused]] std::size_t count) {
  if constexpr (std::is_null_pointer_v<Destination>) {
    return nullptr;
  } else if constexpr (kIsSmartPointer<Destination>) {
    return [weak = std::weak_ptr(destination), count](const void* contents) {
      if (const auto held = weak.lock(); held.get() != nullptr) copy_to<T>(held.get(), count)(contents);
    };
  } else if constexpr (std::is_same_v<Destination, T*> || std::is_same_v<Destination, void*>) {
    if (destination == nullptr) return nullptr;
    return [=](const void* contents) {
      if (count != 0) __builtin_memmove(static_cast<void*>(destination), contents, count * sizeof(T));
    };
  } else {
    if constexpr (std::is_pointer_v<Destination>) {
      if (destination == nullptr) return nullptr;
    }
    return [=](const void* contents) { std::copy_n(static_cast<const T*>(contents), count, destination); };
  }
}

namespace exposed {

template <class Derived, class Allocator>
class MemoryHandle : public Handle<Derived, library::Buffer>, public WithProperties<Derived> {
 public:
  Allocator get_allocator() const { return allocator_; }

 protected:
  MemoryHandle(BufferRef buffer, const Allocator& allocator)
      : Handle<Derived, library::Buffer>(std::move(buffer)), allocator_(allocator) {}
  MemoryHandle(std::size_t bytes, std::size_t alignment, HostMemory host, const Allocator& allocator,
               const property_list& properties)
      : MemoryHandle(make_buffer({bytes, alignment, std::move(host), allocate_with(allocator)}, properties),
                     allocator) {}

 private:
  friend WithProperties<Derived>;
  const property_list& properties() const noexcept { return properties_of(this->object()); }

  Allocator allocator_;
};

}  // namespace exposed

}  // namespace detail
}  // namespace sycl
