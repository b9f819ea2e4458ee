// Which lanes take part in an operation that names none. The HIP build runs at every warp size.

#include <cassert>

#include "lanes.h"

namespace {

/// The second warp sets one flag after another, and lanes of the first leave their loops in that order.
__global__ void vote_after_polling(int* flags, Mask* voters, int every) {
  const int lane = static_cast<int>(threadIdx.x) % warpSize;
  if (static_cast<int>(threadIdx.x) >= warpSize) {
    for (int flag = 0; lane == 0 && flag < warpSize; ++flag)
      for (int delay = 0; delay <= 100; ++delay) atomicExch(flags + flag, delay / 100);
    return;
  }
  if (lane % every == 0)
    while (atomicAdd(flags + lane, 0) == 0) {
    }
  voters[lane] = __activemask();
}

TEST(ActiveLanes, MeetAgainAfterPolling) {
  const int size = warp_size();
  for (const int every : {1, 3, size}) {
    const Buffer<int> flags(size);
    const Buffer<Mask> voters(size);
    vote_after_polling<<<1, 2 * size>>>(flags.get(), voters.get(), every);
    EXPECT_EQ(voters.values(), Masks(size, whole_warp())) << every;
  }
}

TEST(ActiveLanes, MeetAgainAfterEachRetriedSwap) {
  const Buffer<unsigned> products(2);
  const auto multiply = [cells = products.get()] __device__(int) {
    Mask always = ~Mask{0};
    for (int round = 0; round < 2; ++round) {
      for (unsigned seen = 1, found; (found = atomicCAS(cells + round, seen, seen * 3 + 1)) != seen;) seen = found;
      always &= __activemask();
    }
    return always;
  };
  EXPECT_EQ(on_device<Mask>(kThreads, multiply), Masks(kThreads, whole_warp()));
}

TEST(ActiveLanes, MeetAgainAfterRetriedSwapsInALoop) {
  const Buffer<unsigned> products(2);
  const auto multiply = [cells = products.get()] __device__(int t) {
    const auto stir = [](unsigned* cell) {
      for (unsigned seen = 1, found; (found = atomicCAS(cell, seen, seen * 3 + 1)) != seen;) seen = found;
    };
    for (int round = 0; round < t % 3; ++round) {
      stir(cells);
      if (t % 5 < 2) stir(cells + 1);
    }
    return __activemask();
  };
  EXPECT_EQ(on_device<Mask>(kThreads, multiply), Masks(kThreads, whole_warp()));
}

TEST(ActiveLanes, MeetAgainAfterEachOfSeveralUnevenLoops) {
  const Buffer<int> cells(kThreads);
  const auto count = [own = cells.get()] __device__(int t) {
    int votes = 0;
#pragma unroll
    for (int round = 0; round < 5; ++round)
      for (int step = 0; step < t % 4 + own[t]; ++step) votes += __popcll(__activemask());
    return votes;
  };
  const int quarter = warp_size() / 4;
  const Ints by_steps{0, 3 * quarter, 5 * quarter, 6 * quarter};
  EXPECT_EQ(on_device(kThreads, count), on_host(kThreads, [&](int t) { return 5 * by_steps[t % 4]; }));
}

#ifdef __HIP__
TEST(ActiveLanes, ThoseThatLeaveALoopDoNotHoldUpItsBarrier) {
  const Buffer<int> rounds(1);
  *rounds.get() = 3;
  const auto vote = [count = rounds.get()] __device__(int t) {
    Mask last = 0;
    for (int round = 0; round < *count; ++round) {
      last = __ballot(1);
      for (int step = 0; step < t % 3 + *count; ++step)
        if (t % 2 == 1 && step == *count - 1) return Mask{0};
      __syncthreads();
    }
    return last;
  };
  const Mask even = lanes_where(0, [](int lane) { return lane % 2 == 0; });
  EXPECT_EQ(on_device<Mask>(kThreads, vote), on_host<Mask>(kThreads, [&](int t) { return t % 2 == 0 ? even : 0; }));
}

TEST(ActiveLanes, EachWayPastAVoteKeepsItsOwnValue) {
  const Buffer<long long> cells(2);
  cells.get()[0] = 111;
  const auto choose = [cell = cells.get()] __device__(int t) {
    const long long wide = cell[0];
    int result = 222;
    switch (t % 8) {
      default: result = static_cast<int>(wide); break;
      case 2:
        if (t < 16 && cell[1] != 0) break;
        if (__ballot(1) == 0) cell[1] = 1;
        break;
      case 4: __threadfence(); break;
      case 1: __threadfence_block(); break;
    }
    return result;
  };
  const auto expected = [](int t) { return t % 8 == 1 || t % 8 == 2 || t % 8 == 4 ? 222 : 111; };
  EXPECT_EQ(on_device<int>(kThreads, choose), on_host<int>(kThreads, expected));
}
#endif

__device__ void lock(int* word) {
  while (atomicCAS(word, 0, 1) != 0) {
  }
  __threadfence();
}

__device__ void unlock(int* word) {
  __threadfence();
  atomicExch(word, 0);
}

TEST(ActiveLanes, MeetAgainAfterALock) {
  const Buffer<int> words(1);
  const auto take_turns = [word = words.get()] __device__(int) {
    while (atomicCAS(word, 0, 1) != 0) {
    }
    atomicExch(word, 0);
    return __activemask();
  };
  EXPECT_EQ(on_device<Mask>(kThreads, take_turns), Masks(kThreads, whole_warp()));
}

TEST(ActiveLanes, DoNotWaitAtAnAssertUnderALock) {
  const Buffer<int> words(2);
  const auto count = [word = words.get()] __device__(int) {
    lock(word);
    assert(word[1] < kThreads);
    ++word[1];
    unlock(word);
    return __activemask();
  };
  EXPECT_EQ(on_device<Mask>(kThreads, count), Masks(kThreads, whole_warp()));
  EXPECT_EQ(words.values(), (Ints{0, kThreads}));
}

TEST(ActiveLanes, DoNotWaitAtAReturnUnderALock) {
  const Buffer<int> words(2);
  const auto count = [word = words.get()] __device__(int t) {
    lock(word);
    if (t % 4 == 1) {
      unlock(word);
      return Mask{0};
    }
    ++word[1];
    unlock(word);
    return __activemask();
  };
  const Mask stay = lanes_where(0, [](int lane) { return lane % 4 != 1; });
  EXPECT_EQ(on_device<Mask>(kThreads, count), on_host<Mask>(kThreads, [&](int t) { return t % 4 == 1 ? 0 : stay; }));
  EXPECT_EQ(words.values(), (Ints{0, kThreads / 4 * 3}));
}

TEST(ActiveLanes, DoNotWaitUnderALockThatIsBuiltOnARetriedSwap) {
  const Buffer<int> words(1);
  const auto take_turns = [word = words.get()] __device__(int t) {
    const auto set_bit = [&] {
      int found = 0, seen;
      do {
        seen = found;
        found = atomicCAS(word, seen, seen | 1);
      } while (found != seen);
      return found & 1;
    };
    __shared__ volatile int sum;
    if (t == 0) sum = 0;
    __syncthreads();
    while (set_bit() != 0) {
    }
    sum = sum + t;
    unlock(word);
    __syncthreads();
    return sum;
  };
  EXPECT_EQ(on_device(kThreads, take_turns), Ints(kThreads, kThreads * (kThreads - 1) / 2));
}

TEST(ActiveLanes, AreAllThereAfterALockAndAWarpBarrier) {
  const Buffer<int> words(3);
  const auto count = [word = words.get()] __device__(int) {
    lock(word);
    ++word[1];
    unlock(word);
    __syncwarp();
    const Mask present = __activemask();
    atomicAdd(word + 2, 1);
    return present;
  };
  EXPECT_EQ(on_device<Mask>(kThreads, count), Masks(kThreads, whole_warp()));
}

__device__ void await_block_before(int* finished) {
  while (atomicAdd(finished, 0) < static_cast<int>(blockIdx.x)) {
  }
}

__global__ void vote_after_barrier(int* finished, Mask* voters, unsigned blocks) {
  if (threadIdx.x == 0) await_block_before(finished);
  if (blockIdx.x >= blocks) return;
  if (threadIdx.x == 0) atomicAdd(finished, 1);
  __syncthreads();
  voters[blockIdx.x * blockDim.x + threadIdx.x] = __activemask();
}

TEST(ActiveLanes, AreAllThereAfterPollingAndABarrier) {
  const Buffer<int> finished(1);
  const Buffer<Mask> voters(3 * kThreads);
  vote_after_barrier<<<4, kThreads>>>(finished.get(), voters.get(), 3);
  EXPECT_EQ(voters.values(), Masks(3 * kThreads, whole_warp()));
}

#ifdef __HIP__
__global__ void vote_after_branch(int* finished, Mask* voters, const int* has_work) {
  if (has_work[blockIdx.x] != 0) {
    __syncthreads();
    if (threadIdx.x == 0) await_block_before(finished);
  }
  voters[blockIdx.x * blockDim.x + threadIdx.x] = __ballot(1);
  if (threadIdx.x == 0) atomicAdd(finished, 1);
}

TEST(ActiveLanes, MeetAgainAfterPollingUnderABranchWithABarrier) {
  const Buffer<int> finished(1), has_work(3);
  has_work.get()[1] = has_work.get()[2] = 1;
  const Buffer<Mask> voters(3 * kThreads);
  vote_after_branch<<<3, kThreads>>>(finished.get(), voters.get(), has_work.get());
  EXPECT_EQ(voters.values(), Masks(3 * kThreads, whole_warp()));
}
#endif

}  // namespace
