// Fences, and loads and stores with a hint for the cache.
#pragma once

#include <anywarp/device/words.h>
#include <anywarp/prelude.h>

// Unlike Clang's portable fences, these builtins keep their scope.
__ANYWARP_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
__ANYWARP_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__ANYWARP_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }

#define __ANYWARP_LOAD(name)                         \
  template <class _Type>                             \
  __ANYWARP_DEVICE _Type name(const _Type* __from) { \
    return *__from;                                  \
  }
#define __ANYWARP_STORE(name)                                                                      \
  template <class _Type>                                                                           \
  __ANYWARP_DEVICE void name(_Type* __to, typename __anywarp::__identity<_Type>::__type __value) { \
    *__to = __value;                                                                               \
  }
__ANYWARP_LOAD(__ldg)
__ANYWARP_LOAD(__ldca)
__ANYWARP_LOAD(__ldcs)
__ANYWARP_LOAD(__ldlu)
__ANYWARP_STORE(__stwb)
__ANYWARP_STORE(__stcg)
__ANYWARP_STORE(__stcs)
#undef __ANYWARP_LOAD
#undef __ANYWARP_STORE

// Programs bypass the cache to hear from other blocks, so these must really happen each time.
template <class _Type>
__ANYWARP_DEVICE _Type __ldcv(const _Type* __from) {
  using _Words = __anywarp::__words<_Type>;
  _Words __value;
#pragma unroll
  for (unsigned __i = 0; __i < _Words::__count; ++__i)
    __value.__at[__i] = reinterpret_cast<const volatile _Words*>(__from)->__at[__i];
  return __builtin_bit_cast(_Type, __value);
}
template <class _Type>
__ANYWARP_DEVICE _Type __ldcg(const _Type* __from) {
  return __ldcv(__from);
}
template <class _Type>
__ANYWARP_DEVICE void __stwt(_Type* __to, typename __anywarp::__identity<_Type>::__type __value) {
  using _Words = __anywarp::__words<_Type>;
#pragma unroll
  for (unsigned __i = 0; __i < _Words::__count; ++__i)
    reinterpret_cast<volatile _Words*>(__to)->__at[__i] = __builtin_bit_cast(_Words, __value).__at[__i];
}
