// A point in an index space or in a buffer.
#pragma once

#include <sycl/detail/conditional_members.hpp>
#include <sycl/range.hpp>

namespace sycl {

template <int Dimensions>
class id : public detail::IndexArray<id<Dimensions>, Dimensions> {
 public:
  using detail::IndexArray<id, Dimensions>::IndexArray;

  constexpr id() noexcept = default;
  constexpr id(const range<Dimensions>& sizes) noexcept {
    for (int d = 0; d < Dimensions; ++d) (*this)[d] = sizes[d];
  }
  template <bool WithOffset>
  constexpr id(const item<Dimensions, WithOffset>& work_item) noexcept : id(work_item.get_id()) {}

  constexpr operator detail::ResultIf<Dimensions == 1, std::size_t>() const noexcept { return this->get(0); }
};

id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
id(std::size_t, std::size_t, std::size_t) -> id<3>;

namespace detail {

/// The last dimension varies fastest.
template <int Dimensions>
constexpr std::size_t linear(const id<Dimensions>& index, const range<Dimensions>& sizes) noexcept {
  std::size_t position = index[0];
  for (int d = 1; d < Dimensions; ++d) position = position * sizes[d] + index[d];
  return position;
}

template <int Dimensions>
constexpr id<Dimensions> delinearize(std::size_t position, const range<Dimensions>& sizes) noexcept {
  id<Dimensions> index;
  for (int d = Dimensions - 1; d > 0; --d) {
    index[d] = position % sizes[d];
    position /= sizes[d];
  }
  index[0] = position;
  return index;
}

}  // namespace detail
}  // namespace sycl
