// The functions that CUDA and HIP declare alike. `__ANYWARP_API` puts the one's prefix or the other's before a name.
// `__ANYWARP_ORDERED` declares one that may use the default stream, with its twin for per-thread default streams.
// `__ANYWARP_DEFAULT` stays defined, for the functions that only the includer has.

#ifdef __cplusplus
#define __ANYWARP_DEFAULT(value) = value
extern "C" {
#else
#define __ANYWARP_DEFAULT(value)
#endif
#pragma GCC visibility push(default)

#define __ANYWARP_STATUS __ANYWARP_API(Error_t)

const char* __ANYWARP_API(GetErrorName)(__ANYWARP_STATUS error);
const char* __ANYWARP_API(GetErrorString)(__ANYWARP_STATUS error);

// Errors
__ANYWARP_STATUS __ANYWARP_API(GetLastError)(void);
__ANYWARP_STATUS __ANYWARP_API(PeekAtLastError)(void);

// Devices
__ANYWARP_STATUS __ANYWARP_API(GetDeviceCount)(int* count);
__ANYWARP_STATUS __ANYWARP_API(GetDevice)(int* device);
__ANYWARP_STATUS __ANYWARP_API(SetDevice)(int device);
__ANYWARP_STATUS __ANYWARP_API(ChooseDevice)(int* device, const __ANYWARP_API(DeviceProp)* wanted);
__ANYWARP_STATUS __ANYWARP_API(GetDeviceProperties)(__ANYWARP_API(DeviceProp)* properties, int device);
__ANYWARP_STATUS __ANYWARP_API(DeviceGetAttribute)(int* value, __ANYWARP_API(DeviceAttr) attribute, int device);
__ANYWARP_STATUS __ANYWARP_API(DeviceGetPCIBusId)(char* text, int length, int device);
__ANYWARP_STATUS __ANYWARP_API(DeviceGetByPCIBusId)(int* device, const char* text);
__ANYWARP_STATUS __ANYWARP_API(GetDeviceFlags)(unsigned* flags);
__ANYWARP_STATUS __ANYWARP_API(SetDeviceFlags)(unsigned flags);
__ANYWARP_STATUS __ANYWARP_API(DeviceGetLimit)(size_t* value, __ANYWARP_API(Limit) limit);
__ANYWARP_STATUS __ANYWARP_API(DeviceSetLimit)(__ANYWARP_API(Limit) limit, size_t value);
__ANYWARP_STATUS __ANYWARP_API(DeviceGetCacheConfig)(__ANYWARP_API(FuncCache)* config);
__ANYWARP_STATUS __ANYWARP_API(DeviceSetCacheConfig)(__ANYWARP_API(FuncCache) config);
__ANYWARP_STATUS __ANYWARP_API(DeviceGetSharedMemConfig)(__ANYWARP_API(SharedMemConfig)* config);
__ANYWARP_STATUS __ANYWARP_API(DeviceSetSharedMemConfig)(__ANYWARP_API(SharedMemConfig) config);
__ANYWARP_STATUS __ANYWARP_API(DeviceGetStreamPriorityRange)(int* least, int* greatest);
__ANYWARP_STATUS __ANYWARP_API(DeviceCanAccessPeer)(int* can, int device, int peer);
__ANYWARP_STATUS __ANYWARP_API(DeviceEnablePeerAccess)(int peer, unsigned flags);
__ANYWARP_STATUS __ANYWARP_API(DeviceDisablePeerAccess)(int peer);
__ANYWARP_STATUS __ANYWARP_API(DeviceGetP2PAttribute)(
    int* value, __ANYWARP_API(DeviceP2PAttr) attribute, int device, int peer);
__ANYWARP_STATUS __ANYWARP_API(DeviceSynchronize)(void);
__ANYWARP_STATUS __ANYWARP_API(DeviceReset)(void);
__ANYWARP_STATUS __ANYWARP_API(DriverGetVersion)(int* version);
__ANYWARP_STATUS __ANYWARP_API(RuntimeGetVersion)(int* version);
__ANYWARP_STATUS __ANYWARP_API(ProfilerStart)(void);
__ANYWARP_STATUS __ANYWARP_API(ProfilerStop)(void);
__ANYWARP_STATUS __ANYWARP_API(SetValidDevices)(int* devices, int count);
__ANYWARP_STATUS __ANYWARP_API(CtxResetPersistingL2Cache)(void);

// Memory
__ANYWARP_STATUS __ANYWARP_API(Malloc)(void** pointer, size_t bytes);
__ANYWARP_STATUS __ANYWARP_API(MallocManaged)(void** pointer, size_t bytes, unsigned flags __ANYWARP_DEFAULT(1));
__ANYWARP_STATUS __ANYWARP_API(MallocPitch)(void** pointer, size_t* pitch, size_t width, size_t height);
__ANYWARP_STATUS __ANYWARP_API(Malloc3D)(__ANYWARP_API(PitchedPtr)* pointer, __ANYWARP_API(Extent) extent);
__ANYWARP_ORDERED(MallocAsync, (void** pointer, size_t bytes, __ANYWARP_API(Stream_t) stream));
__ANYWARP_STATUS __ANYWARP_API(MallocHost)(void** pointer, size_t bytes);
__ANYWARP_STATUS __ANYWARP_API(HostAlloc)(void** pointer, size_t bytes, unsigned flags);
__ANYWARP_STATUS __ANYWARP_API(Free)(void* pointer);
__ANYWARP_ORDERED(FreeAsync, (void* pointer, __ANYWARP_API(Stream_t) stream));
__ANYWARP_STATUS __ANYWARP_API(FreeHost)(void* pointer);
__ANYWARP_STATUS __ANYWARP_API(HostRegister)(void* pointer, size_t bytes, unsigned flags);
__ANYWARP_STATUS __ANYWARP_API(HostUnregister)(void* pointer);
__ANYWARP_STATUS __ANYWARP_API(HostGetDevicePointer)(void** pointer, void* host, unsigned flags);
__ANYWARP_STATUS __ANYWARP_API(HostGetFlags)(unsigned* flags, void* host);
__ANYWARP_STATUS __ANYWARP_API(PointerGetAttributes)(__ANYWARP_API(PointerAttributes)* attributes, const void* pointer);
__ANYWARP_STATUS __ANYWARP_API(MemGetInfo)(size_t* available, size_t* total);
__ANYWARP_STATUS __ANYWARP_API(MemAdvise)(
    const void* pointer, size_t bytes, __ANYWARP_API(MemoryAdvise) advice, int device);
__ANYWARP_STATUS __ANYWARP_API(MemAdvise_v2)(
    const void* pointer, size_t bytes, __ANYWARP_API(MemoryAdvise) advice, __ANYWARP_API(MemLocation) location);
__ANYWARP_ORDERED(MemPrefetchAsync, (
    const void* pointer, size_t bytes, int device, __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(MemPrefetchAsync_v2, (
    const void* pointer, size_t bytes, __ANYWARP_API(MemLocation) location, unsigned flags,
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(StreamAttachMemAsync, (
    __ANYWARP_API(Stream_t) stream, void* pointer, size_t bytes __ANYWARP_DEFAULT(0),
    unsigned flags __ANYWARP_DEFAULT(4)));
__ANYWARP_STATUS __ANYWARP_API(MemRangeGetAttribute)(
    void* value, size_t value_bytes, __ANYWARP_API(MemRangeAttribute) attribute, const void* pointer, size_t bytes);
__ANYWARP_STATUS __ANYWARP_API(MemRangeGetAttributes)(
    void** values, size_t* value_bytes, __ANYWARP_API(MemRangeAttribute)* attributes, size_t count, const void* pointer,
    size_t bytes);

// Memory pools
__ANYWARP_STATUS __ANYWARP_API(DeviceGetDefaultMemPool)(__ANYWARP_API(MemPool_t)* pool, int device);
__ANYWARP_STATUS __ANYWARP_API(DeviceGetMemPool)(__ANYWARP_API(MemPool_t)* pool, int device);
__ANYWARP_STATUS __ANYWARP_API(DeviceSetMemPool)(int device, __ANYWARP_API(MemPool_t) pool);
__ANYWARP_STATUS __ANYWARP_API(MemPoolCreate)(
    __ANYWARP_API(MemPool_t)* pool, const __ANYWARP_API(MemPoolProps)* properties);
__ANYWARP_STATUS __ANYWARP_API(MemPoolDestroy)(__ANYWARP_API(MemPool_t) pool);
__ANYWARP_STATUS __ANYWARP_API(MemPoolGetAttribute)(
    __ANYWARP_API(MemPool_t) pool, __ANYWARP_API(MemPoolAttr) attribute, void* value);
__ANYWARP_STATUS __ANYWARP_API(MemPoolSetAttribute)(
    __ANYWARP_API(MemPool_t) pool, __ANYWARP_API(MemPoolAttr) attribute, void* value);
__ANYWARP_STATUS __ANYWARP_API(MemPoolGetAccess)(
    __ANYWARP_API(MemAccessFlags)* flags, __ANYWARP_API(MemPool_t) pool, __ANYWARP_API(MemLocation)* location);
__ANYWARP_STATUS __ANYWARP_API(MemPoolSetAccess)(
    __ANYWARP_API(MemPool_t) pool, const __ANYWARP_API(MemAccessDesc)* accesses, size_t count);
__ANYWARP_STATUS __ANYWARP_API(MemPoolTrimTo)(__ANYWARP_API(MemPool_t) pool, size_t bytes_to_keep);
__ANYWARP_ORDERED(MallocFromPoolAsync, (
    void** pointer, size_t bytes, __ANYWARP_API(MemPool_t) pool, __ANYWARP_API(Stream_t) stream));

// Copies and fills
__ANYWARP_ORDERED(Memcpy, (void* to, const void* from, size_t bytes, __ANYWARP_API(MemcpyKind) kind));
__ANYWARP_ORDERED(MemcpyAsync, (
    void* to, const void* from, size_t bytes, __ANYWARP_API(MemcpyKind) kind,
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(MemcpyPeer, (void* to, int to_device, const void* from, int from_device, size_t bytes));
__ANYWARP_ORDERED(MemcpyPeerAsync, (
    void* to, int to_device, const void* from, int from_device, size_t bytes,
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(Memcpy2D, (
    void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
    __ANYWARP_API(MemcpyKind) kind));
__ANYWARP_ORDERED(Memcpy2DAsync, (
    void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
    __ANYWARP_API(MemcpyKind) kind, __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(Memcpy3D, (const __ANYWARP_API(Memcpy3DParms)* copy));
__ANYWARP_ORDERED(Memcpy3DAsync, (
    const __ANYWARP_API(Memcpy3DParms)* copy, __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(Memset, (void* to, int value, size_t bytes));
__ANYWARP_ORDERED(MemsetAsync, (
    void* to, int value, size_t bytes, __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(Memset2D, (void* to, size_t pitch, int value, size_t width, size_t height));
__ANYWARP_ORDERED(Memset2DAsync, (
    void* to, size_t pitch, int value, size_t width, size_t height,
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(Memset3D, (__ANYWARP_API(PitchedPtr) to, int value, __ANYWARP_API(Extent) extent));
__ANYWARP_ORDERED(Memset3DAsync, (
    __ANYWARP_API(PitchedPtr) to, int value, __ANYWARP_API(Extent) extent,
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(Memcpy3DPeer, (const __ANYWARP_API(Memcpy3DPeerParms)* copy));
__ANYWARP_ORDERED(Memcpy3DPeerAsync, (
    const __ANYWARP_API(Memcpy3DPeerParms)* copy, __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));

// Device variables
__ANYWARP_STATUS __ANYWARP_API(GetSymbolAddress)(void** pointer, const void* symbol);
__ANYWARP_STATUS __ANYWARP_API(GetSymbolSize)(size_t* bytes, const void* symbol);
__ANYWARP_ORDERED(MemcpyToSymbol, (
    const void* symbol, const void* from, size_t bytes, size_t offset __ANYWARP_DEFAULT(0),
    __ANYWARP_API(MemcpyKind) kind __ANYWARP_DEFAULT(__ANYWARP_API(MemcpyHostToDevice))));
__ANYWARP_ORDERED(MemcpyFromSymbol, (
    void* to, const void* symbol, size_t bytes, size_t offset __ANYWARP_DEFAULT(0),
    __ANYWARP_API(MemcpyKind) kind __ANYWARP_DEFAULT(__ANYWARP_API(MemcpyDeviceToHost))));
__ANYWARP_ORDERED(MemcpyToSymbolAsync, (
    const void* symbol, const void* from, size_t bytes, size_t offset, __ANYWARP_API(MemcpyKind) kind,
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(MemcpyFromSymbolAsync, (
    void* to, const void* symbol, size_t bytes, size_t offset, __ANYWARP_API(MemcpyKind) kind,
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));

// Streams
__ANYWARP_STATUS __ANYWARP_API(StreamCreate)(__ANYWARP_API(Stream_t)* stream);
__ANYWARP_STATUS __ANYWARP_API(StreamCreateWithFlags)(__ANYWARP_API(Stream_t)* stream, unsigned flags);
__ANYWARP_STATUS __ANYWARP_API(StreamCreateWithPriority)(__ANYWARP_API(Stream_t)* stream, unsigned flags, int priority);
__ANYWARP_STATUS __ANYWARP_API(StreamDestroy)(__ANYWARP_API(Stream_t) stream);
__ANYWARP_ORDERED(StreamGetFlags, (__ANYWARP_API(Stream_t) stream, unsigned* flags));
__ANYWARP_ORDERED(StreamGetPriority, (__ANYWARP_API(Stream_t) stream, int* priority));
__ANYWARP_ORDERED(StreamGetDevice, (__ANYWARP_API(Stream_t) stream, int* device));
__ANYWARP_ORDERED(StreamQuery, (__ANYWARP_API(Stream_t) stream));
__ANYWARP_ORDERED(StreamSynchronize, (__ANYWARP_API(Stream_t) stream));
__ANYWARP_ORDERED(StreamWaitEvent, (
    __ANYWARP_API(Stream_t) stream, __ANYWARP_API(Event_t) event, unsigned flags __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(StreamAddCallback, (
    __ANYWARP_API(Stream_t) stream, __ANYWARP_API(StreamCallback_t) callback, void* data, unsigned flags));
__ANYWARP_ORDERED(LaunchHostFunc, (__ANYWARP_API(Stream_t) stream, __ANYWARP_API(HostFn_t) function, void* data));
__ANYWARP_ORDERED(StreamGetId, (__ANYWARP_API(Stream_t) stream, unsigned long long* id));
__ANYWARP_ORDERED(StreamGetAttribute, (
    __ANYWARP_API(Stream_t) stream, __ANYWARP_API(StreamAttrID) attribute, __ANYWARP_API(StreamAttrValue)* value));
__ANYWARP_ORDERED(StreamSetAttribute, (
    __ANYWARP_API(Stream_t) stream, __ANYWARP_API(StreamAttrID) attribute,
    const __ANYWARP_API(StreamAttrValue)* value));
__ANYWARP_ORDERED(StreamCopyAttributes, (__ANYWARP_API(Stream_t) stream, __ANYWARP_API(Stream_t) from));

// Events
__ANYWARP_STATUS __ANYWARP_API(EventCreate)(__ANYWARP_API(Event_t)* event);
__ANYWARP_STATUS __ANYWARP_API(EventCreateWithFlags)(__ANYWARP_API(Event_t)* event, unsigned flags);
__ANYWARP_STATUS __ANYWARP_API(EventDestroy)(__ANYWARP_API(Event_t) event);
__ANYWARP_ORDERED(EventRecord, (__ANYWARP_API(Event_t) event, __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(EventRecordWithFlags, (
    __ANYWARP_API(Event_t) event, __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0),
    unsigned flags __ANYWARP_DEFAULT(0)));
__ANYWARP_STATUS __ANYWARP_API(EventQuery)(__ANYWARP_API(Event_t) event);
__ANYWARP_STATUS __ANYWARP_API(EventSynchronize)(__ANYWARP_API(Event_t) event);
__ANYWARP_STATUS __ANYWARP_API(EventElapsedTime)(
    float* milliseconds, __ANYWARP_API(Event_t) start, __ANYWARP_API(Event_t) end);

// Kernels
__ANYWARP_ORDERED(LaunchKernel, (
    const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes __ANYWARP_DEFAULT(0),
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(LaunchCooperativeKernel, (
    const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes __ANYWARP_DEFAULT(0),
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_STATUS __ANYWARP_API(FuncGetAttributes)(__ANYWARP_API(FuncAttributes)* attributes, const void* kernel);
__ANYWARP_STATUS __ANYWARP_API(FuncSetAttribute)(const void* kernel, __ANYWARP_API(FuncAttribute) attribute, int value);
__ANYWARP_STATUS __ANYWARP_API(FuncSetCacheConfig)(const void* kernel, __ANYWARP_API(FuncCache) config);
__ANYWARP_STATUS __ANYWARP_API(FuncSetSharedMemConfig)(const void* kernel, __ANYWARP_API(SharedMemConfig) config);
__ANYWARP_STATUS __ANYWARP_API(OccupancyMaxActiveBlocksPerMultiprocessor)(
    int* blocks, const void* kernel, int block_size, size_t shared_bytes);
__ANYWARP_STATUS __ANYWARP_API(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(
    int* blocks, const void* kernel, int block_size, size_t shared_bytes, unsigned flags);
__ANYWARP_STATUS __ANYWARP_API(OccupancyAvailableDynamicSMemPerBlock)(
    size_t* shared_bytes, const void* kernel, int blocks, int block_size);
__ANYWARP_ORDERED(LaunchKernelExC, (
    const __ANYWARP_API(LaunchConfig_t)* configuration, const void* kernel, void** arguments));
__ANYWARP_ORDERED(ConfigureCall, (
    dim3 grid, dim3 block, size_t shared_bytes __ANYWARP_DEFAULT(0),
    __ANYWARP_API(Stream_t) stream __ANYWARP_DEFAULT(0)));
__ANYWARP_STATUS __ANYWARP_API(SetupArgument)(const void* argument, size_t bytes, size_t offset);

#include <anywarp/host_api/graph_functions.inc>

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

static __inline__ __ANYWARP_API(Extent) __ANYWARP_MAKE(Extent)(size_t width, size_t height, size_t depth) {
  const __ANYWARP_API(Extent) extent = {width, height, depth};
  return extent;
}
static __inline__ __ANYWARP_API(Pos) __ANYWARP_MAKE(Pos)(size_t x, size_t y, size_t z) {
  const __ANYWARP_API(Pos) position = {x, y, z};
  return position;
}
static __inline__ __ANYWARP_API(PitchedPtr) __ANYWARP_MAKE(PitchedPtr)(
    void* pointer, size_t pitch, size_t width, size_t height) {
  const __ANYWARP_API(PitchedPtr) pitched = {pointer, pitch, width, height};
  return pitched;
}

#ifdef __cplusplus
extern "C++" {
#include <anywarp/host_api/overloads.inc>
}
#endif

#include <anywarp/host_api/texture_functions.inc>

#undef __ANYWARP_STATUS
