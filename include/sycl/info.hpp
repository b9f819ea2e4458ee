// Information descriptors. Each knows its own query, so asking the wrong class is an error when the program is built.
#pragma once

#include <sycl/detail/device_code.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/range.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sycl {

class context;
class device;
class event;
class kernel;
class kernel_id;
class platform;
class queue;

namespace info {

enum class device_type : std::uint8_t { cpu, gpu, accelerator, custom, automatic, host, all };

enum class partition_property : std::uint8_t {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain,
};

enum class partition_affinity_domain : std::uint8_t {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable,
};

enum class fp_config : std::uint8_t {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float,
};

enum class local_mem_type : std::uint8_t { none, local, global };
enum class global_mem_cache_type : std::uint8_t { none, read_only, read_write };
enum class execution_capability : std::uint8_t { exec_kernel, exec_native_kernel };
enum class event_command_status : std::uint8_t { submitted, running, complete };

#define ANYWARP_DESCRIPTOR(descriptor, Type)   \
  struct descriptor {                          \
    using return_type = Type;                  \
    static return_type query(ANYWARP_SUBJECT); \
  }

#define ANYWARP_ATOMIC_DESCRIPTORS                                                 \
  ANYWARP_DESCRIPTOR(atomic_memory_order_capabilities, std::vector<memory_order>); \
  ANYWARP_DESCRIPTOR(atomic_fence_order_capabilities, std::vector<memory_order>);  \
  ANYWARP_DESCRIPTOR(atomic_memory_scope_capabilities, std::vector<memory_scope>); \
  ANYWARP_DESCRIPTOR(atomic_fence_scope_capabilities, std::vector<memory_scope>)

#define ANYWARP_WIDTH_DESCRIPTORS(type)                             \
  ANYWARP_DESCRIPTOR(preferred_vector_width_##type, std::uint32_t); \
  ANYWARP_DESCRIPTOR(native_vector_width_##type, std::uint32_t)

namespace platform {
#define ANYWARP_SUBJECT const sycl::platform&
ANYWARP_DESCRIPTOR(version, std::string);
ANYWARP_DESCRIPTOR(name, std::string);
ANYWARP_DESCRIPTOR(vendor, std::string);
ANYWARP_DESCRIPTOR(extensions, std::vector<std::string>);
#undef ANYWARP_SUBJECT
}  // namespace platform

namespace context {
#define ANYWARP_SUBJECT const sycl::context&
ANYWARP_DESCRIPTOR(platform, sycl::platform);
ANYWARP_DESCRIPTOR(devices, std::vector<sycl::device>);
ANYWARP_ATOMIC_DESCRIPTORS;
#undef ANYWARP_SUBJECT
}  // namespace context

namespace device {
#define ANYWARP_SUBJECT const sycl::device&
// What it is.
ANYWARP_DESCRIPTOR(device_type, info::device_type);
ANYWARP_DESCRIPTOR(platform, sycl::platform);
ANYWARP_DESCRIPTOR(vendor_id, std::uint32_t);
ANYWARP_DESCRIPTOR(name, std::string);
ANYWARP_DESCRIPTOR(vendor, std::string);
ANYWARP_DESCRIPTOR(driver_version, std::string);
ANYWARP_DESCRIPTOR(profile, std::string);
ANYWARP_DESCRIPTOR(version, std::string);
ANYWARP_DESCRIPTOR(backend_version, std::string);
ANYWARP_DESCRIPTOR(aspects, std::vector<aspect>);
ANYWARP_DESCRIPTOR(extensions, std::vector<std::string>);
ANYWARP_DESCRIPTOR(built_in_kernels, std::vector<std::string>);
ANYWARP_DESCRIPTOR(built_in_kernel_ids, std::vector<kernel_id>);
ANYWARP_DESCRIPTOR(execution_capabilities, std::vector<execution_capability>);
ANYWARP_DESCRIPTOR(is_available, bool);
ANYWARP_DESCRIPTOR(is_endian_little, bool);
ANYWARP_DESCRIPTOR(is_compiler_available, bool);
ANYWARP_DESCRIPTOR(is_linker_available, bool);
ANYWARP_DESCRIPTOR(queue_profiling, bool);
ANYWARP_DESCRIPTOR(preferred_interop_user_sync, bool);
ANYWARP_DESCRIPTOR(max_clock_frequency, std::uint32_t);
ANYWARP_DESCRIPTOR(profiling_timer_resolution, std::size_t);

// Kernels.
template <int Dimensions = 3>
ANYWARP_DESCRIPTOR(max_work_item_sizes, range<Dimensions>);
ANYWARP_DESCRIPTOR(max_compute_units, std::uint32_t);
ANYWARP_DESCRIPTOR(max_work_item_dimensions, std::uint32_t);
ANYWARP_DESCRIPTOR(max_num_sub_groups, std::uint32_t);
ANYWARP_DESCRIPTOR(max_work_group_size, std::size_t);
ANYWARP_DESCRIPTOR(max_parameter_size, std::size_t);
ANYWARP_DESCRIPTOR(printf_buffer_size, std::size_t);
ANYWARP_DESCRIPTOR(sub_group_sizes, std::vector<std::size_t>);

// Arithmetic.
ANYWARP_WIDTH_DESCRIPTORS(char);
ANYWARP_WIDTH_DESCRIPTORS(short);
ANYWARP_WIDTH_DESCRIPTORS(int);
ANYWARP_WIDTH_DESCRIPTORS(long);
ANYWARP_WIDTH_DESCRIPTORS(long_long);
ANYWARP_WIDTH_DESCRIPTORS(half);
ANYWARP_WIDTH_DESCRIPTORS(float);
ANYWARP_WIDTH_DESCRIPTORS(double);
ANYWARP_DESCRIPTOR(half_fp_config, std::vector<fp_config>);
ANYWARP_DESCRIPTOR(single_fp_config, std::vector<fp_config>);
ANYWARP_DESCRIPTOR(double_fp_config, std::vector<fp_config>);
ANYWARP_ATOMIC_DESCRIPTORS;

// Memory.
ANYWARP_DESCRIPTOR(address_bits, std::uint32_t);
ANYWARP_DESCRIPTOR(mem_base_addr_align, std::uint32_t);
ANYWARP_DESCRIPTOR(global_mem_cache_line_size, std::uint32_t);
ANYWARP_DESCRIPTOR(max_constant_args, std::uint32_t);
ANYWARP_DESCRIPTOR(max_mem_alloc_size, std::uint64_t);
ANYWARP_DESCRIPTOR(global_mem_size, std::uint64_t);
ANYWARP_DESCRIPTOR(global_mem_cache_size, std::uint64_t);
ANYWARP_DESCRIPTOR(max_constant_buffer_size, std::uint64_t);
ANYWARP_DESCRIPTOR(local_mem_size, std::uint64_t);
ANYWARP_DESCRIPTOR(global_mem_cache_type, info::global_mem_cache_type);
ANYWARP_DESCRIPTOR(local_mem_type, info::local_mem_type);
ANYWARP_DESCRIPTOR(error_correction_support, bool);
ANYWARP_DESCRIPTOR(host_unified_memory, bool);

// Images.
ANYWARP_DESCRIPTOR(image_support, bool);
ANYWARP_DESCRIPTOR(max_read_image_args, std::uint32_t);
ANYWARP_DESCRIPTOR(max_write_image_args, std::uint32_t);
ANYWARP_DESCRIPTOR(max_samplers, std::uint32_t);
ANYWARP_DESCRIPTOR(image2d_max_width, std::size_t);
ANYWARP_DESCRIPTOR(image2d_max_height, std::size_t);
ANYWARP_DESCRIPTOR(image3d_max_width, std::size_t);
ANYWARP_DESCRIPTOR(image3d_max_height, std::size_t);
ANYWARP_DESCRIPTOR(image3d_max_depth, std::size_t);
ANYWARP_DESCRIPTOR(image_max_buffer_size, std::size_t);

// Sub-devices.
ANYWARP_DESCRIPTOR(parent_device, sycl::device);
ANYWARP_DESCRIPTOR(partition_max_sub_devices, std::uint32_t);
ANYWARP_DESCRIPTOR(partition_properties, std::vector<partition_property>);
ANYWARP_DESCRIPTOR(partition_affinity_domains, std::vector<partition_affinity_domain>);
ANYWARP_DESCRIPTOR(partition_type_property, partition_property);
ANYWARP_DESCRIPTOR(partition_type_affinity_domain, partition_affinity_domain);
#undef ANYWARP_SUBJECT
}  // namespace device

namespace queue {
#define ANYWARP_SUBJECT const sycl::queue&
ANYWARP_DESCRIPTOR(context, sycl::context);
ANYWARP_DESCRIPTOR(device, sycl::device);
#undef ANYWARP_SUBJECT
}  // namespace queue

namespace event {
#define ANYWARP_SUBJECT const sycl::event&
ANYWARP_DESCRIPTOR(command_execution_status, event_command_status);
#undef ANYWARP_SUBJECT
}  // namespace event

namespace event_profiling {
#define ANYWARP_SUBJECT const sycl::event&
ANYWARP_DESCRIPTOR(command_submit, std::uint64_t);
ANYWARP_DESCRIPTOR(command_start, std::uint64_t);
ANYWARP_DESCRIPTOR(command_end, std::uint64_t);
#undef ANYWARP_SUBJECT
}  // namespace event_profiling

namespace kernel {
#define ANYWARP_SUBJECT const sycl::kernel&
ANYWARP_DESCRIPTOR(num_args, std::uint32_t);
ANYWARP_DESCRIPTOR(attributes, std::string);
#undef ANYWARP_SUBJECT
}  // namespace kernel

namespace kernel_device_specific {
#define ANYWARP_SUBJECT const sycl::kernel&, const sycl::device&
ANYWARP_DESCRIPTOR(global_work_size, range<3>);
ANYWARP_DESCRIPTOR(compile_work_group_size, range<3>);
ANYWARP_DESCRIPTOR(work_group_size, std::size_t);
ANYWARP_DESCRIPTOR(preferred_work_group_size_multiple, std::size_t);
ANYWARP_DESCRIPTOR(private_mem_size, std::size_t);
ANYWARP_DESCRIPTOR(max_num_sub_groups, std::uint32_t);
ANYWARP_DESCRIPTOR(compile_num_sub_groups, std::uint32_t);
ANYWARP_DESCRIPTOR(max_sub_group_size, std::uint32_t);
ANYWARP_DESCRIPTOR(compile_sub_group_size, std::uint32_t);
#undef ANYWARP_SUBJECT
}  // namespace kernel_device_specific

#undef ANYWARP_WIDTH_DESCRIPTORS
#undef ANYWARP_ATOMIC_DESCRIPTORS
#undef ANYWARP_DESCRIPTOR

}  // namespace info
}  // namespace sycl
