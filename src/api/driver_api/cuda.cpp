// The `cu*` functions, but for those of memory, textures, graphs and entry points.
#include <algorithm>

#include "api/cuda/streams.h"
#include "api/driver_api/code.h"
#include "api/driver_api/cuda_entry.h"
#include "api/driver_api/functions.h"
#include "api/driver_api/jit_options.h"
#include "api/driver_api/links.h"
#include "api/driver_api/modules.h"
#include "api/driver_api/pointers.h"

using namespace anywarp::cuda;
using namespace anywarp::driver_api;

namespace {

using ContextHandle = CUcontext;
using ModuleHandle = CUmodule;
using FunctionHandle = CUfunction;
using DevicePointer = CUdeviceptr;
using CacheConfig = CUfunc_cache;
using SharedConfig = CUsharedconfig;
using FunctionAttribute = CUfunction_attribute;
using PointerAttribute = CUpointer_attribute;
using JitOption = CUjit_option;
constexpr const void* kEndOfExtra = nullptr;
constexpr unsigned kManagedType = CU_MEMORYTYPE_DEVICE;

/// Null if there is no such result.
const char* name_of(int result) {
  switch (result) {
#define __ANYWARP_RESULT(name, number) \
  case number: return #name;
#include <anywarp/driver_api/results.def>
  }
  return nullptr;
}

bool is_attribute(int attribute) {
  constexpr std::array kAll{
#define __ANYWARP_ATTRIBUTE(name, number) number,
#include <anywarp/driver_api/device_attributes.def>
  };
  return std::ranges::binary_search(kAll, attribute);
}

}  // namespace

#define RUNTIME(name) cuda##name
#define KERNEL_ENTRY CONTEXT_ENTRY
#define ORDERED_KERNEL_ENTRY ORDERED_CONTEXT_ENTRY
#include "api/driver_api/entries.inc"

namespace {

cudaDeviceProp properties_of(int device) {
  cudaDeviceProp properties;
  succeed(cudaGetDeviceProperties(&properties, device));
  return properties;
}

}  // namespace

// clang-format off
DRIVER_ENTRY(Init, (unsigned flags), require_flags(flags, 0); context_at(0))
DRIVER_ENTRY(DriverGetVersion, (int* version), return cudaDriverGetVersion(version))
DRIVER_ENTRY(GetErrorName, (CUresult error, const char** name), require((required(name) = name_of(error)) != nullptr))
DRIVER_ENTRY(GetErrorString, (CUresult error, const char** text),
             require((required(text) = name_of(error)) != nullptr);
             *text = error == CUDA_ERROR_CONTEXT_ALREADY_CURRENT ? "the context is already current"
                                                                 : cudaGetErrorString(cudaError_t(error)))
CONTEXT_ENTRY(ProfilerStart, (), return cudaProfilerStart())
CONTEXT_ENTRY(ProfilerStop, (), return cudaProfilerStop())

// Devices
DRIVER_ENTRY(DeviceGet, (CUdevice* device, int ordinal), required(device) = context_at(ordinal).ordinal)
DRIVER_ENTRY(DeviceGetCount, (int* count), required(count) = device_count())
DRIVER_ENTRY(DeviceGetName, (char* name, int length, CUdevice device),
             require(name != nullptr && length > 0);
             std::snprintf(name, length, "%s", properties_of(device).name))
DRIVER_ENTRY(DeviceGetUuid, (CUuuid* uuid, CUdevice device),
             std::ranges::copy(properties_of(device).uuid.bytes, required(uuid).bytes))
DRIVER_ENTRY(DeviceTotalMem, (size_t* bytes, CUdevice device), required(bytes) = properties_of(device).totalGlobalMem)
// An attribute that the runtime API lacks is of a feature that no device has.
DRIVER_ENTRY(DeviceGetAttribute, (int* value, CUdevice_attribute attribute, CUdevice device),
             context_at(device);
             require(value != nullptr && is_attribute(attribute));
             if (cudaDeviceGetAttribute(value, cudaDeviceAttr(attribute), device) != cudaSuccess) *value = 0)
DRIVER_ENTRY(DeviceComputeCapability, (int* major, int* minor, CUdevice device),
             required(major) = properties_of(device).major;
             required(minor) = properties_of(device).minor)
DRIVER_ENTRY(DeviceGetPCIBusId, (char* text, int length, CUdevice device),
             return cudaDeviceGetPCIBusId(text, length, device))
