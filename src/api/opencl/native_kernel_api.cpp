// Running one of the program's own functions as a command.

#include <cstring>

#include "api/opencl/memory.h"
#include "api/opencl/queue.h"
#include "api/opencl/transfer.h"

using namespace anywarp;
using namespace anywarp::opencl;

cl_int clEnqueueNativeKernel(cl_command_queue handle, void (*function)(void*), void* arguments, size_t bytes,
                             cl_uint buffer_count, const cl_mem* buffers, const void** places, cl_uint count,
                             const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    if (queue.device().device_type() != CL_DEVICE_TYPE_CPU)
      fail(CL_INVALID_OPERATION, "only a CPU runs native kernels");
    if (function == nullptr) fail(CL_INVALID_VALUE, "the function is null");
    if ((arguments == nullptr) != (bytes == 0)) fail(CL_INVALID_VALUE, "the arguments do not match their size");
    if ((buffer_count == 0) != (buffers == nullptr) || (buffer_count == 0) != (places == nullptr))
      fail(CL_INVALID_VALUE, "the buffers or their places do not match their number");

    std::vector<cl_long16> copy(bytes / sizeof(cl_long16) + 1);  // Aligned for any of OpenCL's types.
    if (bytes != 0) std::memcpy(copy.data(), arguments, bytes);
    std::vector<Ref<Object>> objects;
    std::vector<Use> uses;
    for (cl_uint i = 0; i < buffer_count; ++i) {
      const std::size_t offset =
          reinterpret_cast<std::uintptr_t>(places[i]) - reinterpret_cast<std::uintptr_t>(arguments);
      if (offset > bytes || bytes - offset < sizeof(void*))
        fail(CL_INVALID_VALUE, "the place of buffer {} is not within the arguments", i);
      Memory& buffer = buffer_for(queue, buffers[i]);
      const std::byte* const address = buffer.address();
      std::memcpy(reinterpret_cast<std::byte*>(copy.data()) + offset, &address, sizeof address);
      objects.push_back(share(buffer));
      uses.push_back(buffer.use(Use::Kind::write));
    }
    auto run = [=, copy = std::move(copy)]() mutable { function(bytes != 0 ? copy.data() : nullptr); };
    queue.enqueue(CL_COMMAND_NATIVE_KERNEL, {count, waits, event}, std::move(objects),
                  with_memory(nullptr, uses, [run = std::move(run)](runtime::Queue& core) { core.call(run); }));
  });
}
