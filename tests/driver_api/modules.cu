// Contexts, modules and launches, in CUDA and in HIP.
#include <array>
#include <atomic>
#include <fstream>
#include <iterator>
#include <thread>

#include "driver_api/harness.h"

namespace {

constexpr int kInvalidValue = 1, kInvalidImage = 200, kInvalidContext = 201, kNoBinary = 209, kFileNotFound = 301,
              kInvalidHandle = 400, kNotFound = 500;

__global__ void own_kernel(int* results) { results[threadIdx.x] = 7 * threadIdx.x; }

class Modules : public WithContext {
 protected:
  Modules() { EXPECT_OK(DRIVER(ModuleLoad)(&module, image_path().c_str())); }

  static std::string image() {
    std::ifstream file(image_path(), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  static DevicePointer global(Module from, const char* name, size_t expected_bytes) {
    DevicePointer address{};
    size_t bytes = 0;
    EXPECT_OK(DRIVER(ModuleGetGlobal)(&address, &bytes, from, name));
    EXPECT_EQ(bytes, expected_bytes);
    return address;
  }

  struct Packed {
    char small;
    double large;
    int* results;
    short last;
  } packed{1, 10.0, ints, 100};
  std::array<void*, 4> each{&packed.small, &packed.large, &packed.results, &packed.last};
  Module module = nullptr;
};

TEST_F(Modules, LaunchTakesArgumentsOneByOne) {
  EXPECT_OK(launch(function_of(module, "mix"), 3, each.data()));
  EXPECT_EQ(results(3), (Ints{101, 111, 121}));
}

TEST_F(Modules, LaunchTakesABufferOfArguments) {
  size_t bytes = offsetof(Packed, last) + sizeof packed.last;
  std::array<void*, 5> extra{CONSTANT(LAUNCH_PARAM_BUFFER_SIZE), &bytes, CONSTANT(LAUNCH_PARAM_BUFFER_POINTER), &packed,
                             CONSTANT(LAUNCH_PARAM_END)};
  const auto mix = function_of(module, "mix");
  EXPECT_OK(launch(mix, 3, nullptr, extra.data()));
  EXPECT_EQ(results(3), (Ints{101, 111, 121}));

  EXPECT_EQ(launch(mix, 3, each.data(), extra.data()), kInvalidValue);
  EXPECT_EQ(launch(mix, 3, nullptr), kInvalidValue);
  --bytes;
  EXPECT_EQ(launch(mix, 3, nullptr, extra.data()), kInvalidValue);
}

TEST_F(Modules, LaunchUsesTheRuntimesStreamsAndSharedMemory) {
  RUNTIME(Stream_t) stream = nullptr;
  EXPECT_OK(RUNTIME(StreamCreateWithFlags)(&stream, RUNTIME(StreamNonBlocking)));
  own_kernel<<<1, 4, 0, stream>>>(ints);
  void* argument = &ints;
  EXPECT_OK(KERNEL(LaunchKernel)(function_of(module, "reverse"), 1, 1, 1, 4, 1, 1, 16, stream, &argument, nullptr));
  EXPECT_OK(RUNTIME(StreamSynchronize)(stream));
  EXPECT_EQ(results(4), (Ints{21, 14, 7, 0}));
  EXPECT_OK(RUNTIME(StreamDestroy)(stream));
}

TEST_F(Modules, EachApiLaunchesTheOthersKernels) {
  Function own = nullptr;
  EXPECT_OK(RUNTIME(GetFuncBySymbol)(&own, reinterpret_cast<const void*>(own_kernel)));
  void* argument = &ints;
  EXPECT_OK(KERNEL(LaunchCooperativeKernel)(own, 1, 1, 1, 2, 1, 1, 0, nullptr, &argument));
  EXPECT_EQ(results(2), (Ints{0, 7}));
  EXPECT_OK(RUNTIME(LaunchKernel)(function_of(module, "mix"), 1, 2, each.data()));
  EXPECT_EQ(results(2), (Ints{101, 111}));
}

TEST_F(Modules, EachLoadHasItsOwnVariables) {
  Module second = nullptr;
  std::string bytes = image();
  EXPECT_OK(DRIVER(ModuleLoadData)(&second, bytes.data()));
  bytes.assign(bytes.size(), '\0');

  const Ints table{1, 2, 3, 4};
  EXPECT_OK(DRIVER(MemcpyHtoD)(global(second, "table", 16), table.data(), 16));
  EXPECT_OK(launch(function_of(second, "count"), 4, nullptr));
  EXPECT_EQ(read(global(second, "counter", 4), 1), Ints{15});
  EXPECT_EQ(read(global(module, "counter", 4), 1), Ints{5});
  EXPECT_EQ(*reinterpret_cast<int*>(global(second, "shared_total", 4)), 13);
}

TEST_F(Modules, UnloadingEndsItsHandlesButNotItsWork) {
  const auto mix = function_of(module, "mix");
  EXPECT_OK(launch(mix, 1, each.data()));
  EXPECT_OK(DRIVER(ModuleUnload)(module));
  EXPECT_EQ(results(1), Ints{101});
  EXPECT_EQ(launch(mix, 1, each.data()), kInvalidHandle);
  EXPECT_EQ(DRIVER(ModuleUnload)(module), kInvalidHandle);
}

TEST_F(Modules, FunctionsHaveAttributesAndOccupancy) {
  const auto reverse = function_of(module, "reverse");
  int threads = 0, grid = 0, block = 0, blocks = 0;
  EXPECT_OK(DRIVER(FuncGetAttribute)(&threads, CONSTANT(FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK), reverse));
  EXPECT_EQ(threads, 64);
  EXPECT_OK(EITHER(cuOccupancyMaxPotentialBlockSize(&grid, &block, reverse, nullptr, 0, 0),
                   hipModuleOccupancyMaxPotentialBlockSize(&grid, &block, reverse, 0, 0)));
  EXPECT_EQ(block, 64);
  EXPECT_OK(KERNEL(OccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, reverse, block, 0));
  RUNTIME(DeviceProp) device;
  EXPECT_OK(RUNTIME(GetDeviceProperties)(&device, 0));
  EXPECT_EQ(grid, blocks * device.multiProcessorCount);
  unsigned count = 0;
  EXPECT_OK(DRIVER(ModuleGetFunctionCount)(&count, module));
  EXPECT_EQ(count, 3U);
}

TEST_F(Modules, WhatIsMissingOrDamagedIsNamed) {
  Function function = nullptr;
  DevicePointer address{};
  Module other = nullptr;
  EXPECT_EQ(DRIVER(ModuleGetFunction)(&function, module, "counter"), kNotFound);
  EXPECT_EQ(DRIVER(ModuleGetGlobal)(&address, nullptr, module, "mix"), kNotFound);
  EXPECT_EQ(DRIVER(ModuleLoad)(&other, "no such file"), kFileNotFound);
  EXPECT_EQ(DRIVER(ModuleLoadData)(&other, ""), kInvalidImage);
  std::string damaged = image();
  damaged[damaged.size() / 2] ^= 1;
  EXPECT_EQ(DRIVER(ModuleLoadData)(&other, damaged.data()), kInvalidImage);
  EXPECT_EQ(DRIVER(ModuleLoadData)(&other, "\177ELF\2\1\1"), kNoBinary);
  EXPECT_EQ(other, nullptr);
}

TEST_F(Modules, RealPtxIsRefusedOnceOnStderrAndInTheLog) {
  const char* const ptx = "// made elsewhere\n.version 8.0\n.target sm_80\n";
  std::array<char, 256> log{};
  std::array options{EITHER(CU_JIT_ERROR_LOG_BUFFER, hipJitOptionErrorLogBuffer),
                     EITHER(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, hipJitOptionErrorLogBufferSizeBytes)};
  std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size())};
  Module other = nullptr;
  testing::internal::CaptureStderr();
  EXPECT_EQ(DRIVER(ModuleLoadDataEx)(&other, ptx, 2, options.data(), values.data()), kNoBinary);
  EXPECT_EQ(DRIVER(ModuleLoadData)(&other, ptx), kNoBinary);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "anywarp: error: " + std::string(log.data()) + "\n");
  EXPECT_NE(std::string(log.data()).find("is PTX"), std::string::npos);
}