DRIVER_ENTRY(DeviceGetByPCIBusId, (CUdevice* device, const char* text), return cudaDeviceGetByPCIBusId(device, text))
DRIVER_ENTRY(DeviceCanAccessPeer, (int* can, CUdevice device, CUdevice peer),
             return cudaDeviceCanAccessPeer(can, device, peer))
DRIVER_ENTRY(DeviceGetP2PAttribute, (int* value, CUdevice_P2PAttribute attribute, CUdevice device, CUdevice peer),
             return cudaDeviceGetP2PAttribute(value, cudaDeviceP2PAttr(attribute), device, peer))

// Contexts
DRIVER_ENTRY(CtxCreate_v4, (CUcontext* context, CUctxCreateParams* parameters, unsigned flags, CUdevice device),
             const CUctxCreateParams asked = parameters != nullptr ? *parameters : CUctxCreateParams();
             require(asked.numExecAffinityParams == 0, Status::ErrorUnsupportedExecAffinity);
             require(asked.cigParams == nullptr, Status::ErrorNotSupported);
             return cuCtxCreate(context, flags, device))
DRIVER_ENTRY(CtxGetId, (CUcontext context, unsigned long long* id),
             device_of(required(id) = context != nullptr ? id_of(context) : required_context()))
DRIVER_ENTRY(CtxGetApiVersion, (CUcontext context, unsigned* version),
             device_of(context != nullptr ? id_of(context) : required_context());
             required(version) = 3020)  // The last to change what a context is.
CONTEXT_ENTRY(CtxGetLimit, (size_t* value, CUlimit limit), return cudaDeviceGetLimit(value, cudaLimit(limit)))
CONTEXT_ENTRY(CtxSetLimit, (CUlimit limit, size_t value), return cudaDeviceSetLimit(cudaLimit(limit), value))
CONTEXT_ENTRY(CtxGetStreamPriorityRange, (int* least, int* greatest),
              return cudaDeviceGetStreamPriorityRange(least, greatest))

// Streams and events
DRIVER_ENTRY(StreamCreate, (CUstream* stream, unsigned flags), return cuStreamCreateWithPriority(stream, flags, 0))
CONTEXT_ENTRY(StreamCreateWithPriority, (CUstream* stream, unsigned flags, int priority),
              succeed(cudaStreamCreateWithPriority(stream, flags, priority));
              adopt(*stream, [created = *stream] { cudaStreamDestroy(created); }))
DRIVER_ENTRY(StreamDestroy, (CUstream stream), return destroy_owned(cudaStreamDestroy, stream))
ORDERED_DRIVER_ENTRY(StreamGetFlags, (CUstream stream, unsigned* flags), return cudaStreamGetFlags(stream, flags))
ORDERED_DRIVER_ENTRY(StreamGetPriority, (CUstream stream, int* priority),
      return cudaStreamGetPriority(stream, priority))
ORDERED_DRIVER_ENTRY(StreamGetId, (CUstream stream, unsigned long long* id), return cudaStreamGetId(stream, id))
ORDERED_DRIVER_ENTRY(StreamGetAttribute, (CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue* value),
      return cudaStreamGetAttribute(stream, cudaStreamAttrID(attribute), as<cudaStreamAttrValue>(value)))
ORDERED_DRIVER_ENTRY(StreamSetAttribute, (CUstream stream, CUstreamAttrID attribute, const CUstreamAttrValue* value),
      return cudaStreamSetAttribute(stream, cudaStreamAttrID(attribute), as<const cudaStreamAttrValue>(value)))
ORDERED_DRIVER_ENTRY(StreamCopyAttributes, (CUstream stream, CUstream from),
      return cudaStreamCopyAttributes(stream, from))
DRIVER_ENTRY(StreamGetCtx, (CUstream stream, CUcontext* context),
             const bool is_default = stream == nullptr || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD;
             required(context) = reinterpret_cast<CUcontext>(
                 is_default ? required_context() : owner_of(stream, stream_for(stream).context->ordinal)))
ORDERED_DRIVER_ENTRY(StreamQuery, (CUstream stream), return cudaStreamQuery(stream))
ORDERED_DRIVER_ENTRY(StreamSynchronize, (CUstream stream), return cudaStreamSynchronize(stream))
ORDERED_DRIVER_ENTRY(StreamWaitEvent, (CUstream stream, CUevent event, unsigned flags),
      return cudaStreamWaitEvent(stream, event, flags))
