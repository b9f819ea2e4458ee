// Reading, writing, copying, filling and mapping images.

#include "api/opencl/image.h"
#include "api/opencl/image_format.h"
#include "api/opencl/queue.h"
#include "api/opencl/transfer.h"
#include "runtime/core/pattern_fill.h"

using namespace anywarp;
using namespace anywarp::opencl;
using runtime::Rows;

namespace {

Image& image_for(const Queue& queue, cl_mem handle) {
  Image& image = unwrap_image(handle);
  queue.check_context(image);
  return image;
}

/// Copies from the image's box to the other side, or the reverse.
Queue::Submit moving(const Box& box, const Rows& other, bool from_image) {
  // With CL_MEM_USE_HOST_PTR, a program may name the image's own bytes.
  if (box.rows.start == other.start) return {};
  const runtime::Copy copy{from_image ? other : box.rows, from_image ? box.rows : other, box.extent};
  return [copy](runtime::Queue& core) { core.copy(copy); };
}

void exchange_with_host(cl_command_type type, cl_command_queue handle, cl_mem image_handle, const std::size_t* origin,
                        const std::size_t* region, const void* pointer, std::size_t row_pitch, std::size_t slice_pitch,
                        cl_bool blocking, const Ordering& ordering) {
  Queue& queue = unwrap<Queue>(handle);
  Image& image = image_for(queue, image_handle);
  const Box box = image.locate(&queue.device(), origin, region);
  if (pointer == nullptr) fail(CL_INVALID_VALUE, "the pointer is null");
  if (!image.has_slices() && slice_pitch != 0) fail(CL_INVALID_VALUE, "the image has no slices to have a pitch");
  if (image.image_type() == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice_pitch != 0) row_pitch = std::exchange(slice_pitch, 0);
  if (row_pitch == 0) row_pitch = box.extent.width;
  if (slice_pitch == 0) slice_pitch = row_pitch * box.extent.height;
  if (row_pitch < box.extent.width || slice_pitch / box.extent.height < row_pitch)
    fail(CL_INVALID_VALUE, "a pitch is too small for the region");

  const bool reads = type == CL_COMMAND_READ_IMAGE;
  check_host_access(image, reads, !reads);
  const Rows host{static_cast<std::byte*>(const_cast<void*>(pointer)), row_pitch, slice_pitch};
  queue.enqueue(
      type, ordering, {share(image)},
      with_memory(&queue.device(), {image.use(reads ? Use::Kind::read : Use::Kind::write)}, moving(box, host, reads)),
      blocking != CL_FALSE);
}

void exchange_with_buffer(cl_command_type type, cl_command_queue handle, cl_mem image_handle, const std::size_t* origin,
                          const std::size_t* region, cl_mem buffer_handle, std::size_t offset,
                          const Ordering& ordering) {
  Queue& queue = unwrap<Queue>(handle);
  Image& image = image_for(queue, image_handle);
  Memory& buffer = buffer_for(queue, buffer_handle);
  if (image.image_type() == CL_MEM_OBJECT_IMAGE1D_BUFFER && image.description().parent.get() == &buffer)
    fail(CL_INVALID_MEM_OBJECT, "the image was made from that buffer");
  const Box box = image.locate(&queue.device(), origin, region);
  if (offset > buffer.bytes() || box.extent.bytes() > buffer.bytes() - offset)
    fail(CL_INVALID_VALUE, "the region is not within the buffer's {} bytes", buffer.bytes());
  const Rows packed{buffer.address_on(queue.device()) + offset, box.extent.width, box.extent.width * box.extent.height};
  if (image.description().parent) check_no_overlap({packed, box.rows, box.extent});
  const bool to_buffer = type == CL_COMMAND_COPY_IMAGE_TO_BUFFER;
  queue.enqueue(type, ordering, {share(image), share(buffer)},
                with_memory(&queue.device(),
                            {image.use(to_buffer ? Use::Kind::read : Use::Kind::write),
                             buffer.use(to_buffer ? Use::Kind::write : Use::Kind::read)},
                            moving(box, packed, to_buffer)));
}

}  // namespace

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                          const size_t* region, size_t row_pitch, size_t slice_pitch, void* pointer, cl_uint count,
                          const cl_event* waits, cl_event* event) {
  return guarded(__func__, queue, [&] {
    exchange_with_host(CL_COMMAND_READ_IMAGE, queue, image, origin, region, pointer, row_pitch, slice_pitch, blocking,
                       {count, waits, event});
  });
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                           const size_t* region, size_t row_pitch, size_t slice_pitch, const void* pointer,
                           cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, queue, [&] {
    exchange_with_host(CL_COMMAND_WRITE_IMAGE, queue, image, origin, region, pointer, row_pitch, slice_pitch, blocking,
                       {count, waits, event});
  });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t* origin,
                                  const size_t* region, size_t offset, cl_uint count, const cl_event* waits,
                                  cl_event* event) {
  return guarded(__func__, queue, [&] {
    exchange_with_buffer(CL_COMMAND_COPY_IMAGE_TO_BUFFER, queue, image, origin, region, buffer, offset,
                         {count, waits, event});
  });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                                  const size_t* origin, const size_t* region, cl_uint count, const cl_event* waits,
                                  cl_event* event) {
  return guarded(__func__, queue, [&] {
    exchange_with_buffer(CL_COMMAND_COPY_BUFFER_TO_IMAGE, queue, image, origin, region, buffer, offset,
                         {count, waits, event});
  });
}

