// The members that `vec` and its swizzles share, written over two of theirs: `operator[]` and `view`.
//
// Return types are deduced, so nothing but a member's name is instantiated until it is used.
#pragma once

#include <sycl/access.hpp>
#include <sycl/bit_cast.hpp>
#include <sycl/detail/conditional_members.hpp>
#include <sycl/detail/convert.hpp>
#include <sycl/detail/elementwise_operators.hpp>
#include <sycl/detail/exposed.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace sycl {

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

namespace detail {

constexpr bool is_vec_size(int count) { return (count >= 1 && count <= 4) || count == 8 || count == 16; }

namespace exposed {

template <class Self, class T, int Count, Holding How>
class VectorMembers : public elementwise::Base<vec<T, Count>, How> {
 protected:
  /// Three elements take the room of four.
  static constexpr int padded = Count == 3 ? 4 : Count;

 private:
  template <int... Indexes>
  using IfSwizzle =
      std::enable_if_t<is_vec_size(sizeof...(Indexes)) && ((Indexes >= 0 && Indexes < Count) && ...), int>;

 public:
  using element_type = T;
  using value_type = T;

  static constexpr std::size_t size() noexcept { return Count; }
  static constexpr std::size_t byte_size() noexcept { return padded * sizeof(T); }
  constexpr std::size_t get_count() const { return size(); }
  constexpr std::size_t get_size() const { return byte_size(); }

  constexpr operator ResultIf<Count == 1, T>() const { return self()[0]; }

  /// A class has its own constructors for this.
  template <class Other, int Elements = Count,
            std::enable_if_t<Elements == 1 && !std::is_same_v<Other, T> && (is_number<Other> || std::is_enum_v<Other>),
                             int> = 0,
            class = decltype(static_cast<Other>(std::declval<T>()))>
  constexpr explicit operator Other() const {
    return static_cast<Other>(self()[0]);
  }

  template <class ConvertT, rounding_mode RoundingMode = rounding_mode::automatic>
  vec<ConvertT, Count> convert() const {
    return detail::each<vec<ConvertT, Count>>([](T x) { return detail::convert<ConvertT, RoundingMode>(x); }, self());
  }

  template <class AsT>
  constexpr AsT as() const {
    static_assert(sizeof(AsT) == byte_size(), "as() needs a type with the same number of bytes");
    return sycl::bit_cast<AsT, vec<T, Count>>(self());
  }

  void store(std::size_t offset, T* pointer) const {
    for (int i = 0; i < Count; ++i) pointer[offset * Count + i] = self()[i];
  }
  template <access::address_space Space, access::decorated IsDecorated>
  void store(std::size_t offset, multi_ptr<T, Space, IsDecorated> pointer) const {
    store(offset, pointer.get());
  }

// Defines a member for objects that are `const` and for those that are not.
#define ANYWARP_MEMBER(name, ...)                         \
  constexpr decltype(auto) name() { return __VA_ARGS__; } \
  constexpr decltype(auto) name() const { return __VA_ARGS__; }

  template <int... Indexes, IfSwizzle<Indexes...> = 0>
  constexpr auto swizzle() {
    return self().template view<Indexes...>();
  }
  template <int... Indexes, IfSwizzle<Indexes...> = 0>
  constexpr auto swizzle() const {
    return self().template view<Indexes...>();
  }

