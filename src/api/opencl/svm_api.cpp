// Shared virtual memory. It is managed memory, which the host and kernels reach at one address whatever sharing the
// device reports, so mapping and migrating only order other commands.

#include <algorithm>
#include <bit>

#include "api/opencl/kernel.h"
#include "api/opencl/limits.h"
#include "api/opencl/transfer.h"
#include "runtime/core/allocations.h"

using namespace anywarp;
using namespace anywarp::opencl;

namespace {

void check_svm_flags(cl_svm_mem_flags flags) {
  constexpr cl_svm_mem_flags kAccess = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
  constexpr cl_svm_mem_flags kSharing = CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS;
  if ((flags & ~(kAccess | kSharing)) != 0 || std::popcount(flags & kAccess) > 1)
    fail(CL_INVALID_VALUE, "the flags {:#x} are unknown, or contradict each other", flags);
  if ((flags & kSharing) == CL_MEM_SVM_ATOMICS)
    fail(CL_INVALID_VALUE, "CL_MEM_SVM_ATOMICS needs CL_MEM_SVM_FINE_GRAIN_BUFFER");
}

/// Throws if the bytes start in an allocation and leave it. Any other address is the program's own memory.
std::byte* checked_span(const void* start, std::size_t bytes) {
  if (start == nullptr) fail(CL_INVALID_VALUE, "a pointer is null");
  if (const auto found = runtime::allocations().containing(start); found && bytes > found->bytes_from(start))
    fail(CL_INVALID_VALUE, "{} bytes are asked for, and the allocation ends after {}", bytes, found->bytes_from(start));
  return static_cast<std::byte*>(const_cast<void*>(start));
}

}  // namespace

void* clSVMAlloc(cl_context handle, cl_svm_mem_flags flags, size_t bytes, cl_uint alignment) {
  return creating(__func__, handle, nullptr, [&] {
    const Context& context = unwrap<Context>(handle);
    check_svm_flags(flags);
    check_svm_sharing(context, flags);
    const auto fits = [&](const Device* device) { return bytes <= device->max_allocation_bytes(); };
    if (bytes == 0 || !std::ranges::all_of(context.devices(), fits))
      fail(CL_INVALID_BUFFER_SIZE, "an allocation cannot have {} bytes", bytes);
    if (std::popcount(alignment) > 1) fail(CL_INVALID_VALUE, "the alignment {} is not a power of two", alignment);

    // The CPU can reach a GPU's managed memory, but not the reverse.
    const auto has_own_memory = [](const Device* each) { return each->core().info().has_own_memory; };
    runtime::Device& device = std::ranges::max(context.devices(), {}, has_own_memory)->core();
    const std::size_t boundary = std::max<std::size_t>(alignment, runtime::Device::kAlignment);
    auto storage = device.allocate(bytes + boundary - runtime::Device::kAlignment, runtime::MemoryKind::managed);
    std::byte* const start = storage.get() + -reinterpret_cast<std::uintptr_t>(storage.get()) % boundary;
    runtime::allocations().add({start, bytes, &device, runtime::MemoryKind::managed}, std::move(storage));
    return start;
  });
}

void clSVMFree(cl_context context, void* pointer) {
  guarded(__func__, context, [&] {
    unwrap<Context>(context);
    if (pointer != nullptr && !runtime::allocations().remove(pointer))
      fail(CL_INVALID_VALUE, "the pointer is not from clSVMAlloc, or has been freed");
  });
}

cl_int clEnqueueSVMFree(cl_command_queue handle, cl_uint pointer_count, void** pointers,
                        void (*callback)(cl_command_queue, cl_uint, void**, void*), void* data, cl_uint count,
                        const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    if ((pointer_count == 0) != (pointers == nullptr))
      fail(CL_INVALID_VALUE, "the list of pointers does not match their number");
    // The queue goes within the call, because the scheduler destroys the function under its lock.
    auto free_all = [=, owner = share(queue), list = std::vector(pointers, pointers + pointer_count)]() mutable {
      const Ref<Queue> held = std::move(owner);
      if (callback != nullptr) return callback(handle, pointer_count, list.data(), data);
      for (void* const pointer : list) clSVMFree(handle_of(held->context()), pointer);
    };
    queue.enqueue(CL_COMMAND_SVM_FREE, {count, waits, event}, {},
                  [free_all = std::move(free_all)](runtime::Queue& core) { core.call(free_all); });
  });
}