TEST_F(Modules, ContextsAreAStackForEachThread) {
  ContextHandle second = nullptr, seen = nullptr;
  EXPECT_OK(DRIVER(CtxCreate)(&second, RUNTIME(DeviceScheduleYield), 0));
  unsigned flags = 0;
  EXPECT_OK(DRIVER(CtxGetFlags)(&flags));
  EXPECT_EQ(flags, unsigned{RUNTIME(DeviceScheduleYield)});
  EXPECT_OK(DRIVER(CtxPopCurrent)(&seen));
  EXPECT_EQ(seen, second);
  std::thread([&] {
    EXPECT_OK(DRIVER(CtxPushCurrent)(second));
    EXPECT_OK(DRIVER(ModuleLoad)(&module, image_path().c_str()));
  }).join();
  EXPECT_OK(DRIVER(CtxGetCurrent)(&seen));
  EXPECT_EQ(seen, context);

  EXPECT_OK(DRIVER(CtxDestroy)(second));
  EXPECT_EQ(DRIVER(ModuleUnload)(module), kInvalidHandle);
  EXPECT_EQ(DRIVER(CtxSetCurrent)(second), kInvalidContext);
}

TEST_F(Modules, PointersDescribeTheirAllocation) {
  const auto inside = reinterpret_cast<DevicePointer>(ints + 3);
  void* start = nullptr;
  size_t bytes = 0;
  unsigned type = 0;
  EXPECT_OK(DRIVER(PointerGetAttribute)(&start, CONSTANT(POINTER_ATTRIBUTE_RANGE_START_ADDR), inside));
  EXPECT_OK(DRIVER(PointerGetAttribute)(&bytes, CONSTANT(POINTER_ATTRIBUTE_RANGE_SIZE), inside));
  EXPECT_OK(DRIVER(PointerGetAttribute)(&type, CONSTANT(POINTER_ATTRIBUTE_MEMORY_TYPE), inside));
  EXPECT_EQ(start, ints);
  EXPECT_EQ(bytes, kInts * sizeof(int));
  EXPECT_EQ(type, unsigned{EITHER(CU_MEMORYTYPE_DEVICE, hipMemoryTypeDevice)});
  const auto unknown = reinterpret_cast<DevicePointer>(&type);
  EXPECT_EQ(DRIVER(PointerGetAttribute)(&type, CONSTANT(POINTER_ATTRIBUTE_MEMORY_TYPE), unknown), kInvalidValue);
}

