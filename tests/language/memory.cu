// Shared memory and barriers, device variables, atomics, the heap and printf.

#include <algorithm>
#include <climits>
#include <numeric>

#include "harness.h"

__device__ int seeded = 41;
__device__ int zeroed[1000];
__device__ int* points_into_zeroed = &zeroed[7];
__constant__ float weights[4] = {1, 2, 3, 4};
__managed__ int tally = 5;
template <class T>
__device__ T per_type = sizeof(T);

namespace {

__global__ void store_in_runs(int* cells, unsigned run, unsigned count) {
  const unsigned t = threadIdx.x;
  if (t < count && run == 4) cells[2 * t - (t & 3)] = 1;
  if (t < count && run == 8) cells[2 * t - (t & 7)] = 1;
}

TEST(Stores, LeaveTheGapsBetweenRunsOfLanesAlone) {
  for (const unsigned run : {4, 8}) {
    const Buffer<int> cells(256);
    store_in_runs<<<1, 128>>>(cells.get(), run, 120);
    EXPECT_EQ(cells.values(), on_host(256, [&](unsigned i) { return i < 240 && i / run % 2 == 0; })) << run;
  }
}

TEST(SharedMemory, CarriesValuesAcrossABarrier) {
  const auto reverse = [] __device__(int t) {
    __shared__ short values[100];
    values[t] = t;
    __syncthreads();
    return values[99 - t];
  };
  EXPECT_EQ(on_device(100, reverse), on_host(100, [](int t) { return 99 - t; }));
}

TEST(SharedMemory, AValueOutlivesAStoreToItsPlaceWithinABranch) {
  const auto take_some = [] __device__(int t) {
    __shared__ int values[100];
    values[t] = t + 1;
    __syncthreads();
    int taken = -1;
    if (t % 3 == 0) {
      taken = values[t];
      values[t] = 0;
    }
    return taken;
  };
  EXPECT_EQ(on_device(100, take_some), on_host(100, [](int t) { return t % 3 == 0 ? t + 1 : -1; }));
}

TEST(SharedMemory, DynamicArraysStartTogetherAndApartFromStaticOnes) {
  const auto mix = [] __device__(int t) {
    extern __shared__ double doubles[];
    extern __shared__ char bytes[];
    __shared__ char fixed[3];
    fixed[t] = 10 * t;
    doubles[t] = t;
    __syncthreads();
    return reinterpret_cast<double*>(bytes)[2 - t] + fixed[(t + 1) % 3];
  };
  EXPECT_EQ(on_device(3, mix, 3 * sizeof(double)), (Ints{12, 21, 0}));
}

TEST(SharedMemory, ArraysCanBeListedInAnInitialiser) {
  const auto swap_buffers = [] __device__(int t) {
    __shared__ int ping[4];
    __shared__ int pong[4];
    int* const buffers[] = {ping, pong};
    ping[t] = t;
    for (int step = 0; step < 3; ++step) {
      __syncthreads();
      buffers[1 - step % 2][t] = buffers[step % 2][(t + 1) % 4];
    }
    return pong[t];
  };
  EXPECT_EQ(on_device(4, swap_buffers), (Ints{3, 0, 1, 2}));
}

__global__ void rotate(int* __restrict__ values, int* __restrict__ out) {
  const int before = values[(threadIdx.x + 1) % 128];
  __syncthreads();
  values[threadIdx.x] = static_cast<int>(threadIdx.x);
  __syncthreads();
  out[threadIdx.x] = before + values[(threadIdx.x + 1) % 128];
  __syncthreads();
  values[threadIdx.x] = -1;
}

TEST(Barriers, OrderAccessesThroughRestrictPointers) {
  const Buffer<int> values(128);
  const Buffer<int> out(128);
  rotate<<<1, 128>>>(values.get(), out.get());
  EXPECT_EQ(out.values(), on_host(128, [](int t) { return (t + 1) % 128; }));
}

TEST(Barriers, CountAndCombinePredicates) {
  const auto poll = [] __device__(int t) {
    const int count = __syncthreads_count(t % 3 * 256);
    const int all = 2 * !!__syncthreads_and(t + 2) + !!__syncthreads_and(t != 89);
    const int any = 2 * !!__syncthreads_or(t == 89) + !!__syncthreads_or(0);
    return 100 * count + 10 * all + any;
  };
  EXPECT_EQ(on_device(90, poll), Ints(90, 6022));
}

TEST(Variables, StartWithTheirInitialisersAndKeepChanges) {
  EXPECT_EQ(on_device(1, [] __device__(int) { return seeded++ + zeroed[999] + per_type<short>; }), Ints{43});
  EXPECT_EQ(on_device(1, [] __device__(int) { return *points_into_zeroed = seeded; }), Ints{42});
  int seventh = 0;
  EXPECT_OK(GPU(MemcpyFromSymbol)(&seventh, zeroed, sizeof seventh, 7 * sizeof(int)));
  EXPECT_EQ(seventh, 42);
}

TEST(Variables, ConstantsFollowTheHostsWrites) {
  const auto read = [] __device__(int t) { return weights[t] + weights[3]; };
  EXPECT_EQ(on_device(4, read), (Ints{5, 6, 7, 8}));
  const float changed = 10;
  EXPECT_OK(GPU(MemcpyToSymbol)(weights, &changed, sizeof changed, 3 * sizeof(float)));
  EXPECT_EQ(on_device(4, read), (Ints{11, 12, 13, 20}));
}

TEST(Variables, ManagedOnesAreSeenByBothSides) {
  EXPECT_EQ(tally, 5);
  tally = 100;
  on_device(8, [] __device__(int) { return atomicAdd(&tally, 1); });
  EXPECT_EQ(tally, 108);
}

__device__ int next_ticket() {
  static int ticket = 20;
  return ticket++;
}

TEST(Variables, AStaticLocalIsSharedByAllKernels) {
  EXPECT_EQ(on_device(1, [] __device__(int) { return next_ticket(); }), Ints{20});
  EXPECT_EQ(on_device(1, [] __device__(int) { return -next_ticket(); }), Ints{-21});
}

constexpr int kPrimes[] = {2, 3, 5, 7};
struct Limits {
  static constexpr short kSteps[] = {10, 20};
};
__device__ const char* const kWords[] = {"alpha", "beta"};

TEST(Variables, ConstantTablesCanBeIndexed) {
  EXPECT_EQ(on_device(2, [] __device__(int t) { return kPrimes[t + 2] + Limits::kSteps[t] + kWords[t][1]; }),
            (Ints{15 + 'l', 27 + 'e'}));
}

__device__ int early_value = 3;
struct EarlyLauncher {
  EarlyLauncher() : result(on_device(1, [] __device__(int) { return early_value; })) {}
  Ints result;
} const kEarly;

struct Table {
  int cells[40];
};

__global__ void change_both(Table first, Table second, int* sums) {
  const auto t = threadIdx.x;
  first.cells[t] += 10;
  second.cells[t] += 200;
  sums[t] = first.cells[sums[t]] + second.cells[sums[t]];
}

TEST(Kernels, CanChangeSeveralLargeArguments) {
  const Buffer<int> sums(3);
  change_both<<<1, 3>>>({{1}}, {{2}}, sums.get());
  EXPECT_EQ(sums.values(), (Ints{213, 3, 3}));
}

TEST(Kernels, CanBeLaunchedByAConstructorBeforeMain) { EXPECT_EQ(kEarly.result, Ints{3}); }

constexpr int kBlocks = 8;
constexpr int kBlockSize = 50;
constexpr int kContenders = kBlocks * kBlockSize;

template <class T, class Update>
__global__ void contend(T* cells, Update update) {
  update(cells, static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x));
}

