// The builtins of AMD's compiler that HIP libraries call, as functions. They work at every warp size.
#pragma once

#include <anywarp/device/amd_lanes.h>
#include <anywarp/device/dot_products.h>
#include <anywarp/device/memory.h>

// Where a thread is
#define __ANYWARP_AXIS(axis, dimension)                                                                                \
  __ANYWARP_DEVICE unsigned __builtin_amdgcn_workitem_id_##axis() { return __anywarp_thread_id(dimension); }           \
  __ANYWARP_DEVICE unsigned __builtin_amdgcn_workgroup_id_##axis() { return __anywarp_block_id(dimension); }           \
  __ANYWARP_DEVICE unsigned short __builtin_amdgcn_workgroup_size_##axis() { return __anywarp_block_size(dimension); } \
  __ANYWARP_DEVICE unsigned __builtin_amdgcn_grid_size_##axis() {                                                      \
    return __anywarp_grid_size(dimension) * __anywarp_block_size(dimension);                                           \
  }
__ANYWARP_AXIS(x, 0)
__ANYWARP_AXIS(y, 1)
__ANYWARP_AXIS(z, 2)
#undef __ANYWARP_AXIS

// Order and time
namespace __anywarp {

/// `__scope` is "singlethread", "wavefront", "workgroup", "agent", or "" for the system.
__ANYWARP_DEVICE void __amd_fence(int __order, const char* __scope) {
  if (__order == __ATOMIC_RELAXED) return;
  if (*__scope == 'w' || *__scope == 's')
    __threadfence_block();
  else if (*__scope == 'a')
    __threadfence();
  else
    __threadfence_system();
}

}  // namespace __anywarp

template <class... _Spaces>
__ANYWARP_DEVICE void __builtin_amdgcn_fence(int __order, const char* __scope, _Spaces...) {
  __anywarp::__amd_fence(__order, __scope);
}
__ANYWARP_DEVICE void __builtin_amdgcn_s_barrier() { __anywarp_barrier(); }
__ANYWARP_DEVICE void __builtin_amdgcn_wave_barrier() { __anywarp_warp_barrier(__ANYWARP_ACTIVE_LANES); }
__ANYWARP_DEVICE void __builtin_amdgcn_s_waitcnt(int) { __threadfence_block(); }
// A sleep may last no time at all. Reading the clock lets the loop around it yield.
__ANYWARP_DEVICE void __builtin_amdgcn_s_sleep(int) { __anywarp_clock(); }
__ANYWARP_DEVICE unsigned long __builtin_amdgcn_s_memtime() { return __anywarp_clock(); }
__ANYWARP_DEVICE unsigned long __builtin_amdgcn_s_memrealtime() { return __anywarp_clock(); }
// Hints for AMD's schedulers, which change no result.
__ANYWARP_DEVICE void __builtin_amdgcn_sched_barrier(int) {}
__ANYWARP_DEVICE void __builtin_amdgcn_sched_group_barrier(int, int, int) {}
__ANYWARP_DEVICE void __builtin_amdgcn_s_setprio(short) {}

// Memory
__ANYWARP_DEVICE bool __builtin_amdgcn_is_shared(const void* __at) {
  return __anywarp_memory_of(__at) == __anywarp_shared_memory;
}
__ANYWARP_DEVICE bool __builtin_amdgcn_is_private(const void* __at) {
  return __anywarp_memory_of(__at) == __anywarp_private_memory;
}
#define __ANYWARP_WRAPPING(name, operation, T)                                                               \
  __ANYWARP_DEVICE T __builtin_amdgcn_atomic_##name(volatile T* __at, T __limit, int __order, const char*) { \
    return __scoped_atomic_fetch_##operation(const_cast<T*>(__at), __limit, __order, __MEMORY_SCOPE_SYSTEM); \
  }
__ANYWARP_WRAPPING(inc32, uinc, unsigned)
__ANYWARP_WRAPPING(dec32, udec, unsigned)
__ANYWARP_WRAPPING(inc64, uinc, unsigned long)
__ANYWARP_WRAPPING(dec64, udec, unsigned long)
#undef __ANYWARP_WRAPPING
#define __ANYWARP_FETCH(name, operation, T)                                                           \
  __ANYWARP_DEVICE T __builtin_amdgcn_global_atomic_##name(T* __at, T __value) {                      \
    return __scoped_atomic_fetch_##operation(__at, __value, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM); \
  }                                                                                                   \
  __ANYWARP_DEVICE T __builtin_amdgcn_flat_atomic_##name(T* __at, T __value) {                        \
    return __builtin_amdgcn_global_atomic_##name(__at, __value);                                      \
  }
