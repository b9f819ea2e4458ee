// Warp operations and cooperative groups. The HIP build runs at every warp size.

#ifdef __HIP__
#include <hip/hip_cooperative_groups.h>
#else
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#endif

#include <bit>

#include "lanes.h"

namespace {

namespace cg = cooperative_groups;

TEST(WarpSize, IsTheSameOnBothSides) {
  EXPECT_EQ(on_device(1, [] __device__(int) { return std::max(warpSize, 1); }), Ints{warp_size()});
}

template <class T>
void expect_shuffles(T scale) {
  const auto shuffle = [=] __device__(int t) {
    const T mine = scale * t;
    const T results[] = {__shfl_sync(kAll, mine, -1), __shfl_up_sync(kAll, mine, 1), __shfl_down_sync(kAll, mine, 2, 4),
                         __shfl_xor_sync(kAll, mine, 3)};
    unsigned sources = 0;
    for (const T result : results) sources = sources << 8 | static_cast<unsigned>(result / scale);
    return sources;
  };
  const int size = warp_size();
  const auto sources = [=](int t) {
    return (t | (size - 1)) << 24 | (t % size == 0 ? t : t - 1) << 16 | (t % 4 < 2 ? t + 2 : t) << 8 | (t ^ 3);
  };
  EXPECT_EQ(on_device(kThreads, shuffle), on_host(kThreads, sources));
}

TEST(Shuffles, MoveValuesOfEveryType) {
  expect_shuffles(-3);
  expect_shuffles(0.5F);
  expect_shuffles(0x100000001ULL);
  expect_shuffles(1 + 0x1p-40);
}

TEST(Shuffles, WithoutAMaskActOnTheLanesPresent) {
  const auto among_evens = [] __device__(int t) {
    return t % 2 != 0 ? -1 : __shfl_xor(t, 2) + __shfl(t, 0, 4) + __shfl_up(t, 2, 4) + __shfl_down(t, 2, 4);
  };
  EXPECT_EQ(on_device(8, among_evens), (Ints{4, -1, 2, -1, 20, -1, 18, -1}));
}

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wsometimes-uninitialized"
__device__ int broadcast_from_first(int t, const int* source) {
  int value;
  if (t == 0) value = *source;
  return __shfl_sync(kAll, value, 0);
}
#pragma clang diagnostic pop

TEST(Shuffles, NeedAValueOnlyInTheSourceLane) {
  const Buffer<int> source(1);
  *source.get() = 17;
  const auto broadcast = [first = source.get()] __device__(int t) {
    return broadcast_from_first(t, t == 0 ? first : nullptr);
  };
  EXPECT_EQ(on_device(4, broadcast), Ints(4, 17));
}

TEST(Votes, CombineThePredicatesOfOneWarp) {
  EXPECT_EQ(on_device<Mask>(kThreads, [] __device__(int t) { return __ballot_sync(kAll, t % 3 * 2); }),
            on_host<Mask>(kThreads, [](int t) { return lanes_where(t, [](int u) { return u % 3 != 0; }); }));
  const auto vote = [] __device__(int t) {
    return 100 * __any_sync(kAll, t == 1) + 10 * __all_sync(kAll, t != 127) + __uni_sync(kAll, t == 1);
  };
  const int size = warp_size();
  EXPECT_EQ(on_device(kThreads, vote),
            on_host(kThreads, [=](int t) { return (t < size ? 100 : 1) + (t < kThreads - size ? 10 : 0); }));
}

TEST(Votes, TheActiveMaskHoldsTheLanesInABranch) {
  const auto expected = [](int t) { return t % 4 != 1 ? 0 : lanes_where(t, [](int u) { return u % 4 == 1; }); };
  EXPECT_EQ(on_device<Mask>(kThreads, [] __device__(int t) { return t % 4 != 1 ? 0 : __activemask(); }),
            on_host<Mask>(kThreads, expected));
}

TEST(Matches, FindTheLanesWithTheSameBits) {
  const auto peers = [](int t) { return lanes_where(t, [=](int u) { return u % 3 == t % 3; }); };
  EXPECT_EQ(on_device<Mask>(kThreads, [] __device__(int t) { return __match_any_sync(kAll, t % 3 * (1LL << 40)); }),
            on_host<Mask>(kThreads, peers));
  const auto all_match = [] __device__(int t) {
    int equal = -1;
    const Mask lanes = __match_all_sync(kAll, t == 0 ? -0.0F : 0.0F, &equal);
    return 10 * (lanes != 0) + equal;
  };
  const int size = warp_size();
  EXPECT_EQ(on_device(kThreads, all_match), on_host(kThreads, [=](int t) { return t < size ? 0 : 11; }));
}

TEST(Reductions, CombineTheNamedLanes) {
  const auto reduce = [] __device__(int t) {
    if (t == 2) return 0LL;
    const Mask lanes = 0b1011;
    const int value = t - 1;
    const unsigned bits = 3U << t;
    const long long results[] = {__reduce_add_sync(lanes, value),
                                 __reduce_min_sync(lanes, value) + 5,
                                 __reduce_max_sync(lanes, value),
                                 __reduce_min_sync(lanes, value + 0U),
                                 __reduce_max_sync(lanes, value + 0U) >> 28,
                                 __reduce_and_sync(lanes, bits | 64),
                                 __reduce_or_sync(lanes, bits),
                                 __reduce_xor_sync(lanes, bits)};
    long long packed = 0;
    for (const long long result : results) packed = packed << 8 | result;
    return packed;
  };
  constexpr long long kExpected = 0x01'04'02'00'0f'40'1f'1d;
  EXPECT_EQ(on_device<long long>(4, reduce), (std::vector<long long>{kExpected, kExpected, 0, kExpected}));
}

TEST(WarpBarrier, OrdersSharedMemoryWithinAWarp) {
  const auto swap = [] __device__(int t) {
    __shared__ int values[kThreads];
    values[t] = t;
    __syncwarp();
    return values[t ^ 1];
  };
  EXPECT_EQ(on_device(kThreads, swap), on_host(kThreads, [](int t) { return t ^ 1; }));
}

__device__ int sum_through_memory(const cg::thread_group& group, int* scratch, int value) {
  const auto rank = group.thread_rank();
  for (auto distance = group.size() / 2; distance > 0; distance /= 2) {
    scratch[rank] = value;
    group.sync();
    value += scratch[rank ^ distance];
    cg::sync(group);
  }
  return value;
}

TEST(Groups, OneFunctionServesABlockAndItsTiles) {
  const auto sums = [] __device__(int t) {
    __shared__ int scratch[kThreads];
    const cg::thread_block block = cg::this_thread_block();
    const int whole = sum_through_memory(block, scratch, t);
    return whole + sum_through_memory(cg::tiled_partition(block, 4), scratch + t / 4 * 4, t);
  };
  EXPECT_EQ(on_device(kThreads, sums), on_host(kThreads, [](int t) { return 127 * 64 + t / 4 * 16 + 6; }));
}

TEST(Groups, TilesCountInRanks) {
  const auto describe = [] __device__(int t) {
    const cg::thread_block_tile<4> tile = cg::tiled_partition<4>(cg::this_thread_block());
    return 10000 * tile.meta_group_rank() + 1000 * tile.meta_group_size() + 100 * tile.thread_rank() +
           10 * tile.ballot(t % 4 < 2) + tile.shfl(make_int3(0, 0, t), 1).z;
  };
  EXPECT_EQ(on_device(8, describe), (Ints{2031, 2131, 2231, 2331, 12035, 12135, 12235, 12335}));
}

TEST(Groups, TilesReduceAndScan) {
  const auto combine = [] __device__(int t) {
    const auto tile = cg::tiled_partition<4>(cg::this_thread_block());
    return 10000 * cg::reduce(tile, t, cg::greater<int>()) + 100 * cg::inclusive_scan(tile, t) +
           cg::exclusive_scan(tile, t);
  };
  EXPECT_EQ(on_device(8, combine), (Ints{30000, 30100, 30301, 30603, 70400, 70904, 71509, 72215}));
}

TEST(Groups, CoalescedThreadsAreThoseInTheBranch) {
  const auto describe = [] __device__(int t) {
    if (t == 1) return -1U;
    const cg::coalesced_group group = cg::coalesced_threads();
    return 1000 * group.size() + 100 * group.thread_rank() + 10 * group.shfl(t, 1) +
           cg::reduce(group, t, cg::plus<int>());
  };
  EXPECT_EQ(on_device(4, describe), (Ints{3025, -1, 3125, 3225}));
}

TEST(Groups, PartitionsSplitATileByValue) {
  const auto sums = [] __device__(int t) {
    const auto tile = cg::tiled_partition<4>(cg::this_thread_block());
    return 100 * cg::reduce(cg::binary_partition(tile, t % 2 == 0), t, cg::plus<int>()) +
           cg::reduce(cg::labeled_partition(tile, t % 3), t, cg::plus<int>());
  };
  EXPECT_EQ(on_device(8, sums), (Ints{203, 401, 202, 403, 1011, 1205, 1006, 1211}));
}

__global__ void pass_around(int* values, int rounds) {
  const cg::grid_group grid = cg::this_grid();
  const auto rank = grid.thread_rank();
  values[rank] = static_cast<int>(rank);
  for (int round = 0; round < rounds; ++round) {
    grid.sync();
    const int taken = values[(rank + blockDim.x) % grid.size()];
    grid.sync();
    values[rank] = taken;
  }
}

TEST(Groups, AGridBarrierHoldsEveryBlock) {
  const Buffer<int> values(6 * 40);
  int* data = values.get();
  int rounds = 5;
  void* arguments[] = {&data, &rounds};
  EXPECT_OK(GPU(LaunchCooperativeKernel)(reinterpret_cast<void*>(pass_around), 6, 40, arguments, 0, nullptr));
  EXPECT_EQ(values.values(), on_host(6 * 40, [](int t) { return (t + 5 * 40) % (6 * 40); }));
}

}  // namespace