TEST_F(Modules, AMarkedAllocationMakesFillsWait) {
  const auto pointer = reinterpret_cast<DevicePointer>(ints);
  const unsigned on = 1;
  unsigned is_marked = 0;
  EXPECT_OK(DRIVER(PointerSetAttribute)(&on, CONSTANT(POINTER_ATTRIBUTE_SYNC_MEMOPS), pointer));
  EXPECT_OK(DRIVER(PointerGetAttribute)(&is_marked, CONSTANT(POINTER_ATTRIBUTE_SYNC_MEMOPS), pointer));
  EXPECT_EQ(is_marked, on);
  EXPECT_EQ(DRIVER(PointerSetAttribute)(&on, CONSTANT(POINTER_ATTRIBUTE_RANGE_SIZE), pointer), kInvalidValue);

  std::atomic<bool> has_run = false;
  const auto run = [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; };
  EXPECT_OK(DRIVER(LaunchHostFunc)(nullptr, run, &has_run));
  EXPECT_OK(DRIVER(MemsetD32)(pointer, 0, kInts));
  EXPECT_TRUE(has_run);
}

#ifdef __HIP__
TEST_F(Modules, AnExtendedLaunchCountsThreads) {
  const auto mix = function_of(module, "mix");
  EXPECT_EQ(hipExtModuleLaunchKernel(mix, 3, 1, 1, 2, 1, 1, 0, nullptr, each.data(), nullptr), kInvalidValue);
  EXPECT_OK(hipExtModuleLaunchKernel(mix, 2, 1, 1, 2, 1, 1, 0, nullptr, each.data(), nullptr));
  EXPECT_EQ(results(2), (Ints{101, 111}));
  EXPECT_STREQ(hipKernelNameRef(mix), "mix");
}

TEST_F(Modules, AnExtendedLaunchWithABadEventDoesNotRun) {
  const auto mix = function_of(module, "mix");
  hipEvent_t stop = nullptr;
  EXPECT_OK(hipEventCreate(&stop));
  EXPECT_OK(hipEventDestroy(stop));
  EXPECT_OK(hipMemset(ints, 0, 2 * sizeof(int)));
  EXPECT_EQ(hipExtModuleLaunchKernel(mix, 2, 1, 1, 2, 1, 1, 0, nullptr, each.data(), nullptr, nullptr, stop),
            kInvalidValue);
  EXPECT_EQ(results(2), (Ints{0, 0}));
}
#endif

}  // namespace
