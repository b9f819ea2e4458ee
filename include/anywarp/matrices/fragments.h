// A matrix that is spread over a warp, and how it is loaded and stored.
//
// The layout is that of PTX's `mma` instruction, on which programs rely although CUDA does not promise it. A matrix is
// cut into tiles of 8 lines, which are the rows of A and of an accumulator and the columns of B. Four lanes share a
// line, and each has a run of neighbouring units from it:
//
//   line 0:  lane 0, lane 0, lane 1, lane 1, lane 2, lane 2, lane 3, lane 3       (a run of two)
//   line 1:  lane 4, lane 4, ...
#pragma once

#include <anywarp/device/words.h>
#include <anywarp/matrices/elements.h>

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

template <int _Lines, int _Length, int _Run, bool _LinesComeFirst>
struct __spread {
  static constexpr int __run = _Run, __count = _Lines * _Length / 32;
  static constexpr int __down = _Lines / 8, __along = _Length / (4 * _Run);

  // Of this lane's unit `index`.
  static __ANYWARP_DEVICE unsigned __line(int __index) {
    const int __tile = __index / _Run;
    return 8 * (_LinesComeFirst ? __tile % __down : __tile / __along) + __anywarp_lane_id() / 4;
  }
  static __ANYWARP_DEVICE unsigned __place(int __index) {
    const int __tile = __index / _Run;
    return (4 * (_LinesComeFirst ? __tile / __down : __tile % __along) + __anywarp_lane_id() % 4) * _Run +
           __index % _Run;
  }

  // Where the unit at `place` is, of a line in the given eight.
  static constexpr int __index_of(int __eight, int __place) {
    return (_LinesComeFirst ? __place / (4 * _Run) * __down + __eight : __eight * __along + __place / (4 * _Run)) *
               _Run +
           __place % _Run;
  }
};

template <class _Use, int _M, int _N, int _K, class _Type, class _Layout = void>
struct fragment {
  using __traits = __element<_Type>;
  using storage_element_type = typename __traits::__unit;
  using element_type = _Type;

  static constexpr bool __sums = __is_same(_Use, accumulator), __is_b = __is_same(_Use, matrix_b);
  static constexpr int __per_word = sizeof(storage_element_type) < 4 ? 4 / sizeof(storage_element_type) : 1;
  using __layout =
      __spread<__is_b ? _N : _M, __sums ? _N : _K / __traits::__per_unit, __sums ? 2 : __per_word, !__is_b>;

  static_assert(_K == 16 ? _M * _N == 256 && _M >= 8 && _N >= 8 : _M == _N && _M == (_K == 8 ? 16 : 8),
                "there is no matrix product of this shape");
  static_assert(__sums || _K == __traits::__depth, "this type has no matrix product of this shape");
  static_assert(__sums == __is_same(_Layout, void), "a factor must name its layout, and an accumulator must not");
  static_assert(__traits::__per_unit == 1 || __is_b == __is_same(_Layout, col_major),
                "packed elements need matrix_a in row_major and matrix_b in col_major");

  // As on a GPU, a factor's halves are repeated to make 16.
  enum {
    num_storage_elements = !__sums && __is_same(_Type, __half) ? 16 : __layout::__count,
    num_elements = num_storage_elements * __traits::__per_unit
  };
  storage_element_type x[num_storage_elements];
};

template <class _Use, int _M, int _N, int _K, class _Type, class _Layout>
__ANYWARP_DEVICE void fill_fragment(fragment<_Use, _M, _N, _K, _Type, _Layout>& __fragment,
                                    typename __element<_Type>::__unit __value) {
#pragma unroll
  for (auto& __unit : __fragment.x) __unit = __element<_Type>::__repeat(__value);
}

// Reads whole words, which a GPU reads once for a run, and which are the least that a CPU can gather.
template <class _Fragment, class _Unit = typename _Fragment::storage_element_type>
__ANYWARP_DEVICE void __load(_Fragment& __fragment, const void* __from, unsigned __stride, bool __lines_are_dense) {
  using _Spread = typename _Fragment::__layout;
  using _Bits = typename __anywarp::__word<sizeof(_Unit)>::__type;
  using _Word = typename __anywarp::__word<sizeof(_Unit) * _Fragment::__per_word>::__type;
  __syncwarp();
#pragma unroll
  for (int __i = 0; __i < _Spread::__count; ++__i) {
    const unsigned __major = __lines_are_dense ? _Spread::__line(__i) : _Spread::__place(__i);
    const unsigned __minor = __lines_are_dense ? _Spread::__place(__i) : _Spread::__line(__i);
    const unsigned __within = __minor % _Fragment::__per_word;
    const auto* const __at =
        static_cast<const _Unit*>(__from) + static_cast<int>(__major * __stride + __minor - __within);
    const _Word __word = *reinterpret_cast<const _Word*>(__at);
    __fragment.x[__i] = __builtin_bit_cast(_Unit, static_cast<_Bits>(__word >> 8 * sizeof(_Unit) * __within));
  }
#pragma unroll
  for (int __i = _Spread::__count; __i < _Fragment::num_storage_elements; ++__i)
    __fragment.x[__i] = __fragment.x[__i - _Spread::__count];
  __syncwarp();
}

template <class _Use, int _M, int _N, int _K, class _Type, class _Layout>
__ANYWARP_DEVICE void load_matrix_sync(fragment<_Use, _M, _N, _K, _Type, _Layout>& __fragment,
                                       const typename __element<_Type>::__pointee* __from, unsigned __stride) {
  static_assert(!__is_same(_Use, accumulator), "an accumulator is loaded with mem_row_major or mem_col_major");
  wmma::__load(__fragment, __from, __stride / __element<_Type>::__per_unit,
               __is_same(_Use, matrix_a) == __is_same(_Layout, row_major));
}

template <int _M, int _N, int _K, class _Type>
__ANYWARP_DEVICE void load_matrix_sync(fragment<accumulator, _M, _N, _K, _Type>& __fragment,
                                       const typename __element<_Type>::__pointee* __from, unsigned __stride,
                                       layout_t __layout) {
  wmma::__load(__fragment, __from, __stride, __layout == mem_row_major);
}

template <int _M, int _N, int _K, class _Type>
__ANYWARP_DEVICE void store_matrix_sync(typename __element<_Type>::__pointee* __to,
                                        const fragment<accumulator, _M, _N, _K, _Type>& __fragment, unsigned __stride,
                                        layout_t __layout) {
  using _Spread = typename fragment<accumulator, _M, _N, _K, _Type>::__layout;
  __syncwarp();
#pragma unroll
  for (int __i = 0; __i < _Spread::__count; ++__i) {
    const unsigned __row = _Spread::__line(__i), __column = _Spread::__place(__i);
    __to[static_cast<int>(__layout == mem_row_major ? __row * __stride + __column : __column * __stride + __row)] =
        __fragment.x[__i];
  }
  __syncwarp();
}

}  // namespace wmma
}  // namespace nvcuda
