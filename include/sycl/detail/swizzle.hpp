// A view of some of a `vec`'s elements, in any order.
#pragma once

#include <sycl/detail/conditional_members.hpp>
#include <sycl/detail/exposed.hpp>
#include <sycl/detail/vector_members.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::detail {

template <class T, int... Indexes>
constexpr Holding swizzle_holding() {
  const bool are_distinct = __builtin_popcount(((1U << Indexes) | ...)) == sizeof...(Indexes);
  return are_distinct && !std::is_const_v<T> ? Holding::assignable_view : Holding::view;
}

namespace exposed {

/// `T` is `const` in a view of a `const vec`.
template <class T, int... Indexes>
class Swizzle : public VectorMembers<Swizzle<T, Indexes...>, std::remove_const_t<T>, sizeof...(Indexes),
                                     swizzle_holding<T, Indexes...>()> {
  using Vec = vec<std::remove_const_t<T>, sizeof...(Indexes)>;
  static constexpr bool is_assignable = swizzle_holding<T, Indexes...>() == Holding::assignable_view;

 public:
  Swizzle(const Swizzle&) = delete;

  constexpr T& operator[](int index) const { return elements_[place(index)]; }

  // The right side is read whole before any element is written, since it may view the same `vec`.
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  constexpr const Swizzle& operator=(const ParameterIf<is_assignable, Swizzle>& other) const {
    return detail::assign(*this, Vec(other));
  }
  template <class Other = Vec, std::enable_if_t<is_assignable && spreads_to<Vec, Other>, int> = 0>
  constexpr const Swizzle& operator=(const Other& other) const {
    return detail::assign(*this, detail::spread<Vec>(other));
  }

  /// From whatever a `vec` loads from.
  template <class Pointer, bool IsAssignable = is_assignable, std::enable_if_t<IsAssignable, int> = 0>
  void load(std::size_t offset, Pointer pointer) const {
    Vec loaded;
    loaded.load(offset, pointer);
    *this = loaded;
  }

 private:
  template <class, int>
  friend class sycl::vec;
  template <class, int...>
  friend class Swizzle;
  template <class, class, int, Holding>
  friend class VectorMembers;

  constexpr explicit Swizzle(T* elements) : elements_(elements) {}

  /// Finds an index among four-bit fields of one constant, which folds as early as any can and needs no table.
  static constexpr int place(int index) {
    constexpr unsigned long long fields = [] {
      unsigned long long packed = 0;
      int shift = -4;
      ((packed |= static_cast<unsigned long long>(Indexes) << (shift += 4)), ...);
      return packed;
    }();
    return static_cast<int>(fields >> 4 * index & 15);
  }

  template <int... Others>
  constexpr auto view() const {
    return Swizzle<T, place(Others)...>(elements_);
  }

  T* const elements_;
};

}  // namespace exposed

}  // namespace sycl::detail
