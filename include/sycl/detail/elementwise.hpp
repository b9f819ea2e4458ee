// What `vec`, its swizzles and `marray` have in common, so that each operator and built-in function is written once
// for all three.
#pragma once

#include <sycl/half.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {

template <class DataT, int NumElements>
class vec;
template <class DataT, std::size_t NumElements>
class marray;

namespace detail {

/// How an object is related to its elements. A view that names one twice cannot be assigned to.
enum class Holding : std::uint8_t { owner, assignable_view, view };

/// The operators are in this namespace, so only expressions with one of the three types consider them.
namespace elementwise {

/// The base of a type that evaluates to `Value`, which is a `vec` or an `marray`.
template <class Value, Holding How = Holding::owner>
struct Base {};

}  // namespace elementwise

template <std::size_t Bytes>
using Signed = std::conditional_t<
    Bytes == 1, std::int8_t,
    std::conditional_t<Bytes == 2, std::int16_t, std::conditional_t<Bytes == 4, std::int32_t, std::int64_t>>>;
template <std::size_t Bytes>
using Unsigned = std::make_unsigned_t<Signed<Bytes>>;

template <class T, Holding How = Holding::owner>
struct Shape {
  using Value = T;
  using Element = T;
  template <class Other>
  using With = Other;
  using Truth = bool;
  static constexpr std::size_t count = 0;
  static constexpr bool is_vec = false;
  static constexpr Holding holding = How;
};
template <class T, int Count, Holding How>
struct Shape<vec<T, Count>, How> {
  using Value = vec<T, Count>;
  using Element = T;
  template <class Other>
  using With = vec<Other, Count>;
  using Truth = vec<Signed<sizeof(T)>, Count>;
  static constexpr std::size_t count = Count;
  static constexpr bool is_vec = true;
  static constexpr Holding holding = How;
};
template <class T, std::size_t Count, Holding How>
struct Shape<marray<T, Count>, How> {
  using Value = marray<T, Count>;
  using Element = T;
  template <class Other>
  using With = marray<Other, Count>;
  using Truth = marray<bool, Count>;
  static constexpr std::size_t count = Count;
  static constexpr bool is_vec = false;
  static constexpr Holding holding = How;
};

// Overloads, so that a program's class that derives from `vec` counts as one.
template <class T>
Shape<T> shape_of(...);
template <class T, class Value, Holding How>
Shape<Value, How> shape_of(const elementwise::Base<Value, How>*);

template <class T, class Plain = std::remove_cv_t<std::remove_reference_t<T>>>
using ShapeOf = decltype(detail::shape_of<Plain>(static_cast<Plain*>(nullptr)));

/// The `vec` that a swizzle stands for, or else `T` itself.
template <class T>
using Value = typename ShapeOf<T>::Value;
/// The type of the elements of `T`. A scalar is its own.
template <class T>
using Element = typename ShapeOf<T>::Element;
/// Like `T`, with other elements.
template <class T, class Other>
using With = typename ShapeOf<T>::template With<Other>;
/// The result of comparing two of `T`.
template <class T>
using Truth = typename ShapeOf<T>::Truth;
/// 0 for a scalar.
template <class T>
inline constexpr std::size_t count_of = ShapeOf<T>::count;

/// An element of a `Truth`: all ones for true.
template <class T>
constexpr T truth(bool condition) {
  return static_cast<T>(condition ? -1 : 0);
}

/// A scalar stands for each element.
template <class T>
constexpr const Element<T>& element(const T& operand, [[maybe_unused]] std::size_t index) {
  if constexpr (count_of<T> == 0)
    return operand;
  else
    return operand[index];
}

/// Calls the function for each element of the result, with the operands' elements in the same place.
template <class Result, class Function, class... Operands>
constexpr Result each(Function function, const Operands&... operands) {
  if constexpr (count_of<Result> == 0) {
    return static_cast<Result>(function(operands...));
  } else {
    Result result{};
    for (std::size_t i = 0; i < count_of<Result>; ++i)
      result[i] = static_cast<Element<Result>>(function(detail::element(operands, i)...));
    return result;
  }
}

template <class V>
const Element<V>& some_element();

template <class Target, class V>
constexpr Target& assign(Target& target, const V& value) {
  for (std::size_t i = 0; i < count_of<V>; ++i) target[i] = value[i];
  return target;
}

/// Whether a `T` can stand for a `V`, as it is or as each of its elements.
template <class V, class T>
inline constexpr bool spreads_to = std::is_convertible_v<const T&, V> || std::is_convertible_v<const T&, Element<V>>;

template <class V, class T>
constexpr V spread(const T& operand) {
  if constexpr (std::is_convertible_v<const T&, Element<V>>) {
    const Element<V> scalar = operand;
    return V(scalar);
  } else {
    return operand;
  }
}

/// How many elements an argument gives to the constructor of `V`. One of a wrong type gives too many.
template <class V, class Part>
constexpr std::size_t contribution() {
  using Whole = Shape<V>;
  if (std::is_convertible_v<const Part&, typename Whole::Element>) return 1;
  const bool is_alike =
      ShapeOf<Part>::is_vec == Whole::is_vec && std::is_same_v<Element<Part>, typename Whole::Element>;
  return is_alike ? count_of<Part> : Whole::count + 1;
}

/// Whether the parts have just the elements of `V`. A single part is left to other constructors, unless it is a view.
template <class V, class... Parts>
inline constexpr bool make_up = (sizeof...(Parts) > 1 || ((ShapeOf<Parts>::holding != Holding::owner) || ...)) &&
                                (detail::contribution<V, Parts>() + ... + 0) == Shape<V>::count;

template <class T, class Part>
constexpr T* append(T* out, const Part& part) {
  if constexpr (std::is_convertible_v<const Part&, T>) {
    *out++ = static_cast<T>(part);
  } else {
    for (std::size_t i = 0; i < count_of<Part>; ++i) *out++ = part[i];
  }
  return out;
}

template <class T, class... Parts>
constexpr void concatenate(T* out, const Parts&... parts) {
  ((out = detail::append(out, parts)), ...);
}

}  // namespace detail
}  // namespace sycl