__ANYWARP_FETCH(fadd_f32, add, float)
__ANYWARP_FETCH(fadd_f64, add, double)
__ANYWARP_FETCH(fmin_f64, min, double)
__ANYWARP_FETCH(fmax_f64, max, double)
#undef __ANYWARP_FETCH

// Bits
__ANYWARP_DEVICE unsigned __builtin_amdgcn_ubfe(unsigned __value, unsigned __offset, unsigned __width) {
  return __value >> (__offset & 31) & ((1U << (__width & 31)) - 1);
}
__ANYWARP_DEVICE unsigned __builtin_amdgcn_sbfe(unsigned __value, unsigned __offset, unsigned __width) {
  const unsigned __field = static_cast<int>(__value) >> (__offset & 31), __above = 32 - (__width & 31);
  return __above == 32 ? 0 : static_cast<int>(__field << __above) >> __above;
}
__ANYWARP_DEVICE unsigned __builtin_amdgcn_alignbit(unsigned __high, unsigned __low, unsigned __shift) {
  return (static_cast<unsigned long long>(__high) << 32 | __low) >> (__shift & 31);
}
__ANYWARP_DEVICE unsigned __builtin_amdgcn_alignbyte(unsigned __high, unsigned __low, unsigned __shift) {
  return __builtin_amdgcn_alignbit(__high, __low, 8 * __shift);
}
/// A selector names a byte (0 to 7), the sign of a 16-bit part (8 to 11), zeros (12) or ones.
__ANYWARP_DEVICE unsigned __builtin_amdgcn_perm(unsigned __high, unsigned __low, unsigned __selectors) {
  const unsigned long long __bytes = static_cast<unsigned long long>(__high) << 32 | __low;
  unsigned __result = 0;
#pragma unroll
  for (unsigned __shift = 0; __shift < 32; __shift += 8) {
    const unsigned __selector = __selectors >> __shift & 0xff;
    const bool __is_ones = __selector < 12 ? __bytes >> (16 * (__selector & 3) + 15) & 1 : __selector > 12;
    __result |= (__selector < 8 ? __bytes >> 8 * __selector & 0xff : 0xff * __is_ones) << __shift;
  }
  return __result;
}

// Arithmetic
__ANYWARP_DEVICE int __builtin_amdgcn_sdot4(int __a, int __b, int __start, bool __clamps) {
  return __anywarp::__dot<8>(__a, __b, __start, __clamps);
}
__ANYWARP_DEVICE unsigned __builtin_amdgcn_udot4(unsigned __a, unsigned __b, unsigned __start, bool __clamps) {
  return __anywarp::__dot<8>(__a, __b, __start, __clamps);
}

__ANYWARP_DEVICE float __builtin_amdgcn_rcpf(float __x) { return 1 / __x; }
__ANYWARP_DEVICE double __builtin_amdgcn_rcp(double __x) { return 1 / __x; }
__ANYWARP_DEVICE float __builtin_amdgcn_rsqf(float __x) { return __anywarp_rsqrt(__x); }
__ANYWARP_DEVICE double __builtin_amdgcn_rsq(double __x) { return rsqrt(__x); }
__ANYWARP_DEVICE float __builtin_amdgcn_sqrtf(float __x) { return sqrtf(__x); }
__ANYWARP_DEVICE double __builtin_amdgcn_sqrt(double __x) { return sqrt(__x); }
__ANYWARP_DEVICE float __builtin_amdgcn_exp2f(float __x) { return exp2f(__x); }
__ANYWARP_DEVICE float __builtin_amdgcn_logf(float __x) { return log2f(__x); }
__ANYWARP_DEVICE float __builtin_amdgcn_sinf(float __turns) { return sinpif(2 * __turns); }
__ANYWARP_DEVICE float __builtin_amdgcn_cosf(float __turns) { return cospif(2 * __turns); }
__ANYWARP_DEVICE float __builtin_amdgcn_fmed3f(float __a, float __b, float __c) {
  const float __least = fminf(fminf(__a, __b), __c);
  if (__builtin_isnan(__a) || __builtin_isnan(__b) || __builtin_isnan(__c)) return __least;
  return fmaxf(fminf(__a, __b), fminf(fmaxf(__a, __b), __c));
}
