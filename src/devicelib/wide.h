// Double-word arithmetic: a number as the unevaluated sum of two, with nearly twice the precision.
//
// It is for finite values. An infinity turns the low word into a NaN, so callers select such results afterwards.
#pragma once

#include "devicelib/real.h"

namespace anywarp::devicelib {

template <class T>
struct Wide {
  T high;
  T low = 0;

  [[nodiscard]] T rounded() const { return high + low; }
};

/// A constant that is given as two doubles.
template <class T>
constexpr Wide<T> wide_constant(double high, double low) {
  const T head = static_cast<T>(high);
  return {head, static_cast<T>((high - head) + low)};
}

template <class T>
inline constexpr Wide<T> kPi = wide_constant<T>(0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53);
template <class T>
inline constexpr Wide<T> kHalfPi = {kPi<T>.high / 2, kPi<T>.low / 2};
template <class T>
inline constexpr Wide<T> kThird = wide_constant<T>(0x1.5555555555555p-2, 0x1.5555555555555p-56);

/// Exact, if `larger` is zero or has no smaller an exponent.
template <class T>
Wide<T> ordered_sum(T larger, T smaller) {
  const T sum = larger + smaller;
  return {sum, (larger - sum) + smaller};
}

template <class T>
Wide<T> exact_sum(T a, T b) {
  const T sum = a + b;
  const T from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

template <class T>
Wide<T> exact_product(T a, T b) {
  const T product = a * b;
  return {product, fma(a, b, -product)};
}

/// Multiplies by a power of two or its negative.
template <class T>
Wide<T> scaled(Wide<T> a, T power) {
  return {a.high * power, a.low * power};
}

template <class T>
Wide<T> choose(bool condition, Wide<T> a, Wide<T> b) {
  return {condition ? a.high : b.high, condition ? a.low : b.low};
}

template <class T>
Wide<T> operator-(Wide<T> a) {
  return {-a.high, -a.low};
}

template <class T>
Wide<T> operator+(Wide<T> a, T b) {
  const Wide<T> sum = exact_sum(a.high, b);
  return ordered_sum(sum.high, sum.low + a.low);
}

template <class T>
Wide<T> operator+(Wide<T> a, Wide<T> b) {
  const Wide<T> sum = exact_sum(a.high, b.high);
  return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

template <class T>
Wide<T> operator*(Wide<T> a, T b) {
  const Wide<T> product = exact_product(a.high, b);
  return {product.high, mad(a.low, b, product.low)};
}

template <class T>
Wide<T> operator*(Wide<T> a, Wide<T> b) {
  const Wide<T> product = a * b.high;
  return {product.high, mad(a.high, b.low, product.low)};
}

template <class T>
Wide<T> operator/(Wide<T> a, Wide<T> b) {
  const T reciprocal = 1 / b.high;
  const T quotient = a.high * reciprocal;
  const T rest = mad(-quotient, b.low, fma(-quotient, b.high, a.high) + a.low);
  return {quotient, rest * reciprocal};
}

/// For a positive argument.
template <class T>
Wide<T> sqrt(Wide<T> a) {
  const T root = sqrt(a.high);
  return {root, (fma(-root, root, a.high) + a.low) / (2 * root)};
}

}  // namespace anywarp::devicelib
