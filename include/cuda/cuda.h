// CUDA's driver API, for C, C++ and CUDA. Programs test for this guard by name.
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include <anywarp/driver_api/cuda_types.h>
#include <stdlib.h>

#define CUDA_VERSION 12000

// NVIDIA's driver may be in the same process, so no symbol here has the name of one of its own.
#define __ANYWARP_CU_AS(name, symbol, ...) CUresult name(__VA_ARGS__) __asm__("__anywarp_cu" #symbol)
#define __ANYWARP_CU(name, ...) __ANYWARP_CU_AS(cu##name, name, __VA_ARGS__)
// A function that programs also know with `_v2` after its name.
#define __ANYWARP_CU_V2(name, ...) \
  __ANYWARP_CU(name, __VA_ARGS__); \
  __ANYWARP_CU_AS(cu##name##_v2, name, __VA_ARGS__)

// Where each thread is to have a default stream of its own, calls go to the twins that know it.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __ANYWARP_CU_TWIN(name, symbol, ...) __ANYWARP_CU_AS(name, symbol##_ptsz, __VA_ARGS__)
#else
#define __ANYWARP_CU_TWIN __ANYWARP_CU_AS
#endif
// A function that may use the default stream.
#define __ANYWARP_CU_ORDERED(name, ...)   \
  __ANYWARP_CU(name##_ptsz, __VA_ARGS__); \
  __ANYWARP_CU_TWIN(cu##name, name, __VA_ARGS__)
#define __ANYWARP_CU_ORDERED_V2(name, ...) \
  __ANYWARP_CU_ORDERED(name, __VA_ARGS__); \
  __ANYWARP_CU_TWIN(cu##name##_v2, name, __VA_ARGS__)

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

__ANYWARP_CU(Init, unsigned flags);
__ANYWARP_CU(DriverGetVersion, int* version);
__ANYWARP_CU(GetErrorName, CUresult error, const char** name);
__ANYWARP_CU(GetErrorString, CUresult error, const char** text);
__ANYWARP_CU_ORDERED_V2(GetProcAddress, const char* name, void** function, int version, cuuint64_t flags,
                        CUdriverProcAddressQueryResult* found);
__ANYWARP_CU(ProfilerStart, void);
__ANYWARP_CU(ProfilerStop, void);

// Devices
__ANYWARP_CU(DeviceGet, CUdevice* device, int ordinal);
__ANYWARP_CU(DeviceGetCount, int* count);
__ANYWARP_CU(DeviceGetName, char* name, int length, CUdevice device);
__ANYWARP_CU_V2(DeviceGetUuid, CUuuid* uuid, CUdevice device);
__ANYWARP_CU_V2(DeviceTotalMem, size_t* bytes, CUdevice device);
__ANYWARP_CU(DeviceGetAttribute, int* value, CUdevice_attribute attribute, CUdevice device);
__ANYWARP_CU(DeviceComputeCapability, int* major, int* minor, CUdevice device);
__ANYWARP_CU(DeviceGetPCIBusId, char* text, int length, CUdevice device);
__ANYWARP_CU(DeviceGetByPCIBusId, CUdevice* device, const char* text);
__ANYWARP_CU(DeviceCanAccessPeer, int* can, CUdevice device, CUdevice peer);
__ANYWARP_CU(DeviceGetP2PAttribute, int* value, CUdevice_P2PAttribute attribute, CUdevice device, CUdevice peer);

// Contexts
__ANYWARP_CU(DevicePrimaryCtxRetain, CUcontext* context, CUdevice device);
__ANYWARP_CU_V2(DevicePrimaryCtxRelease, CUdevice device);
__ANYWARP_CU_V2(DevicePrimaryCtxReset, CUdevice device);
__ANYWARP_CU_V2(DevicePrimaryCtxSetFlags, CUdevice device, unsigned flags);
__ANYWARP_CU(DevicePrimaryCtxGetState, CUdevice device, unsigned* flags, int* active);
__ANYWARP_CU_V2(CtxCreate, CUcontext* context, unsigned flags, CUdevice device);
__ANYWARP_CU(CtxCreate_v4, CUcontext* context, CUctxCreateParams* parameters, unsigned flags, CUdevice device);
__ANYWARP_CU_V2(CtxDestroy, CUcontext context);
__ANYWARP_CU_V2(CtxPushCurrent, CUcontext context);
__ANYWARP_CU_V2(CtxPopCurrent, CUcontext* context);
__ANYWARP_CU(CtxSetCurrent, CUcontext context);
__ANYWARP_CU(CtxGetCurrent, CUcontext* context);
__ANYWARP_CU(CtxGetDevice, CUdevice* device);
__ANYWARP_CU(CtxGetFlags, unsigned* flags);
__ANYWARP_CU(CtxGetId, CUcontext context, unsigned long long* id);
__ANYWARP_CU(CtxGetApiVersion, CUcontext context, unsigned* version);
__ANYWARP_CU(CtxSynchronize, void);
__ANYWARP_CU(CtxGetLimit, size_t* value, CUlimit limit);
__ANYWARP_CU(CtxSetLimit, CUlimit limit, size_t value);
__ANYWARP_CU(CtxGetCacheConfig, CUfunc_cache* config);
__ANYWARP_CU(CtxSetCacheConfig, CUfunc_cache config);
__ANYWARP_CU(CtxGetSharedMemConfig, CUsharedconfig* config);
__ANYWARP_CU(CtxSetSharedMemConfig, CUsharedconfig config);
__ANYWARP_CU(CtxGetStreamPriorityRange, int* least, int* greatest);
__ANYWARP_CU(CtxEnablePeerAccess, CUcontext peer, unsigned flags);
__ANYWARP_CU(CtxDisablePeerAccess, CUcontext peer);

// Memory
__ANYWARP_CU_V2(MemGetInfo, size_t* available, size_t* total);
__ANYWARP_CU_V2(MemAlloc, CUdeviceptr* pointer, size_t bytes);
__ANYWARP_CU_V2(MemAllocPitch, CUdeviceptr* pointer, size_t* pitch, size_t width, size_t height, unsigned element);
__ANYWARP_CU(MemAllocManaged, CUdeviceptr* pointer, size_t bytes, unsigned flags);
__ANYWARP_CU_ORDERED(MemAllocAsync, CUdeviceptr* pointer, size_t bytes, CUstream stream);
__ANYWARP_CU_V2(MemAllocHost, void** pointer, size_t bytes);
__ANYWARP_CU(MemHostAlloc, void** pointer, size_t bytes, unsigned flags);
__ANYWARP_CU_V2(MemFree, CUdeviceptr pointer);
__ANYWARP_CU_ORDERED(MemFreeAsync, CUdeviceptr pointer, CUstream stream);
__ANYWARP_CU(MemFreeHost, void* pointer);
__ANYWARP_CU_V2(MemHostRegister, void* pointer, size_t bytes, unsigned flags);
__ANYWARP_CU(MemHostUnregister, void* pointer);
__ANYWARP_CU_V2(MemHostGetDevicePointer, CUdeviceptr* pointer, void* host, unsigned flags);
__ANYWARP_CU(MemHostGetFlags, unsigned* flags, void* host);
__ANYWARP_CU_V2(MemGetAddressRange, CUdeviceptr* base, size_t* bytes, CUdeviceptr pointer);
__ANYWARP_CU(MemAdvise, CUdeviceptr pointer, size_t bytes, CUmem_advise advice, CUdevice device);
__ANYWARP_CU_ORDERED(MemPrefetchAsync, CUdeviceptr pointer, size_t bytes, CUdevice device, CUstream stream);
__ANYWARP_CU(PointerSetAttribute, const void* value, CUpointer_attribute attribute, CUdeviceptr pointer);
__ANYWARP_CU(PointerGetAttribute, void* value, CUpointer_attribute attribute, CUdeviceptr pointer);
__ANYWARP_CU(PointerGetAttributes, unsigned count, CUpointer_attribute* attributes, void** values, CUdeviceptr pointer);

// Memory pools
__ANYWARP_CU(DeviceGetDefaultMemPool, CUmemoryPool* pool, CUdevice device);
__ANYWARP_CU(DeviceGetMemPool, CUmemoryPool* pool, CUdevice device);
__ANYWARP_CU(DeviceSetMemPool, CUdevice device, CUmemoryPool pool);
__ANYWARP_CU(MemPoolCreate, CUmemoryPool* pool, const CUmemPoolProps* properties);
__ANYWARP_CU(MemPoolDestroy, CUmemoryPool pool);
__ANYWARP_CU(MemPoolGetAttribute, CUmemoryPool pool, CUmemPool_attribute attribute, void* value);
__ANYWARP_CU(MemPoolSetAttribute, CUmemoryPool pool, CUmemPool_attribute attribute, void* value);
__ANYWARP_CU(MemPoolGetAccess, CUmemAccess_flags* flags, CUmemoryPool pool, CUmemLocation* location);
__ANYWARP_CU(MemPoolSetAccess, CUmemoryPool pool, const CUmemAccessDesc* accesses, size_t count);
__ANYWARP_CU(MemPoolTrimTo, CUmemoryPool pool, size_t bytes_to_keep);
__ANYWARP_CU_ORDERED(MemAllocFromPoolAsync, CUdeviceptr* pointer, size_t bytes, CUmemoryPool pool, CUstream stream);

// Copies and fills
__ANYWARP_CU_ORDERED(Memcpy, CUdeviceptr to, CUdeviceptr from, size_t bytes);
__ANYWARP_CU_ORDERED(MemcpyAsync, CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream);
__ANYWARP_CU_ORDERED_V2(MemcpyHtoD, CUdeviceptr to, const void* from, size_t bytes);
__ANYWARP_CU_ORDERED_V2(MemcpyHtoDAsync, CUdeviceptr to, const void* from, size_t bytes, CUstream stream);
__ANYWARP_CU_ORDERED_V2(MemcpyDtoH, void* to, CUdeviceptr from, size_t bytes);
__ANYWARP_CU_ORDERED_V2(MemcpyDtoHAsync, void* to, CUdeviceptr from, size_t bytes, CUstream stream);
__ANYWARP_CU_ORDERED_V2(MemcpyDtoD, CUdeviceptr to, CUdeviceptr from, size_t bytes);
__ANYWARP_CU_ORDERED_V2(MemcpyDtoDAsync, CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream);
__ANYWARP_CU_ORDERED(MemcpyPeer, CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context,
                     size_t bytes);
__ANYWARP_CU_ORDERED(MemcpyPeerAsync, CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context,
                     size_t bytes, CUstream stream);
__ANYWARP_CU_ORDERED_V2(Memcpy2D, const CUDA_MEMCPY2D* copy);
__ANYWARP_CU_ORDERED_V2(Memcpy2DUnaligned, const CUDA_MEMCPY2D* copy);
__ANYWARP_CU_ORDERED_V2(Memcpy2DAsync, const CUDA_MEMCPY2D* copy, CUstream stream);
__ANYWARP_CU_ORDERED_V2(Memcpy3D, const CUDA_MEMCPY3D* copy);
__ANYWARP_CU_ORDERED_V2(Memcpy3DAsync, const CUDA_MEMCPY3D* copy, CUstream stream);
#define __ANYWARP_CU_FILLS(bits, type)                                                                                \
  __ANYWARP_CU_ORDERED_V2(MemsetD##bits, CUdeviceptr to, type value, size_t count);                                   \
  __ANYWARP_CU_ORDERED(MemsetD##bits##Async, CUdeviceptr to, type value, size_t count, CUstream stream);              \
  __ANYWARP_CU_ORDERED_V2(MemsetD2D##bits, CUdeviceptr to, size_t pitch, type value, size_t width, size_t height);    \
  __ANYWARP_CU_ORDERED(MemsetD2D##bits##Async, CUdeviceptr to, size_t pitch, type value, size_t width, size_t height, \
                       CUstream stream)
__ANYWARP_CU_FILLS(8, unsigned char);
__ANYWARP_CU_FILLS(16, unsigned short);
__ANYWARP_CU_FILLS(32, unsigned);

#include <anywarp/driver_api/cuda_texture_functions.inc>

// Streams and events
__ANYWARP_CU(StreamCreate, CUstream* stream, unsigned flags);
__ANYWARP_CU(StreamCreateWithPriority, CUstream* stream, unsigned flags, int priority);
__ANYWARP_CU_V2(StreamDestroy, CUstream stream);
__ANYWARP_CU_ORDERED(StreamGetFlags, CUstream stream, unsigned* flags);
__ANYWARP_CU_ORDERED(StreamGetPriority, CUstream stream, int* priority);
__ANYWARP_CU_ORDERED(StreamGetId, CUstream stream, unsigned long long* id);
__ANYWARP_CU_ORDERED(StreamGetAttribute, CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue* value);
__ANYWARP_CU_ORDERED(StreamSetAttribute, CUstream stream, CUstreamAttrID attribute, const CUstreamAttrValue* value);
__ANYWARP_CU_ORDERED(StreamCopyAttributes, CUstream stream, CUstream from);
__ANYWARP_CU(StreamGetCtx, CUstream stream, CUcontext* context);
__ANYWARP_CU_ORDERED(StreamQuery, CUstream stream);
__ANYWARP_CU_ORDERED(StreamSynchronize, CUstream stream);
__ANYWARP_CU_ORDERED(StreamWaitEvent, CUstream stream, CUevent event, unsigned flags);
__ANYWARP_CU_ORDERED(StreamAddCallback, CUstream stream, CUstreamCallback callback, void* data, unsigned flags);
__ANYWARP_CU_ORDERED(StreamAttachMemAsync, CUstream stream, CUdeviceptr pointer, size_t bytes, unsigned flags);
__ANYWARP_CU_ORDERED(LaunchHostFunc, CUstream stream, CUhostFn function, void* data);
__ANYWARP_CU(EventCreate, CUevent* event, unsigned flags);
__ANYWARP_CU_V2(EventDestroy, CUevent event);
__ANYWARP_CU_ORDERED(EventRecord, CUevent event, CUstream stream);
__ANYWARP_CU_ORDERED(EventRecordWithFlags, CUevent event, CUstream stream, unsigned flags);
__ANYWARP_CU(EventQuery, CUevent event);
__ANYWARP_CU(EventSynchronize, CUevent event);
__ANYWARP_CU_V2(EventElapsedTime, float* milliseconds, CUevent start, CUevent end);

// Modules
__ANYWARP_CU(ModuleLoad, CUmodule* module, const char* path);
__ANYWARP_CU(ModuleLoadData, CUmodule* module, const void* code);
__ANYWARP_CU(ModuleLoadDataEx, CUmodule* module, const void* code, unsigned count, CUjit_option* options,
             void** values);
__ANYWARP_CU(ModuleLoadFatBinary, CUmodule* module, const void* code);
__ANYWARP_CU(ModuleUnload, CUmodule module);
__ANYWARP_CU(ModuleGetFunction, CUfunction* function, CUmodule module, const char* name);
__ANYWARP_CU(ModuleGetFunctionCount, unsigned* count, CUmodule module);
__ANYWARP_CU(ModuleEnumerateFunctions, CUfunction* functions, unsigned count, CUmodule module);
__ANYWARP_CU_V2(ModuleGetGlobal, CUdeviceptr* pointer, size_t* bytes, CUmodule module, const char* name);
__ANYWARP_CU(ModuleGetLoadingMode, CUmoduleLoadingMode* mode);
__ANYWARP_CU(LibraryLoadData, CUlibrary* library, const void* code, CUjit_option* options, void** values,
             unsigned count, CUlibraryOption* library_options, void** library_values, unsigned library_count);
__ANYWARP_CU(LibraryLoadFromFile, CUlibrary* library, const char* path, CUjit_option* options, void** values,
             unsigned count, CUlibraryOption* library_options, void** library_values, unsigned library_count);
__ANYWARP_CU(LibraryUnload, CUlibrary library);
__ANYWARP_CU(LibraryGetModule, CUmodule* module, CUlibrary library);
__ANYWARP_CU(LibraryGetKernel, CUkernel* kernel, CUlibrary library, const char* name);
__ANYWARP_CU(LibraryGetGlobal, CUdeviceptr* pointer, size_t* bytes, CUlibrary library, const char* name);
__ANYWARP_CU(KernelGetFunction, CUfunction* function, CUkernel kernel);
__ANYWARP_CU(KernelGetName, const char** name, CUkernel kernel);
__ANYWARP_CU(KernelGetAttribute, int* value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device);
__ANYWARP_CU(KernelSetAttribute, CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device);
__ANYWARP_CU(KernelSetCacheConfig, CUkernel kernel, CUfunc_cache config, CUdevice device);
__ANYWARP_CU_V2(LinkCreate, unsigned count, CUjit_option* options, void** values, CUlinkState* link);
__ANYWARP_CU_V2(LinkAddData, CUlinkState link, CUjitInputType type, void* code, size_t bytes, const char* name,
                unsigned count, CUjit_option* options, void** values);
__ANYWARP_CU_V2(LinkAddFile, CUlinkState link, CUjitInputType type, const char* path, unsigned count,
                CUjit_option* options, void** values);
__ANYWARP_CU(LinkComplete, CUlinkState link, void** code, size_t* bytes);
__ANYWARP_CU(LinkDestroy, CUlinkState link);

// Kernels
__ANYWARP_CU_ORDERED(LaunchKernel, CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                     unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream,
                     void** arguments, void** extra);
__ANYWARP_CU_ORDERED(LaunchCooperativeKernel, CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                     unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream,
                     void** arguments);
__ANYWARP_CU_ORDERED(LaunchKernelEx, const CUlaunchConfig* configuration, CUfunction function, void** arguments,
                     void** extra);
__ANYWARP_CU(FuncGetAttribute, int* value, CUfunction_attribute attribute, CUfunction function);
__ANYWARP_CU(FuncSetAttribute, CUfunction function, CUfunction_attribute attribute, int value);
__ANYWARP_CU(FuncSetCacheConfig, CUfunction function, CUfunc_cache config);
__ANYWARP_CU(FuncSetSharedMemConfig, CUfunction function, CUsharedconfig config);
__ANYWARP_CU(FuncGetName, const char** name, CUfunction function);
__ANYWARP_CU(FuncGetParamInfo, CUfunction function, size_t index, size_t* offset, size_t* bytes);
__ANYWARP_CU(OccupancyMaxActiveBlocksPerMultiprocessor, int* blocks, CUfunction function, int block_size,
             size_t shared_bytes);
__ANYWARP_CU(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int* blocks, CUfunction function, int block_size,
             size_t shared_bytes, unsigned flags);
__ANYWARP_CU(OccupancyMaxPotentialBlockSize, int* grid_size, int* block_size, CUfunction function,
             CUoccupancyB2DSize shared_bytes_of_block, size_t shared_bytes, int limit);
__ANYWARP_CU(OccupancyMaxPotentialBlockSizeWithFlags, int* grid_size, int* block_size, CUfunction function,
             CUoccupancyB2DSize shared_bytes_of_block, size_t shared_bytes, int limit, unsigned flags);
__ANYWARP_CU(OccupancyAvailableDynamicSMemPerBlock, size_t* shared_bytes, CUfunction function, int blocks,
             int block_size);

#include <anywarp/driver_api/cuda_graph_functions.inc>

#pragma GCC visibility pop

// CUDA 13 gave cuCtxCreate a fourth parameter, and CUDA 12 took two from cuGraphInstantiate. All these forms work.
#ifdef __cplusplus
}
extern "C++" inline CUresult cuCtxCreate(CUcontext* context, CUctxCreateParams* parameters, unsigned flags,
                                         CUdevice device) {
  return cuCtxCreate_v4(context, parameters, flags, device);
}
extern "C++" inline CUresult cuGraphInstantiate(CUgraphExec* executable, CUgraph graph, CUgraphNode* culprit, char* log,
                                                size_t log_bytes) {
  return cuGraphInstantiate_v2(executable, graph, culprit, log, log_bytes);
}
#else
#define __ANYWARP_SIXTH(a, b, c, d, e, sixth, ...) sixth
#define cuGraphInstantiate(...) \
  __ANYWARP_SIXTH(__VA_ARGS__, cuGraphInstantiate_v2, 0, cuGraphInstantiateWithFlags, 0)(__VA_ARGS__)
#define __ANYWARP_FIFTH(a, b, c, d, fifth, ...) fifth
#define cuCtxCreate(...) __ANYWARP_FIFTH(__VA_ARGS__, cuCtxCreate_v4, cuCtxCreate_v2, 0)(__VA_ARGS__)
#endif

#endif
