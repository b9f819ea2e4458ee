// For members that exist only under a condition, but must not be templates: otherwise they take a type that nothing
// converts to, or give one that nothing takes.
#pragma once

#include <type_traits>

namespace sycl::detail {

class NoParameter {
  explicit NoParameter() = default;
};
class NoResult {};

template <bool Exists, class T>
using ParameterIf = std::conditional_t<Exists, T, NoParameter>;
template <bool Exists, class T>
using ResultIf = std::conditional_t<Exists, T, NoResult>;

}  // namespace sycl::detail
