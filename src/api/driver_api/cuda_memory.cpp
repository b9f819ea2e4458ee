// The `cu*` functions that allocate, copy and fill.
#include "api/cuda/memory.h"
#include "api/cuda/transfers.h"
#include "api/driver_api/cuda_entry.h"
#include "api/driver_api/pointers.h"

using namespace anywarp::cuda;
using namespace anywarp::driver_api;

namespace {

void* at(CUdeviceptr pointer) { return reinterpret_cast<void*>(pointer); }
void** at(CUdeviceptr* pointer) { return reinterpret_cast<void**>(pointer); }

/// `code` is what allocating `*start` gave.
cudaError_t adopted(cudaError_t code, void** start) {
  if (code == cudaSuccess) adopt_memory(*start);
  return code;
}

template <class Value>
void fill_rows(CUdeviceptr to, std::size_t pitch, Value value, std::size_t width, std::size_t height,
               Submission submission) {
  require(to % sizeof value == 0 && width <= SIZE_MAX / sizeof value && (height <= 1 || pitch % sizeof value == 0));
  fill_box({at(to), height > 1 ? pitch : SIZE_MAX}, value, sizeof value, {width * sizeof value, height}, submission);
}

}  // namespace

// clang-format off
CONTEXT_ENTRY(MemGetInfo, (size_t* available, size_t* total), return cudaMemGetInfo(available, total))
CONTEXT_ENTRY(MemAlloc, (CUdeviceptr* pointer, size_t bytes),
              require(bytes != 0);
              return adopted(cudaMalloc(at(pointer), bytes), at(pointer)))
CONTEXT_ENTRY(MemAllocPitch, (CUdeviceptr* pointer, size_t* pitch, size_t width, size_t height, unsigned element),
              require(width != 0 && height != 0 && (element == 4 || element == 8 || element == 16));
              return adopted(cudaMallocPitch(at(pointer), pitch, width, height), at(pointer)))
CONTEXT_ENTRY(MemAllocManaged, (CUdeviceptr* pointer, size_t bytes, unsigned flags),
              require(bytes != 0);
              return adopted(cudaMallocManaged(at(pointer), bytes, flags), at(pointer)))
ORDERED_DRIVER_ENTRY(MemAllocAsync, (CUdeviceptr* pointer, size_t bytes, CUstream stream),
      return cudaMallocAsync(at(pointer), bytes, stream))
DRIVER_ENTRY(MemAllocHost, (void** pointer, size_t bytes), return cuMemHostAlloc(pointer, bytes, 0))
CONTEXT_ENTRY(MemHostAlloc, (void** pointer, size_t bytes, unsigned flags),
              return adopted(cudaHostAlloc(pointer, bytes, flags), pointer))
DRIVER_ENTRY(MemFree, (CUdeviceptr pointer), return destroy_owned(cudaFree, at(pointer)))
ORDERED_DRIVER_ENTRY(MemFreeAsync, (CUdeviceptr pointer, CUstream stream),
      return destroy_owned(cudaFreeAsync, at(pointer), stream))
DRIVER_ENTRY(MemFreeHost, (void* pointer), return destroy_owned(cudaFreeHost, pointer))
CONTEXT_ENTRY(MemHostRegister, (void* pointer, size_t bytes, unsigned flags),
              return adopted(cudaHostRegister(pointer, bytes, flags), &pointer))
DRIVER_ENTRY(MemHostUnregister, (void* pointer), return destroy_owned(cudaHostUnregister, pointer))
DRIVER_ENTRY(MemHostGetDevicePointer, (CUdeviceptr* pointer, void* host, unsigned flags),
             return cudaHostGetDevicePointer(at(pointer), host, flags))
DRIVER_ENTRY(MemHostGetFlags, (unsigned* flags, void* host), return cudaHostGetFlags(flags, host))
DRIVER_ENTRY(MemGetAddressRange, (CUdeviceptr* base, size_t* bytes, CUdeviceptr pointer),
             const auto allocation = anywarp::runtime::allocations().containing(at(pointer));
             require(allocation.has_value(), Status::ErrorSymbolNotFound);
             if (base != nullptr) *base = reinterpret_cast<CUdeviceptr>(allocation->start);
             if (bytes != nullptr) *bytes = allocation->bytes)
DRIVER_ENTRY(MemAdvise, (CUdeviceptr pointer, size_t bytes, CUmem_advise advice, CUdevice device),
             return cudaMemAdvise(at(pointer), bytes, cudaMemoryAdvise(advice), device))
ORDERED_DRIVER_ENTRY(MemPrefetchAsync, (CUdeviceptr pointer, size_t bytes, CUdevice device, CUstream stream),
      return cudaMemPrefetchAsync(at(pointer), bytes, device, stream))
ORDERED_DRIVER_ENTRY(StreamAttachMemAsync, (CUstream stream, CUdeviceptr pointer, size_t bytes, unsigned flags),
      return cudaStreamAttachMemAsync(stream, at(pointer), bytes, flags))
DRIVER_ENTRY(PointerSetAttribute, (const void* value, CUpointer_attribute attribute, CUdeviceptr pointer),
             set_pointer_attribute(value, attribute, reinterpret_cast<void*>(pointer), Status::ErrorInvalidValue))
