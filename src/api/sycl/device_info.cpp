// What the platform, a device and a context answer. docs/profiles.md says where a profile's fields show.

#include <algorithm>
#include <sycl/context.hpp>
#include <sycl/kernel.hpp>

#include "api/sycl/device.h"
#include "api/sycl/error.h"
#include "runtime/core/settings.h"

namespace sycl::info {

using namespace anywarp::sycl_api;
namespace runtime = anywarp::runtime;

namespace {

constexpr const char* kVersion = "anywarp " ANYWARP_VERSION;

const runtime::DeviceInfo& core(const sycl::device& it) { return object_of(it)->info(); }
/// The vendors' SYCL and OpenCL implementations have the same limits on images and constants.
const runtime::OpenClProfile& limits(const sycl::device& it) { return core(it).opencl; }

std::size_t if_images(const sycl::device& it, std::size_t limit) { return it.has(aspect::image) ? limit : 0; }

using runtime::native_width;

std::vector<fp_config> arithmetic(bool is_supported, std::initializer_list<fp_config> more) {
  if (!is_supported) return {};
  std::vector all = {fp_config::denorm, fp_config::inf_nan, fp_config::round_to_nearest, fp_config::fma};
  all.insert(all.end(), more);
  return all;
}

std::vector<memory_order> all_orders() {
  using enum memory_order;
  return {relaxed, acquire, release, acq_rel, seq_cst};
}

std::vector<memory_scope> atomic_scopes() {
  return {memory_scope::sub_group, memory_scope::work_group, memory_scope::device, memory_scope::system};
}

std::vector<memory_scope> fence_scopes() {
  std::vector<memory_scope> scopes = atomic_scopes();
  scopes.insert(scopes.begin(), memory_scope::work_item);
  return scopes;
}

/// OpenCL's names for the optional types, which programs for SYCL 1.2.1 ask about.
std::vector<std::string> extensions_of(const auto& it) {
  std::vector<std::string> names;
  if (it.has(aspect::fp16)) names.emplace_back("cl_khr_fp16");
  if (it.has(aspect::fp64)) names.emplace_back("cl_khr_fp64");
  if (it.has(aspect::atomic64))
    names.insert(names.end(), {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"});
  return names;
}

template <class T>
T refuse(const char* reason) {
  fail(errc::invalid, "{}", reason);
}

constexpr const char* kOnlyOpenCl = "only a device of the OpenCL back end answers that query";

}  // namespace

#define ANSWER(subject, descriptor, ...) \
  auto subject::descriptor::query([[maybe_unused]] const sycl::subject& it) -> return_type { return __VA_ARGS__; }

#define ANSWER_ATOMICS(subject)                                      \
  ANSWER(subject, atomic_memory_order_capabilities, all_orders())    \
  ANSWER(subject, atomic_fence_order_capabilities, all_orders())     \
  ANSWER(subject, atomic_memory_scope_capabilities, atomic_scopes()) \
  ANSWER(subject, atomic_fence_scope_capabilities, fence_scopes())

// Work-items fill the vector registers, so a program gains nothing from vectors of its own.
#define ANSWER_WIDTHS(type, bytes, is_supported)                        \
  ANSWER(device, preferred_vector_width_##type, (is_supported) ? 1 : 0) \
  ANSWER(device, native_vector_width_##type, (is_supported) ? native_width(bytes) : 0)

ANSWER(platform, version, kVersion)
ANSWER(platform, name, "anywarp")
ANSWER(platform, vendor, "anywarp")
ANSWER(platform, extensions, extensions_of(it))

ANSWER(context, platform, it.get_platform())
ANSWER(context, devices, it.get_devices())
ANSWER_ATOMICS(context)

ANSWER(device, device_type, it.is_gpu() ? info::device_type::gpu : info::device_type::cpu)
ANSWER(device, platform, it.get_platform())
ANSWER(device, vendor_id, core(it).vendor_id)
ANSWER(device, name, core(it).name)
ANSWER(device, vendor, core(it).vendor)
ANSWER(device, driver_version, ANYWARP_VERSION)
ANSWER(device, profile, refuse<return_type>(kOnlyOpenCl))
ANSWER(device, version, kVersion)
ANSWER(device, backend_version, ANYWARP_VERSION)
ANSWER(device, aspects, listed(object_of(it)->aspects()))
ANSWER(device, extensions, extensions_of(it))
ANSWER(device, built_in_kernels, {})
ANSWER(device, built_in_kernel_ids, {})
ANSWER(device, execution_capabilities, refuse<return_type>(kOnlyOpenCl))
ANSWER(device, is_available, object_of(it)->core().faults().disabled_by() == runtime::FaultKind::none)
ANSWER(device, is_endian_little, true)
ANSWER(device, is_compiler_available, it.has(aspect::online_compiler))
ANSWER(device, is_linker_available, it.has(aspect::online_linker))
ANSWER(device, queue_profiling, it.has(aspect::queue_profiling))
ANSWER(device, preferred_interop_user_sync, refuse<return_type>(kOnlyOpenCl))
ANSWER(device, max_clock_frequency, core(it).clock_khz / 1000)
ANSWER(device, profiling_timer_resolution, 1)

template <int Dimensions>
range<Dimensions> device::max_work_item_sizes<Dimensions>::query(const sycl::device& it) {
  const auto [x, y, z] = core(it).max_block;
  if constexpr (Dimensions == 1)
    return {x};
  else if constexpr (Dimensions == 2)
    return {y, x};
  else
    return {z, y, x};
}
template struct device::max_work_item_sizes<1>;
template struct device::max_work_item_sizes<2>;
template struct device::max_work_item_sizes<3>;

ANSWER(device, max_compute_units, core(it).units)
ANSWER(device, max_work_item_dimensions, 3)
ANSWER(device, max_num_sub_groups, (core(it).max_block_threads - 1) / std::ranges::min(core(it).warp_sizes) + 1)
ANSWER(device, max_work_group_size, core(it).max_block_threads)
ANSWER(device, max_parameter_size, std::min(core(it).max_argument_bytes, limits(it).max_argument_bytes))
ANSWER(device, printf_buffer_size, std::size_t{1} << 20)

/// Programs take the first for the smallest, and the last for the largest.
std::vector<std::size_t> device::sub_group_sizes::query(const sycl::device& it) {
  std::vector<std::size_t> sizes(core(it).warp_sizes.begin(), core(it).warp_sizes.end());
  std::ranges::sort(sizes);
  return sizes;
}

ANSWER_WIDTHS(char, 1, true)
ANSWER_WIDTHS(short, 2, true)
ANSWER_WIDTHS(int, 4, true)
ANSWER_WIDTHS(long, 8, true)
ANSWER_WIDTHS(long_long, 8, true)
ANSWER_WIDTHS(half, 2, it.has(aspect::fp16))
ANSWER_WIDTHS(float, 4, true)
ANSWER_WIDTHS(double, 8, it.has(aspect::fp64))
ANSWER(device, half_fp_config, arithmetic(it.has(aspect::fp16), {}))
ANSWER(device, single_fp_config, arithmetic(true, {fp_config::correctly_rounded_divide_sqrt}))
ANSWER(device, double_fp_config, arithmetic(it.has(aspect::fp64), {fp_config::round_to_zero, fp_config::round_to_inf}))
ANSWER_ATOMICS(device)

ANSWER(device, address_bits, 64)
ANSWER(device, mem_base_addr_align, limits(it).sub_buffer_alignment * 8)
ANSWER(device, global_mem_cache_line_size, 64)
ANSWER(device, max_constant_args, limits(it).max_constant_arguments)
ANSWER(device, max_mem_alloc_size, std::min(core(it).memory_bytes, core(it).max_allocation_bytes))
ANSWER(device, global_mem_size, core(it).memory_bytes)
ANSWER(device, global_mem_cache_size, core(it).cache_bytes)
ANSWER(device, max_constant_buffer_size, limits(it).max_constant_buffer_bytes)
ANSWER(device, local_mem_size, object_of(it)->local_bytes())
ANSWER(device, global_mem_cache_type, info::global_mem_cache_type::read_write)
ANSWER(device, local_mem_type, it.is_gpu() ? info::local_mem_type::local : info::local_mem_type::global)
ANSWER(device, error_correction_support, false)
ANSWER(device, host_unified_memory, it.has(aspect::usm_system_allocations))

ANSWER(device, image_support, it.has(aspect::image))
ANSWER(device, max_read_image_args, if_images(it, limits(it).max_read_images))
ANSWER(device, max_write_image_args, if_images(it, limits(it).max_write_images))
ANSWER(device, max_samplers, if_images(it, limits(it).max_samplers))
ANSWER(device, image2d_max_width, if_images(it, limits(it).max_image_2d[0]))
ANSWER(device, image2d_max_height, if_images(it, limits(it).max_image_2d[1]))
ANSWER(device, image3d_max_width, if_images(it, limits(it).max_image_3d[0]))
ANSWER(device, image3d_max_height, if_images(it, limits(it).max_image_3d[1]))
ANSWER(device, image3d_max_depth, if_images(it, limits(it).max_image_3d[2]))
ANSWER(device, image_max_buffer_size, if_images(it, limits(it).max_image_buffer_texels))

ANSWER(device, parent_device, refuse<return_type>("the device is not a sub-device"))
ANSWER(device, partition_max_sub_devices, 0)
ANSWER(device, partition_properties, {})
ANSWER(device, partition_affinity_domains, {})
ANSWER(device, partition_type_property, partition_property::no_partition)
ANSWER(device, partition_type_affinity_domain, partition_affinity_domain::not_applicable)

}  // namespace sycl::info
