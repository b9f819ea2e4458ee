// How the handler's members that invoke a kernel choose its entry and its shape. <sycl/reduction.hpp> adds the
// overloads of `launch_over` that take reductions.
#pragma once

#include <sycl/detail/access_record.hpp>
#include <sycl/detail/command_group.hpp>
#include <sycl/detail/entries.hpp>
#include <sycl/detail/invoke_arguments.hpp>
#include <sycl/detail/launch_shape.hpp>

#include <type_traits>

namespace sycl::detail {

template <class Name, class Entry>
void launch(handler& group, const Entry& entry, const LaunchShape& shape) {
  using Function = decltype(entry.function);
  check_accessors(group, entry.function,
                  shape.kind == LaunchShape::Kind::nd_range || shape.kind == LaunchShape::Kind::hierarchical);
  set_launch(group, define_kernel<std::conditional_t<std::is_same_v<Name, Unnamed>, Function, Name>, Entry>(), &entry,
             shape);
}

template <int Dimensions>
LaunchShape shape_of(const nd_range<Dimensions>& space) noexcept {
  return shape_of(LaunchShape::Kind::nd_range, space.get_global_range(), space.get_local_range(), space.get_offset());
}

template <class Name, int Dimensions, class Function>
void launch_over(handler& group, const range<Dimensions>& size, const Function& function) {
  launch<Name>(group, RangeEntry<Dimensions, Function>{function, size}, shape_of(LaunchShape::Kind::range, size));
}

template <class Name, int Dimensions, class Function>
void launch_over(handler& group, const nd_range<Dimensions>& space, const Function& function) {
  launch<Name>(group, NdRangeEntry<Dimensions, Function>{function}, shape_of(space));
}

}  // namespace sycl::detail
