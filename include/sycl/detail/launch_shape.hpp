// The work-items that a kernel is invoked for, as the headers tell the library.
#pragma once

#include <sycl/id.hpp>

#include <cstddef>
#include <cstdint>

namespace sycl::detail {

/// Programs pass this to the library, so it never changes.
struct LaunchShape {
  enum class Kind : std::uint8_t {
    single_task,
    range,  ///< The library chooses the groups and rounds `size` up to them.
    nd_range,
    hierarchical,  ///< `size` counts groups, and each is one thread.
    reduction,     ///< As `nd_range`, but the groups are ours and the user's function cannot see them.
  };

  Kind kind = Kind::single_task;
  int dimensions = 1;
  // In the operations' order: SYCL's last dimension comes first.
  std::size_t size[3] = {1, 1, 1};
  std::size_t group[3] = {1, 1, 1};
  std::size_t offset[3] = {};
  bool has_group = false;  ///< Otherwise the library chooses.
};

template <int Dimensions>
constexpr LaunchShape shape_of(LaunchShape::Kind kind, const range<Dimensions>& size) noexcept {
  LaunchShape shape{kind, Dimensions};
  for (int d = 0; d < Dimensions; ++d) shape.size[Dimensions - 1 - d] = size[d];
  return shape;
}

template <int Dimensions>
constexpr LaunchShape shape_of(LaunchShape::Kind kind, const range<Dimensions>& size, const range<Dimensions>& group,
                               const id<Dimensions>& offset = {}) noexcept {
  LaunchShape shape = shape_of(kind, size);
  shape.has_group = true;
  for (int d = 0; d < Dimensions; ++d) {
    shape.group[Dimensions - 1 - d] = group[d];
    shape.offset[Dimensions - 1 - d] = offset[d];
  }
  return shape;
}

}  // namespace sycl::detail
