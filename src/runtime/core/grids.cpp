#include "runtime/core/grids.h"

#include <algorithm>

#include "runtime/core/round_up.h"

namespace anywarp::runtime {
namespace {

/// Neighbouring groups of one width.
struct Stretch {
  std::uint32_t first, count, width;
};

/// Of one dimension of a range.
void for_each_stretch(std::uint64_t size, std::uint32_t width, std::uint32_t most_blocks, std::uint64_t most_threads,
                      const auto& visit) {
  const std::uint32_t full = size / width;
  const std::uint32_t longest = std::clamp<std::uint64_t>(most_threads / width, 1, most_blocks);
  for (std::uint32_t first = 0, count = 0; first < full; first += count) {
    count = std::min(longest, full - first);
    visit(Stretch{first, count, width});
  }
  if (const std::uint32_t rest = size % width; rest != 0) visit(Stretch{full, 1, rest});
}

}  // namespace

// There are two volumes, and widths that are powers of 4. A range with little work gets the small volume, so that it
// still spreads over the device.
abi::Dim3 common_block(const std::array<std::uint64_t, 3>& size, const DeviceInfo& device) {
  constexpr std::uint32_t kSmall = 32, kLarge = 256, kBlocksForEachUnit = 8;
  const bool is_large = size[0] * size[1] * size[2] >= std::uint64_t{kLarge} * kBlocksForEachUnit * device.units;
  std::uint32_t room = std::min(is_large ? kLarge : kSmall, device.max_block_threads);
  const std::array limits{device.max_block.x, device.max_block.y, device.max_block.z};
  std::array<std::uint32_t, 3> block{1, 1, 1};
  for (std::size_t d = 0; d < block.size(); ++d) {
    const bool is_last = std::all_of(size.begin() + d + 1, size.end(), [](std::uint64_t rest) { return rest == 1; });
    while (block[d] < room && (block[d] < size[d] || is_last)) block[d] *= 4;
    block[d] = std::min({block[d], room, limits[d]});
    if (is_last) break;
    room /= block[d];
  }
  return {block[0], block[1], block[2]};
}

void for_each_grid(Queue& queue, GridAction action, Launch launch, ThreadIs thread) {
  const abi::Range& range = launch.range;
  const DeviceInfo& device = launch.kernel->module().device().info();
  const std::uint64_t most_threads = device.max_grid_threads;
  const auto covered = [&](std::size_t d, std::uint32_t width) {
    return launch.is_rounded_up ? round_up(range.size[d], width) : range.size[d];
  };
  for_each_stretch(covered(2, range.group_size.z), range.group_size.z, device.max_grid.z, most_threads, [&](Stretch z) {
    for_each_stretch(
        covered(1, range.group_size.y), range.group_size.y, device.max_grid.y, most_threads, [&](Stretch y) {
          for_each_stretch(
              covered(0, range.group_size.x), range.group_size.x, device.max_grid.x, most_threads, [&](Stretch x) {
                launch.grid = {x.count, y.count, z.count};
                launch.block = thread == ThreadIs::work_item ? abi::Dim3{x.width, y.width, z.width} : abi::Dim3{};
                launch.range.first_group = {x.first, y.first, z.first};
                launch.is_whole_range = launch.grid == range.group_count && launch.block == range.group_size &&
                                        range.offset == decltype(range.offset){};
                validate(launch);
                (queue.*action)(launch);
              });
        });
  });
}

}  // namespace anywarp::runtime
