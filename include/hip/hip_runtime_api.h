// The host side of HIP's runtime API, for C, C++ and HIP.
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

#include <hip/hip_vector_types.h>
#include <hip/hip_version.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

typedef enum hipError_t {
#define __ANYWARP_CODE(name, number, text) hip##name = number,
#define __ANYWARP_CUDA_CODE(name, number, text)
#define __ANYWARP_HIP_CODE(name, number, text) hip##name = number,
#include <anywarp/host_api/status_codes.def>
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorMapBufferObjectFailed = hipErrorMapFailed,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle
} hipError_t;
enum { HIP_SUCCESS, HIP_ERROR_INVALID_VALUE, HIP_ERROR_NOT_INITIALIZED, HIP_ERROR_LAUNCH_OUT_OF_RESOURCES };

typedef struct ihipStream_t* hipStream_t;
typedef struct ihipEvent_t* hipEvent_t;
typedef struct ihipGraph* hipGraph_t;
typedef struct hipGraphNode* hipGraphNode_t;
typedef struct hipGraphExec* hipGraphExec_t;
typedef struct hipUserObject* hipUserObject_t;
typedef struct ihipMemPoolHandle_t* hipMemPool_t;
typedef int hipDevice_t;
typedef void* hipDeviceptr_t;

typedef enum hipDeviceAttribute_t {
#define __ANYWARP_ATTRIBUTE(number, cuda, hip, property) hipDeviceAttribute##hip = number,
#include <anywarp/host_api/device_attributes.def>
  hipDeviceAttributeSharedMemPerMultiprocessor = hipDeviceAttributeMaxSharedMemoryPerMultiprocessor,
  hipDeviceAttributeClockInstructionRate = 10000,
  hipDeviceAttributeWallClockRate = 10001,
  hipDeviceAttributeIsLargeBar = 10002,
  hipDeviceAttributeAsicRevision = 10003,
  hipDeviceAttributeImageSupport = 10004,
  hipDeviceAttributePhysicalMultiProcessorCount = 10005,
  hipDeviceAttributeFineGrainSupport = 10006,
  hipDeviceAttributeCanUseStreamWaitValue = 10007,
  hipDeviceAttributeVirtualMemoryManagementSupported = 10008
} hipDeviceAttribute_t;

typedef enum hipMemoryAdvise {
  hipMemAdviseSetReadMostly = 1,
  hipMemAdviseUnsetReadMostly = 2,
  hipMemAdviseSetPreferredLocation = 3,
  hipMemAdviseUnsetPreferredLocation = 4,
  hipMemAdviseSetAccessedBy = 5,
  hipMemAdviseUnsetAccessedBy = 6,
  hipMemAdviseSetCoarseGrain = 100,
  hipMemAdviseUnsetCoarseGrain = 101
} hipMemoryAdvise;

typedef enum hipMemRangeAttribute {
  hipMemRangeAttributeReadMostly = 1,
  hipMemRangeAttributePreferredLocation = 2,
  hipMemRangeAttributeAccessedBy = 3,
  hipMemRangeAttributeLastPrefetchLocation = 4,
  hipMemRangeAttributeCoherencyMode = 100
} hipMemRangeAttribute;

typedef enum hipMemRangeCoherencyMode {
  hipMemRangeCoherencyModeFineGrain = 0,
  hipMemRangeCoherencyModeCoarseGrain = 1,
  hipMemRangeCoherencyModeIndeterminate = 2
} hipMemRangeCoherencyMode;

// Where each thread is to have a default stream of its own, calls go to the twins that know it.
#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#define __ANYWARP_TWIN(symbol) __asm__(#symbol)
#else
#define __ANYWARP_TWIN(symbol)
#endif
#define __ANYWARP_ORDERED(name, parameters) \
  hipError_t hip##name##_spt parameters;    \
  hipError_t hip##name parameters __ANYWARP_TWIN(hip##name##_spt)

#define __ANYWARP_API(name) hip##name
#define __ANYWARP_MAKE(name) make_hip##name
#define __ANYWARP_MORE_COPY_KINDS hipMemcpyDeviceToDeviceNoCU = 1024
#define __ANYWARP_MORE_MEMORY_TYPES hipMemoryTypeArray = 10, hipMemoryTypeUnified = 11
#include <anywarp/host_api/types.inc>
#undef __ANYWARP_MORE_COPY_KINDS
#undef __ANYWARP_MORE_MEMORY_TYPES
#include <anywarp/host_api/hip_textures.inc>

