// Making images, and asking about them.

#include <algorithm>

#include "api/opencl/image.h"
#include "api/opencl/image_format.h"
#include "api/opencl/limits.h"

using namespace anywarp;
using namespace anywarp::opencl;

namespace {

bool is_image_type(cl_mem_object_type type) {
  return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

bool has_height(cl_mem_object_type type) {
  return type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY || type == CL_MEM_OBJECT_IMAGE3D;
}

abi::Texture checked_format(const cl_image_format* format) {
  if (format == nullptr || !is_valid(*format))
    fail(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the format is null, or its order and type do not go together");
  if (const auto texture = texture_of(*format)) return *texture;
  fail(CL_IMAGE_FORMAT_NOT_SUPPORTED, "order {:#x} with type {:#x} is not supported", format->image_channel_order,
       format->image_channel_data_type);
}

void set_sizes(abi::Texture& texture, const cl_image_desc& it, const Context& context) {
  const cl_mem_object_type type = it.image_type;
  std::array<std::size_t, 3> size{it.image_width, 1, 1};
  if (has_height(type)) size[1] = it.image_height;
  if (type == CL_MEM_OBJECT_IMAGE3D) size[2] = it.image_depth;
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY) size[2] = it.image_array_size;
  check_image_size(context, type, size);
  std::ranges::copy(size, std::begin(texture.size));
}

/// Whether some device has the extension that the order needs.
bool is_offered(const Context& context, cl_channel_order order) {
  return context.has(order == CL_DEPTH ? "cl_khr_depth_images" : "__opencl_c_images");
}

/// A pitch of 0 leaves no gap.
void set_pitches(abi::Texture& texture, std::size_t row_pitch, std::size_t slice_pitch, cl_int refusal) {
  constexpr std::size_t kMostPitch = std::size_t{1} << 46;  // So that no product overflows.
  const std::size_t row_bytes = std::size_t{texture.texel_bytes} * texture.size[0];
  texture.row_pitch = row_pitch != 0 ? row_pitch : row_bytes;
  if (texture.row_pitch < row_bytes || texture.row_pitch > kMostPitch || texture.row_pitch % texture.texel_bytes != 0)
    fail(refusal, "a row pitch of {} does not suit rows of {} bytes", row_pitch, row_bytes);
  const std::size_t slice_bytes = texture.row_pitch * texture.size[1];
  texture.slice_pitch = slice_pitch != 0 ? slice_pitch : slice_bytes;
  if (texture.slice_pitch < slice_bytes || texture.slice_pitch > kMostPitch || slice_pitch % texture.texel_bytes != 0)
    fail(refusal, "a slice pitch of {} does not suit slices of {} bytes", slice_pitch, slice_bytes);
}

void copy_texels(const abi::Texture& to, const abi::Texture& from) {
  const auto row = [](const abi::Texture& texture, int y, int z) {
    return reinterpret_cast<void*>(texture.address + y * texture.row_pitch + z * texture.slice_pitch);
  };
  for (int z = 0; z < to.size[2]; ++z)
    for (int y = 0; y < to.size[1]; ++y)
      std::memcpy(row(to, y, z), row(from, y, z), std::size_t{to.texel_bytes} * to.size[0]);
}

Ref<Memory> checked_parent(const Context& context, const cl_image_desc& it) {
  const bool is_line = it.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
  if (!is_line && it.mem_object == nullptr) return nullptr;
  if (!is_line && it.image_type != CL_MEM_OBJECT_IMAGE2D)
    fail(CL_INVALID_IMAGE_DESCRIPTOR, "only an image buffer or a 2D image can be made from another memory object");
  auto* const parent = dynamic_cast<Memory*>(find_object(it.mem_object));
  if (parent == nullptr || &parent->context() != &context ||
      !(parent->is_buffer() || (!is_line && parent->description().type == CL_MEM_OBJECT_IMAGE2D)))
    fail(CL_INVALID_IMAGE_DESCRIPTOR, "the image must be made from a buffer{} of the same context",
         is_line ? "" : " or a 2D image");
  if (!is_line && parent->is_buffer() && !context.has("cl_khr_image2d_from_buffer"))
    fail(CL_INVALID_OPERATION, "no device of the context can make a 2D image from a buffer");
  return share(*parent);
}

/// Sets the pitches of an image that uses the bytes of `parent`.
void lay_over(abi::Texture& texture, const cl_image_desc& it, const Memory& parent) {
  constexpr cl_int kRefusal = CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  if (!parent.is_buffer()) {
    const abi::Texture& original = static_cast<const Image&>(parent).texture();
    if (!can_view(texture, original) || !std::ranges::equal(texture.size, original.size) ||
        (it.image_row_pitch != 0 && it.image_row_pitch != original.row_pitch))
      fail(kRefusal, "the format, the size or the pitch does not match that of the other image");
    return set_pitches(texture, original.row_pitch, 0, kRefusal);
  }
  const bool has_rows = it.image_type == CL_MEM_OBJECT_IMAGE2D;
  set_pitches(texture, has_rows ? it.image_row_pitch : 0, 0, kRefusal);
  if (has_rows && reinterpret_cast<std::uintptr_t>(parent.address()) % texture.texel_bytes != 0)
    fail(kRefusal, "the buffer's host pointer is not aligned to a texel");
  if (texture.slice_pitch > parent.bytes())
    fail(CL_INVALID_IMAGE_DESCRIPTOR, "the image takes {} bytes, which the buffer lacks", texture.slice_pitch);
}

/// The entry points of OpenCL 1.1 have another code for a bad pitch.
cl_mem create_image(cl_context handle, const cl_mem_properties* properties, cl_mem_flags flags,
                    const cl_image_format* format, const cl_image_desc* it, void* host_pointer,
                    cl_int bad_pitch = CL_INVALID_IMAGE_DESCRIPTOR) {
  Context& context = unwrap<Context>(handle);
  check_image_support(context);
  abi::Texture given = checked_format(format);
  if (!is_offered(context, given.api_order))
    fail(CL_IMAGE_FORMAT_NOT_SUPPORTED, "no device has that order of channels");
  if (it == nullptr || !is_image_type(it->image_type) || it->num_mip_levels != 0 || it->num_samples != 0)
    fail(CL_INVALID_IMAGE_DESCRIPTOR, "the descriptor is null, has no type of image, or asks for mipmaps or samples");
  if (!suits(given.api_order, it->image_type)) fail(CL_IMAGE_FORMAT_NOT_SUPPORTED, "a depth image has two dimensions");
  Memory::Description description{.type = it->image_type,
                                  .flags = flags != 0 ? flags : CL_MEM_READ_WRITE,
                                  .parent = checked_parent(context, *it),
                                  .properties = checked_memory_properties(properties)};
  if (description.parent) description.flags = inherit_memory_flags(flags, *description.parent);
  check_memory_flags(flags, host_pointer);
  set_sizes(given, *it, context);

  if (description.parent) {
    lay_over(given, *it, *description.parent);
  } else {
    // What does not apply to the type of image may hold anything.
    const bool is_flat = it->image_type == CL_MEM_OBJECT_IMAGE1D || it->image_type == CL_MEM_OBJECT_IMAGE2D;
    const std::size_t row_pitch = it->image_row_pitch, slice_pitch = is_flat ? 0 : it->image_slice_pitch;
    if (host_pointer == nullptr && (row_pitch != 0 || slice_pitch != 0))
      fail(bad_pitch, "a pitch needs a host pointer");
    set_pitches(given, row_pitch, slice_pitch, bad_pitch);
    given.address = reinterpret_cast<std::uintptr_t>(host_pointer);
  }

  abi::Texture texture = given;
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) description.host_pointer = host_pointer;
  if ((flags & CL_MEM_COPY_HOST_PTR) != 0) set_pitches(texture, 0, 0, bad_pitch);
  description.bytes = texture.slice_pitch * texture.size[2];
  if (device_for_allocation(context, description.bytes) == nullptr)
    fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, "an image cannot have {} bytes", description.bytes);

