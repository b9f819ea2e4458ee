// The functions that HIP has and CUDA lacks, or declares otherwise.

ENTRY(Init, (unsigned flags), require_flags(flags, 0); current_context())
ENTRY(ExtGetLastError, (), return hipGetLastError())
ENTRY(DeviceGet, (hipDevice_t* device, int ordinal), required(device) = context_at(ordinal).ordinal)
ENTRY(DeviceGetName, (char* name, int length, hipDevice_t device),
      require(name != nullptr && length > 0);
      std::snprintf(name, length, "%s", context_at(device).device.info().name.c_str()))
ENTRY(DeviceTotalMem, (size_t* bytes, hipDevice_t device),
      required(bytes) = context_at(device).device.info().memory_bytes)
ENTRY(DeviceComputeCapability, (int* major, int* minor, hipDevice_t device),
      const hipDeviceProp_t properties = properties_of(context_at(device));
      std::tie(required(major), required(minor)) = std::tie(properties.major, properties.minor))
ENTRY(DeviceGetUuid, (hipUUID* uuid, hipDevice_t device), required(uuid) = properties_of(context_at(device)).uuid)
ENTRY(GetProcAddress,
      (const char* name, void** function, int /*version*/, uint64_t flags, hipDriverProcAddressQueryResult* result),
      require(name != nullptr && flags == 0);
      const bool is_found = (required(function) = exported_function(name)) != nullptr;
      if (result != nullptr) *result = is_found ? HIP_GET_PROC_ADDRESS_SUCCESS : HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
      require(is_found))

ENTRY(HostMalloc, (void** pointer, size_t bytes, unsigned flags), return hipHostAlloc(pointer, bytes, flags))
ENTRY(HostFree, (void* pointer), free_host_memory(pointer))
// Unlike CUDA's, it takes pinned memory too.
ENTRY(Free, (void* pointer),
      const auto allocation = anywarp::runtime::allocations().containing(pointer);
      allocation && allocation->kind == MemoryKind::host ? free_host_memory(pointer) : free_device_memory(pointer))
ENTRY(ExtMallocWithFlags, (void** pointer, size_t bytes, unsigned flags),
      const bool is_signal = flags == hipMallocSignalMemory;
      require(flags <= hipDeviceMallocContiguous && (!is_signal || bytes == sizeof(uint64_t)));
      allocate(pointer, bytes, is_signal ? MemoryKind::host : MemoryKind::device, flags))
ENTRY(MemAllocHost, (void** pointer, size_t bytes), return hipMallocHost(pointer, bytes))
ENTRY(MemAllocPitch, (hipDeviceptr_t* pointer, size_t* pitch, size_t width, size_t height, unsigned /*item_bytes*/),
      return hipMallocPitch(pointer, pitch, width, height))
ENTRY(MemGetAddressRange, (hipDeviceptr_t* base, size_t* bytes, hipDeviceptr_t pointer),
      const auto allocation = anywarp::runtime::allocations().containing(pointer);
      require(allocation.has_value(), Status::ErrorSymbolNotFound);
      if (base != nullptr) *base = allocation->start;
      if (bytes != nullptr) *bytes = allocation->bytes)
ENTRY(MemPtrGetInfo, (void* pointer, size_t* bytes), required(bytes) = allocation_of(pointer).bytes)

ORDERED_ENTRY(MemcpyWithStream, (void* to, const void* from, size_t bytes, hipMemcpyKind kind, hipStream_t stream),
      copy(kDialect, {to}, {from}, {bytes}, Direction(kind), in_stream(stream));
      stream_for(stream).synchronize())
ORDERED_ENTRY(MemcpyHtoD, (hipDeviceptr_t to, const void* from, size_t bytes),
      return hipMemcpy(to, from, bytes, hipMemcpyHostToDevice))
ORDERED_ENTRY(MemcpyDtoH, (void* to, hipDeviceptr_t from, size_t bytes),
      return hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost))
ORDERED_ENTRY(MemcpyDtoD, (hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes),
      return hipMemcpy(to, from, bytes, hipMemcpyDeviceToDevice))
ORDERED_ENTRY(MemcpyHtoDAsync, (hipDeviceptr_t to, const void* from, size_t bytes, hipStream_t stream),
      return hipMemcpyAsync(to, from, bytes, hipMemcpyHostToDevice, stream))
ORDERED_ENTRY(MemcpyDtoHAsync, (void* to, hipDeviceptr_t from, size_t bytes, hipStream_t stream),
      return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream))