// The callback can be given only those codes on which the two APIs agree.
ORDERED_DRIVER_ENTRY(StreamAddCallback, (CUstream stream, CUstreamCallback callback, void* data, unsigned flags),
      return cudaStreamAddCallback(stream, reinterpret_cast<cudaStreamCallback_t>(callback), data, flags))
ORDERED_DRIVER_ENTRY(LaunchHostFunc, (CUstream stream, CUhostFn function, void* data),
      return cudaLaunchHostFunc(stream, function, data))
CONTEXT_ENTRY(EventCreate, (CUevent* event, unsigned flags),
              succeed(cudaEventCreateWithFlags(event, flags));
              adopt(*event, [created = *event] { cudaEventDestroy(created); }))
DRIVER_ENTRY(EventDestroy, (CUevent event), return destroy_owned(cudaEventDestroy, event))
ORDERED_DRIVER_ENTRY(EventRecord, (CUevent event, CUstream stream), return cudaEventRecord(event, stream))
ORDERED_DRIVER_ENTRY(EventRecordWithFlags, (CUevent event, CUstream stream, unsigned flags),
      return cudaEventRecordWithFlags(event, stream, flags))
DRIVER_ENTRY(EventQuery, (CUevent event), return cudaEventQuery(event))
DRIVER_ENTRY(EventSynchronize, (CUevent event), return cudaEventSynchronize(event))
DRIVER_ENTRY(EventElapsedTime, (float* milliseconds, CUevent start, CUevent end),
             return cudaEventElapsedTime(milliseconds, start, end))

// Modules. A library is a module that no context owns, and a kernel is a function.
DRIVER_ENTRY(ModuleLoadFatBinary, (CUmodule* module, const void* code), return cuModuleLoadData(module, code))
DRIVER_ENTRY(ModuleEnumerateFunctions, (CUfunction* functions, unsigned count, CUmodule module),
             const std::vector<void*> all = functions_of(module);
             require(functions != nullptr);
             for (size_t i = 0; i < count && i < all.size(); ++i) functions[i] = static_cast<CUfunction>(all[i]))
DRIVER_ENTRY(ModuleGetLoadingMode, (CUmoduleLoadingMode* mode), required(mode) = CU_MODULE_LAZY_LOADING)
DRIVER_ENTRY(LibraryLoadData,
             (CUlibrary* library, const void* code, CUjit_option* options, void** values, unsigned count,
              CUlibraryOption* /*library_options*/, void** /*library_values*/, unsigned /*library_count*/),
             require(library != nullptr && code != nullptr);
             JitOptions(count, options, values).report_on([&] { *library = CUlibrary(load_module(image_at(code))); }))
DRIVER_ENTRY(LibraryLoadFromFile,
             (CUlibrary* library, const char* path, CUjit_option* options, void** values, unsigned count,
              CUlibraryOption* /*library_options*/, void** /*library_values*/, unsigned /*library_count*/),
             require(library != nullptr);
             JitOptions(count, options, values).report_on([&] {
               *library = CUlibrary(load_module(image_in(read_code(path))));
             }))
DRIVER_ENTRY(LibraryUnload, (CUlibrary library), unload_module(library))
CONTEXT_ENTRY(LibraryGetModule, (CUmodule* module, CUlibrary library),
              functions_of(library);
              required(module) = reinterpret_cast<CUmodule>(library))
DRIVER_ENTRY(LibraryGetKernel, (CUkernel* kernel, CUlibrary library, const char* name),
             required(kernel) = static_cast<CUkernel>(function_of(library, name)))
DRIVER_ENTRY(LibraryGetGlobal, (CUdeviceptr* pointer, size_t* bytes, CUlibrary library, const char* name),
             return cuModuleGetGlobal(pointer, bytes, reinterpret_cast<CUmodule>(library), name))
CONTEXT_ENTRY(KernelGetFunction, (CUfunction* function, CUkernel kernel),
              entry_of(kernel);
              required(function) = reinterpret_cast<CUfunction>(kernel))
DRIVER_ENTRY(KernelGetName, (const char** name, CUkernel kernel), required(name) = symbol_of(kernel))
DRIVER_ENTRY(KernelGetAttribute, (int* value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device),
      const InContext chosen(primary_context(device));
      return cuFuncGetAttribute(value, attribute, reinterpret_cast<CUfunction>(kernel)))
DRIVER_ENTRY(KernelSetAttribute, (CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device),
      const InContext chosen(primary_context(device));
      return cuFuncSetAttribute(reinterpret_cast<CUfunction>(kernel), attribute, value))