  ANYWARP_MEMBER(lo, every<0, 1>(self()))
  ANYWARP_MEMBER(hi, every<padded / 2, 1>(self()))
  ANYWARP_MEMBER(even, every<0, 2>(self()))
  ANYWARP_MEMBER(odd, every<1, 2>(self()))

#define ANYWARP_ELEMENT(name, has_name) ANYWARP_MEMBER(name, self()[checked<has_name, elem::name>()])
#define ANYWARP_ELEMENTS(has_names, first, second, third, fourth) \
  ANYWARP_ELEMENT(first, has_names)                               \
  ANYWARP_ELEMENT(second, has_names) ANYWARP_ELEMENT(third, has_names) ANYWARP_ELEMENT(fourth, has_names)
  ANYWARP_ELEMENTS((Count <= 4), x, y, z, w)
  ANYWARP_ELEMENTS(Count == 4, r, g, b, a)
  ANYWARP_ELEMENTS(true, s0, s1, s2, s3)
  ANYWARP_ELEMENTS(true, s4, s5, s6, s7)
  ANYWARP_ELEMENTS(true, s8, s9, sA, sB)
  ANYWARP_ELEMENTS(true, sC, sD, sE, sF)
#undef ANYWARP_ELEMENTS
#undef ANYWARP_ELEMENT

#ifdef SYCL_SIMPLE_SWIZZLES
// Every word of two to four of the letters A, B, C and D. Each macro defines those that start with its `p`, `q`, `r`.
#define ANYWARP_WORD(has_name, name, ...) ANYWARP_MEMBER(name, named<has_name, __VA_ARGS__>(self()))
#define ANYWARP_WORDS_4(has, p, q, r, s) ANYWARP_WORD(has, p##q##r##s, elem::p, elem::q, elem::r, elem::s)
#define ANYWARP_WORDS_3(has, A, B, C, D, p, q, r)       \
  ANYWARP_WORD(has, p##q##r, elem::p, elem::q, elem::r) \
  ANYWARP_WORDS_4(has, p, q, r, A)                      \
  ANYWARP_WORDS_4(has, p, q, r, B) ANYWARP_WORDS_4(has, p, q, r, C) ANYWARP_WORDS_4(has, p, q, r, D)
#define ANYWARP_WORDS_2(has, A, B, C, D, p, q) \
  ANYWARP_WORD(has, p##q, elem::p, elem::q)    \
  ANYWARP_WORDS_3(has, A, B, C, D, p, q, A)    \
  ANYWARP_WORDS_3(has, A, B, C, D, p, q, B)    \
  ANYWARP_WORDS_3(has, A, B, C, D, p, q, C) ANYWARP_WORDS_3(has, A, B, C, D, p, q, D)
#define ANYWARP_WORDS_1(has, A, B, C, D, p) \
  ANYWARP_WORDS_2(has, A, B, C, D, p, A)    \
  ANYWARP_WORDS_2(has, A, B, C, D, p, B) ANYWARP_WORDS_2(has, A, B, C, D, p, C) ANYWARP_WORDS_2(has, A, B, C, D, p, D)
#define ANYWARP_WORDS(has, A, B, C, D) \
  ANYWARP_WORDS_1(has, A, B, C, D, A)  \
  ANYWARP_WORDS_1(has, A, B, C, D, B) ANYWARP_WORDS_1(has, A, B, C, D, C) ANYWARP_WORDS_1(has, A, B, C, D, D)
  ANYWARP_WORDS((Count <= 4), x, y, z, w)
  ANYWARP_WORDS(Count == 4, r, g, b, a)
#undef ANYWARP_WORDS
#undef ANYWARP_WORDS_1
#undef ANYWARP_WORDS_2
#undef ANYWARP_WORDS_3
#undef ANYWARP_WORDS_4
#undef ANYWARP_WORD
#endif
#undef ANYWARP_MEMBER

 private:
  constexpr Self& self() { return static_cast<Self&>(*this); }
  constexpr const Self& self() const { return static_cast<const Self&>(*this); }

  template <bool HasName, int Index>
  static constexpr int checked() {
    static_assert(HasName && Index < Count, "a vector of this size has no element of that name");
    return Index;
  }

  template <bool HasNames, int... Indexes, class Vector>
  static constexpr auto named(Vector& vector) {
    return vector.template view<checked<HasNames, Indexes>()...>();
  }

  /// A view of half of the elements, from the `First` on, at a distance of `Step`.
  template <int First, int Step, class Vector>
  static constexpr auto every(Vector& vector) {
    static_assert(Count > 1, "a vector of one element has no halves");
    return every<First, Step>(vector, std::make_integer_sequence<int, padded / 2>());
  }
  template <int First, int Step, class Vector, int... Places>
  static constexpr auto every(Vector& vector, std::integer_sequence<int, Places...> /*places*/) {
    // The fourth of three elements is a `vec`'s padding. A view has none, and repeats an element instead.
    constexpr int available = How == Holding::owner ? padded : Count;
    return vector.template view<(First + Places * Step < available ? First + Places * Step : First)...>();
  }
};

}  // namespace exposed

}  // namespace detail
}  // namespace sycl
