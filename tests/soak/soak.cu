// Many calls, from many threads. SOAK_SECONDS makes the mixed ones go on for that long.
#include <cuda_runtime.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <random>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, cudaSuccess)

namespace {

constexpr int kCount = 2048;
constexpr std::size_t kBytes = kCount * sizeof(int);

__device__ unsigned long long launches;

__global__ void add_one(int* values) {
  values[(blockIdx.x * blockDim.x) + threadIdx.x] += 1;
  if (blockIdx.x == 0 && threadIdx.x == 0) atomicAdd(&launches, 1);
}

unsigned long long launches_so_far() {
  unsigned long long count = 0;
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_OK(cudaMemcpyFromSymbol(&count, launches, sizeof count));
  return count;
}

/// One thread's array, and ways to change it. All its elements should always be `expected_`.
class Client {
 public:
  explicit Client(unsigned seed) : random_(seed) {
    EXPECT_OK(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
    EXPECT_OK(cudaMalloc(&values_, kBytes));
    clear();
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() {
    verify();
    EXPECT_OK(cudaFree(values_));
    EXPECT_OK(cudaStreamDestroy(stream_));
  }

  void step() {
    constexpr std::array kSteps{&Client::launch,        &Client::launch,        &Client::clear,
                                &Client::verify,        &Client::move_house,    &Client::through_pool,
                                &Client::through_graph, &Client::change_stream, &Client::call_host,
                                &Client::fail,          &Client::use_device};
    (this->*kSteps[random_() % kSteps.size()])();
  }

  [[nodiscard]] unsigned long long launches() const { return launches_; }

 private:
  void enqueue(int* values) {
    const unsigned threads = 32U << random_() % 4;
    add_one<<<kCount / threads, threads, 0, stream_>>>(values);
    EXPECT_OK(cudaGetLastError());
  }
  void count_launch() {
    ++expected_;
    ++launches_;
  }
  void copy(int* to, const int* from) { EXPECT_OK(cudaMemcpyAsync(to, from, kBytes, cudaMemcpyDefault, stream_)); }

  void launch() {
    enqueue(values_);
    count_launch();
  }

  void clear() {
    EXPECT_OK(cudaMemsetAsync(values_, 0, kBytes, stream_));
    expected_ = 0;
  }

  void verify() {
    int* host = nullptr;
    EXPECT_OK(cudaMallocHost(&host, kBytes));
    copy(host, values_);
    EXPECT_OK(cudaStreamSynchronize(stream_));
    EXPECT_EQ(std::count(host, host + kCount, expected_), kCount);
    EXPECT_OK(cudaFreeHost(host));
  }

  void move_house() {
    int* other = nullptr;
    EXPECT_OK(random_() % 2 == 0 ? cudaMalloc(&other, kBytes) : cudaMallocManaged(&other, kBytes));
    copy(other, values_);
    EXPECT_OK(cudaStreamSynchronize(stream_));
    EXPECT_OK(cudaFree(std::exchange(values_, other)));
  }

  void through_pool() {
    int* lent = nullptr;
    EXPECT_OK(cudaMallocAsync(&lent, kBytes << random_() % 4, stream_));
    copy(lent, values_);
    enqueue(lent);
    count_launch();
    copy(values_, lent);
    EXPECT_OK(cudaFreeAsync(lent, stream_));
  }

  void through_graph() {
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    EXPECT_OK(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeRelaxed));
    enqueue(values_);
    EXPECT_OK(cudaStreamEndCapture(stream_, &graph));
    EXPECT_OK(cudaGraphInstantiate(&executable, graph, 0));
    for (unsigned left = random_() % 3; left > 0; --left) {
      EXPECT_OK(cudaGraphLaunch(executable, stream_));
      count_launch();
    }
    EXPECT_OK(cudaGraphExecDestroy(executable));
    EXPECT_OK(cudaGraphDestroy(graph));
  }

  void change_stream() {
    cudaStream_t next = nullptr;
    cudaEvent_t done = nullptr;
    EXPECT_OK(cudaStreamCreateWithFlags(&next, cudaStreamNonBlocking));
    EXPECT_OK(cudaEventCreate(&done));
    EXPECT_OK(cudaEventRecord(done, stream_));
    EXPECT_OK(cudaStreamWaitEvent(next, done, 0));
    EXPECT_OK(cudaEventDestroy(done));
    EXPECT_OK(cudaStreamDestroy(std::exchange(stream_, next)));
  }

  void call_host() {
    bool was_called = false;
    EXPECT_OK(cudaLaunchHostFunc(stream_, [](void* flag) { *static_cast<bool*>(flag) = true; }, &was_called));
    EXPECT_OK(cudaStreamSynchronize(stream_));
    EXPECT_TRUE(was_called);
  }

  /// The error is this thread's alone.
  void fail() {
    add_one<<<1, 4096, 0, stream_>>>(values_);
    EXPECT_NE(cudaGetLastError(), cudaSuccess);
  }

  void use_device() {
    std::size_t available = 0, total = 0;
    EXPECT_OK(cudaMemGetInfo(&available, &total));
    EXPECT_OK(cudaStreamSynchronize(nullptr));
    const cudaError_t state = cudaStreamQuery(stream_);
    EXPECT_TRUE(state == cudaSuccess || state == cudaErrorNotReady);
  }

  std::minstd_rand random_;
  cudaStream_t stream_ = nullptr;
  int* values_ = nullptr;
  int expected_ = 0;
  unsigned long long launches_ = 0;
};

long peak_kilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace

// It comes first, while the peak is still its own.
TEST(Soak, AMillionLaunchesNeedNoMoreMemoryThanTheFirstFew) {
  int* values = nullptr;
  EXPECT_OK(cudaMalloc(&values, sizeof *values));
  const auto launch = [&](int count) {
    const unsigned long long before = launches_so_far();
    for (int i = 0; i < count; ++i) add_one<<<1, 1>>>(values);
    EXPECT_EQ(launches_so_far() - before, count);
  };
  launch(20'000);
  const long early = peak_kilobytes();
  launch(1'000'000);
  // A full queue takes 2 MiB, and the least allocation for each launch would take 16.
  EXPECT_LT(peak_kilobytes() - early, 8 << 10);
  EXPECT_OK(cudaFree(values));
}

TEST(Soak, SixteenThreadsMixTheirCalls) {
  constexpr int kThreads = 16, kFewestSteps = 500;
  const char* seconds = std::getenv("SOAK_SECONDS");
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(seconds != nullptr ? std::stoi(seconds) : 0);
  std::atomic<unsigned long long> expected = launches_so_far();
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int seed = 1; seed <= kThreads; ++seed) {
    threads.emplace_back([&, seed] {
      Client client(seed);
      for (long step = 0; (step < kFewestSteps || std::chrono::steady_clock::now() < end) && !HasFailure(); ++step)
        client.step();
      expected += client.launches();
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(launches_so_far(), expected);
}
