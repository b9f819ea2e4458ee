// The runtime API on a GPU, with --on-abort error.
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>
#include <string>

#include "language/harness.h"

namespace {

class DeviceInts {
 public:
  explicit DeviceInts(const Ints& values) : count_(values.size()) {
    EXPECT_OK(hipMalloc(&data_, count_ * sizeof(int)));
    EXPECT_OK(hipMemcpy(data_, values.data(), count_ * sizeof(int), hipMemcpyHostToDevice));
  }
  DeviceInts(const DeviceInts&) = delete;
  DeviceInts& operator=(const DeviceInts&) = delete;
  ~DeviceInts() { EXPECT_OK(hipFree(data_)); }

  [[nodiscard]] int* get() const { return data_; }
  [[nodiscard]] Ints values() const {
    Ints values(count_);
    EXPECT_OK(hipMemcpy(values.data(), data_, count_ * sizeof(int), hipMemcpyDeviceToHost));
    return values;
  }

 private:
  int* data_ = nullptr;
  size_t count_;
};

bool has_watcher() {
  return std::ranges::any_of(std::filesystem::directory_iterator("/proc/self/task"), [](const auto& task) {
    std::string name;
    std::ifstream(task.path() / "comm") >> name;
    return name == "anywarp-watcher";
  });
}

__global__ void append_digit(int* numbers, int digit) { numbers[threadIdx.x] = numbers[threadIdx.x] * 10 + digit; }

__global__ void fail_while_others_wait(volatile int* never) {
  assert(blockIdx.x != 3 || threadIdx.x != 40);
  __syncthreads();
  while (*never == 0) {
  }
}

// This one comes first, before any kernel that can fail.
TEST(Gpu, AKernelThatCannotAbortStartsNoWatcher) {
  const DeviceInts numbers({1, 2});
  append_digit<<<1, 2>>>(numbers.get(), 7);
  EXPECT_EQ(numbers.values(), (Ints{17, 27}));
  EXPECT_FALSE(has_watcher());
}

TEST(Gpu, AFaultEndsOnlyItsLaunchAndKeepsMemory) {
  const DeviceInts numbers({1, 2}), never({0});
  for (int digit = 3; digit < 5; ++digit) {
    testing::internal::CaptureStderr();
    fail_while_others_wait<<<10'000, 64>>>(never.get());
    EXPECT_EQ(hipDeviceSynchronize(), hipErrorAssert);
    const std::string message = testing::internal::GetCapturedStderr();
    EXPECT_NE(message.find("block (3,0,0), thread (40,0,0)"), message.npos) << message;
    EXPECT_EQ(hipGetLastError(), hipErrorAssert);
    append_digit<<<1, 2>>>(numbers.get(), digit);
  }
  EXPECT_EQ(numbers.values(), (Ints{134, 234}));
}

TEST(Gpu, TheProgramGoesOnAfterRunningOutOfMemory) {
  size_t free = 0, total = 0;
  EXPECT_OK(hipMemGetInfo(&free, &total));
  void* memory = nullptr;
  EXPECT_EQ(hipMalloc(&memory, total), hipErrorOutOfMemory);
  EXPECT_EQ(hipGetLastError(), hipErrorOutOfMemory);
  const DeviceInts number({1});
  append_digit<<<1, 1>>>(number.get(), 2);
  EXPECT_EQ(number.values(), Ints{12});
}

__global__ void wait_for_host(volatile int* flag) {
  while (*flag == 0) assert(*flag >= 0);
}

// The kernel can fail, so the watcher runs too, and may be the one to see that a release is due.
TEST(Gpu, MemoryIsFreedInOrderWhileAKernelWaitsForTheHost) {
  constexpr size_t kBytes = size_t{64} << 20;
  int* flag = nullptr;
  void *plain = nullptr, *pooled = nullptr;
  hipStream_t waiting = nullptr, freeing = nullptr;
  for (hipStream_t* stream : {&waiting, &freeing}) EXPECT_OK(hipStreamCreateWithFlags(stream, hipStreamNonBlocking));
  EXPECT_OK(hipHostMalloc(&flag, sizeof *flag));
  *flag = 0;
  EXPECT_OK(hipMalloc(&plain, kBytes));
  EXPECT_OK(hipMallocAsync(&pooled, kBytes, freeing));

  wait_for_host<<<1, 1, 0, waiting>>>(flag);
  EXPECT_OK(hipFreeAsync(plain, freeing));
  EXPECT_OK(hipFreeAsync(pooled, freeing));
  EXPECT_OK(hipStreamSynchronize(freeing));
  EXPECT_EQ(hipStreamQuery(waiting), hipErrorNotReady);
  *static_cast<volatile int*>(flag) = 1;
  EXPECT_OK(hipDeviceSynchronize());
  EXPECT_OK(hipHostFree(flag));
}

TEST(Gpu, MemoryThatWasFreedInOrderCanAllBeHadAgain) {
  size_t free = 0, total = 0;
  EXPECT_OK(hipMemGetInfo(&free, &total));
  for (const size_t percent : {60, 60, 70}) {
    void* memory = nullptr;
    EXPECT_OK(hipMallocAsync(&memory, free / 100 * percent, nullptr));
    EXPECT_OK(hipFreeAsync(memory, nullptr));
    EXPECT_OK(hipStreamSynchronize(nullptr));
    size_t free_now = 0;
    EXPECT_OK(hipMemGetInfo(&free_now, &total));
    EXPECT_GT(free_now, free / 10 * 9);
  }
  EXPECT_OK(hipDeviceSynchronize());
}

TEST(Gpu, StreamsWaitForEventsAndHostFunctions) {
  const Buffer<int> number(1);
  hipStream_t first = nullptr, second = nullptr;
  hipEvent_t start = nullptr, handed_over = nullptr;
  for (hipStream_t* stream : {&first, &second}) EXPECT_OK(hipStreamCreateWithFlags(stream, hipStreamNonBlocking));
  for (hipEvent_t* event : {&start, &handed_over}) EXPECT_OK(hipEventCreate(event));
  const auto append_two_slowly = [](void* digits) {
    usleep(20'000);
    *static_cast<int*>(digits) = *static_cast<int*>(digits) * 10 + 2;
  };

  EXPECT_OK(hipEventRecord(start, first));
  append_digit<<<1, 1, 0, first>>>(number.get(), 1);
  EXPECT_OK(hipLaunchHostFunc(first, append_two_slowly, number.get()));
  append_digit<<<1, 1, 0, first>>>(number.get(), 3);
  EXPECT_OK(hipEventRecord(handed_over, first));
  EXPECT_OK(hipStreamWaitEvent(second, handed_over, 0));
  append_digit<<<1, 1, 0, second>>>(number.get(), 4);
  EXPECT_OK(hipStreamSynchronize(second));
  EXPECT_EQ(*number.get(), 1234);
  float milliseconds = 0;
  EXPECT_OK(hipEventElapsedTime(&milliseconds, start, handed_over));
  EXPECT_GT(milliseconds, 0);
}

TEST(Gpu, CopiesAndFillsKeepToTheirRows) {
  const DeviceInts grid(Ints(12, 5));
  const Ints column{1, 2, 3};
  constexpr size_t kPitch = 4 * sizeof(int);
  EXPECT_OK(hipMemcpy2D(grid.get() + 1, kPitch, column.data(), sizeof(int), sizeof(int), 3, hipMemcpyHostToDevice));
  EXPECT_OK(hipMemset2D(grid.get() + 2, kPitch, 0, 2 * sizeof(int), 2));
  EXPECT_EQ(grid.values(), (Ints{5, 1, 0, 0, 5, 2, 0, 0, 5, 3, 5, 5}));
}

__global__ void print_ids() { printf("%06d %s\n", blockIdx.x * blockDim.x + threadIdx.x, "and a text"); }

TEST(Gpu, NoOutputIsLostWhenThereIsMoreThanTheRingHolds) {
  testing::internal::CaptureStdout();
  print_ids<<<1000, 100>>>();
  finish();
  std::istringstream lines(testing::internal::GetCapturedStdout());
  Ints ids, expected(100'000);
  for (std::string line; std::getline(lines, line);)
    ids.push_back(line.ends_with(" and a text") ? std::stoi(line) : -1);
  std::ranges::sort(ids);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_TRUE(ids == expected) << ids.size() << " lines";
}

__device__ __noinline__ int descend(int depth, const volatile int* above) {
  const volatile int here = *above + 1;
  return depth == 0 ? here : descend(depth - 1, &here) + here - *above;
}

// The driver must make room for its allocator's frames too.
__global__ void recurse(int* number) {
  auto* const zero = static_cast<int*>(malloc(sizeof(int)));
  *zero = 0;
  *number = descend(*number, zero);
  free(zero);
}

TEST(Gpu, RecursionGoesAsDeepAsTheStackLimitAllows) {
  const DeviceInts number({150});
  EXPECT_OK(hipDeviceSetLimit(hipLimitStackSize, 8192));
  recurse<<<1, 1>>>(number.get());
  EXPECT_EQ(number.values(), Ints{301});
  EXPECT_OK(hipDeviceSetLimit(hipLimitStackSize, 1024));
}

TEST(Gpu, RecursionBeyondTheStackLimitIsAFault) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto overflow = [] {
    const DeviceInts number({150});
    recurse<<<1, 1>>>(number.get());
    _exit(hipDeviceSynchronize() == hipErrorIllegalAddress ? 0 : 1);
  };
  EXPECT_EXIT(overflow(), testing::ExitedWithCode(0), "illegal memory access");
  GTEST_FLAG_SET(death_test_style, "fast");
}

TEST(Gpu, AForkedChildIsToldWhatToDo) {
  const DeviceInts number({1});
  const auto use_gpu = [&] {
    append_digit<<<1, 1>>>(number.get(), 2);
    _exit(hipGetLastError() == hipSuccess ? 0 : 1);
  };
  EXPECT_EXIT(use_gpu(), testing::ExitedWithCode(1), "gtest_death_test_style=threadsafe");
  EXPECT_EQ(number.values(), Ints{1});
}

}  // namespace
