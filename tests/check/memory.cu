// Bad addresses and uninitialised values.
#include <cstring>

#include "planted_cuda.h"

__constant__ int limits[4] = {1, 2, 3, 4};
__device__ int* kept;

CASE(neighbour) {
  const Array one(64), other(64);
  const ptrdiff_t index = fixed ? 0 : static_cast<int*>(other) - static_cast<int*>(one);
  launch(1, 1, [index, to = +one] __device__(int) { to[index] = 1; });  // BUG neighbour out-of-bounds
  expect(other.at(0) == 0);
}

CASE(before_start) {
  const Array data(64);
  launch(1, 64,
         [fixed, to = +data] __device__(int t) { to[fixed ? t : t - 1] = 1; });  // BUG before_start out-of-bounds
}

CASE(chosen_array) {
  const Array large(64), small(fixed ? 64 : 32);
  launch(1, 64, [one = +large, other = +small] __device__(int t) {
    int* to = t % 2 == 0 ? one + 1 : other;
    to[t - (t + 1) % 2] = 1;  // BUG chosen_array out-of-bounds
  });
}

CASE(window) {  // FINE window
  const Array data(64);
  launch(1, 64, [shifted = +data - 100'000] __device__(int t) { shifted[100'000 + t] = t; });
  expect(data.at(63) == 63);
}

CASE(chunks) {  // FINE chunks
  constexpr int kChunks = 16, kLength = 1 << 18;
  for (const bool is_managed : {false, true}) {
    int* chunks[kChunks];
    for (int*& chunk : chunks)
      expect((is_managed ? cudaMallocManaged(&chunk, kLength * sizeof(int) - 4)
                         : cudaMalloc(&chunk, kLength * sizeof(int))) == 0);
    for (int k = 0; k < kChunks; ++k)
      launch(1, 1, [first = k * (kLength - 1), shifted = chunks[k] - k * (kLength - 1)] __device__(int) {
        shifted[first] = 1;
      });
    for (int* chunk : chunks) expect(cudaFree(chunk) == 0);
  }
}

CASE(registered_in_pieces) {  // FINE registered_in_pieces
  std::vector<int> values(64);
  for (const int first : {0, 32}) expect(cudaHostRegister(&values[first], 32 * sizeof(int), 0) == 0);
  launch(1, 64, [to = values.data()] __device__(int t) { to[t] = t; });
  for (const int first : {0, 32}) expect(cudaHostUnregister(&values[first]) == 0);
  expect(values[63] == 63);
}

CASE(chosen_private_array) {
  const Array out(5);
  launch(1, fixed ? 4 : 5, [to = +out] __device__(int t) {
    int one[4] = {t, 1, 2, 3}, other[4] = {t, 4, 5, 6};
    (t % 2 == 0 ? one : other)[t] += 1;  // BUG chosen_private_array out-of-bounds
    to[t] = one[t % 4] + other[t % 4];
  });
}

__device__ int element(const int* array, int index) { return array[index]; }  // BUG constant_index out-of-bounds

CASE(constant_index) {
  const Array out(1);
  launch(1, 1, [fixed, to = +out] __device__(int t) {
    const int own[4] = {t, t, t, t};
    *to = fixed ? element(own, 3) : element(own, 4);
  });
}

CASE(freed_long_ago) {
  void *data = nullptr, *pinned = nullptr;
  expect(cudaMalloc(&data, 4) == 0 && (fixed || cudaFree(data) == 0));
  expect(cudaMallocHost(&pinned, 65 << 20) == 0 && cudaFreeHost(pinned) == 0);
  const Array other(1);
  launch(1, 1, [data] __device__(int) { *static_cast<int*>(data) = 1; });  // BUG freed_long_ago use-after-free
  if (fixed) expect(cudaFree(data) == 0);
}

CASE(printed_garbage) {
  launch(1, 1, [fixed] __device__(int t) {
    __shared__ int tile[2];
    tile[fixed ? t : 1] = 1;
    printf("%d\n", tile[t]);  // BUG printed_garbage uninitialised
  });
}

CASE(decided_without_garbage) {  // FINE decided_without_garbage
  const Array out(32);
  launch(1, 32, [to = +out] __device__(int t) {
    __shared__ int tile[32];
    if (t < 16) tile[t] = t;
    const int is_beyond = t >= 16, is_negative = tile[t] < 0;
    if ((is_beyond | is_negative) != 0) to[t] = 1;
  });
}

CASE(shared_neighbour) {
  const Array out(16);
  launch(1, 16, [fixed, to = +out] __device__(int t) {
    __shared__ int one[16], other[16];
    one[t] = other[t] = t;
    __syncthreads();
    to[t] = other[t] + one[fixed ? t : t + 32];  // BUG shared_neighbour out-of-bounds
  });
}

CASE(dynamic_shared) {
  const auto body = [] __device__(int t) {
    extern __shared__ int tile[];
    tile[t] = t;  // BUG dynamic_shared out-of-bounds
  };
  launch(1, 32, body, fixed ? 32 * sizeof(int) : 32);
}

CASE(constant) {
  const Array out(5);
  launch(1, fixed ? 4 : 5, [to = +out] __device__(int t) { to[t] = limits[t]; });  // BUG constant out-of-bounds
}

CASE(private_array) {
  const Array out(5);
  launch(1, fixed ? 4 : 5, [to = +out] __device__(int t) {
    int own[4] = {t, 1, 2, 3};
    own[t] += 1;  // BUG private_array out-of-bounds
    to[t] = own[3 - t % 4];
  });
}