  const auto image = make<Image>(context, std::move(description), texture);
  if ((flags & CL_MEM_COPY_HOST_PTR) != 0) copy_texels(image->texture(), given);
  return hand_out(image);
}

cl_image_desc describe(cl_mem_object_type type, std::size_t width, std::size_t height, std::size_t row_pitch) {
  cl_image_desc it{};
  it.image_type = type;
  it.image_width = width;
  it.image_height = height;
  it.image_row_pitch = row_pitch;
  return it;
}

}  // namespace

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                     const cl_image_desc* descriptor, void* host_pointer, cl_int* status) {
  return creating(__func__, context, status,
                  [&] { return create_image(context, nullptr, flags, format, descriptor, host_pointer); });
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                   const cl_image_format* format, const cl_image_desc* descriptor, void* host_pointer,
                                   cl_int* status) {
  return creating(__func__, context, status,
                  [&] { return create_image(context, properties, flags, format, descriptor, host_pointer); });
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t row_pitch, void* host_pointer, cl_int* status) {
  return creating(__func__, context, status, [&] {
    const cl_image_desc it = describe(CL_MEM_OBJECT_IMAGE2D, width, height, row_pitch);
    return create_image(context, nullptr, flags, format, &it, host_pointer, CL_INVALID_IMAGE_SIZE);
  });
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void* host_pointer,
                       cl_int* status) {
  return creating(__func__, context, status, [&] {
    unwrap<Context>(context);
    if (depth < 2) fail(CL_INVALID_IMAGE_SIZE, "this call needs a depth of at least 2");
    cl_image_desc it = describe(CL_MEM_OBJECT_IMAGE3D, width, height, row_pitch);
    it.image_depth = depth;
    it.image_slice_pitch = slice_pitch;
    return create_image(context, nullptr, flags, format, &it, host_pointer, CL_INVALID_IMAGE_SIZE);
  });
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint capacity,
                                  cl_image_format* formats, cl_uint* count) {
  return guarded(__func__, context, [&] {
    const Context& owner = unwrap<Context>(context);
    check_memory_flags(flags & ~(CL_MEM_KERNEL_READ_AND_WRITE | CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR), nullptr);
    if (!is_image_type(type)) fail(CL_INVALID_VALUE, "{:#x} is not a type of image", type);
    if (formats != nullptr && capacity == 0) fail(CL_INVALID_VALUE, "there is no room for a format");
    std::vector<cl_image_format> all = supported_image_formats(type);
    std::erase_if(all, [&](const cl_image_format& it) { return !is_offered(owner, it.image_channel_order); });
    if (formats != nullptr) std::copy_n(all.begin(), std::min<std::size_t>(capacity, all.size()), formats);
    if (count != nullptr) *count = all.size();
  });
}

