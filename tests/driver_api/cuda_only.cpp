// What HIP has no counterpart of, or has in its runtime API: memory, NVML and NVTX. ROCTx needs no HIP.
#include <dlfcn.h>
#include <nvml.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <roctracer/roctx.h>

#include <array>
#include <cstring>
#include <nvtx3/nvtx3.hpp>
#include <thread>

#include "driver_api/harness.h"

extern "C" CUresult create_two_contexts_in_c(CUcontext* old_way, CUcontext* new_way);

namespace {

using Driver = WithContext;

TEST_F(Driver, AThreadHasNoContextUntilItUsesTheRuntimeApi) {
  std::thread([] {
    CUcontext current = nullptr, primary = nullptr;
    CUdeviceptr memory = 0;
    EXPECT_OK(cuCtxGetCurrent(&current));
    EXPECT_EQ(current, nullptr);
    EXPECT_EQ(cuMemAlloc(&memory, 4), CUDA_ERROR_INVALID_CONTEXT);
    EXPECT_OK(cudaFree(nullptr));
    EXPECT_OK(cudaGetLastError());
    EXPECT_OK(cuCtxGetCurrent(&current));
    EXPECT_OK(cuDevicePrimaryCtxRetain(&primary, 0));
    EXPECT_EQ(current, primary);
    EXPECT_OK(cuDevicePrimaryCtxRelease(0));
    EXPECT_EQ(cuDevicePrimaryCtxRelease(0), CUDA_ERROR_INVALID_CONTEXT);
  }).join();
}

TEST_F(Driver, AContextTakesOnlyItsOwnResourcesWithIt) {
  CUcontext outer = nullptr, inner = nullptr, owner = nullptr;
  ASSERT_EQ(create_two_contexts_in_c(&outer, &inner), CUDA_SUCCESS);
  CUdeviceptr kept = 0, freed = 0;
  CUstream stream = nullptr;
  CUevent event = nullptr;
  EXPECT_OK(cuMemAlloc(&kept, 64));
  EXPECT_OK(cuStreamCreate(&stream, 0));
  EXPECT_OK(cuEventCreate(&event, 0));
  EXPECT_OK(cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_CONTEXT, kept));
  EXPECT_EQ(owner, inner);
  // The runtime API's next allocation is likely to get the same address.
  EXPECT_OK(cuMemAlloc(&freed, 64));
  EXPECT_OK(cudaFree(reinterpret_cast<void*>(freed)));
  void* others = nullptr;
  EXPECT_OK(cudaMalloc(&others, 64));

