// How the members that invoke a kernel tell their arguments apart.
#pragma once

#include <sycl/detail/exposed.hpp>

#include <type_traits>

namespace sycl::detail {

/// As a kernel's name: its function object's type is the name.
struct Unnamed;

namespace exposed {

/// The base of what `sycl::reduction` returns.
struct ReductionTag {};

}  // namespace exposed

/// Whether these are what follows the range in `parallel_for`: any reductions, and then one thing more.
template <class... Rest>
inline constexpr bool kEndsInKernel = (0U + ... + !std::is_base_of_v<ReductionTag, std::remove_reference_t<Rest>>) == 1;

}  // namespace sycl::detail
