// What `range` and `id` share: a number for each dimension, and arithmetic on all of them at once.
#pragma once

#include <sycl/detail/exposed.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

template <int Dimensions = 1>
class range;
template <int Dimensions = 1>
class id;
template <int Dimensions = 1, bool WithOffset = true>
class item;

namespace detail {

template <class T>
inline constexpr bool kIsWhole = std::is_integral_v<T> || (std::is_enum_v<T> && std::is_convertible_v<T, std::size_t>);

namespace exposed {

/// `Self` is the class that derives from this.
template <class Self, int Dimensions>
class IndexArray {
  static_assert(Dimensions >= 1 && Dimensions <= 3, "an index space has one, two or three dimensions");

  // `id<1>` converts both from and to `size_t`. Operators that take a number exactly settle which way.
  template <class T, class Result>
  using IfWhole = std::enable_if_t<kIsWhole<T>, Result>;
  template <class T, class Result>
  using IfWholeAndLinear = std::enable_if_t<kIsWhole<T> && Dimensions == 1, Result>;
  template <class T, class Result>
  using IfRealAndNumber = std::enable_if_t<std::is_floating_point_v<T> && std::is_same_v<Self, id<1>>, Result>;

 public:
  static constexpr int dimensions = Dimensions;

  constexpr std::size_t get(int dimension) const noexcept { return values_[dimension]; }
  constexpr std::size_t& operator[](int dimension) noexcept { return values_[dimension]; }
  constexpr std::size_t operator[](int dimension) const noexcept { return values_[dimension]; }

  friend constexpr bool operator==(const Self& x, const Self& y) noexcept {
    bool is_equal = true;
    for (int d = 0; d < Dimensions; ++d) is_equal &= x[d] == y[d];
    return is_equal;
  }
  friend constexpr bool operator!=(const Self& x, const Self& y) noexcept { return !(x == y); }

#define ANYWARP_WITH_NUMBER(op, Condition, Result, As)                                    \
  template <class T>                                                                      \
  friend constexpr Condition<T, Result> operator op(const Self& x, const T& y) noexcept { \
    return static_cast<As>(x[0]) op static_cast<As>(y);                                   \
  }                                                                                       \
  template <class T>                                                                      \
  friend constexpr Condition<T, Result> operator op(const T& x, const Self& y) noexcept { \
    return static_cast<As>(x) op static_cast<As>(y[0]);                                   \
  }
#define ANYWARP_BINARY(op)                                                            \
  friend constexpr Self operator op(const Self& x, const Self& y) noexcept {          \
    Self result;                                                                      \
    for (int d = 0; d < Dimensions; ++d) result[d] = x[d] op y[d];                    \
    return result;                                                                    \
  }                                                                                   \
  template <class T>                                                                  \
  friend constexpr IfWhole<T, Self> operator op(const Self& x, const T& y) noexcept { \
    return x op filled(y);                                                            \
  }                                                                                   \
  template <class T>                                                                  \
  friend constexpr IfWhole<T, Self> operator op(const T& x, const Self& y) noexcept { \
    return filled(x) op y;                                                            \
  }
#define ANYWARP_ASSIGNING(op)                                                                      \
  ANYWARP_BINARY(op)                                                                               \
  friend constexpr Self& operator op## = (Self & x, const Self& y) noexcept { return x = x op y; } \
  template <class T>                                                                               \
  friend constexpr IfWhole<T, Self&> operator op## = (Self & x, const T& y) noexcept {             \
    return x = x op y;                                                                             \
  }
#define ANYWARP_ARITHMETIC(op) ANYWARP_ASSIGNING(op) ANYWARP_WITH_NUMBER(op, IfRealAndNumber, T, T)
#define ANYWARP_ORDER(op) ANYWARP_BINARY(op) ANYWARP_WITH_NUMBER(op, IfRealAndNumber, bool, T)

  ANYWARP_WITH_NUMBER(==, IfWholeAndLinear, bool, std::size_t)
  ANYWARP_WITH_NUMBER(!=, IfWholeAndLinear, bool, std::size_t)
  ANYWARP_ARITHMETIC(+)
  ANYWARP_ARITHMETIC(-)
  ANYWARP_ARITHMETIC(*)
  ANYWARP_ARITHMETIC(/)
  ANYWARP_ASSIGNING(%)
  ANYWARP_ASSIGNING(<<)
  ANYWARP_ASSIGNING(>>)
  ANYWARP_ASSIGNING(&)
  ANYWARP_ASSIGNING(|)
  ANYWARP_ASSIGNING(^)
  ANYWARP_BINARY(&&)
  ANYWARP_BINARY(||)
  ANYWARP_ORDER(<)
  ANYWARP_ORDER(>)
  ANYWARP_ORDER(<=)
  ANYWARP_ORDER(>=)

#undef ANYWARP_ORDER
#undef ANYWARP_ARITHMETIC
#undef ANYWARP_ASSIGNING
#undef ANYWARP_BINARY
#undef ANYWARP_WITH_NUMBER

  friend constexpr Self operator+(const Self& x) noexcept { return x; }
  friend constexpr Self operator-(const Self& x) noexcept { return Self() - x; }
  friend constexpr Self& operator++(Self& x) noexcept { return x += 1; }
  friend constexpr Self& operator--(Self& x) noexcept { return x -= 1; }
  friend constexpr Self operator++(Self& x, int) noexcept { return ++x - 1; }
  friend constexpr Self operator--(Self& x, int) noexcept { return --x + 1; }

  constexpr IndexArray() noexcept = default;
  template <int N = Dimensions, std::enable_if_t<N == 1, int> = 0>
  constexpr IndexArray(std::size_t dim0) noexcept : values_{dim0} {}
  template <int N = Dimensions, std::enable_if_t<N == 2, int> = 0>
  constexpr IndexArray(std::size_t dim0, std::size_t dim1) noexcept : values_{dim0, dim1} {}
  template <int N = Dimensions, std::enable_if_t<N == 3, int> = 0>
  constexpr IndexArray(std::size_t dim0, std::size_t dim1, std::size_t dim2) noexcept : values_{dim0, dim1, dim2} {}

 private:
  static constexpr Self filled(std::size_t value) noexcept {
    Self result;
    for (int d = 0; d < Dimensions; ++d) result[d] = value;
    return result;
  }

  std::size_t values_[Dimensions]{};
};

}  // namespace exposed

}  // namespace detail
}  // namespace sycl
