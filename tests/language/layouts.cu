// Kernels whose threads the CPU rearranges for speed. None may be able to tell.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>

#include "language/harness.h"

namespace {

__global__ void sum_rows(const int* rows, int length, int* sums) {
  int sum = 0;
  for (int column = 0; column < length; ++column) sum += rows[static_cast<int>(threadIdx.x) * length + column];
  sums[threadIdx.x] = sum;
}

TEST(Rows, AreNotReadPastTheLastPage) {
  constexpr int kRows = 64;
  const size_t bytes = 16 * static_cast<size_t>(getpagesize());
  auto* const start =
      static_cast<char*>(mmap(nullptr, 2 * bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(start + bytes, bytes, PROT_NONE), 0);
  EXPECT_OK(GPU(HostRegister)(start, bytes, 0));
  for (const int length : {1, 7, 16, 17, 100}) {
    int* const end = reinterpret_cast<int*>(start + bytes);
    int* const rows = end - static_cast<ptrdiff_t>(kRows) * length;
    std::iota(rows, end, 0);
    const Buffer<int> sums(kRows);
    sum_rows<<<1, kRows>>>(rows, length, sums.get());
    EXPECT_EQ(sums.values(),
              on_host(kRows, [&](int row) { return std::reduce(&rows[row * length], &rows[(row + 1) * length]); }));
  }
  EXPECT_OK(GPU(HostUnregister)(start));
  munmap(start, 2 * bytes);
}

__global__ void number_columns(int* out, int height) {
  const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (y < height) out[x * height + y] = 100 * x + y;
}

TEST(Columns, AreWrittenWholeUpToARaggedEdge) {
  constexpr int kWidth = 24, kHeight = 37;
  const Buffer<int> out(kWidth * kHeight);
  number_columns<<<dim3(2, 3), dim3(12, 16)>>>(out.get(), kHeight);
  EXPECT_EQ(out.values(), on_host(kWidth * kHeight, [](int at) { return 100 * (at / kHeight) + at % kHeight; }));
}

__global__ void add_by_strides(int* data, int count) {
  for (int at = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); at < count; at += blockDim.x * gridDim.x)
    data[at] += at;
}

TEST(GridStrides, VisitEachElementOnce) {
  for (const int count : {1, 767, 768 * 4, 768 * 4 + 1, 50'000}) {
    const Buffer<int> data(count);
    add_by_strides<<<3, 256>>>(data.get(), count);
    EXPECT_EQ(data.values(), on_host(count, [](int at) { return at; }));
  }
}

constexpr int kFields = 6, kPitch = kFields + 1;

__host__ __device__ void rotate_fields(int* records, int thread, int key) {
  int* const fields = records + static_cast<ptrdiff_t>(thread ^ 6) * kPitch;
  int old[kFields];
  for (int field = 0; field < kFields; ++field) old[field] = fields[field];
  for (int field = 0; field < kFields; ++field) fields[field] = old[(field + 1) % kFields] ^ (key + field);
}

// The vote makes a gang as wide as the warp.
__global__ void rotate_records(int* records, int count, int key) {
  const int thread = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (thread < count + static_cast<int>(__ballot_sync(__activemask(), key == 0))) rotate_fields(records, thread, key);
}

TEST(Records, KeepTheirFieldsApart) {
  constexpr int kThreads = 64, kCount = 61, kKey = 1000;
  const Buffer<int> records(kThreads * kPitch);
  Ints expected = on_host(kThreads * kPitch, [](int at) { return at; });
  std::copy(expected.begin(), expected.end(), records.get());
  for (int thread = 0; thread < kCount; ++thread) rotate_fields(expected.data(), thread, kKey);
  rotate_records<<<1, kThreads>>>(records.get(), kCount, kKey);
  EXPECT_EQ(records.values(), expected);
}

}  // namespace
