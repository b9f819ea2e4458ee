// HIP's functions for contexts and modules. A thread always has a context there, since it always has a device.
#include <hip/hip_runtime_api.h>

#include "api/cuda/entry.h"
#include "api/driver_api/code.h"
#include "api/driver_api/contexts.h"
#include "api/driver_api/functions.h"
#include "api/driver_api/jit_options.h"
#include "api/driver_api/modules.h"
#include "api/driver_api/pointers.h"

using namespace anywarp::cuda;
using namespace anywarp::driver_api;

namespace {

using ContextHandle = hipCtx_t;
using ModuleHandle = hipModule_t;
using FunctionHandle = hipFunction_t;
using DevicePointer = hipDeviceptr_t;
using CacheConfig = hipFuncCache_t;
using SharedConfig = hipSharedMemConfig;
using FunctionAttribute = hipFunction_attribute;
using PointerAttribute = hipPointer_attribute;
using JitOption = hipJitOption;
const void* const kEndOfExtra = HIP_LAUNCH_PARAM_END;
constexpr unsigned kManagedType = hipMemoryTypeManaged;

void require_known(hipError_t error) {
  require(error == hipErrorUnknown || hipGetErrorName(error) != std::string_view(hipGetErrorName(hipErrorUnknown)));
}

unsigned whole_blocks(std::uint32_t threads, std::uint32_t block) {
  require(block != 0 && threads % block == 0);
  return threads / block;
}

}  // namespace

#define API(name) hip##name
#define TWIN(name) hip##name##_spt
#define RUNTIME API
#define DRIVER_ENTRY(name, parameters, ...) ENTRY(name, parameters, follow_runtime(); __VA_ARGS__)
#define CONTEXT_ENTRY(name, parameters, ...) DRIVER_ENTRY(name, parameters, required_context(); __VA_ARGS__)
#define KERNEL_ENTRY(name, ...) CONTEXT_ENTRY(Module##name, __VA_ARGS__)
#define ORDERED_KERNEL_ENTRY(name, parameters, ...) \
  ORDERED_ENTRY(Module##name, parameters, follow_runtime(); required_context(); __VA_ARGS__)
#include "api/driver_api/entries.inc"

// clang-format off
ENTRY(DrvGetErrorName, (hipError_t error, const char** name),
      required(name) = nullptr;
      require_known(error);
      *name = hipGetErrorName(error))
ENTRY(DrvGetErrorString, (hipError_t error, const char** text),
      required(text) = nullptr;
      require_known(error);
      *text = hipGetErrorString(error))
ENTRY(DrvPointerGetAttributes, (unsigned count, hipPointer_attribute* attributes, void** values, void* pointer),
      require(count != 0 && attributes != nullptr && values != nullptr && pointer != nullptr);
      for (unsigned i = 0; i < count; ++i)
        get_pointer_attribute(values[i], attributes[i], pointer, kManagedType, IfUnknown::give_zero))
ENTRY(PointerSetAttribute, (const void* value, hipPointer_attribute attribute, void* pointer),
      set_pointer_attribute(value, attribute, pointer, Status::ErrorInvalidDevicePointer))
ENTRY(GetFuncBySymbol, (hipFunction_t* function, const void* kernel),
      function_for(kernel);
      required(function) = static_cast<hipFunction_t>(const_cast<void*>(kernel)))

ORDERED_ENTRY(ExtModuleLaunchKernel,
      (hipFunction_t function, uint32_t threads_x, uint32_t threads_y, uint32_t threads_z, uint32_t block_x,
       uint32_t block_y, uint32_t block_z, size_t shared_bytes, hipStream_t stream, void** arguments, void** extra,
       hipEvent_t start, hipEvent_t stop, uint32_t flags),
      Arguments unpacked(function, arguments, extra, kEndOfExtra);
      const dim3 grid(whole_blocks(threads_x, block_x), whole_blocks(threads_y, block_y),
                      whole_blocks(threads_z, block_z));
      succeed(hipExtLaunchKernel(kernel_of(function), grid, {block_x, block_y, block_z}, unpacked.each(), shared_bytes,
                                 stream, start, stop, static_cast<int>(flags))))
ENTRY(ModuleOccupancyMaxPotentialBlockSize,
      (int* grid_size, int* block_size, hipFunction_t function, size_t shared_bytes, int limit),
      return hipOccupancyMaxPotentialBlockSize(grid_size, block_size, function, shared_bytes, limit))
ENTRY(ModuleOccupancyMaxPotentialBlockSizeWithFlags,
      (int* grid_size, int* block_size, hipFunction_t function, size_t shared_bytes, int limit, unsigned flags),
      return hipOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function, shared_bytes, limit, flags))
// clang-format on

const char* hipKernelNameRef(hipFunction_t function) { return hipKernelNameRefByPtr(function, nullptr); }

const char* hipKernelNameRefByPtr(const void* kernel, hipStream_t /*stream*/) {
  const char* symbol = nullptr;
  guarded<hipError_t>([&] { symbol = symbol_of(kernel); });
  return symbol;
}