  EXPECT_OK(cuCtxDestroy(inner));
  EXPECT_EQ(cuMemFree(kept), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(cuStreamQuery(stream), CUDA_ERROR_INVALID_HANDLE);
  EXPECT_EQ(cuEventQuery(event), CUDA_ERROR_INVALID_HANDLE);
  EXPECT_OK(cudaFree(others));
  EXPECT_OK(cuCtxDestroy(outer));
}

TEST_F(Driver, AContextKeepsWhatACallRefusedToFree) {
  CUcontext owner = nullptr;
  CUdeviceptr memory = 0;
  CUstream stream = nullptr;
  EXPECT_OK(cuCtxCreate(&owner, 0, 0));
  EXPECT_OK(cuMemAlloc(&memory, 64));
  EXPECT_OK(cuStreamCreate(&stream, 0));
  EXPECT_NE(cuMemFreeHost(reinterpret_cast<void*>(memory)), CUDA_SUCCESS);
  EXPECT_NE(cuEventDestroy(reinterpret_cast<CUevent>(stream)), CUDA_SUCCESS);

  EXPECT_OK(cuCtxDestroy(owner));
  EXPECT_EQ(cuMemFree(memory), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(cuStreamQuery(stream), CUDA_ERROR_INVALID_HANDLE);
}

TEST_F(Driver, AContextIsScheduledInOneWay) {
  CUcontext refused = nullptr;
  EXPECT_EQ(cuCtxCreate(&refused, CU_CTX_SCHED_SPIN | CU_CTX_SCHED_YIELD, 0), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(Driver, FillsAndCopiesKeepToTheirRows) {
  CUdeviceptr rows = 0;
  size_t pitch = 0;
  EXPECT_OK(cuMemAllocPitch(&rows, &pitch, 12, 3, 4));
  EXPECT_OK(cuMemsetD2D32(rows, pitch, 7, 3, 3));
  EXPECT_OK(cuMemsetD2D16Async(rows + pitch + 4, pitch, 0x0102, 2, 2, nullptr));
  EXPECT_OK(cuMemsetD8(rows + pitch, 9, 1));
  EXPECT_EQ(cuMemsetD32(rows + 1, 0, 1), CUDA_ERROR_INVALID_VALUE);

  Ints seen(6, -1);
  CUDA_MEMCPY2D copy;
  std::memset(&copy, 0, sizeof copy);
  copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.srcDevice = rows;
  copy.srcPitch = pitch;
  copy.srcY = 1;
  copy.dstMemoryType = CU_MEMORYTYPE_HOST;
  copy.dstHost = seen.data();
  copy.dstPitch = 12;
  copy.dstXInBytes = 4;
  copy.WidthInBytes = 8;
  copy.Height = 2;
  EXPECT_OK(cuMemcpy2D(&copy));
  EXPECT_EQ(seen, (Ints{-1, 9, 0x01020102, -1, 7, 0x01020102}));
  copy.dstPitch = 8;
  EXPECT_EQ(cuMemcpy2D(&copy), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(Driver, AStreamOrdersCopiesAndHostFunctions) {
  CUstream stream = nullptr;
  int* pinned = nullptr;
  EXPECT_OK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  EXPECT_OK(cuMemAllocHost(reinterpret_cast<void**>(&pinned), sizeof(int)));
  const auto device = reinterpret_cast<CUdeviceptr>(ints);
  EXPECT_OK(cuMemsetD32Async(device, 20, 1, stream));
  EXPECT_OK(cuMemcpyDtoHAsync(pinned, device, sizeof(int), stream));
  EXPECT_OK(cuLaunchHostFunc(stream, [](void* value) { ++*static_cast<int*>(value); }, pinned));
  EXPECT_OK(cuStreamSynchronize(stream));
  EXPECT_EQ(*pinned, 21);
}

TEST_F(Driver, LibrariesAndLinksGiveFunctionsToo) {
  CUlinkState link = nullptr;
  CUlibrary library = nullptr;
  CUkernel kernel = nullptr;
  CUfunction function = nullptr;
  void* code = nullptr;
  EXPECT_OK(cuLinkCreate(0, nullptr, nullptr, &link));
  EXPECT_OK(cuLinkAddFile(link, CU_JIT_INPUT_PTX, image_path().c_str(), 0, nullptr, nullptr));
  EXPECT_OK(cuLinkComplete(link, &code, nullptr));
  EXPECT_OK(cuLibraryLoadData(&library, code, nullptr, nullptr, 0, nullptr, nullptr, 0));
  EXPECT_OK(cuLinkDestroy(link));
  EXPECT_OK(cuLibraryGetKernel(&kernel, library, "mix"));
  EXPECT_OK(cuKernelGetFunction(&function, kernel));
  size_t offset = 0, bytes = 0;
  EXPECT_OK(cuFuncGetParamInfo(function, 3, &offset, &bytes));
  EXPECT_EQ(std::pair(offset, bytes), std::pair(size_t{24}, size_t{2}));
  EXPECT_OK(cuLibraryUnload(library));
}

TEST_F(Driver, ItDescribesDevicesAndErrors) {
  int value = -1;
  const char* text = "";
  EXPECT_OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0));
  EXPECT_EQ(value, 32);
  EXPECT_OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED, 0));
  EXPECT_EQ(value, 0);
  EXPECT_EQ(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_MAX, 0), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 99), CUDA_ERROR_INVALID_DEVICE);
  EXPECT_OK(cuGetErrorName(CUDA_ERROR_NOT_FOUND, &text));
  EXPECT_STREQ(text, "CUDA_ERROR_NOT_FOUND");
  EXPECT_EQ(cuGetErrorString(static_cast<CUresult>(998), &text), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(text, nullptr);
}

TEST_F(Driver, ItsSymbolsAreNotNvidias) {
  void* found = nullptr;
  EXPECT_EQ(dlsym(RTLD_DEFAULT, "cuInit"), nullptr);
  EXPECT_OK(cuGetProcAddress("cuMemAlloc", &found, CUDA_VERSION, 0, nullptr));
  EXPECT_EQ(found, reinterpret_cast<void*>(cuMemAlloc_v2));
  EXPECT_EQ(cuGetProcAddress("cuNothing", &found, CUDA_VERSION, 0, nullptr), CUDA_ERROR_NOT_FOUND);
}

TEST_F(Driver, AnEntryPointWithOtherParametersInThatVersionIsNotFound) {
  void* found = nullptr;
  cudaDriverEntryPointQueryResult result{};
  EXPECT_OK(cudaGetDriverEntryPoint("cuGraphGetEdges", &found, cudaEnableDefault, &result));
  EXPECT_EQ(found, reinterpret_cast<void*>(cuGraphGetEdges));
  EXPECT_OK(cudaGetDriverEntryPointByVersion("cuGraphGetEdges", &found, 13000, cudaEnableDefault, &result));
  EXPECT_EQ(found, nullptr);
  EXPECT_EQ(result, cudaDriverEntryPointSymbolNotFound);
  EXPECT_OK(cudaGetDriverEntryPoint("cuMemcpy", &found, cudaEnableDefault));
  EXPECT_EQ(found, reinterpret_cast<void*>(cuMemcpy));
  EXPECT_OK(cudaGetDriverEntryPoint("cuMemcpy", &found, cudaEnablePerThreadDefaultStream));
  EXPECT_EQ(found, reinterpret_cast<void*>(cuMemcpy_ptsz));
}

TEST_F(Driver, APoolCountsItsAllocationsAndEachHasANewId) {
  CUmemPoolProps properties{};
  properties.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  CUmemoryPool pool = nullptr;
  ASSERT_EQ(cuMemPoolCreate(&pool, &properties), CUDA_SUCCESS);
  CUmemAccess_flags access{};
  EXPECT_OK(cuMemPoolGetAccess(&access, pool, &properties.location));
  EXPECT_EQ(access, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);

  unsigned long long last_id = 0;
  for (int round = 0; round < 2; ++round) {
    CUdeviceptr memory = 0;
    cuuint64_t used = 0;
    unsigned long long id = 0, id_within = 0;
    EXPECT_OK(cuMemAllocFromPoolAsync(&memory, 1000, pool, nullptr));
    EXPECT_OK(cuMemPoolGetAttribute(pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &used));
    EXPECT_EQ(used, 1000U);
    EXPECT_OK(cuPointerGetAttribute(&id, CU_POINTER_ATTRIBUTE_BUFFER_ID, memory));
    EXPECT_OK(cuPointerGetAttribute(&id_within, CU_POINTER_ATTRIBUTE_BUFFER_ID, memory + 999));
    EXPECT_EQ(id, id_within);
    EXPECT_NE(id, last_id);
    last_id = id;
    EXPECT_OK(cuMemFreeAsync(memory, nullptr));
  }
  EXPECT_OK(cuMemPoolDestroy(pool));
}

TEST_F(Driver, AKernelHasAttributesOnEachDevice) {
  CUlibrary library = nullptr;
  CUkernel kernel = nullptr;
  CUcontext current = nullptr;
  int value = 0, count = 0;
  EXPECT_OK(cuDeviceGetCount(&count));
  EXPECT_OK(cuLibraryLoadFromFile(&library, image_path().c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  EXPECT_OK(cuLibraryGetKernel(&kernel, library, "reverse"));
  EXPECT_OK(cuKernelGetAttribute(&value, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel, 0));
  EXPECT_EQ(value, 64);
  constexpr auto kShared = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
  for (int device = 0; device < count; ++device) EXPECT_OK(cuKernelSetAttribute(kShared, 100 + device, kernel, device));
  for (int device = 0; device < count; ++device) {
    EXPECT_OK(cuKernelGetAttribute(&value, kShared, kernel, device));
    EXPECT_EQ(value, 100 + device);
  }
  EXPECT_EQ(cuKernelGetAttribute(&value, kShared, kernel, count), CUDA_ERROR_INVALID_DEVICE);
  EXPECT_OK(cuCtxGetCurrent(&current));
  EXPECT_EQ(current, context);
  EXPECT_OK(cuLibraryUnload(library));
}

TEST_F(Driver, TheCurrentDeviceFollowsEitherApi) {
  CUcontext second = nullptr;
  int device = -1, count = 0;
  EXPECT_OK(cuDeviceGetCount(&count));
  EXPECT_OK(cuCtxCreate(&second, 0, count - 1));
  EXPECT_OK(cudaGetDevice(&device));
  EXPECT_EQ(device, count - 1);
  EXPECT_OK(cudaSetDevice(0));
  EXPECT_OK(cuCtxGetDevice(&device));
  EXPECT_EQ(device, 0);
  EXPECT_OK(cuCtxDestroy(second));
}

TEST(Nvml, ItAgreesWithCudaAndHasNoSensorsOnACpu) {
  nvmlDevice_t device = nullptr;
  EXPECT_EQ(nvmlDeviceGetHandleByIndex(0, &device), NVML_ERROR_UNINITIALIZED);
  EXPECT_OK(nvmlInit());
  cudaDeviceProp properties;
  std::array<char, 256> text{};
  EXPECT_OK(cudaGetDeviceProperties(&properties, 0));
  EXPECT_OK(cudaDeviceGetPCIBusId(text.data(), text.size(), 0));
  EXPECT_OK(nvmlDeviceGetHandleByPciBusId(text.data(), &device));
  EXPECT_OK(nvmlDeviceGetName(device, text.data(), text.size()));
  EXPECT_STREQ(text.data(), properties.name);
  EXPECT_EQ(nvmlDeviceGetName(device, text.data(), 2), NVML_ERROR_INSUFFICIENT_SIZE);
  nvmlMemory_t memory;
  EXPECT_OK(nvmlDeviceGetMemoryInfo(device, &memory));
  EXPECT_EQ(memory.total, properties.totalGlobalMem);
  EXPECT_EQ(nvmlDeviceGetHandleByPciBusId("0000:7f:00.0", &device), NVML_ERROR_NOT_FOUND);

  unsigned megahertz = 0, celsius = 0;
  EXPECT_OK(nvmlDeviceGetClockInfo(device, NVML_CLOCK_MEM, &megahertz));
  EXPECT_GT(megahertz, 0U);
  const nvmlReturn_t sensor = nvmlDeviceGetTemperature(device, NVML_TEMPERATURE_GPU, &celsius);
  if (std::string_view(properties.name).starts_with("NVIDIA") && sensor == NVML_SUCCESS)
    EXPECT_GT(celsius, 0U);
  else
    EXPECT_EQ(sensor, NVML_ERROR_NOT_SUPPORTED);
  EXPECT_OK(nvmlShutdown());
}

TEST(Annotations, RangesSayWhatIsTracked) {
  NVTX3_FUNC_RANGE();
  const nvtx3::scoped_range range{"outer", nvtx3::rgb{1, 2, 3}};
  nvtxNameCudaStreamA(nullptr, "default");
  EXPECT_EQ(nvtxRangePush("inner"), NVTX_NO_PUSH_POP_TRACKING);
  EXPECT_EQ(nvtxRangePop(), NVTX_NO_PUSH_POP_TRACKING);
  EXPECT_EQ((Ints{roctxRangePush("a"), roctxRangePush("b"), roctxRangePop(), roctxRangePop(), roctxRangePop()}),
            (Ints{0, 1, 1, 0, -1}));
}

}  // namespace
