// Short vectors with OpenCL's layout.
//
// The elements are a plain array. A kernel is vectorized across its work-items, so the back end wants them apart.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/conditional_members.hpp>
#include <sycl/detail/swizzle.hpp>
#include <sycl/detail/vector_members.hpp>
#include <sycl/half.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {

template <class DataT, int NumElements>
class vec : public detail::VectorMembers<vec<DataT, NumElements>, DataT, NumElements, detail::Holding::owner> {
  static_assert(detail::is_vec_size(NumElements), "a vec has 1, 2, 3, 4, 8 or 16 elements");
  static_assert(std::is_same_v<DataT, std::remove_cv_t<DataT>> &&
                    (detail::is_number<DataT> || std::is_same_v<DataT, std::byte>),
                "a vec's elements are numbers, bool or std::byte, and are not const");

  using Members = detail::VectorMembers<vec, DataT, NumElements, detail::Holding::owner>;

 public:
  vec() = default;

  constexpr vec(const detail::ParameterIf<NumElements == 1, DataT>& scalar) : elements_{scalar} {}
  constexpr explicit vec(const detail::ParameterIf<NumElements != 1, DataT>& scalar) : elements_{} {
    for (int i = 0; i < NumElements; ++i) elements_[i] = scalar;
  }

  /// Also converts a swizzle.
  template <class First, class... Others, std::enable_if_t<detail::make_up<vec, First, Others...>, int> = 0>
  constexpr vec(const First& first, const Others&... others) : elements_{} {
    detail::concatenate(elements_, first, others...);
  }

  template <class T, std::enable_if_t<std::is_convertible_v<const T&, DataT>, int> = 0>
  constexpr vec& operator=(const T& scalar) {
    return *this = detail::spread<vec>(scalar);
  }

  constexpr DataT& operator[](int index) { return elements_[index]; }
  constexpr const DataT& operator[](int index) const { return elements_[index]; }

  void load(std::size_t offset, const DataT* pointer) {
    for (int i = 0; i < NumElements; ++i) elements_[i] = pointer[offset * NumElements + i];
  }
  template <class T, access::address_space Space, access::decorated IsDecorated,
            std::enable_if_t<std::is_same_v<std::remove_const_t<T>, DataT>, int> = 0>
  void load(std::size_t offset, multi_ptr<T, Space, IsDecorated> pointer) {
    load(offset, pointer.get());
  }

 private:
  friend Members;

  template <int... Indexes>
  constexpr auto view() {
    return detail::Swizzle<DataT, Indexes...>(elements_);
  }
  template <int... Indexes>
  constexpr auto view() const {
    return detail::Swizzle<const DataT, Indexes...>(elements_);
  }

  alignas(Members::byte_size() < 64 ? Members::byte_size() : 64) DataT elements_[Members::padded];
};

template <class T, class... Others,
          std::enable_if_t<detail::count_of<T> == 0 && (std::is_same_v<T, Others> && ...), int> = 0>
vec(T, Others...) -> vec<T, 1 + sizeof...(Others)>;
template <class T, int... Indexes>
vec(const detail::Swizzle<T, Indexes...>&) -> vec<std::remove_const_t<T>, sizeof...(Indexes)>;

}  // namespace sycl
