// The `nvml*` functions. Their devices are CUDA's, in its order. What anywarp knows it answers itself. Sensors are
// read through the system's NVML for a GPU, and are "not supported" elsewhere.
#include <cuda/cuda_runtime_api.h>
#include <cuda/nvml.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <atomic>

#include "api/cuda/context.h"
#include "runtime/core/mutex.h"
#include "runtime/nvidia/gpu.h"

using namespace anywarp;

namespace {

using cuda::required;

std::atomic<int> users = 0;

void require(bool condition, nvmlReturn_t otherwise = NVML_ERROR_INVALID_ARGUMENT) {
  if (!condition) throw otherwise;
}

nvmlReturn_t guarded(const auto& body) noexcept try {
  require(users != 0, NVML_ERROR_UNINITIALIZED);
  body();
  return NVML_SUCCESS;
} catch (nvmlReturn_t code) {
  return code;
} catch (const cuda::Refusal& refusal) {
  return refusal.status == cuda::Status::ErrorInvalidDevice ? NVML_ERROR_NOT_FOUND : NVML_ERROR_INVALID_ARGUMENT;
} catch (...) {
  return NVML_ERROR_UNKNOWN;
}

nvmlDevice_t handle_of(unsigned ordinal) {
  require(ordinal < static_cast<unsigned>(cuda::device_count()));
  return reinterpret_cast<nvmlDevice_t>(std::uintptr_t{ordinal} + 1);
}

cuda::Context& context_of(nvmlDevice_t device) {
  const std::uintptr_t ordinal = reinterpret_cast<std::uintptr_t>(device) - 1;
  require(ordinal < static_cast<unsigned>(cuda::device_count()));
  return cuda::context_at(ordinal);
}

cudaDeviceProp properties_of(nvmlDevice_t device) {
  cudaDeviceProp properties;
  require(cudaGetDeviceProperties(&properties, context_of(device).ordinal) == cudaSuccess, NVML_ERROR_UNKNOWN);
  return properties;
}

void give(const std::string& text, char* to, unsigned room) {
  require(to != nullptr);
  require(text.size() < room, NVML_ERROR_INSUFFICIENT_SIZE);
  text.copy(to, text.size());
  to[text.size()] = '\0';
}

class SystemNvml {
 public:
  SystemNvml() {
    if (call("nvmlInit_v2") != NVML_SUCCESS) library_ = nullptr;
  }

  template <class... Arguments>
  nvmlReturn_t call(const char* name, Arguments... arguments) const {
    void* const function = library_ != nullptr ? dlsym(library_, name) : nullptr;
    if (function == nullptr) return NVML_ERROR_NOT_SUPPORTED;
    return reinterpret_cast<nvmlReturn_t (*)(Arguments...)>(function)(arguments...);
  }

 private:
  void* library_ = dlopen("libnvidia-ml.so.1", RTLD_LAZY | RTLD_LOCAL);
};

const runtime::nvidia::Gpu* gpu_of(nvmlDevice_t device) {
  return dynamic_cast<const runtime::nvidia::Gpu*>(&context_of(device).device);
}

void ask_system(const char* name, nvmlDevice_t device, auto... arguments) {
  const runtime::nvidia::Gpu* const gpu = gpu_of(device);
  require(gpu != nullptr, NVML_ERROR_NOT_SUPPORTED);
  const auto number = [&](cudaDeviceAttr attribute) {
    int value = 0;
    runtime::nvidia::driver().device_attribute(&value, runtime::nvidia::Attribute(attribute), gpu->context.device());
    return value;
  };
  const std::string address = fmt::format("{:04x}:{:02x}:{:02x}.0", number(cudaDevAttrPciDomainId),
                                          number(cudaDevAttrPciBusId), number(cudaDevAttrPciDeviceId));
  const auto& system = runtime::immortal<SystemNvml>();
  nvmlDevice_t theirs = nullptr;
  nvmlReturn_t code = system.call("nvmlDeviceGetHandleByPciBusId_v2", address.c_str(), &theirs);
  if (code == NVML_SUCCESS) code = system.call(name, theirs, arguments...);
  require(code == NVML_SUCCESS, code);
}

/// Without a sensor it is the nominal rate that CUDA's properties give.
void get_clock(const char* name, nvmlDevice_t device, nvmlClockType_t clock, unsigned* megahertz) try {
  require(clock < NVML_CLOCK_COUNT && megahertz != nullptr);
  ask_system(name, device, clock, megahertz);
} catch (nvmlReturn_t code) {
  require(code == NVML_ERROR_NOT_SUPPORTED && clock != NVML_CLOCK_VIDEO, code);
  const cudaDeviceProp properties = properties_of(device);
  *megahertz = (clock == NVML_CLOCK_MEM ? properties.memoryClockRate : properties.clockRate) / 1000;
}

}  // namespace

nvmlReturn_t nvmlInit() { return nvmlInitWithFlags(0); }

nvmlReturn_t nvmlInitWithFlags(unsigned /*flags*/) {
  ++users;
  return NVML_SUCCESS;
}