cl_int clEnqueueSVMMemcpy(cl_command_queue handle, cl_bool blocking, void* target, const void* source, size_t bytes,
                          cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    const runtime::Copy copy{{checked_span(target, bytes)}, {checked_span(source, bytes)}, {bytes}};
    check_no_overlap(copy);
    queue.enqueue(CL_COMMAND_SVM_MEMCPY, {count, waits, event}, {}, copying(copy), blocking != CL_FALSE);
  });
}

cl_int clEnqueueSVMMemFill(cl_command_queue handle, void* start, const void* pattern, size_t pattern_bytes,
                           size_t bytes, cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    Queue::Submit submit = filling(checked_span(start, bytes), bytes, pattern, pattern_bytes);
    if (reinterpret_cast<std::uintptr_t>(start) % pattern_bytes != 0)
      fail(CL_INVALID_VALUE, "the pointer is not aligned to the pattern's size");
    queue.enqueue(CL_COMMAND_SVM_MEMFILL, {count, waits, event}, {}, std::move(submit));
  });
}

cl_int clEnqueueSVMMap(cl_command_queue handle, cl_bool blocking, cl_map_flags flags, void* start, size_t bytes,
                       cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    if (bytes == 0) fail(CL_INVALID_VALUE, "the region is empty");
    checked_span(start, bytes);
    check_map_flags(flags);
    queue.enqueue(CL_COMMAND_SVM_MAP, {count, waits, event}, {}, {}, blocking != CL_FALSE);
  });
}

cl_int clEnqueueSVMUnmap(cl_command_queue handle, void* start, cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    checked_span(start, 0);
    queue.enqueue(CL_COMMAND_SVM_UNMAP, {count, waits, event}, {}, {});
  });
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue handle, cl_uint pointer_count, const void** pointers,
                              const size_t* sizes, cl_mem_migration_flags flags, cl_uint count, const cl_event* waits,
                              cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    if (pointer_count == 0 || pointers == nullptr) fail(CL_INVALID_VALUE, "there is no pointer");
    check_migration_flags(flags);
    for (cl_uint i = 0; i < pointer_count; ++i) {
      const std::size_t bytes = sizes != nullptr ? sizes[i] : 0;
      checked_span(pointers[i], bytes);
      if (bytes != 0 && !runtime::allocations().containing(pointers[i]))
        fail(CL_INVALID_VALUE, "pointer {} is not into memory from clSVMAlloc", i);
    }
    queue.enqueue(CL_COMMAND_SVM_MIGRATE_MEM, {count, waits, event}, {}, {});
  });
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) {
  return guarded(__func__, kernel, [&] { unwrap<Kernel>(kernel).set_pointer(index, pointer); });
}

/// Its settings are only checked: a kernel reaches the same memory with or without them.
cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info setting, size_t size, const void* value) {
  return guarded(__func__, kernel, [&] {
    const Context& context = unwrap<Kernel>(kernel).context();
    const bool is_list = setting == CL_KERNEL_EXEC_INFO_SVM_PTRS;
    if (!is_list && setting != CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM)
      fail(CL_INVALID_VALUE, "{:#x} is not one of its settings", setting);
    if ((value == nullptr && size != 0) || (is_list ? size % sizeof(void*) != 0 : size != sizeof(cl_bool)))
      fail(CL_INVALID_VALUE, "the value is null, or has the wrong size");
    if (!is_list && *static_cast<const cl_bool*>(value) != CL_FALSE) check_system_svm(context);
  });
}
