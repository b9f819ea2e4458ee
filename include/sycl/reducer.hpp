// What a kernel combines values into a reduction with. Each thread has partial results of its own.
#pragma once

#include <sycl/detail/maker.hpp>
#include <sycl/functional.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {
namespace detail {

/// The combination of some values, and at first of none.
template <class T, bool HasIdentity>
struct Partial {
  T value;

  template <class Function>
  void add(const T& more, const Function& function) {
    value = static_cast<T>(function(value, more));
  }
  template <class Function>
  void merge(const Partial& other, const Function& function) {
    add(other.value, function);
  }
};

/// With no identity to start from, it has to know that it is empty.
template <class T>
struct Partial<T, false> {
  union {
    char nothing;
    T value;
  };
  bool has_value = false;

  Partial() : nothing() {}
  explicit Partial(const T& first) : value(first), has_value(true) {}

  template <class Function>
  void add(const T& more, const Function& function) {
    *this = Partial(has_value ? static_cast<T>(function(value, more)) : more);
  }
  template <class Function>
  void merge(const Partial& other, const Function& function) {
    if (other.has_value) add(other.value, function);
  }
};

/// How values are combined, and what from.
template <class T, class Function, bool HasIdentity>
struct Combiner {
  Function function;
  Partial<T, HasIdentity> empty;
};

}  // namespace detail

template <class T, class BinaryOperation, int Dimensions, bool HasIdentity>
class reducer {
  using Combiner = detail::Combiner<T, BinaryOperation, HasIdentity>;
  using Partial = detail::Partial<T, HasIdentity>;

  template <int D, bool Condition = true>
  using IfScalar = std::enable_if_t<D == 0 && Condition, reducer&>;
  static constexpr detail::Operation kOperation = detail::operation_on<BinaryOperation, T>;
  static constexpr bool kCounts =
      kOperation == detail::Operation::plus && std::is_integral_v<T> && !std::is_same_v<T, bool>;

 public:
  using value_type = T;
  using binary_operation = BinaryOperation;
  static constexpr int dimensions = Dimensions;

  reducer(const reducer&) = delete;
  reducer& operator=(const reducer&) = delete;

  template <int D = Dimensions>
  IfScalar<D> combine(const T& partial) {
    partials_->add(partial, combiner_->function);
    return *this;
  }

  template <int D = Dimensions>
  std::enable_if_t<(D > 0), reducer<T, BinaryOperation, 0, HasIdentity>> operator[](std::size_t index) {
    return detail::Maker::make<reducer<T, BinaryOperation, 0, HasIdentity>>(combiner_, partials_ + index);
  }

  template <bool Has = HasIdentity>
  std::enable_if_t<Has, T> identity() const {
    return combiner_->empty.value;
  }

  // Members, so that they also take the temporary that is an array's element.
#define ANYWARP_SHORTHAND(op, name)                                                  \
  template <int D = Dimensions>                                                      \
  IfScalar<D, kOperation == detail::Operation::name> operator op(const T& partial) { \
    return combine(partial);                                                         \
  }
  ANYWARP_SHORTHAND(+=, plus)
  ANYWARP_SHORTHAND(*=, multiplies)
  ANYWARP_SHORTHAND(&=, bit_and)
  ANYWARP_SHORTHAND(|=, bit_or)
  ANYWARP_SHORTHAND(^=, bit_xor)
#undef ANYWARP_SHORTHAND

  template <int D = Dimensions>
  IfScalar<D, kCounts> operator++() {
    return combine(1);
  }
  template <int D = Dimensions>
  IfScalar<D, kCounts> operator++(int) {
    return combine(1);
  }

 private:
  friend struct detail::Maker;

  reducer(const Combiner* combiner, Partial* partials) noexcept : combiner_(combiner), partials_(partials) {}

  const Combiner* combiner_;
  Partial* partials_;
};

}  // namespace sycl