ORDERED_ENTRY(MemcpyDtoDAsync, (hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes, hipStream_t stream),
      return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream))
ORDERED_ENTRY(MemsetD8, (hipDeviceptr_t to, unsigned char value, size_t count),
      fill_values(to, value, sizeof value, count, kBlocking))
ORDERED_ENTRY(MemsetD16, (hipDeviceptr_t to, unsigned short value, size_t count),
      fill_values(to, value, sizeof value, count, kBlocking))
ORDERED_ENTRY(MemsetD32, (hipDeviceptr_t to, int value, size_t count),
      fill_values(to, value, sizeof value, count, kBlocking))
ORDERED_ENTRY(MemsetD8Async, (hipDeviceptr_t to, unsigned char value, size_t count, hipStream_t stream),
      fill_values(to, value, sizeof value, count, in_stream(stream)))
ORDERED_ENTRY(MemsetD16Async, (hipDeviceptr_t to, unsigned short value, size_t count, hipStream_t stream),
      fill_values(to, value, sizeof value, count, in_stream(stream)))
ORDERED_ENTRY(MemsetD32Async, (hipDeviceptr_t to, int value, size_t count, hipStream_t stream),
      fill_values(to, value, sizeof value, count, in_stream(stream)))

extern "C" int hipGetStreamDeviceId(hipStream_t stream) {
  int device = 0;
  return hipStreamGetDevice(stream, &device) == hipSuccess ? device : -1;
}
ENTRY(ExtStreamCreateWithCUMask, (hipStream_t* stream, uint32_t words, const uint32_t* mask),
      require(stream != nullptr && words != 0 && mask != nullptr);
      *stream = static_cast<hipStream_t>(create_stream(0, kLeastPriority));
      find_stream(*stream).state->change_hints([&](Hints& hints) { hints.unit_mask.assign(mask, mask + words); }))
ENTRY(ExtStreamGetCUMask, (hipStream_t stream, uint32_t words, uint32_t* mask),
      get_unit_mask(find_stream(stream), {&required(mask), words}))
ORDERED_ENTRY(StreamWriteValue32, (hipStream_t stream, void* to, uint32_t value, unsigned /*flags*/),
      write_value(stream_for(stream), to, value))
ORDERED_ENTRY(StreamWriteValue64, (hipStream_t stream, void* to, uint64_t value, unsigned /*flags*/),
      write_value(stream_for(stream), to, value))
ORDERED_ENTRY(StreamWaitValue32, (hipStream_t stream, void* at, uint32_t value, unsigned comparison, uint32_t mask),
      wait_for_value(stream_for(stream), at, value, Comparison(comparison), mask))
ORDERED_ENTRY(StreamWaitValue64, (hipStream_t stream, void* at, uint64_t value, unsigned comparison, uint64_t mask),
      wait_for_value(stream_for(stream), at, value, Comparison(comparison), mask))

ENTRY(LaunchByPtr, (const void* kernel), launch_configured(kDialect, kernel))
// The one flag allows any order, of which the stream's is one.
ORDERED_ENTRY(ExtLaunchKernel,
      (const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes, hipStream_t stream,
       hipEvent_t start, hipEvent_t stop, int flags),
      require_flags(flags, hipExtAnyOrderLaunch);
      if (stop != nullptr) context_of_event(stop);
      if (start != nullptr) record_event(start, stream_for(stream));
      launch(kDialect, kernel, {dim_of(grid), dim_of(block), shared_bytes, stream}, arguments, Blocks::independent);
      if (stop != nullptr) record_event(stop, stream_for(stream)))
ENTRY(OccupancyMaxPotentialBlockSize,
      (int* grid_size, int* block_size, const void* kernel, size_t shared_bytes, int limit),
      return hipOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, kernel, shared_bytes, limit))

ENTRY(GraphInstantiate,
      (hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t* culprit, char* log, size_t log_bytes),
      if (culprit != nullptr) *culprit = nullptr;
      if (log != nullptr && log_bytes != 0) *log = '\0';
      return hipGraphInstantiateWithFlags(executable, graph, 0))
ENTRY(GraphExecUpdate,
      (hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t* culprit, hipGraphExecUpdateResult* result),
      update_executable(executable, graph, culprit, result))
ENTRY(GraphKernelNodeCopyAttributes, (hipGraphNode_t from, hipGraphNode_t to),
      copy_kernel_attributes(Node::of(to).as<KernelWork>(), Node::of(from).as<KernelWork>()))
ORDERED_ENTRY(StreamGetCaptureInfo, (hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id),
      return hipStreamGetCaptureInfo_v2(stream, status, id))
