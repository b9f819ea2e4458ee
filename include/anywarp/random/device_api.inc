// The device API of cuRAND and hipRAND. The includer defines __ANYWARP_RAND(rest), which puts its prefix before a name.

#define __ANYWARP_STATE(name, generator)                              \
  typedef struct __ANYWARP_RAND(State##name) : __anywarp::generator { \
    using __generator = __anywarp::generator;                         \
  } __ANYWARP_RAND(State##name##_t);
__ANYWARP_STATE(XORWOW, __xorwow)
__ANYWARP_STATE(Philox4_32_10, __philox)
__ANYWARP_STATE(MRG32k3a, __mrg32k3a)
__ANYWARP_STATE(Sobol32, __sobol<unsigned>)
__ANYWARP_STATE(Sobol64, __sobol<unsigned long long>)
__ANYWARP_STATE(ScrambledSobol32, __sobol<unsigned>)
__ANYWARP_STATE(ScrambledSobol64, __sobol<unsigned long long>)
#undef __ANYWARP_STATE
typedef __ANYWARP_RAND(StateXORWOW) __ANYWARP_RAND(State), __ANYWARP_RAND(State_t);

#if defined(__CUDA__) || defined(__HIP__)

// `_Generator` is what the functions beneath are overloaded on.
#define __ANYWARP_ANY                                                      \
  template <class _State, class _Generator = typename _State::__generator> \
  __ANYWARP_DEVICE
#define __ANYWARP_GEN static_cast<_Generator&>(*__state)

__ANYWARP_ANY auto __ANYWARP_RAND(_init)(unsigned long long __seed, unsigned long long __subsequence,
                                         unsigned long long __offset, _State* __state)
    -> decltype(__anywarp::__seed(__ANYWARP_GEN, 0)) {
  __anywarp::__seed(__ANYWARP_GEN, __seed);
  __anywarp::__skip_subsequences(__ANYWARP_GEN, __subsequence);
  __anywarp::__skip(__ANYWARP_GEN, __offset);
}

#define __ANYWARP_SOBOL(bits, Word)                                                                     \
  __ANYWARP_DEVICE void __ANYWARP_RAND(_init)(const Word* __directions, Word __offset,                  \
                                              __ANYWARP_RAND(StateSobol##bits) * __state) {             \
    __anywarp::__start<Word>(*__state, __directions, 0, __offset);                                      \
  }                                                                                                     \
  __ANYWARP_DEVICE void __ANYWARP_RAND(_init)(const Word* __directions, Word __scramble, Word __offset, \
                                              __ANYWARP_RAND(StateScrambledSobol##bits) * __state) {    \
    __anywarp::__start<Word>(*__state, __directions, __scramble, __offset);                             \
  }
__ANYWARP_SOBOL(32, unsigned)
__ANYWARP_SOBOL(64, unsigned long long)

__ANYWARP_ANY auto __ANYWARP_RAND()(_State* __state) -> decltype(__anywarp::__next(__ANYWARP_GEN)) {
  return __anywarp::__next(__ANYWARP_GEN);
}
__ANYWARP_ANY unsigned __ANYWARP_RAND(_poisson)(_State* __state, double __mean) {
  return __anywarp::__poisson(__ANYWARP_GEN, __mean);
}

#define __ANYWARP_REAL(T, suffix)                                                                        \
  __ANYWARP_ANY T __ANYWARP_RAND(_uniform##suffix)(_State * __state) {                                   \
    return __anywarp::__uniform(__ANYWARP_GEN, T());                                                     \
  }                                                                                                      \
  __ANYWARP_ANY T __ANYWARP_RAND(_normal##suffix)(_State * __state) {                                    \
    return __anywarp::__normal(__ANYWARP_GEN, T());                                                      \
  }                                                                                                      \
  __ANYWARP_ANY T __ANYWARP_RAND(_log_normal##suffix)(_State * __state, T __mean, T __deviation) {       \
    return exp(__mean + __deviation * __anywarp::__normal(__ANYWARP_GEN, T()));                          \
  }                                                                                                      \
  __ANYWARP_ANY T##2 __ANYWARP_RAND(_normal2##suffix)(_State * __state) {                                \
    return __anywarp::__normal_pair(__ANYWARP_GEN, T());                                                 \
  }                                                                                                      \
  __ANYWARP_ANY T##2 __ANYWARP_RAND(_log_normal2##suffix)(_State * __state, T __mean, T __deviation) {   \
    const T##2 __x = __anywarp::__normal_pair(__ANYWARP_GEN, T());                                       \
    return make_##T##2(exp(__mean + __deviation * __x.x), exp(__mean + __deviation * __x.y));            \
  }                                                                                                      \
  __ANYWARP_ANY T##4 __ANYWARP_RAND(_normal4##suffix)(_State * __state) {                                \
    const T##4 __u = __ANYWARP_RAND(_uniform4##suffix)(__state);                                         \
    const T##2 __a = __anywarp::__box_muller(__u.x, __u.y), __b = __anywarp::__box_muller(__u.z, __u.w); \
    return make_##T##4(__a.x, __a.y, __b.x, __b.y);                                                      \
  }                                                                                                      \
  __ANYWARP_ANY T##4 __ANYWARP_RAND(_log_normal4##suffix)(_State * __state, T __mean, T __deviation) {   \
    const T##4 __x = __ANYWARP_RAND(_normal4##suffix)(__state);                                          \
    return make_##T##4(exp(__mean + __deviation * __x.x), exp(__mean + __deviation * __x.y),             \
                       exp(__mean + __deviation * __x.z), exp(__mean + __deviation * __x.w));            \
  }