// CUDA has the fields of these four in another order.
typedef struct hipAccessPolicyWindow {
  void* base_ptr;
  hipAccessProperty hitProp;
  float hitRatio;
  hipAccessProperty missProp;
  size_t num_bytes;
} hipAccessPolicyWindow;

typedef struct hipKernelNodeParams {
  dim3 blockDim;
  void** extra;
  void* func;
  dim3 gridDim;
  void** kernelParams;
  unsigned sharedMemBytes;
} hipKernelNodeParams;

typedef struct hipMemsetParams {
  void* dst;
  unsigned elementSize;
  size_t height, pitch;
  unsigned value;
  size_t width;
} hipMemsetParams;

typedef struct hipGraphInstantiateParams {
  hipGraphNode_t errNode_out;
  unsigned long long flags;
  hipGraphInstantiateResult result_out;
  hipStream_t uploadStream;
} hipGraphInstantiateParams;

#include <anywarp/host_api/launch_types.inc>
#include <anywarp/host_api/pool_types.inc>
// After the two that it uses.
#include <anywarp/host_api/graph_types.inc>

typedef enum hipDriverProcAddressQueryResult {
  HIP_GET_PROC_ADDRESS_SUCCESS = 0,
  HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND = 1,
  HIP_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2
} hipDriverProcAddressQueryResult;

typedef struct hipDeviceArch_t {
  unsigned hasGlobalInt32Atomics : 1;
  unsigned hasGlobalFloatAtomicExch : 1;
  unsigned hasSharedInt32Atomics : 1;
  unsigned hasSharedFloatAtomicExch : 1;
  unsigned hasFloatAtomicAdd : 1;
  unsigned hasGlobalInt64Atomics : 1;
  unsigned hasSharedInt64Atomics : 1;
  unsigned hasDoubles : 1;
  unsigned hasWarpVote : 1;
  unsigned hasWarpBallot : 1;
  unsigned hasWarpShuffle : 1;
  unsigned hasFunnelShift : 1;
  unsigned hasThreadFenceSystem : 1;
  unsigned hasSyncThreadsExt : 1;
  unsigned hasSurfaceFuncs : 1;
  unsigned has3dGrid : 1;
  unsigned hasDynamicParallelism : 1;
} hipDeviceArch_t;

typedef struct hipDeviceProp_t {
#include <anywarp/host_api/device_properties.inc>
  char gcnArchName[256];
  int gcnArch;  // Of ROCm 5. It is 0, which is no chip.
  size_t maxSharedMemoryPerMultiProcessor;
  int clockInstructionRate;
  hipDeviceArch_t arch;
  int isLargeBar;
  int asicRevision;
  int hipReserved[32];
} hipDeviceProp_t;

// HIP's names for the types that the shared declarations know by CUDA's, and the reverse.
typedef hipLimit hipLimit_t;
typedef hipFuncCache hipFuncCache_t;
typedef hipPointerAttributes hipPointerAttribute_t;
typedef hipDeviceProp_t hipDeviceProp;
typedef hipDeviceAttribute_t hipDeviceAttr;

#define hipStreamAttributeAccessPolicyWindow hipLaunchAttributeAccessPolicyWindow
#define hipStreamAttributeSynchronizationPolicy hipLaunchAttributeSynchronizationPolicy
#define hipStreamAttributePriority hipLaunchAttributePriority
#define hipStreamAttributeMemSyncDomainMap hipLaunchAttributeMemSyncDomainMap
#define hipStreamAttributeMemSyncDomain hipLaunchAttributeMemSyncDomain
#define hipKernelNodeAttributeAccessPolicyWindow hipLaunchAttributeAccessPolicyWindow
#define hipKernelNodeAttributeCooperative hipLaunchAttributeCooperative
#define hipKernelNodeAttributePriority hipLaunchAttributePriority
#define hipKernelNodeAttributeClusterDimension hipLaunchAttributeClusterDimension
#define hipKernelNodeAttributeClusterSchedulingPolicyPreference hipLaunchAttributeClusterSchedulingPolicyPreference
#define hipKernelNodeAttributeMemSyncDomainMap hipLaunchAttributeMemSyncDomainMap
#define hipKernelNodeAttributeMemSyncDomain hipLaunchAttributeMemSyncDomain

