// The library's side of an accessor of any kind, and the handler's operations on one.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/handle.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace sycl {

class handler;
class property_list;

namespace detail {

struct AccessRequest {
  access_mode mode;
  std::size_t alignment;  ///< Of the elements.
  handler* group;         ///< Null for a placeholder, and for the host.
  bool is_for_host;       ///< It waits for earlier commands, and holds up later ones.
  const property_list& properties;
};

struct OpenAccess {
  std::shared_ptr<library::Access> access;
  void* address;  ///< Of the buffer's first byte.
};

OpenAccess open_access(const std::shared_ptr<library::Buffer>& buffer, const AccessRequest& request);
std::shared_ptr<library::Access> open_local_access(const property_list& properties);

// An accessor that was constructed by default has a null `Access`.

const property_list& properties_of(const library::Access* access) noexcept;
void require(handler& group, const library::Access* access);
/// For an address that a kernel gets without its accessor.
void* address_for_kernel(handler& group, const library::Access* access, void* address);

/// Each copy of an accessor on the host says so. That is how `check_copy` finds those in a function object. `address`
/// is where the original keeps the address of its elements, which is another on a GPU.
void note_copy(const library::Access* access, const void* address) noexcept;
void check_copy(const handler& group, bool has_work_groups, void (*copy)(const void*), const void* function);

/// Throws `errc::kernel_argument` if a kernel holds an accessor that it may not use.
template <class Function>
void check_accessors(const handler& group, const Function& function, bool has_work_groups) {
  if constexpr (!std::is_trivially_copy_constructible_v<Function> && std::is_copy_constructible_v<Function>) {
    const auto copy = [](const void* original) {
      static_cast<void>(Function(*static_cast<const Function*>(original)));
    };
    check_copy(group, has_work_groups, copy, std::addressof(function));
  }
}

/// The elements that an accessor reaches, as slices of rows of bytes.
struct Region {
  const library::Access* access;
  const void* start;
  std::size_t width, height, depth;
  std::size_t row_pitch, slice_pitch;
};

// Each is the group's action, and requires the accessors.
void copy_region(handler& group, const Region& from, void* to);
void copy_region(handler& group, const void* from, const Region& to);
void copy_region(handler& group, const Region& source, const Region& target);
void fill_region(handler& group, const Region& to, const void* pattern, std::size_t bytes);
void update_host(handler& group, const library::Access* access);

template <class T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
Region source_region(const accessor<T, Dimensions, Mode, Target, IsPlaceholder>& source) {
  static_assert(Target == target::device || Target == target::constant_buffer, "the source must be on the device");
  static_assert(Mode == access_mode::read || Mode == access_mode::read_write, "the source must be readable");
  return region_of(source);
}

template <class T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
Region destination_region(const accessor<T, Dimensions, Mode, Target, IsPlaceholder>& destination) {
  static_assert(Target == target::device, "the destination must be on the device");
  static_assert(Mode != access_mode::read && Mode != access_mode::atomic, "the destination must be writable");
  return region_of(destination);
}

}  // namespace detail
}  // namespace sycl
