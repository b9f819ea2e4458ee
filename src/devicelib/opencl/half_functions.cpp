// The common, geometric and relational functions for half, which libclc lacks. Each is computed in float.
#include "devicelib/opencl/types.h"

using namespace anywarp::devicelib;

// Each declares the function for float, and defines it for half and its vectors.
#define UNARY(name)                            \
  float name(float);                           \
  half name(half x) { return name(widen(x)); } \
  EACH_WIDTH(WIDEN_1, half, name, half)
#define BINARY(name)                                             \
  float name(float, float);                                      \
  half name(half x, half y) { return name(widen(x), widen(y)); } \
  EACH_WIDTH(WIDEN_2, half, name, half, half)
#define TERNARY(name)                                                              \
  float name(float, float, float);                                                 \
  half name(half x, half y, half z) { return name(widen(x), widen(y), widen(z)); } \
  EACH_WIDTH(WIDEN_3, half, name)
UNARY(degrees)
UNARY(radians)
UNARY(sign)
BINARY(max)
BINARY(min)
BINARY(step)
TERNARY(clamp)
TERNARY(mix)
TERNARY(smoothstep)

template <int Count>
using Halves = Vector<half, Count>;
template <int Count>
using Floats = Vector<float, Count>;

#define HALVES(n, name, parameters, ...) Halves<n> name parameters EACH_ELEMENT(half, n, name(__VA_ARGS__))
#define WITH_SCALARS(n, ...)                                                \
  WIDEN_FIRST(n, half, max, half)                                           \
  WIDEN_FIRST(n, half, min, half)                                           \
  HALVES(n, step, (half edge, Halves<n> x), edge, x[i])                     \
  HALVES(n, clamp, (Halves<n> x, half low, half high), x[i], low, high)     \
  HALVES(n, mix, (Halves<n> x, Halves<n> y, half share), x[i], y[i], share) \
  HALVES(n, smoothstep, (half low, half high, Halves<n> x), low, high, x[i])
EACH_WIDTH(WITH_SCALARS)

namespace {

template <int Count>
Floats<Count> widen(Halves<Count> x) {
  return __builtin_convertvector(x, Floats<Count>);
}
template <int Count>
Halves<Count> narrow(Floats<Count> x) {
  return __builtin_convertvector(x, Halves<Count>);
}
half narrow(float x) { return static_cast<half>(x); }

}  // namespace

#define GEOMETRY(Point, Wide)                                                     \
  float dot(Wide, Wide);                                                          \
  float length(Wide);                                                             \
  Wide normalize(Wide);                                                           \
  half dot(Point p, Point q) { return narrow(dot(widen(p), widen(q))); }          \
  half length(Point p) { return narrow(length(widen(p))); }                       \
  half distance(Point p, Point q) { return narrow(length(widen(p) - widen(q))); } \
  Point normalize(Point p) { return narrow(normalize(widen(p))); }
GEOMETRY(half, float)
GEOMETRY(Halves<2>, Floats<2>)
GEOMETRY(Halves<3>, Floats<3>)
GEOMETRY(Halves<4>, Floats<4>)

Floats<3> cross(Floats<3>, Floats<3>);
Floats<4> cross(Floats<4>, Floats<4>);
Halves<3> cross(Halves<3> p, Halves<3> q) { return narrow(cross(widen(p), widen(q))); }
Halves<4> cross(Halves<4> p, Halves<4> q) { return narrow(cross(widen(p), widen(q))); }

// True is 1 in a scalar and -1 in a vector.
#define PROPERTY_AT(n, name) Vector<short, n> name(Halves<n> x) EACH_ELEMENT(short, n, -name(x[i]))
#define PROPERTY(name, ...)                        \
  int name(half x) { return __VA_ARGS__ ? 1 : 0; } \
  EACH_WIDTH(PROPERTY_AT, name)
#define RELATION_AT(n, name) Vector<short, n> name(Halves<n> x, Halves<n> y) EACH_ELEMENT(short, n, -name(x[i], y[i]))
#define RELATION(name, ...)                                \
  int name(half x, half y) { return __VA_ARGS__ ? 1 : 0; } \
  EACH_WIDTH(RELATION_AT, name)
PROPERTY(isfinite, is_finite(x))
PROPERTY(isinf, is_infinite(x))
PROPERTY(isnan, is_nan(x))
PROPERTY(isnormal, is_finite(x) && fabs(x) >= 0x1p-14F)
PROPERTY(signbit, has_sign(x))
RELATION(isequal, x == y)
RELATION(isnotequal, x != y)
RELATION(isgreater, x > y)
RELATION(isgreaterequal, x >= y)
RELATION(isless, x < y)
RELATION(islessequal, x <= y)
RELATION(islessgreater, __builtin_islessgreater(x, y))
RELATION(isordered, !__builtin_isunordered(x, y))
RELATION(isunordered, __builtin_isunordered(x, y))