#define hipStreamDefault 0x0
#define hipStreamNonBlocking 0x1
#define hipStreamLegacy ((hipStream_t)0x1)
#define hipStreamPerThread ((hipStream_t)0x2)

#define hipEventDefault 0x0
#define hipEventBlockingSync 0x1
#define hipEventDisableTiming 0x2
#define hipEventInterprocess 0x4
#define hipEventRecordDefault 0x0
#define hipEventRecordExternal 0x1
#define hipEventWaitDefault 0x0
#define hipEventWaitExternal 0x1

#define hipHostAllocDefault 0x0
#define hipHostAllocPortable 0x1
#define hipHostAllocMapped 0x2
#define hipHostAllocWriteCombined 0x4
#define hipHostRegisterDefault 0x0
#define hipHostRegisterPortable 0x1
#define hipHostRegisterMapped 0x2
#define hipHostRegisterIoMemory 0x4
#define hipHostRegisterReadOnly 0x8
#define hipMemAttachGlobal 0x1
#define hipMemAttachHost 0x2
#define hipMemAttachSingle 0x4

#define hipDeviceScheduleAuto 0x0
#define hipDeviceScheduleSpin 0x1
#define hipDeviceScheduleYield 0x2
#define hipDeviceScheduleBlockingSync 0x4
#define hipDeviceScheduleMask 0x7
#define hipDeviceMapHost 0x8
#define hipDeviceLmemResizeToMax 0x10
#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)

#define hipOccupancyDefault 0x0
#define hipOccupancyDisableCachingOverride 0x1

#define hipEventDisableSystemFence 0x20000000
#define hipEventReleaseToDevice 0x40000000
#define hipEventReleaseToSystem 0x80000000
#define hipHostMallocDefault 0x0
#define hipHostMallocPortable 0x1
#define hipHostMallocMapped 0x2
#define hipHostMallocWriteCombined 0x4
#define hipHostMallocNumaUser 0x20000000
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000
#define hipDeviceMallocDefault 0x0
#define hipDeviceMallocFinegrained 0x1
#define hipMallocSignalMemory 0x2
#define hipDeviceMallocUncached 0x3
#define hipDeviceMallocContiguous 0x4
#define hipExtAnyOrderLaunch 0x1
#define hipStreamWaitValueGte 0x0
#define hipStreamWaitValueEq 0x1
#define hipStreamWaitValueAnd 0x2
#define hipStreamWaitValueNor 0x3

#include <anywarp/host_api/functions.inc>
#undef __ANYWARP_API
#undef __ANYWARP_MAKE

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#include <anywarp/host_api/hip_functions.inc>

#include <anywarp/driver_api/hip_modules.inc>

#ifdef __cplusplus
// What `<<<...>>>` calls.
unsigned __hipPushCallConfiguration_spt(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream);
unsigned __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0, hipStream_t stream = 0)
    __ANYWARP_TWIN(__hipPushCallConfiguration_spt);
#endif
hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, hipStream_t* stream);

#pragma GCC visibility pop
#undef __ANYWARP_DEFAULT
#undef __ANYWARP_ORDERED
#undef __ANYWARP_TWIN
#ifdef __cplusplus
}

extern "C++" template <class __T>
inline hipError_t hipHostMalloc(__T** pointer, size_t bytes, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc((void**)pointer, bytes, flags);
}
#endif

#define HIP_SYMBOL(variable) variable
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#if defined(HIP_TEMPLATE_KERNEL_LAUNCH) && defined(__HIP__)
// A function takes a kernel's name with commas in it. The default for `__Kernel` lets the arguments choose one.
template <class... __Arguments, class __Kernel = void (*)(__Arguments...)>
static inline void hipLaunchKernelGGL(__Kernel kernel, dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                                      __Arguments... arguments) {
  kernel<<<grid, block, shared_bytes, stream>>>(arguments...);
}
#else
// In two steps, so that the commas of a HIP_KERNEL_NAME stay within parentheses.
#define hipLaunchKernelGGL(kernel, ...) __ANYWARP_LAUNCH((kernel), __VA_ARGS__)
#define __ANYWARP_LAUNCH(kernel, grid, block, shared_bytes, stream, ...) \
  do {                                                                   \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__);  \
  } while (0)
#endif

#endif
