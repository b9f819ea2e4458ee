// Arrays of any length and numeric type with elementwise arithmetic, laid out as `std::array` is.
#pragma once

#include <sycl/detail/conditional_members.hpp>
#include <sycl/detail/elementwise_operators.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

template <class DataT, std::size_t NumElements>
class marray : public detail::elementwise::Base<marray<DataT, NumElements>> {
  static_assert(NumElements > 0, "an marray has at least one element");

 public:
  using value_type = DataT;
  using reference = DataT&;
  using const_reference = const DataT&;
  using iterator = DataT*;
  using const_iterator = const DataT*;

  constexpr marray() = default;

  constexpr marray(const detail::ParameterIf<NumElements == 1, DataT>& scalar) : elements_{scalar} {}
  constexpr explicit marray(const detail::ParameterIf<NumElements != 1, DataT>& scalar) {
    for (DataT& element : elements_) element = scalar;
  }

  template <class First, class... Others, std::enable_if_t<detail::make_up<marray, First, Others...>, int> = 0>
  constexpr marray(const First& first, const Others&... others) {
    detail::concatenate(elements_, first, others...);
  }

  template <class T, std::enable_if_t<std::is_convertible_v<const T&, DataT>, int> = 0>
  constexpr marray& operator=(const T& scalar) {
    return *this = detail::spread<marray>(scalar);
  }

  constexpr operator detail::ResultIf<NumElements == 1, DataT>() const { return elements_[0]; }

  static constexpr std::size_t size() noexcept { return NumElements; }

  constexpr reference operator[](std::size_t index) { return elements_[index]; }
  constexpr const_reference operator[](std::size_t index) const { return elements_[index]; }

  constexpr iterator begin() { return elements_; }
  constexpr const_iterator begin() const { return elements_; }
  constexpr iterator end() { return elements_ + NumElements; }
  constexpr const_iterator end() const { return elements_ + NumElements; }

 private:
  DataT elements_[NumElements]{};
};

template <class T, class... Others,
          std::enable_if_t<detail::count_of<T> == 0 && (std::is_same_v<T, Others> && ...), int> = 0>
marray(T, Others...) -> marray<T, 1 + sizeof...(Others)>;

}  // namespace sycl
