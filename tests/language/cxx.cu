// C++ in device code: calls of every kind, arguments, the standard library, and what C++ leaves undefined.

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <complex>
#include <tuple>

#include "harness.h"

namespace {

template <int kPower, class T>
__host__ __device__ T raised(T x) {
  if constexpr (kPower == 0)
    return 1;
  else
    return x * raised<kPower - 1>(x);
}

template <class... Values>
__global__ void add_all(double* sum, Values... values) {
  *sum = (0.0 + ... + values);
}

TEST(Templates, InstantiateKernelsAndFunctions) {
  expect_as_on_host([](int t) { return raised<3>(t) + static_cast<int>(raised<2>(0.5 * t)); });
  const Buffer<double> sum(1);
  add_all<<<1, 1>>>(sum.get(), 'a', true, 0.25F, short{-3}, 1LL << 40, 0.5);
  EXPECT_EQ(sum.values()[0], 97 + 1 + 0.25 - 3 + 0x1p40 + 0.5);
}

TEST(Lambdas, CaptureOnTheHostAndOnTheDevice) {
  const std::array<short, 3> table{5, -6, 7};
  const double scale = 2.5;
  expect_as_on_host([=](int t) {
    int calls = 0;
    const auto lookup = [&](auto index) { return ++calls * table[index % 3]; };
    const int first = lookup(t);
    return static_cast<int>(scale * (first + lookup(t + 1L)));
  });
}

__host__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__host__ __device__ int collatz_odd(int n);
__host__ __device__ int collatz(int n) { return n == 1 ? 0 : 1 + (n % 2 == 0 ? collatz(n / 2) : collatz_odd(n)); }
__host__ __device__ int collatz_odd(int n) { return collatz(3 * n + 1); }
__host__ __device__ int sum_of_frames(int depth, const int* above) {
  const int here[2] = {depth, above[0] + above[1]};
  return depth == 0 ? here[1] : sum_of_frames(depth - 1, here) + here[0];
}

TEST(Recursion, GoesToADifferentDepthInEachThread) {
  expect_as_on_host([](int t) { return fibonacci(t % 13) + 1000 * collatz(t + 1); });
}

TEST(Recursion, GivesEachCallItsOwnLocals) {
  expect_as_on_host([](int t) {
    const int top[2] = {t, 1};
    return sum_of_frames(t % 9, top);
  });
}

__host__ __device__ __noinline__ unsigned chain(unsigned depth, const unsigned* words) {
  return depth == 0 ? words[0] : chain(depth - 1, words + 1) * 3 ^ words[depth];
}

TEST(Recursion, LeavesACounterThatAllThreadsShareAlone) {
  constexpr int kThreads = 256;
  const Buffer<unsigned> buffer(kThreads + 8);
  for (unsigned i = 0; i < kThreads + 8; ++i) buffer.get()[i] = i * 2654435761U >> 7;
  const auto body = [words = buffer.get()](int t) {
    unsigned sum = 0;
    for (unsigned round = 0; round < words[1] % 4 + 3; ++round) sum += chain(words[t] % 4, words + t) + round;
    return sum;
  };
  EXPECT_EQ(on_device<unsigned>(kThreads, body), on_host<unsigned>(kThreads, body));
}

struct Trail {
  int steps[5];
};
__host__ __device__ __noinline__ int turn_right(Trail trail, int depth);
__host__ __device__ __noinline__ double turn_left(Trail trail, int depth) {
  trail.steps[depth % 5] += depth;
  const int further = depth == 0 ? 1 : turn_right(trail, depth - 1) - turn_right(trail, depth / 2);
  return 0.5 * further + trail.steps[(depth + 4) % 5];
}
__host__ __device__ __noinline__ int turn_right(Trail trail, int depth) {
  int sum = trail.steps[depth % 5]++;
  for (int i = 0; i < depth; ++i)
    if (i % 2 == 0) sum = 3 * sum + static_cast<int>(turn_left(trail, i));
  return sum;
}

TEST(Recursion, MayBeMutualAndPassStructsByValue) {
  expect_as_on_host([](int t) {
    const Trail trail{{t, 1, 2, 3, 4}};
    return static_cast<int>(turn_left(trail, t % 5)) + 100 * turn_right(trail, t % 4);
  });
}

__host__ __device__ __noinline__ unsigned tripled(int depth) { return depth == 0 ? 1 : 1 + 3 * tripled(depth - 1); }

TEST(Recursion, GivesBackItsStackEachTime) {
  expect_as_on_host<unsigned>([](int t) {
    unsigned sum = 0;
    for (int round = 0; round < 1000; ++round) sum += tripled(static_cast<int>(sum + t) & 3);
    return sum;
  });
}

__host__ __device__ int mark_one_of_two(int depth, int choice) {
  Trail first{{1, 2, 3, 4, 5}}, second{{depth, 7, 8, 9, 10}};
  const int below = depth == 0 ? 0 : mark_one_of_two(depth - 1, choice / 2);
  (choice % 2 == 0 ? first : second).steps[choice % 5] = 100;
  return 3 * below + second.steps[0] + second.steps[2] + second.steps[4];
}

TEST(Recursion, KeepsTwoVariablesOfOneSizeApart) {
  expect_as_on_host([](int t) { return mark_one_of_two(t % 4, t); });
}

TEST(Jumps, MayEnterALoopInTheMiddle) {
  const Buffer<int> buffer(72);
  for (int i = 0; i < 72; ++i) buffer.get()[i] = i * i % 7;
  expect_as_on_host([words = buffer.get()](int t) {
    int fuel = 4, sum = 0;
    if (words[t + 1] <= 1) goto middle;
  top:
    if (words[t] > 1) --fuel;
  middle:
    sum = 3 * sum + words[t];
    if (words[t + 2] == 4 && fuel-- > 0) goto top;
    return sum;
  });
}

using Operation = int (*)(int);
__device__ int twice(int x) { return 2 * x; }
__device__ int negated(int x) { return -x; }
__device__ __noinline__ int squared(int x) { return x * x; }
__device__ Operation operations[] = {twice, negated, squared};

TEST(FunctionPointers, DifferFromThreadToThread) {
  EXPECT_EQ(on_device(6, [] __device__(int t) { return operations[t % 3](t); }), (Ints{0, -1, 4, 6, -4, 25}));
}

TEST(FunctionPointers, SurviveATripThroughTheHost) {
  Operation copies[3] = {};
  EXPECT_OK(GPU(MemcpyFromSymbol)(copies, operations, sizeof copies));
  const Operation chosen = copies[2];
  EXPECT_EQ(on_device(3, [=] __device__(int t) { return chosen(t + 3) + (chosen == squared); }), (Ints{10, 17, 26}));
}

struct Shape {
  __device__ virtual ~Shape() {}  // NOLINT(modernize-use-equals-default): as programs write it
  [[nodiscard]] __device__ virtual int area() const = 0;
};
struct Named {
  [[nodiscard]] __device__ virtual int name() const { return letter; }
  int letter = 'n';
};
struct Square : Shape {
  __device__ explicit Square(int length) : side(length) {}
  [[nodiscard]] __device__ int area() const override { return side * side; }
  int side;
};
struct Strip : Named, Shape {
  __device__ Strip(int extent, int* count) : length(extent), destroyed(count) {}
  __device__ ~Strip() override { atomicAdd(destroyed, 1); }
  [[nodiscard]] __device__ int area() const override { return length + name(); }
  int length;
  int* destroyed;
};

TEST(VirtualCalls, WorkOnObjectsThatAnotherKernelMade) {
  const Buffer<int> destroyed(1);
  const Buffer<Shape*> shapes(4);
  on_device(4, [all = shapes.get(), count = destroyed.get()] __device__(int t) {
    all[t] = t % 2 == 0 ? static_cast<Shape*>(new Square(t + 1)) : new Strip(t, count);
    return 0;
  });
  const auto measure_and_delete = [all = shapes.get()] __device__(int t) {
    const int area = all[t]->area();
    delete all[t];
    return area;
  };
  EXPECT_EQ(on_device(4, measure_and_delete), (Ints{1, 1 + 'n', 9, 3 + 'n'}));
  EXPECT_EQ(destroyed.values()[0], 2);
}

struct Base {
  [[nodiscard]] __host__ __device__ virtual int weight() const { return own; }
  int own = 1;
};
struct Left : virtual Base {
  [[nodiscard]] __host__ __device__ int weight() const override { return own + 20; }
};
struct Right : virtual Base {};
struct Diamond : Left, Right {};

TEST(VirtualCalls, FindOverridesThroughVirtualBases) {
  expect_as_on_host([](int t) {
    const Diamond diamond;
    const Right right;
    const Right& chosen = t % 3 == 0 ? diamond : right;
    return chosen.weight() + chosen.own;
  });
}

struct Counter {
  [[nodiscard]] __host__ __device__ int plain() const { return value + 1; }
  [[nodiscard]] __host__ __device__ virtual int overridable() const { return value + 100; }
  int value = 0;
};

TEST(MemberFunctionPointers, ReachPlainAndVirtualFunctions) {
  expect_as_on_host([](int t) {
    Counter counter;
    counter.value = t;
    return (counter.*(t % 2 == 0 ? &Counter::plain : &Counter::overridable))();
  });
}

struct Empty {};
struct alignas(64) Aligned {
  char tag;
};
struct Wide {
  char before;
  long double unused;
  int after;
};
enum class Colour : unsigned char { red = 200 };

__global__ void unpack(long long* out, bool flag, Empty /*empty*/, Aligned aligned, Colour colour, Wide wide,
                       __int128 huge, char3 small) {
  out[0] = flag;
  out[1] = aligned.tag + static_cast<long long>(reinterpret_cast<uintptr_t>(&aligned) % alignof(Aligned));
  out[2] = static_cast<int>(colour);
  out[3] = wide.after;
  out[4] = static_cast<long long>(huge >> 70);
  out[5] = 1LL * small.z;
}

TEST(KernelArguments, AreLaidOutAlikeOnBothSides) {
  const Buffer<long long> out(6);
  unpack<<<1, 1>>>(out.get(), true, {}, {7}, Colour::red, {1, 2, 3}, __int128{9} << 70, make_char3(1, 2, -4));
  EXPECT_EQ(out.values(), (std::vector<long long>{1, 7, 200, 3, 9, -4}));
}

__global__ void scribble(int* out, std::array<int, 4> values) {
  values[threadIdx.x % 4] += 10 * threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = values[0] + values[1] + values[2] + values[3];
}

TEST(KernelArguments, AreEachThreadsOwnCopy) {
  const Buffer<int> out(5);
  scribble<<<1, 5>>>(out.get(), {1, 1, 1, 1});
  EXPECT_EQ(out.values(), (Ints{4, 14, 24, 34, 44}));
}

TEST(StandardLibrary, ConstexprPartsWorkOnTheDevice) {
  expect_as_on_host([](int t) {
    std::array<int, 5> values{t % 7, 3, t % 4, 9 - t, 1};
    std::reverse(values.begin(), values.end());
    const auto [low, high] = std::make_tuple(std::min({t, 5, 40 - t}), *std::max_element(values.begin(), values.end()));
    return values[t % 5] + 10 * low + 100 * std::clamp(high, 4, 8) + std::popcount(static_cast<unsigned>(t));
  });
}

TEST(StandardLibrary, ComplexNumbersMultiplyAndDivide) {
  expect_as_on_host<double>([](int t) {
    const std::complex<double> z(t, 2);
    return (z * z / std::complex<double>(0, 2)).imag() + std::norm(z);
  });
}

TEST(StandardLibrary, MemoryFunctionsTakeAnyLength) {
  expect_as_on_host([](int t) {
    char bytes[24] = "abcdefghijklmnopqrstuvw";
    memset(bytes + t % 3, '0' + t % 10, t % 5);
    memcpy(bytes + 12, bytes, t % 11);
    memmove(bytes + 1, bytes, t % 20);
    unsigned hash = 0;
    for (const char byte : bytes) hash = hash * 31 + byte;
    return static_cast<int>(hash);
  });
}

TEST(Arithmetic, WorksOnTypesThatTheProcessorLacks) {
  expect_as_on_host<long long>([](int t) {
    const __int128 wide = (__int128{t} << 90) + 12345;
    const auto half = static_cast<_Float16>(0.37 * t);
    return static_cast<long long>(wide / (t + 7) >> 40) + static_cast<long long>(64 * static_cast<float>(half));
  });
}

TEST(Arithmetic, DivisionNeverTraps) {
  const auto divide = [] __device__(int t) {
    const int dividends[] = {7, -7, INT_MIN, 7};
    const int divisors[] = {0, 0, -1, -2};
    return t < 4 ? dividends[t] / divisors[t] : dividends[t - 4] % divisors[t - 4];
  };
  EXPECT_EQ(on_device(8, divide), (Ints{-1, -1, INT_MIN, -3, 7, -7, 0, 1}));
}

TEST(Arithmetic, LongShiftsEmptyTheWord) {
  EXPECT_EQ(on_device(3, [] __device__(int t) { return 1U << (31 + t); }), (Ints{INT_MIN, 0, 0}));
  EXPECT_EQ(on_device<long long>(3, [] __device__(int t) { return LLONG_MIN >> (62 + t); }),
            (std::vector<long long>{-2, -1, -1}));
}

TEST(Arithmetic, ConversionToIntegerSaturates) {
  EXPECT_EQ(on_device(3, [] __device__(int t) { return static_cast<int>(1e20F * (t - 1)); }),
            (Ints{INT_MIN, 0, INT_MAX}));
}

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wreturn-type"
__device__ int forgets_to_return(int* slot) { *slot += 1; }
#pragma clang diagnostic pop

TEST(Functions, MayOmitAResultThatNobodyReads) {
  const auto count = [] __device__(int t) {
    forgets_to_return(&t);
    return t;
  };
  EXPECT_EQ(on_device(2, count), (Ints{1, 2}));
}

TEST(VectorTypes, HaveTheDocumentedSizesAndAlignments) {
  static_assert(sizeof(char3) == 3 && alignof(char4) == 4 && alignof(short4) == 8 && alignof(float2) == 8);
  static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(int4) == 16 && alignof(double2) == 16);
  const Buffer<float4> quads(3);
  on_device(3, [all = quads.get()] __device__(int t) {
    all[t] = make_float4(t, 1, 2, 3 * t);
    return 0;
  });
  const auto add_up = [all = quads.get()] __device__(int t) {
    const float4 quad = __ldg(all + 2 - t);
    return quad.x + quad.y + quad.z + quad.w;
  };
  EXPECT_EQ(on_device<float>(3, add_up), (std::vector<float>{11, 7, 3}));
}