/// What the cells hold once every contender has updated them.
template <class T, class Update>
std::vector<T> contended(const std::vector<T>& initial, Update update) {
  const Buffer<T> cells(initial.size());
  std::copy(initial.begin(), initial.end(), cells.get());
  contend<<<kBlocks, kBlockSize>>>(cells.get(), update);
  return cells.values();
}

template <class T>
void expect_integer_atomics(T lowest) {
  const auto update = [=] __device__(T * cells, int t) {
    atomicAdd(cells, T(t));
    atomicMin(cells + 1, T(lowest + t));
    atomicMax(cells + 2, T(lowest + t));
    atomicAnd(cells + 3, ~(T(1) << t % 5));
    atomicOr(cells + 4, T(1) << t % 7);
    atomicXor_system(cells + 5, T(t == 0 ? 9 : 2));
    for (T seen = 0, old = 0; (old = atomicCAS(cells + 6, seen, seen + 3)) != seen;) seen = old;
  };
  EXPECT_EQ(contended<T>({0, T(lowest + 9), lowest, 255, 0, 0, 0}, update),
            (std::vector<T>{kContenders * (kContenders - 1) / 2, lowest, T(lowest + kContenders - 1), 224, 127, 11,
                            3 * kContenders}));
}

TEST(Atomics, LoseNoUpdateOfAnInteger) {
  // Each range crosses the point at which signed and unsigned order differ.
  expect_integer_atomics<int>(-100);
  expect_integer_atomics<unsigned>(INT_MAX - 100);
  expect_integer_atomics<unsigned long long>(LLONG_MAX - 100);
}

