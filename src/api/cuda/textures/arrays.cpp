#include "api/cuda/textures/arrays.h"

#include <bit>

#include "api/cuda/handle_table.h"
#include "api/cuda/memory.h"
#include "api/cuda/textures/size_limits.h"

namespace anywarp::cuda {
namespace {

struct Mipmap {
  const Context* context;
  std::vector<void*> levels;
};

auto& arrays() { return runtime::immortal<HandleTable<Array, HandleKind::array>>(); }
auto& mipmaps() { return runtime::immortal<HandleTable<Mipmap, HandleKind::mipmap>>(); }

void check_shape(const ArrayShape& shape, bool has_levels) {
  const auto [width, height, depth] = shape.extent;
  const bool is_for_gather = (shape.flags & cudaArrayTextureGather) != 0;
  const auto require_within = [&](std::size_t most_width, std::size_t most_height, std::size_t most_depth) {
    require(width != 0 && width <= most_width && height <= most_height && depth <= most_depth);
  };
  require_flags(shape.flags, cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather);
  texel_bytes(shape.format);
  require(!is_for_gather || (height != 0 && depth == 0));
  if ((shape.flags & cudaArrayCubemap) != 0)
    require(width == height && ((shape.flags & cudaArrayLayered) != 0 ? depth % 6 == 0 : depth == 6));

  if (shape.has_layers()) {
    require(depth != 0);
    require_within(kMostSide, kMostSide, kMostLayers);
  } else if (depth != 0) {
    require(height != 0);
    require_within(kMostVolume[0], kMostVolume[1], kMostVolume[2]);
  } else if (has_levels || is_for_gather) {
    require_within(kMostSide, kMostSide, 0);
  } else {
    require_within(kMostWidth, kMostHeight, 0);
  }
}

ArrayShape shape_of_level(ArrayShape shape, unsigned level) {
  const auto halve = [&](std::size_t& size) { size = size == 0 ? 0 : std::max<std::size_t>(size >> level, 1); };
  halve(shape.extent.width);
  halve(shape.extent.height);
  if (!shape.has_layers()) halve(shape.extent.depth);
  return shape;
}

/// Returns their handles.
std::vector<void*> create_levels(const ArrayShape& shape, unsigned count, bool is_mipmap) {
  Context& context = current_context().usable();
  std::vector<std::size_t> offsets{0};
  for (unsigned level = 0; level < count; ++level) {
    const ArrayShape part = shape_of_level(shape, level);
    offsets.push_back(offsets.back() + part.slice_bytes() * part.slices());
  }
  void* memory = nullptr;
  allocate(&memory, offsets.back(), MemoryKind::device, 0, context);
  std::vector<void*> handles(count);
  for (unsigned level = 0; level < count; ++level)
    handles[level] = arrays().add(
        {shape_of_level(shape, level), &context, static_cast<std::byte*>(memory) + offsets[level], is_mipmap});
  return handles;
}

/// GPUs give this code for what is freed twice.
auto find_to_destroy(auto& table, const void* handle) {
  require(handle != nullptr);
  try {
    return table.get(handle);
  } catch (const Refusal&) {
    throw Refusal{Status::ErrorContextIsDestroyed};
  }
}

}  // namespace

void* create_array(const ArrayShape& shape) {
  check_shape(shape, false);
  return create_levels(shape, 1, false).front();
}

void* create_mipmap(const ArrayShape& shape, unsigned levels) {
  check_shape(shape, true);
  const auto [width, height, depth] = shape.extent;
  const unsigned most = std::bit_width(std::max({width, height, shape.has_layers() ? 0 : depth}));
  return mipmaps().add({&current_context(), create_levels(shape, std::clamp(levels, 1U, most), true)});
}

Array array_for(const void* handle) { return arrays().get(handle); }

std::vector<void*> levels_of(const void* mipmap) { return mipmaps().get(mipmap).levels; }

void* level_of(const void* mipmap, unsigned level) {
  const std::vector<void*> levels = levels_of(mipmap);
  require(level < levels.size());
  return levels[level];
}

void destroy_array(const void* handle) {
  const Array array = find_to_destroy(arrays(), handle);
  if (array.is_level) return;
  free_device_memory(array.texels);
  arrays().remove(handle);
}

void destroy_mipmap(const void* handle) {
  const Mipmap mipmap = find_to_destroy(mipmaps(), handle);
  free_device_memory(array_for(mipmap.levels.front()).texels);
  mipmaps().remove(handle);
  for (const void* const level : mipmap.levels) arrays().remove(level);
}

void forget_arrays_of(const Context& context) {
  mipmaps().remove_if([&](const Mipmap& mipmap) { return mipmap.context == &context; });
  arrays().remove_if([&](const Array& array) { return array.context == &context; });
}

}  // namespace anywarp::cuda
