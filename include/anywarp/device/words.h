// Any type, seen as unsigned integers that are as wide as its alignment allows.
#pragma once

namespace __anywarp {

template <class _Type>
struct __identity {
  using __type = _Type;
};

template <int _Alignment>
struct __word : __identity<unsigned long long> {};
template <>
struct __word<1> : __identity<unsigned char> {};
template <>
struct __word<2> : __identity<unsigned short> {};
template <>
struct __word<4> : __identity<unsigned> {};

// Unlike a class, its words can be volatile, and need no constructor.
template <class _Type>
struct __words {
  using __unit = typename __word<alignof(_Type)>::__type;
  static constexpr unsigned __count = sizeof(_Type) / sizeof(__unit);
  __unit __at[__count];
};

}  // namespace __anywarp
