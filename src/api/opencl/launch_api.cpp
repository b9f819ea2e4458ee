// Choosing and checking the range of work-items that a kernel runs over.

#include <algorithm>
#include <array>

#include "api/opencl/kernel.h"
#include "api/opencl/limits.h"
#include "api/opencl/queue.h"
#include "api/opencl/transfer.h"
#include "runtime/core/grids.h"
#include "runtime/core/settings.h"

using namespace anywarp;
using namespace anywarp::opencl;

namespace {

using Widths = std::array<std::uint32_t, 3>;

constexpr std::uint32_t kChosenGroupSize = 256;

Widths widths_of(abi::Dim3 it) { return {it.x, it.y, it.z}; }
abi::Dim3 dim3_of(const Widths& it) { return {it[0], it[1], it[2]}; }

/// Of a dimension that is `size` wide: at most `room` if a good width fits in that, and never more than `most`.
std::uint32_t choose_width(std::uint64_t size, std::uint32_t room, std::uint32_t most, bool must_divide) {
  constexpr std::uint32_t kWorstShareOfRoom = 8;
  const auto widest_divisor = [&](std::uint32_t width) {
    while (size % width != 0) --width;
    return width;
  };
  if (size <= room) return std::max<std::uint32_t>(size, 1);
  if (const std::uint32_t width = widest_divisor(room); width * kWorstShareOfRoom >= room) return width;
  return must_divide ? widest_divisor(most) : room;
}

/// As wide in x as can be, then in y and z with what is left.
Widths choose_group(const abi::Range& range, const runtime::Kernel& kernel) {
  const image::Kernel& entry = kernel.entry();
  if (entry.required_block.x != 0) return widths_of(entry.required_block);
  if (entry.ignores_groups) return widths_of(runtime::common_block(range.size, kernel.module().device().info()));
  Widths group = widths_of(kernel.module().device().info().max_block);
  std::uint32_t most = max_group_size(kernel), room = std::min(kChosenGroupSize, most);
  for (std::size_t d = 0; d < group.size(); ++d) {
    group[d] = choose_width(range.size[d], std::min(group[d], room), std::min(group[d], most),
                            /*must_divide=*/!allows_partial_groups(kernel));
    most /= group[d];
    room = std::max(room / group[d], 1U);
  }
  return group;
}

Widths given_group(std::span<const std::size_t> sizes, const runtime::Kernel& kernel) {
  const Widths limits = widths_of(kernel.module().device().info().max_block);
  const std::uint32_t most = max_group_size(kernel);
  Widths group{1, 1, 1};
  for (std::size_t d = 0; d < sizes.size(); ++d) {
    if (sizes[d] == 0) fail(CL_INVALID_WORK_GROUP_SIZE, "the work-group is empty");
    if (sizes[d] > limits[d])
      fail(CL_INVALID_WORK_ITEM_SIZE, "a work-group can be at most {} wide in dimension {}", limits[d], d);
    group[d] = sizes[d];
  }
  if (dim3_of(group).volume() > most)
    fail(CL_INVALID_WORK_GROUP_SIZE, "a work-group can have at most {} work-items", most);
  const abi::Dim3 required = kernel.entry().required_block;
  if (required.x != 0 && required != dim3_of(group))
    fail(CL_INVALID_WORK_GROUP_SIZE, "kernel {} requires work-groups of {}x{}x{}", kernel.name(), required.x,
         required.y, required.z);
  return group;
}

/// Null `sizes` means an empty range.
abi::Range make_range(const runtime::Kernel& kernel, cl_uint dimensions, const std::size_t* offsets,
                      const std::size_t* sizes, const std::size_t* group_sizes) {
  if (dimensions < 1 || dimensions > 3) fail(CL_INVALID_WORK_DIMENSION, "a range has one, two or three dimensions");
  abi::Range range{.size = {1, 1, 1}, .group_size = {}, .group_count = {}, .dimensions = dimensions};
  for (cl_uint d = 0; d < dimensions; ++d) {
    range.size[d] = sizes != nullptr ? sizes[d] : 0;
    range.offset[d] = offsets != nullptr ? offsets[d] : 0;
    if (range.offset[d] > SIZE_MAX - range.size[d]) fail(CL_INVALID_GLOBAL_OFFSET, "the range ends beyond a size_t");
    if (const std::size_t most = kernel.module().device().info().max_grid_threads; range.size[d] > most)
      fail(CL_INVALID_GLOBAL_WORK_SIZE, "a range can be at most {} wide", most);
  }

  const Widths group =
      group_sizes != nullptr ? given_group({group_sizes, dimensions}, kernel) : choose_group(range, kernel);
  const bool is_dictated = group_sizes != nullptr || kernel.entry().required_block.x != 0;
  Widths counts{};
  for (std::size_t d = 0; d < group.size(); ++d) {
    const bool is_partial = range.size[d] % group[d] != 0;
    if (is_partial && is_dictated && !allows_partial_groups(kernel))
      fail(CL_INVALID_WORK_GROUP_SIZE, "the range's {} is not a multiple of the work-group's {}", range.size[d],
           group[d]);
    if (range.size[d] / group[d] >= UINT32_MAX) fail(CL_INVALID_GLOBAL_WORK_SIZE, "the range has too many work-groups");
    counts[d] = range.size[d] / group[d] + (is_partial ? 1 : 0);
  }
  range.group_size = dim3_of(group);
  range.group_count = dim3_of(counts);
  return range;
}

void enqueue_kernel(cl_command_type type, cl_command_queue queue_handle, cl_kernel handle, cl_uint dimensions,
                    const std::size_t* offsets, const std::size_t* sizes, const std::size_t* group_sizes,
                    const Ordering& ordering) {
  Queue& queue = unwrap<Queue>(queue_handle);
  const Kernel& kernel = unwrap<Kernel>(handle);
  queue.check_context(kernel);
  Kernel::Call call = kernel.call(queue.device());

  runtime::Launch launch;
  launch.kernel = call.kernel;
  launch.range = make_range(*call.kernel, dimensions, offsets, sizes, group_sizes);
  const Widths group = widths_of(launch.range.group_size);
  for (std::size_t d = 0; d < group.size(); ++d)
    launch.is_rounded_up |= call.kernel->entry().ignores_groups && launch.range.size[d] % group[d] != 0;
  launch.dynamic_shared_bytes = call.local_bytes;
  launch.shared_parts = std::move(call.local_parts);
  launch.conventions.warp_size = queue.device().core().info().warp_sizes.front();
  launch.follow_on_abort();
  std::vector<Ref<Object>> objects = std::exchange(call.objects, {});
  const std::vector<Use> uses = std::exchange(call.uses, {});
  const auto doing = [&, kept = std::make_shared<const Kernel::Call>(std::move(call))](runtime::GridAction action) {
    return [=](runtime::Queue& core) mutable {
      const std::vector<const void*> arguments = kept->arguments();
      launch.arguments = arguments.data();
      runtime::for_each_grid(core, action, launch);
    };
  };
  queue.enqueue(type, ordering, std::move(objects), with_memory(&queue.device(), uses, doing(&runtime::Queue::launch)),
                /*blocking=*/false, launch.has_failed,
                queue.is_timed() ? Queue::Submit(doing(&runtime::Queue::prepare)) : nullptr);
}

}  // namespace

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offsets,
                              const size_t* sizes, const size_t* group_sizes, cl_uint count, const cl_event* waits,
                              cl_event* event) {
  return guarded(__func__, queue, [&] {
    enqueue_kernel(CL_COMMAND_NDRANGE_KERNEL, queue, kernel, dimensions, offsets, sizes, group_sizes,
                   {count, waits, event});
  });
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* waits, cl_event* event) {
  const std::size_t one = 1;
  return guarded(__func__, queue, [&] {
    enqueue_kernel(CL_COMMAND_TASK, queue, kernel, 1, nullptr, &one, &one, {count, waits, event});
  });
}