// Philox makes four numbers at a time.
#define __ANYWARP_PHILOX __ANYWARP_RAND(StatePhilox4_32_10) * __state
__ANYWARP_DEVICE uint4 __ANYWARP_RAND(4)(__ANYWARP_PHILOX) { return __anywarp::__next_four(*__state); }
__ANYWARP_DEVICE uint4 __ANYWARP_RAND(_Philox4x32_10)(uint4 __counter, uint2 __key) {
  return __anywarp::__philox_block(__counter, __key);
}
__ANYWARP_DEVICE float4 __ANYWARP_RAND(_uniform4)(__ANYWARP_PHILOX) {
  using __anywarp::__unit_float;
  const uint4 __x = __anywarp::__next_four(*__state);
  return make_float4(__unit_float(__x.x), __unit_float(__x.y), __unit_float(__x.z), __unit_float(__x.w));
}
__ANYWARP_DEVICE double2 __ANYWARP_RAND(_uniform2_double)(__ANYWARP_PHILOX) {
  const uint4 __x = __anywarp::__next_four(*__state);
  return make_double2(__anywarp::__unit_double(__x.x, __x.y), __anywarp::__unit_double(__x.z, __x.w));
}
__ANYWARP_DEVICE double4 __ANYWARP_RAND(_uniform4_double)(__ANYWARP_PHILOX) {
  const double2 __a = __ANYWARP_RAND(_uniform2_double)(__state), __b = __ANYWARP_RAND(_uniform2_double)(__state);
  return make_double4(__a.x, __a.y, __b.x, __b.y);
}
__ANYWARP_DEVICE uint4 __ANYWARP_RAND(_poisson4)(__ANYWARP_PHILOX, double __mean) {
  unsigned __counts[4];
#pragma nounroll
  for (unsigned& __count : __counts) __count = __ANYWARP_RAND(_poisson)(__state, __mean);
  return __builtin_bit_cast(uint4, __counts);
}

__ANYWARP_REAL(float, )
__ANYWARP_REAL(double, _double)

// These have no prefix, so each library overloads them for its own states.
#define __ANYWARP_SKIP(function, name, how, ...)                                                      \
  __ANYWARP_DEVICE void function(unsigned long long __count, __ANYWARP_RAND(State##name) * __state) { \
    __anywarp::how(*__state, __count, ##__VA_ARGS__);                                                 \
  }
#define __ANYWARP_SKIPS(name)             \
  __ANYWARP_SKIP(skipahead, name, __skip) \
  __ANYWARP_SKIP(skipahead_subsequence, name, __skip_subsequences)
__ANYWARP_SKIPS(XORWOW)
__ANYWARP_SKIPS(Philox4_32_10)
__ANYWARP_SKIPS(MRG32k3a)
__ANYWARP_SKIP(skipahead_sequence, XORWOW, __skip_subsequences)
__ANYWARP_SKIP(skipahead_sequence, Philox4_32_10, __skip_subsequences)
__ANYWARP_SKIP(skipahead_sequence, MRG32k3a, __skip, 127)
__ANYWARP_SKIP(skipahead, Sobol32, __skip)
__ANYWARP_SKIP(skipahead, Sobol64, __skip)
__ANYWARP_SKIP(skipahead, ScrambledSobol32, __skip)
__ANYWARP_SKIP(skipahead, ScrambledSobol64, __skip)

#undef __ANYWARP_ANY
#undef __ANYWARP_GEN
#undef __ANYWARP_SOBOL
#undef __ANYWARP_REAL
#undef __ANYWARP_PHILOX
#undef __ANYWARP_SKIP
#undef __ANYWARP_SKIPS
#endif

#undef __ANYWARP_RAND