DRIVER_ENTRY(PointerGetAttributes,
             (unsigned count, CUpointer_attribute* attributes, void** values, CUdeviceptr pointer),
             require(count != 0 && attributes != nullptr && values != nullptr);
             for (unsigned i = 0; i < count; ++i)
               get_pointer_attribute(values[i], attributes[i], at(pointer), CU_MEMORYTYPE_DEVICE, IfUnknown::give_zero))

DRIVER_ENTRY(DeviceGetDefaultMemPool, (CUmemoryPool* pool, CUdevice device),
      return cudaDeviceGetDefaultMemPool(pool, device))
DRIVER_ENTRY(DeviceGetMemPool, (CUmemoryPool* pool, CUdevice device), return cudaDeviceGetMemPool(pool, device))
DRIVER_ENTRY(DeviceSetMemPool, (CUdevice device, CUmemoryPool pool), return cudaDeviceSetMemPool(device, pool))
DRIVER_ENTRY(MemPoolCreate, (CUmemoryPool* pool, const CUmemPoolProps* properties),
      return cudaMemPoolCreate(pool, as<const cudaMemPoolProps>(properties)))
DRIVER_ENTRY(MemPoolDestroy, (CUmemoryPool pool), return cudaMemPoolDestroy(pool))
DRIVER_ENTRY(MemPoolGetAttribute, (CUmemoryPool pool, CUmemPool_attribute attribute, void* value),
      return cudaMemPoolGetAttribute(pool, cudaMemPoolAttr(attribute), value))
DRIVER_ENTRY(MemPoolSetAttribute, (CUmemoryPool pool, CUmemPool_attribute attribute, void* value),
      return cudaMemPoolSetAttribute(pool, cudaMemPoolAttr(attribute), value))
DRIVER_ENTRY(MemPoolGetAccess, (CUmemAccess_flags* flags, CUmemoryPool pool, CUmemLocation* location),
      return cudaMemPoolGetAccess(as<cudaMemAccessFlags>(flags), pool, as<cudaMemLocation>(location)))
DRIVER_ENTRY(MemPoolSetAccess, (CUmemoryPool pool, const CUmemAccessDesc* accesses, size_t count),
      return cudaMemPoolSetAccess(pool, as<const cudaMemAccessDesc>(accesses), count))
DRIVER_ENTRY(MemPoolTrimTo, (CUmemoryPool pool, size_t bytes_to_keep), return cudaMemPoolTrimTo(pool, bytes_to_keep))
ORDERED_DRIVER_ENTRY(MemAllocFromPoolAsync, (CUdeviceptr* pointer, size_t bytes, CUmemoryPool pool, CUstream stream),
      return cudaMallocFromPoolAsync(at(pointer), bytes, pool, stream))

#define COPIES(name, To, to_address, From, from_address, kind)                          \
  ORDERED_CONTEXT_ENTRY(name, (To to, From from, size_t bytes),                         \
        return cudaMemcpy(to_address, from_address, bytes, kind))                       \
  ORDERED_CONTEXT_ENTRY(name##Async, (To to, From from, size_t bytes, CUstream stream), \
        return cudaMemcpyAsync(to_address, from_address, bytes, kind, stream))
COPIES(Memcpy, CUdeviceptr, at(to), CUdeviceptr, at(from), cudaMemcpyDefault)
COPIES(MemcpyHtoD, CUdeviceptr, at(to), const void*, from, cudaMemcpyHostToDevice)
COPIES(MemcpyDtoH, void*, to, CUdeviceptr, at(from), cudaMemcpyDeviceToHost)
COPIES(MemcpyDtoD, CUdeviceptr, at(to), CUdeviceptr, at(from), cudaMemcpyDeviceToDevice)
ORDERED_CONTEXT_ENTRY(MemcpyPeer,
      (CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes),
      return cudaMemcpyPeer(at(to), device_of(id_of(to_context)), at(from), device_of(id_of(from_context)), bytes))
ORDERED_CONTEXT_ENTRY(MemcpyPeerAsync,
      (CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t bytes, CUstream stream),
      return cudaMemcpyPeerAsync(at(to), device_of(id_of(to_context)), at(from), device_of(id_of(from_context)), bytes,
                                 stream))

#define FILLS(bits, Value)                                                                                         \
  ORDERED_CONTEXT_ENTRY(MemsetD##bits, (CUdeviceptr to, Value value, size_t count),                                \
        fill_rows(to, 0, value, count, 1, kBlocking))                                                              \
  ORDERED_CONTEXT_ENTRY(MemsetD##bits##Async, (CUdeviceptr to, Value value, size_t count, CUstream stream),        \
        fill_rows(to, 0, value, count, 1, in_stream(stream)))                                                      \
  ORDERED_CONTEXT_ENTRY(MemsetD2D##bits, (CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height), \
        fill_rows(to, pitch, value, width, height, kBlocking))                                                     \
  ORDERED_CONTEXT_ENTRY(MemsetD2D##bits##Async,                                                                    \
        (CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height, CUstream stream),                 \
        fill_rows(to, pitch, value, width, height, in_stream(stream)))
FILLS(8, unsigned char)
FILLS(16, unsigned short)
FILLS(32, unsigned)
// clang-format on