const char* nvmlErrorString(nvmlReturn_t code) {
  switch (code) {
    case NVML_SUCCESS: return "Success";
    case NVML_ERROR_UNINITIALIZED: return "Uninitialized";
    case NVML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
    case NVML_ERROR_NOT_SUPPORTED: return "Not Supported";
    case NVML_ERROR_NO_PERMISSION: return "Insufficient Permissions";
    case NVML_ERROR_NOT_FOUND: return "Not Found";
    case NVML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
    case NVML_ERROR_TIMEOUT: return "Timeout";
    case NVML_ERROR_GPU_IS_LOST: return "GPU is lost";
    default: return "Unknown Error";
  }
}

#define ENTRY(name, parameters, ...)              \
  extern "C" nvmlReturn_t nvml##name parameters { \
    return guarded([&] { __VA_ARGS__; });         \
  }
#define SENSOR(name, parameters, ...) ENTRY(name, parameters, ask_system("nvml" #name, device, __VA_ARGS__))

// clang-format off
ENTRY(Shutdown, (), --users)
ENTRY(SystemGetCudaDriverVersion, (int* version), cudaDriverGetVersion(&required(version)))
ENTRY(SystemGetDriverVersion, (char* text, unsigned room), give("anywarp " ANYWARP_VERSION, text, room))
ENTRY(DeviceGetCount, (unsigned* count), required(count) = cuda::device_count())
ENTRY(DeviceGetHandleByIndex, (unsigned index, nvmlDevice_t* device), required(device) = handle_of(index))
ENTRY(DeviceGetHandleByPciBusId, (const char* address, nvmlDevice_t* device),
      required(device) = handle_of(cuda::device_on_bus(&required(address))))
ENTRY(DeviceGetIndex, (nvmlDevice_t device, unsigned* index), required(index) = context_of(device).ordinal)
ENTRY(DeviceGetName, (nvmlDevice_t device, char* text, unsigned room), give(properties_of(device).name, text, room))
ENTRY(DeviceGetCudaComputeCapability, (nvmlDevice_t device, int* major, int* minor),
      required(major) = properties_of(device).major;
      required(minor) = properties_of(device).minor)
ENTRY(DeviceGetPciInfo, (nvmlDevice_t device, nvmlPciInfo_t* address),
      const unsigned bus = properties_of(device).pciBusID;
      required(address) = {};
      address->bus = bus;
      give(fmt::format("0000:{:02X}:00.0", bus), address->busIdLegacy, sizeof address->busIdLegacy);
      give(fmt::format("00000000:{:02X}:00.0", bus), address->busId, sizeof address->busId))
ENTRY(DeviceGetMemoryInfo, (nvmlDevice_t device, nvmlMemory_t* memory),
      const runtime::Device& own = context_of(device).device;
      const std::size_t total = own.info().memory_bytes, available = own.available_bytes();
      required(memory) = {total, available, total - available})
ENTRY(DeviceGetClockInfo, (nvmlDevice_t device, nvmlClockType_t clock, unsigned* megahertz),
      get_clock("nvmlDeviceGetClockInfo", device, clock, megahertz))
ENTRY(DeviceGetMaxClockInfo, (nvmlDevice_t device, nvmlClockType_t clock, unsigned* megahertz),
      get_clock("nvmlDeviceGetMaxClockInfo", device, clock, megahertz))

SENSOR(DeviceGetUUID, (nvmlDevice_t device, char* text, unsigned room), text, room)
SENSOR(DeviceGetPowerUsage, (nvmlDevice_t device, unsigned* milliwatts), milliwatts)
SENSOR(DeviceGetPowerManagementLimit, (nvmlDevice_t device, unsigned* milliwatts), milliwatts)
SENSOR(DeviceGetEnforcedPowerLimit, (nvmlDevice_t device, unsigned* milliwatts), milliwatts)
SENSOR(DeviceGetTotalEnergyConsumption, (nvmlDevice_t device, unsigned long long* millijoules), millijoules)
SENSOR(DeviceGetFanSpeed, (nvmlDevice_t device, unsigned* percent), percent)
SENSOR(DeviceGetUtilizationRates, (nvmlDevice_t device, nvmlUtilization_t* percent), percent)
SENSOR(DeviceGetCurrentClocksThrottleReasons, (nvmlDevice_t device, unsigned long long* reasons), reasons)
SENSOR(DeviceGetTemperature, (nvmlDevice_t device, nvmlTemperatureSensors_t sensor, unsigned* celsius), sensor, celsius)
SENSOR(DeviceGetTemperatureThreshold, (nvmlDevice_t device, nvmlTemperatureThresholds_t threshold, unsigned* celsius),
       threshold, celsius)
SENSOR(DeviceGetSamples,
       (nvmlDevice_t device, nvmlSamplingType_t what, unsigned long long since, nvmlValueType_t* type, unsigned* count,
        nvmlSample_t* samples),
       what, since, type, count, samples)
// clang-format on