cl_int clGetImageInfo(cl_mem handle, cl_image_info query, size_t capacity, void* value, size_t* size) {
  return guarded(__func__, handle, [&] {
    const Image& image = unwrap_image(handle);
    const abi::Texture& it = image.texture();
    const Ref<Memory>& parent = image.description().parent;
    const cl_mem_object_type type = image.image_type();
    const bool is_volume = type == CL_MEM_OBJECT_IMAGE3D;
    const Info info{capacity, value, size};
    switch (query) {
      case CL_IMAGE_FORMAT: return info.give(cl_image_format{it.api_order, it.api_type});
      case CL_IMAGE_ELEMENT_SIZE: return info.give<std::size_t>(it.texel_bytes);
      case CL_IMAGE_ROW_PITCH: return info.give<std::size_t>(it.row_pitch);
      case CL_IMAGE_SLICE_PITCH: return info.give<std::size_t>(image.has_slices() ? it.slice_pitch : 0);
      case CL_IMAGE_WIDTH: return info.give<std::size_t>(it.size[0]);
      case CL_IMAGE_HEIGHT: return info.give<std::size_t>(has_height(type) ? it.size[1] : 0);
      case CL_IMAGE_DEPTH: return info.give<std::size_t>(is_volume ? it.size[2] : 0);
      case CL_IMAGE_ARRAY_SIZE: return info.give<std::size_t>(image.is_array() ? it.size[2] : 0);
      case CL_IMAGE_BUFFER: return info.give(parent && parent->is_buffer() ? handle_of(*parent) : nullptr);
      case CL_IMAGE_NUM_MIP_LEVELS:
      case CL_IMAGE_NUM_SAMPLES: return info.give<cl_uint>(0);
      default: unknown_query(query);
    }
  });
}