#ifdef __HIP__
TEST(VectorTypes, HaveOperatorsInHip) {
  const auto combine = [] __device__(int t) {
    const int3 result = (make_int3(t, 2, 3) + int3(1)) * 2;
    return result.x + result.y * result.z;
  };
  EXPECT_EQ(on_device(2, combine), (Ints{50, 52}));
}
#endif

TEST(Goto, OneBranchMayLeadToTwoEntriesOfACycle) {
  expect_as_on_host([] __host__ __device__(int t) {
    int value = t;
    if (t % 3 == 0) goto second;
  first:
    value = value * 3 + 1;
    if (value > 5000) return value;
  second:
    value += t % 7 + 1;
    if (value < 900) goto first;
    return -value;
  });
}

__device__ unsigned rank_of(const uint3& index, const dim3& extent) {
  return (index.z * extent.y + index.y) * extent.x + index.x;
}

__global__ void write_ranks(int* out) {
  static_assert(std::is_same_v<decltype(threadIdx), const uint3> && std::is_same_v<decltype(gridDim), const dim3>);
  const dim3 block(blockIdx);
  const unsigned rank = rank_of(block, gridDim) * blockDim.x * blockDim.y * blockDim.z + rank_of(threadIdx, blockDim);
  out[rank] = static_cast<int>(rank + (&threadIdx.x)[rank % 3]);
}

