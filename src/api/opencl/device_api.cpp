// clGetDeviceInfo. Limits and features are those of the device's profile.

#include <CL/cl_ext.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/opencl/queue.h"
#include "runtime/core/settings.h"

using namespace anywarp;
using namespace anywarp::opencl;

namespace {

constexpr cl_device_fp_config kArithmetic = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
constexpr cl_device_fp_config kDirectedRounding = CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF;

cl_device_atomic_capabilities atomic_capabilities(const Device& device) {
  const auto bit = [&](const char* feature, cl_device_atomic_capabilities value) {
    return device.has(feature) ? value : 0;
  };
  return CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
         bit("__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL) |
         bit("__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST) |
         bit("__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE) |
         bit("__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES);
}

std::size_t max_group_size(const Device& device) {
  return std::min<std::size_t>(device.core().info().max_block_threads, device.profile().max_group_size);
}

using runtime::native_width;

void describe_missing_feature(cl_device_info query, const Info& info) {
  switch (query) {
    case CL_DEVICE_ERROR_CORRECTION_SUPPORT:
    case CL_DEVICE_PIPE_SUPPORT:
    case CL_DEVICE_MAX_PIPE_ARGS:
    case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
    case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
    case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE:
    case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE:
    case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
    case CL_DEVICE_MAX_ON_DEVICE_EVENTS:
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES: return info.give<cl_uint>(0);
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
    case CL_DEVICE_PARTITION_AFFINITY_DOMAIN: return info.give<cl_bitfield>(0);
    case CL_DEVICE_PARTITION_PROPERTIES: return info.give<cl_device_partition_property>(0);
    case CL_DEVICE_PARENT_DEVICE: return info.give<cl_device_id>(nullptr);
    case CL_DEVICE_IL_VERSION:
    case CL_DEVICE_BUILT_IN_KERNELS: return info.give("");
    case CL_DEVICE_PARTITION_TYPE:
    case CL_DEVICE_ILS_WITH_VERSION:
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: return info.give_nothing();
    default: unknown_query(query);
  }
}

void describe_images(const Device& device, cl_device_info query, const Info& info) {
  const runtime::OpenClProfile& limits = device.profile();
  const auto give_size = [&](std::size_t size) { info.give(device.has_images() ? size : 0); };
  const auto give_count = [&](std::size_t count) { info.give<cl_uint>(device.has_images() ? count : 0); };
  switch (query) {
    case CL_DEVICE_IMAGE_SUPPORT: return info.give(device.has_images());
    case CL_DEVICE_MAX_READ_IMAGE_ARGS: return give_count(limits.max_read_images);
    case CL_DEVICE_MAX_WRITE_IMAGE_ARGS: return give_count(limits.max_write_images);
    case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: return give_count(device.max_read_write_images());
    case CL_DEVICE_MAX_SAMPLERS: return give_count(limits.max_samplers);
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:  // In texels.
      return give_count(device.has("cl_khr_image2d_from_buffer") ? 1 : 0);
    case CL_DEVICE_IMAGE2D_MAX_WIDTH: return give_size(limits.max_image_2d[0]);
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT: return give_size(limits.max_image_2d[1]);
    case CL_DEVICE_IMAGE3D_MAX_WIDTH: return give_size(limits.max_image_3d[0]);
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT: return give_size(limits.max_image_3d[1]);
    case CL_DEVICE_IMAGE3D_MAX_DEPTH: return give_size(limits.max_image_3d[2]);
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: return give_size(limits.max_image_buffer_texels);
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: return give_size(limits.max_image_layers);
    default: return describe_missing_feature(query, info);
  }
}

void describe_language(const Device& device, cl_device_info query, const Info& info) {
  const runtime::DeviceInfo& core = device.core().info();
  const bool has_double = device.has("cl_khr_fp64"), has_half = device.has("cl_khr_fp16");
  const bool has_sub_groups = device.has("__opencl_c_subgroups");
  switch (query) {
    case CL_DEVICE_OPENCL_C_VERSION: return info.give("OpenCL C 1.2 anywarp");
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
      return info.give_all(std::to_array<cl_name_version>({{CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
                                                           {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
                                                           {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"},
                                                           {kNumericVersion, "OpenCL C"}}));
    case CL_DEVICE_OPENCL_C_FEATURES: return give_versioned(info, device.features(), kNumericVersion);
    case CL_DEVICE_EXTENSIONS: return info.give(fmt::to_string(fmt::join(device.extensions(), " ")));
    case CL_DEVICE_EXTENSIONS_WITH_VERSION: return give_versioned(info, device.extensions(), CL_MAKE_VERSION(1, 0, 0));

    case CL_DEVICE_SINGLE_FP_CONFIG: return info.give(kArithmetic | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    case CL_DEVICE_DOUBLE_FP_CONFIG: return info.give(has_double ? kArithmetic | kDirectedRounding : 0);
    case CL_DEVICE_HALF_FP_CONFIG: return info.give(has_half ? kArithmetic : 0);

    // Work-items share vector instructions, so a kernel gains nothing from vectors of its own.
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT: return info.give<cl_uint>(1);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: return info.give<cl_uint>(has_double ? 1 : 0);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF: return info.give<cl_uint>(has_half ? 1 : 0);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: return info.give(native_width(1));
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: return info.give(native_width(2));
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: return info.give(native_width(4));
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG: return info.give(native_width(8));
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: return info.give(has_double ? native_width(8) : 0);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: return info.give(has_half ? native_width(2) : 0);

    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: return info.give(atomic_capabilities(device));
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
      return info.give(atomic_capabilities(device) | CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT: return info.give<cl_uint>(0);  // That of the type.

    case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: return info.give(device.has("__opencl_c_generic_address_space"));
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
      return info.give(device.has("__opencl_c_work_group_collective_functions"));
    case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
    case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
      return info.give<std::size_t>(device.has("__opencl_c_program_scope_global_variables") ? 64 << 20 : 0);
    case CL_DEVICE_MAX_NUM_SUB_GROUPS:
      return info.give<cl_uint>(has_sub_groups ? max_group_size(device) / std::ranges::min(core.warp_sizes) : 0);
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: return info.give(device.has("cl_khr_subgroups"));
    case CL_DEVICE_SUB_GROUP_SIZES_INTEL: {
      if (!device.has("cl_intel_required_subgroup_size")) unknown_query(query);
      std::vector<std::size_t> sizes(core.warp_sizes.begin(), core.warp_sizes.end());
      std::ranges::sort(sizes);
      return info.give_all(sizes);
    }
    default: return describe_images(device, query, info);
  }
}

void describe(const Device& device, cl_device_info query, const Info& info) {
  const runtime::DeviceInfo& core = device.core().info();
  const bool is_cpu = device.device_type() == CL_DEVICE_TYPE_CPU;
  switch (query) {
    case CL_DEVICE_TYPE: return info.give(device.device_type());
    case CL_DEVICE_NAME: return info.give(core.name);
    case CL_DEVICE_VENDOR: return info.give(core.vendor);
    case CL_DEVICE_VENDOR_ID: return info.give<cl_uint>(core.vendor_id);
    case CL_DEVICE_PLATFORM: return info.give(handle_of(platform()));
    case CL_DEVICE_PROFILE: return info.give("FULL_PROFILE");
    case CL_DEVICE_VERSION: return info.give(kVersion);
    case CL_DEVICE_NUMERIC_VERSION: return info.give(kNumericVersion);
    case CL_DRIVER_VERSION: return info.give(ANYWARP_VERSION);
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return info.give("v0000-01-01-00");  // None.
    case CL_DEVICE_REFERENCE_COUNT: return info.give<cl_uint>(1);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
    case CL_DEVICE_ENDIAN_LITTLE:
    case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: return info.give(true);
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return info.give(is_cpu);

    case CL_DEVICE_MAX_COMPUTE_UNITS: return info.give<cl_uint>(core.units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY: return info.give<cl_uint>(core.clock_khz / 1000);
    case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return info.give<cl_uint>(3);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return info.give_all(std::array<std::size_t, 3>{core.max_block.x, core.max_block.y, core.max_block.z});
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return info.give(max_group_size(device));
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return info.give<std::size_t>(core.warp_sizes.front());
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT: return info.give(device.profile().non_uniform_groups);
    case CL_DEVICE_EXECUTION_CAPABILITIES:
      return info.give<cl_device_exec_capabilities>(CL_EXEC_KERNEL | (is_cpu ? CL_EXEC_NATIVE_KERNEL : 0));
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: return info.give(Queue::kSupportedProperties);
    case CL_DEVICE_PROFILING_TIMER_RESOLUTION: return info.give<std::size_t>(1);
    case CL_DEVICE_MAX_PARAMETER_SIZE:
      return info.give(std::min(device.profile().max_argument_bytes, core.max_argument_bytes));
    case CL_DEVICE_PRINTF_BUFFER_SIZE: return info.give(std::size_t{1} << 20);

    case CL_DEVICE_ADDRESS_BITS: return info.give<cl_uint>(64);
    case CL_DEVICE_SVM_CAPABILITIES: return info.give(device.svm_capabilities());
    case CL_DEVICE_GLOBAL_MEM_SIZE: return info.give<cl_ulong>(core.memory_bytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return info.give<cl_ulong>(device.max_allocation_bytes());
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return info.give<cl_uint>(device.profile().sub_buffer_alignment * 8);
    case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: return info.give<cl_uint>(sizeof(cl_long16));
    case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: return info.give<cl_device_mem_cache_type>(CL_READ_WRITE_CACHE);
    case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: return info.give<cl_uint>(64);
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: return info.give<cl_ulong>(core.cache_bytes);
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: return info.give<cl_ulong>(device.max_constant_buffer_bytes());
    case CL_DEVICE_MAX_CONSTANT_ARGS: return info.give<cl_uint>(device.profile().max_constant_arguments);
    case CL_DEVICE_LOCAL_MEM_TYPE: return info.give<cl_device_local_mem_type>(is_cpu ? CL_GLOBAL : CL_LOCAL);
    case CL_DEVICE_LOCAL_MEM_SIZE: return info.give<cl_ulong>(device.local_bytes());
    default: return describe_language(device, query, info);
  }
}

}  // namespace

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info query, size_t capacity, void* value, size_t* size) {
  return guarded(__func__, nullptr, [&] { describe(unwrap<Device>(device), query, {capacity, value, size}); });
}