// A short loop over a private array is unrolled before it is checked.
template <int kCount>
__device__ int sum_of_own(int t) {
  int own[4] = {t, 1, 2, 3}, sum = 0;
  for (int i = 0; i < kCount; ++i) sum += own[i];  // BUG short_loop out-of-bounds
  return sum;
}

CASE(short_loop) {
  const Array out(1);
  launch(1, 1, [fixed, to = +out] __device__(int t) { *to = fixed ? sum_of_own<4>(t) : sum_of_own<5>(t); });
}

template <int kCount>
__device__ int cleared(int t) {
  int own[2] = {t, t};
  for (int i = 0; i < kCount; ++i) {
    own[0] += own[i % 2];
    __builtin_memset(own + i, 0, sizeof(int));  // BUG private_fill out-of-bounds
  }
  return own[0] + own[1];
}

CASE(private_fill) {
  const Array out(1);
  launch(1, 1, [fixed, to = +out] __device__(int t) { *to = fixed ? cleared<2>(t) : cleared<3>(t); });
}

CASE(long_copy) {
  const Array<char> from(100), to(101);
  launch(1, 1, [bytes = fixed ? 100 : 101, source = +from, target = +to] __device__(int) {
    memcpy(target, source, bytes);  // BUG long_copy out-of-bounds
  });
}

CASE(kernel_heap) {
  launch(1, 1, [] __device__(int) { kept = static_cast<int*>(malloc(8)); });
  launch(1, 1, [fixed] __device__(int) {
    if (!fixed) free(kept);
    *kept = 1;  // BUG kernel_heap use-after-free
  });
}

CASE(freed_managed) {
  int* data = nullptr;
  expect(cudaMallocManaged(&data, sizeof *data) == 0 && (fixed || cudaFree(data) == 0));
  launch(1, 1, [data] __device__(int) { *data = 1; });  // BUG freed_managed use-after-free
  if (fixed) expect(*data == 1 && cudaFree(data) == 0);
}

CASE(misaligned) {
  const Array<float> data(16);
  launch(1, 1, [from = +data + (fixed ? 4 : 2), to = +data + 8] __device__(int) {
    *reinterpret_cast<float4*>(to) = *reinterpret_cast<const float4*>(from);  // BUG misaligned misaligned
  });
}

CASE(hosts_stack) {
  int own = 0;
  if (fixed) expect(cudaHostRegister(&own, sizeof own, 0) == 0);
  launch(1, 1, [to = &own] __device__(int) { *to = 1; });  // BUG hosts_stack host-pointer
  if (fixed) expect(own == 1 && cudaHostUnregister(&own) == 0);
}

CASE(on_the_host) {
  const Array data(1);
  const volatile int* const pointer = data;
  const int value = fixed ? data.at(0) : *pointer;  // BUG on_the_host device-pointer
  expect(value == 0);
}

CASE(leak) {
  void* data = nullptr;
  expect(cudaMalloc(&data, 100) == 0);  // BUG leak leak
  if (fixed) expect(cudaFree(data) == 0);
}

CASE(texts) {  // FINE texts
  const Array<char> text(8);
  expect(cudaMemcpy(text, "device", 7, cudaMemcpyHostToDevice) == 0);
  launch(1, 1, [own = +text] __device__(int) { printf("%s\n", own); });
}

CASE(new_allocation) {
  int* sum = nullptr;
  expect(cudaMalloc(&sum, sizeof *sum) == 0 && (!fixed || cudaMemset(sum, 0, sizeof *sum) == 0));
  launch(1, 8, [sum] __device__(int t) { atomicAdd(sum, t); });  // BUG new_allocation uninitialised
  expect(cudaFree(sum) == 0);
}

CASE(copied_garbage) {
  int* garbage = nullptr;
  const Array copy(2), second_copy(2);
  expect(cudaMalloc(&garbage, 2 * sizeof(int)) == 0 && cudaMemset(garbage, 0, fixed ? 8 : 4) == 0);
  expect(cudaMemcpy(copy, garbage, 2 * sizeof(int), cudaMemcpyDeviceToDevice) == 0);
  launch(1, 2, [from = +copy, to = +second_copy] __device__(int t) { to[t] = from[t]; });
  launch(1, 2, [from = +second_copy, to = +copy] __device__(int t) {
    const int value = from[t];  // BUG copied_garbage uninitialised
    if (value > 7) to[t] = 1;
  });
  expect(cudaFree(garbage) == 0);
}

CASE(managed_garbage) {
  int* data = nullptr;
  expect(cudaMallocManaged(&data, 2 * sizeof(int)) == 0);
  data[0] = 1;
  if (fixed) data[1] = 2;
  launch(1, 2, [data] __device__(int t) { data[t] *= 2; });  // BUG managed_garbage uninitialised
  expect(cudaFree(data) == 0);
}

struct alignas(8) Padded {
  char letter;
  unsigned low : 3, high : 4;
  int number;
};

CASE(padding) {  // FINE padding
  const Array<Padded> out(32);
  launch(1, 32, [to = +out] __device__(int t) {
    __shared__ Padded tile[32];
    tile[t].letter = 'a';
    tile[t].low = 5;
    tile[t].number = t;
    __syncthreads();
    Padded copy = tile[31 - t];
    copy.number += copy.letter + copy.low;
    to[t] = copy;
  });
  expect(out.at(0).number == 31 + 'a' + 5);
}

CASE(unchosen_garbage) {  // FINE unchosen_garbage
  const Array out(32);
  launch(1, 32, [to = +out] __device__(int t) {
    __shared__ int tile[32];
    if (t < 16) tile[t] = t;
    const int value = tile[t];
    to[t] = t < 16 ? value + 1 : 0;
  });
}

int main(int argc, char** argv) { return run_case(argc, argv); }