DRIVER_ENTRY(KernelSetCacheConfig, (CUkernel kernel, CUfunc_cache config, CUdevice device),
      const InContext chosen(primary_context(device));
      return cuFuncSetCacheConfig(reinterpret_cast<CUfunction>(kernel), config))

CONTEXT_ENTRY(LinkCreate, (unsigned count, CUjit_option* options, void** values, CUlinkState* link),
              required(link);
              *link = static_cast<CUlinkState>(create_link({count, options, values})))
DRIVER_ENTRY(LinkAddData,
             (CUlinkState link, CUjitInputType /*type*/, void* code, size_t bytes, const char* /*name*/,
              unsigned /*count*/, CUjit_option* /*options*/, void** /*values*/),
             add_to_link(link, {&required(static_cast<char*>(code)), bytes}))
DRIVER_ENTRY(LinkAddFile,
             (CUlinkState link, CUjitInputType /*type*/, const char* path, unsigned /*count*/,
              CUjit_option* /*options*/, void** /*values*/),
             add_to_link(link, read_code(path)))
DRIVER_ENTRY(LinkComplete, (CUlinkState link, void** code, size_t* bytes), complete_link(link, required(code), bytes))
DRIVER_ENTRY(LinkDestroy, (CUlinkState link), destroy_link(link))

// Kernels
ORDERED_CONTEXT_ENTRY(LaunchKernelEx,
      (const CUlaunchConfig* configuration, CUfunction function, void** arguments, void** extra),
      const CUlaunchConfig& it = required(configuration);
      const cudaLaunchConfig_t same{{it.gridDimX, it.gridDimY, it.gridDimZ}, {it.blockDimX, it.blockDimY, it.blockDimZ},
                                    it.sharedMemBytes, it.hStream, as<cudaLaunchAttribute>(it.attrs), it.numAttrs};
      return cudaLaunchKernelExC(&same, kernel_of(function), Arguments(function, arguments, extra, kEndOfExtra).each()))
CONTEXT_ENTRY(FuncSetAttribute, (CUfunction function, CUfunction_attribute attribute, int value),
              return cudaFuncSetAttribute(kernel_of(function), cudaFuncAttribute(attribute), value))
CONTEXT_ENTRY(FuncSetCacheConfig, (CUfunction function, CUfunc_cache config),
              return cudaFuncSetCacheConfig(kernel_of(function), cudaFuncCache(config)))
CONTEXT_ENTRY(FuncSetSharedMemConfig, (CUfunction function, CUsharedconfig config),
              return cudaFuncSetSharedMemConfig(kernel_of(function), cudaSharedMemConfig(config)))
DRIVER_ENTRY(FuncGetName, (const char** name, CUfunction function), required(name) = symbol_of(function))
DRIVER_ENTRY(FuncGetParamInfo, (CUfunction function, size_t index, size_t* offset, size_t* bytes),
             const auto& arguments = entry_of(function).arguments;
             require(index < arguments.size());
             required(offset) = arguments[index].offset;
             if (bytes != nullptr) *bytes = arguments[index].size)
DRIVER_ENTRY(OccupancyMaxPotentialBlockSize,
             (int* grid_size, int* block_size, CUfunction function, CUoccupancyB2DSize shared_bytes_of_block,
              size_t shared_bytes, int limit),
             return cuOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function, shared_bytes_of_block,
                                                              shared_bytes, limit, 0))
CONTEXT_ENTRY(OccupancyMaxPotentialBlockSizeWithFlags,
              (int* grid_size, int* block_size, CUfunction function, CUoccupancyB2DSize shared_bytes_of_block,
               size_t shared_bytes, int limit, unsigned flags),
              const auto bytes_for = [&](int size) {
                return shared_bytes_of_block != nullptr ? shared_bytes_of_block(size) : shared_bytes;
              };
              return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(grid_size, block_size, function, bytes_for,
                                                                             limit, flags))
CONTEXT_ENTRY(OccupancyAvailableDynamicSMemPerBlock,
              (size_t* shared_bytes, CUfunction function, int blocks, int block_size),
              return cudaOccupancyAvailableDynamicSMemPerBlock(shared_bytes, kernel_of(function), blocks, block_size))
// clang-format on

cudaError_t cudaGetFuncBySymbol(cudaFunction_t* function, const void* kernel) {
  return guarded<cudaError_t>([&] {
    function_for(kernel);
    required(function) = static_cast<cudaFunction_t>(const_cast<void*>(kernel));
  });
}