TEST(BuiltinVariables, AreObjectsOfTheirDocumentedTypes) {
  const Buffer<int> out(12 * 30);
  write_ranks<<<dim3(2, 3, 2), dim3(5, 2, 3)>>>(out.get());
  EXPECT_EQ(out.values(), on_host(12 * 30, [](int rank) {
              const int index[] = {rank % 5, rank / 5 % 2, rank / 10 % 3};
              return rank + index[rank % 3];
            }));
}

TEST(InlineAssembly, ReadsSpecialRegistersAndHidesValues) {
  const auto read = [] __device__(int t) {
    unsigned lane = 0;
    unsigned below = 0;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    asm volatile("\tmov.u32 %0,%%lanemask_lt;\n" : "=r"(below));
    asm volatile("" : "+r"(t));
    asm volatile("" ::: "memory");
    return 100 * t + 10 * lane + below;
  };
  EXPECT_EQ(on_device(4, read), (Ints{0, 111, 223, 337}));
}

__host__ __device__ inline int thread_or(int otherwise) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  otherwise = static_cast<int>(threadIdx.x + blockIdx.x);
#endif
  return otherwise;
}

TEST(BuiltinVariables, WorkInAFunctionThatTheHostCallsToo) {
  EXPECT_EQ(on_device(70, [] __device__(int) { return thread_or(-1); }), on_host(70, thread_or));
}

}  // namespace
