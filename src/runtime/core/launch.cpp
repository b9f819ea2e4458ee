#include "runtime/core/launch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "runtime/core/error.h"
#include "runtime/core/round_up.h"
#include "runtime/core/settings.h"
#include "runtime/core/sweep_log.h"

namespace anywarp::runtime {
namespace {

bool is_within(abi::Dim3 size, abi::Dim3 limit) {
  return size.x != 0 && size.y != 0 && size.z != 0 && size.x <= limit.x && size.y <= limit.y && size.z <= limit.z;
}

std::uint64_t widest_side(abi::Dim3 grid, abi::Dim3 block) {
  return std::max({std::uint64_t{grid.x} * block.x, std::uint64_t{grid.y} * block.y, std::uint64_t{grid.z} * block.z});
}

bool shared_memory_fits(const Kernel& kernel, std::size_t dynamic_bytes) {
  const std::size_t limit = kernel.module().device().info().max_block_shared_bytes;
  return dynamic_bytes <= limit && kernel.entry().static_shared_bytes <= limit - dynamic_bytes;
}

[[noreturn]] void refuse(const Launch& launch, Errc cause, std::string_view reason) {
  throw Error(cause, fmt::format("cannot launch kernel {}: {}", launch.kernel->name(), reason));
}

}  // namespace

void Launch::follow_on_abort() {
  if (settings().on_abort != Settings::OnAbort::error) return;
  conventions.on_fault = FaultPolicy::report_once;
  has_failed = std::make_shared<std::atomic<bool>>();
}

std::uint32_t Launch::warp_size() const {
  const std::uint32_t required = kernel->entry().required_warp_size;
  return required != 0 ? required : conventions.warp_size;
}

void pack_arguments(const Launch& launch, std::byte* buffer) {
  const std::vector<image::Argument>& arguments = launch.kernel->entry().arguments;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    std::memcpy(buffer + arguments[i].offset, launch.arguments[i], arguments[i].size);
}

Variant variant_of(const Launch& launch) {
  return {.kernel = {},
          .block = launch.block,
          .warp_size = launch.warp_size(),
          .ids_fit_int = widest_side(launch.grid, launch.block) <= INT32_MAX,
          .is_whole_range = launch.is_whole_range,
          .is_rounded_up = launch.is_rounded_up,
          .constants = launch.constants};
}

std::string refusal(const Module& module, const image::Kernel& entry) {
  const DeviceInfo& device = module.device().info();
  if (entry.required_warp_size != 0 && std::ranges::count(device.warp_sizes, entry.required_warp_size) == 0) {
    note_for_sweep(entry.required_warp_size, SweepNote::refused);
    return fmt::format("it requires sub-group size {}, and the device has {}", entry.required_warp_size,
                       fmt::join(device.warp_sizes, ", "));
  }

  const auto excess = [](std::size_t bytes, std::string_view what, std::size_t limit) {
    return fmt::format("it has {} bytes of {}, and the device allows {}", bytes, what, limit);
  };
  if (const std::size_t limit = device.plain_shared_bytes.value_or(kUnlimited); entry.static_shared_bytes > limit)
    return excess(entry.static_shared_bytes, "shared or local variables", limit);
  if (const std::size_t limit = device.max_constant_bytes.value_or(kUnlimited); module.constant_bytes() > limit)
    return excess(module.constant_bytes(), "constant variables", limit);
  if (entry.argument_bytes() > device.max_argument_bytes)
    return excess(entry.argument_bytes(), "arguments", device.max_argument_bytes);
  return {};
}

void validate(const Launch& launch) {
  const Kernel& kernel = *launch.kernel;
  const image::Kernel& entry = kernel.entry();
  const DeviceInfo& device = kernel.module().device().info();

  if (const std::string reason = refusal(kernel.module(), entry); !reason.empty())
    refuse(launch, Errc::kernel_unavailable, reason);
  if (!is_within(launch.grid, device.max_grid) || widest_side(launch.grid, launch.block) > device.max_grid_threads)
    refuse(launch, Errc::invalid_launch_shape, "the grid is empty or too large");
  if (!is_within(launch.block, device.max_block) || launch.block.volume() > max_block_threads(kernel))
    refuse(launch, Errc::invalid_launch_shape, "the block is empty or too large");
  const abi::Dim3 full_block = launch.is_whole_range ? launch.block : launch.range.group_size;
  if (entry.required_block.x != 0 && full_block != entry.required_block)
    refuse(launch, Errc::invalid_launch_shape, "it requires another shape of block");
  if (!shared_memory_fits(kernel, launch.dynamic_shared_bytes))
    refuse(launch, Errc::invalid_value, "it needs more shared memory than a block can have");

  for (std::size_t i = 0; i < entry.arguments.size(); ++i)
    if (launch.arguments == nullptr || launch.arguments[i] == nullptr)
      refuse(launch, Errc::invalid_value, "an argument is missing");

  if (launch.cooperative) {
    const std::uint64_t resident = blocks_per_unit(kernel, launch.block.volume(), launch.dynamic_shared_bytes);
    if (launch.grid.volume() > resident * device.units)
      refuse(launch, Errc::too_many_cooperating_blocks, "its blocks cannot all be resident together");
  }
}

std::uint32_t max_block_threads(const Kernel& kernel) {
  const std::uint32_t limit = kernel.module().device().info().max_block_threads, bound = kernel.entry().max_threads;
  return bound != 0 ? std::min(bound, limit) : limit;
}

std::uint32_t blocks_per_unit(const Kernel& kernel, std::uint64_t threads, std::size_t dynamic_shared_bytes) {
  if (threads == 0 || threads > max_block_threads(kernel) || !shared_memory_fits(kernel, dynamic_shared_bytes))
    return 0;
  const DeviceInfo& device = kernel.module().device().info();
  std::size_t shared_bytes = std::max<std::size_t>(kernel.entry().static_shared_bytes + dynamic_shared_bytes, 1);
  std::uint64_t most_threads = device.unit_threads;
  if (device.reserved_shared_bytes != 0) {
    // A GPU hands out whole warps, and registers from each of four banks.
    constexpr std::uint64_t kLanes = 32, kBanks = 4, kRegisterUnit = 8, kSharedUnit = 128;
    const std::uint64_t warp_registers = kLanes * round_up(std::max(kernel.registers(), 1U), kRegisterUnit);
    most_threads = std::min(most_threads, device.unit_registers / kBanks / warp_registers * kBanks * kLanes);
    threads = round_up(threads, kLanes);
    most_threads = std::max(most_threads, threads);  // Each variant is compiled so that one block fits.
    shared_bytes =
        round_up(kernel.entry().static_shared_bytes + dynamic_shared_bytes + device.reserved_shared_bytes, kSharedUnit);
  }
  return std::min<std::uint64_t>({device.unit_blocks, most_threads / threads, device.unit_shared_bytes / shared_bytes});
}

}  // namespace anywarp::runtime
