// The host side of a program of random kernels, as CUDA, HIP or plain C++. It runs the kernels whose positions its
// arguments give, and writes each one's `Output` to stdout as raw bytes.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support.h"

// These agree with scope.py.
constexpr int kMaxThreads = 512, kInputElements = 4096, kSlotsPerThread = 3, kFieldBytesPerThread = 72;

#ifndef SECONDS_PER_KERNEL
#define SECONDS_PER_KERNEL 0  // No limit.
#endif

struct Input {
  alignas(Record) uint32_t words[2 * kInputElements];
};

// programs.py knows this layout.
struct Output {
  uint32_t result[kMaxThreads];
  uint64_t left_out[kMaxThreads * kSlotsPerThread], right_out[kMaxThreads * kSlotsPerThread];
  Cells cells;
  uint64_t fields[kMaxThreads * kFieldBytesPerThread / 8];  // Kernels find them after the cells.
};

struct Launch {
  void (*kernel)(const uint32_t*, int, Record, uint32_t*, void*, void*, Cells*);
  dim3 grid, block;
  int n;
  unsigned seed;
};

constexpr Record kArgument = {7, -300, 0x9e3779b9, -5, {11, 60000, 13}};

#if defined(__HIP__) || defined(__CUDA__)

#ifdef __HIP__
#define API(name) hip##name
#else
#define API(name) cuda##name
#endif

inline void check(API(Error_t) status) {
  if (status == API(Success)) return;
  fprintf(stderr, "%s\n", API(GetErrorName)(status));
  exit(1);
}

inline void execute(const Launch& launch, const Input& input, Output& output) {
  // A GPU's usual stack is too small for the recursive helpers.
  [[maybe_unused]] static const bool has_stack = (check(API(DeviceSetLimit)(API(LimitStackSize), 3072)), true);
  Input* in = nullptr;
  Output* out = nullptr;
  check(API(Malloc)(&in, sizeof input));
  check(API(Malloc)(&out, sizeof output));
  check(API(Memcpy)(in, &input, sizeof input, API(MemcpyHostToDevice)));
  check(API(Memcpy)(out, &output, sizeof output, API(MemcpyHostToDevice)));
  launch.kernel<<<launch.grid, launch.block, kMaxThreads * sizeof(uint32_t)>>>(
      in->words, launch.n, kArgument, out->result, out->left_out, out->right_out, &out->cells);
  check(API(GetLastError)());
  check(API(Memcpy)(&output, out, sizeof output, API(MemcpyDeviceToHost)));
  check(API(Free)(in));
  check(API(Free)(out));
}

#else

inline dim3 position(unsigned index, dim3 shape) {
  return {index % shape.x, index / shape.x % shape.y, index / shape.x / shape.y};
}

inline void execute(const Launch& launch, const Input& input, Output& output) {
  gridDim = launch.grid;
  blockDim = launch.block;
  for (unsigned block = 0; (blockIdx = position(block, gridDim)).z < gridDim.z; ++block) {
    for (unsigned thread = 0; (threadIdx = position(thread, blockDim)).z < blockDim.z; ++thread) {
      launch.kernel(input.words, launch.n, kArgument, output.result, output.left_out, output.right_out, &output.cells);
    }
  }
}

#endif

/// Random words, small numbers, numbers near a wrap, and runs of one value, so that gangs sometimes agree.
inline void fill(Input& input, uint64_t state) {
  uint32_t word = 0;
  for (int i = 0; i < 2 * kInputElements; ++i) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    const uint32_t random = state >> 32;
    const uint32_t choices[] = {random, random, random % 4, random % 8 - 4};
    if (i / 80 % 4 != 1) word = choices[state >> 20 & 3];
    input.words[i] = word;
  }
}

inline int run_kernels(const Launch* launches, int argc, char** argv) {
  static Input input;
  static Output output;
  for (int i = 1; i < argc; ++i) {
    const Launch& launch = launches[strtol(argv[i], nullptr, 10)];
    fill(input, launch.seed);
    memset(&output, 0, sizeof output);
    memset(output.cells.bits_kept, 0xff, sizeof output.cells.bits_kept);
    for (unsigned& cell : output.cells.product) cell = 1;
    alarm(SECONDS_PER_KERNEL);
    execute(launch, input, output);
    if (fwrite(&output, sizeof output, 1, stdout) != 1 || fflush(stdout) != 0) return 1;
  }
  return 0;
}
