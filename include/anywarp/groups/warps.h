// A barrier and an exchange for some of a block's warps, which meet in shared memory. Only CUDA has such groups.
#pragma once

#include <anywarp/device.h>
#include <anywarp/device/words.h>

namespace __anywarp {

__ANYWARP_DEVICE unsigned __threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
__ANYWARP_DEVICE unsigned __rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

// An aligned run of threads, of a power of two from 64 on.
struct __warps {
  unsigned __threads;
  // Carried, so that a kernel whose `thread_group` might be of this kind does not pay for the counters.
  unsigned* __arrivals;

  // One for each run of each size, in the order of a heap.
  static __ANYWARP_DEVICE unsigned* __counters() {
    __shared__ unsigned __all[32];
    return __all;
  }
  // The whole block must call it.
  static __ANYWARP_DEVICE void __prepare() {
    __anywarp_barrier();
    if (__rank_in_block() < 32) __counters()[__rank_in_block()] = 0;
    __anywarp_barrier();
  }
  static __ANYWARP_DEVICE __warps __of(unsigned __size) {
    return {__size, __counters() + (1024 + __rank_in_block()) / __size};
  }

  __ANYWARP_DEVICE unsigned __rank() const { return __rank_in_block() & (__threads - 1); }

  __ANYWARP_DEVICE void __sync() const {
    if (__threads == __threads_in_block()) return __anywarp_barrier();
    __syncwarp();
    if (__anywarp_lane_id() == 0) {
      auto* const __count = static_cast<unsigned*>(__anywarp_scoped(__arrivals, 1));
      const unsigned __last = __atomic_fetch_add(__count, 1, __ATOMIC_ACQ_REL) | (__threads / 32 - 1);
      while (static_cast<int>(__atomic_load_n(__count, __ATOMIC_ACQUIRE) - __last) <= 0) {
      }
    }
    __syncwarp();
  }

  // Combines the values that one lane of each of the first `count` warps has. With none it is as with one.
  template <class _Type, class _Operator>
  __ANYWARP_DEVICE _Type __fold(_Type __value, unsigned __lane, unsigned __count, _Operator __combine) const {
    alignas(_Type) __shared__ __words<_Type> __slots[32];
    if (__anywarp_lane_id() == __lane)
      __builtin_memcpy(&__slots[__rank_in_block() / 32], __builtin_addressof(__value), sizeof(_Type));
    __sync();
    const _Type* const __values = reinterpret_cast<_Type*>(&__slots[(__rank_in_block() - __rank()) / 32]);
    _Type __result = __values[0];
    for (unsigned __warp = 1; __warp < __count; ++__warp) __result = __combine(__result, __values[__warp]);
    __sync();
    return __result;
  }
};

}  // namespace __anywarp