TEST(Atomics, LoseNoUpdateOfAReal) {
  const auto add = [] __device__(auto* cells, int t) { atomicAdd(cells + t % 2, 0.25F); };
  EXPECT_EQ(contended<float>({1, 2}, add), (std::vector<float>{51, 52}));
  EXPECT_EQ(contended<double>({1, 2}, add), (std::vector<double>{51, 52}));
}

TEST(Atomics, IncrementAndDecrementWrapAtTheirLimit) {
  const auto step = [] __device__(unsigned* cells, int) {
    atomicInc(cells, 6);
    atomicDec(cells + 1, 6);
    atomicSub(cells + 2, 2);
  };
  EXPECT_EQ(contended<unsigned>({0, 0, 1000}, step),
            (std::vector<unsigned>{kContenders % 7, 7 - kContenders % 7, 200}));
}

TEST(Atomics, ReturnEachOldValueOnce) {
  const auto take = [] __device__(int t) {
    __shared__ int cell;
    if (t == 0) cell = 0;
    __syncthreads();
    const int old = atomicExch_block(&cell, t + 1);
    __syncthreads();
    return old == 0 ? cell : old;
  };
  Ints taken = on_device(70, take);
  std::sort(taken.begin(), taken.end());
  EXPECT_EQ(taken, on_host(70, [](int t) { return t + 1; }));
}

__device__ unsigned finished_blocks;

__global__ void sum_in_last_block(int* parts, int* total) {
  parts[blockIdx.x] = static_cast<int>(blockIdx.x);
  __threadfence();
  if (atomicInc(&finished_blocks, gridDim.x - 1) != gridDim.x - 1) return;
  for (unsigned block = 0; block < gridDim.x; ++block) *total += __ldcg(parts + block);
}

TEST(Fences, PublishABlocksResultToTheLastBlock) {
  const Buffer<int> parts(200);
  const Buffer<int> total(1);
  sum_in_last_block<<<200, 1>>>(parts.get(), total.get());
  EXPECT_EQ(total.values()[0], 199 * 100);
}

TEST(Heap, MemoryLastsUntilAnotherKernelFreesIt) {
  const Buffer<int*> rows(40);
  on_device(40, [all = rows.get()] __device__(int t) {
    all[t] = static_cast<int*>(malloc((t + 1) * sizeof(int)));
    for (int column = 0; column <= t; ++column) all[t][column] = t;
    return 0;
  });
  const auto sum_and_free = [all = rows.get()] __device__(int t) {
    const int sum = std::accumulate(all[t], all[t] + t + 1, 0);
    free(all[t]);
    return sum;
  };
  EXPECT_EQ(on_device(40, sum_and_free), on_host(40, [](int t) { return t * (t + 1); }));
}

TEST(Printf, FormatsEachKindOfValue) {
  testing::internal::CaptureStdout();
  on_device(3, [] __device__(int t) {
    if (t == 1) printf("%c %hd %5.2f|%-6s|%llx %g%%\n", 'a' + t, short{-2}, 1.5F, kWords[t], 1ULL << 40, 1e100);
    if (t == 1) std::printf("no arguments\n");
    return 0;
  });
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "b -2  1.50|beta  |10000000000 1e+100%\nno arguments\n");
}

}  // namespace