cl_int clEnqueueCopyImage(cl_command_queue handle, cl_mem source_handle, cl_mem target_handle,
                          const size_t* source_origin, const size_t* target_origin, const size_t* region, cl_uint count,
                          const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    Image &source = image_for(queue, source_handle), &target = image_for(queue, target_handle);
    if (source.texture().api_order != target.texture().api_order ||
        source.texture().api_type != target.texture().api_type)
      fail(CL_IMAGE_FORMAT_MISMATCH, "the images have different formats");
    const Box from = source.locate(&queue.device(), source_origin, region),
              to = target.locate(&queue.device(), target_origin, region);
    check_no_overlap({to.rows, from.rows, from.extent});
    queue.enqueue(CL_COMMAND_COPY_IMAGE, {count, waits, event}, {share(source), share(target)},
                  with_memory(&queue.device(), {source.use(Use::Kind::read), target.use(Use::Kind::write)},
                              moving(from, to.rows, true)));
  });
}

cl_int clEnqueueFillImage(cl_command_queue handle, cl_mem image_handle, const void* colour, const size_t* origin,
                          const size_t* region, cl_uint count, const cl_event* waits, cl_event* event) {
  return guarded(__func__, handle, [&] {
    Queue& queue = unwrap<Queue>(handle);
    Image& image = image_for(queue, image_handle);
    if (colour == nullptr) fail(CL_INVALID_VALUE, "the colour is null");
    const Box box = image.locate(&queue.device(), origin, region);
    const auto words = encode_texel(image.texture(), colour);
    const std::string texel(reinterpret_cast<const char*>(words.data()), image.texture().texel_bytes);
    queue.enqueue(CL_COMMAND_FILL_IMAGE, {count, waits, event}, {share(image)},
                  with_memory(&queue.device(), {image.use(Use::Kind::write)}, [=](runtime::Queue& core) {
                    runtime::fill_with_pattern(core, box.rows, box.extent, texel);
                  }));
  });
}

void* clEnqueueMapImage(cl_command_queue handle, cl_mem image_handle, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* region, size_t* row_pitch, size_t* slice_pitch,
                        cl_uint count, const cl_event* waits, cl_event* event, cl_int* status) {
  return creating(__func__, handle, status, [&] {
    Queue& queue = unwrap<Queue>(handle);
    Image& image = image_for(queue, image_handle);
    const Box box = image.locate(nullptr, origin, region);
    if (row_pitch == nullptr || (slice_pitch == nullptr && image.has_slices()))
      fail(CL_INVALID_VALUE, "there is nowhere to put a pitch");
    void* const start = enqueue_map(queue, image, box, flags, blocking, {count, waits, event});
    *row_pitch = image.texture().row_pitch;
    if (slice_pitch != nullptr) *slice_pitch = image.has_slices() ? image.texture().slice_pitch : 0;
    return start;
  });
}
