#include "api/driver_api/modules.h"

#include <atomic>
#include <cstring>
#include <map>

#include "api/cuda/handle_table.h"
#include "api/cuda/registry.h"
#include "api/driver_api/links.h"

namespace anywarp::driver_api {
namespace {

using cuda::registry;
using cuda::require;
using cuda::Status;

/// No function of the host's has such an address.
std::atomic<std::uintptr_t> next_function = std::uintptr_t{0x4657} << 48U;

class LoadedModule {
 public:
  explicit LoadedModule(std::string image) : bytes_(std::move(image)), binary_(*registry().add_binary(bytes_.data())) {}
  LoadedModule(const LoadedModule&) = delete;
  LoadedModule& operator=(const LoadedModule&) = delete;
  ~LoadedModule() { registry().remove_binary(binary_); }

  void register_kernels() {
    for (const image::Kernel& kernel : on_device()->image().kernels) {
      const auto& [symbol, handle] = *functions_.emplace(kernel.symbol, reinterpret_cast<void*>(next_function++)).first;
      registry().add_kernel(binary_, handle, symbol.c_str());
    }
  }

  [[nodiscard]] std::shared_ptr<runtime::Module> on_device() const {
    return registry().module(binary_, cuda::current_context().usable());
  }
  [[nodiscard]] const std::map<std::string, void*>& functions() const { return functions_; }

 private:
  const std::string bytes_;
  cuda::Registry::Binary& binary_;
  std::map<std::string, void*> functions_;
};

auto& modules() {
  return runtime::immortal<cuda::HandleTable<std::shared_ptr<const LoadedModule>, cuda::HandleKind::loaded_module>>();
}

}  // namespace

void* load_module(std::string image) {
  const auto module = std::make_shared<LoadedModule>(link_device_code({std::move(image)}));
  module->register_kernels();
  return modules().add(module);
}

void unload_module(const void* module) {
  // Held, so that it ends outside the table's lock.
  const auto last = modules().get(module);
  // A queued copy may still name one of its variables.
  for (runtime::Device* const device : runtime::devices()) device->finish();
  modules().remove(module);
}

void* function_of(const void* module, const char* symbol) {
  require(symbol != nullptr && *symbol != '\0');
  const auto loaded = modules().get(module);
  const auto found = loaded->functions().find(symbol);
  require(found != loaded->functions().end(), Status::ErrorSymbolNotFound);
  return found->second;
}

std::vector<void*> functions_of(const void* module) {
  const auto loaded = modules().get(module);
  std::vector<void*> handles;
  handles.reserve(loaded->functions().size());
  for (const auto& [symbol, handle] : loaded->functions()) handles.push_back(handle);
  return handles;
}

std::span<std::byte> variable_of(const void* module, const char* symbol) {
  require(symbol != nullptr && *symbol != '\0');
  const auto loaded = modules().get(module);
  const auto on_device = loaded->on_device();
  const image::Variable* variable = on_device->image().find_variable(symbol);
  // A static one has a mangled name.
  if (variable == nullptr)
    variable = on_device->image().find_variable("_ZL" + std::to_string(std::strlen(symbol)) + symbol);
  require(variable != nullptr, Status::ErrorSymbolNotFound);
  void* const address = on_device->variables()[variable - on_device->image().variables.data()];
  return {static_cast<std::byte*>(address), variable->size};
}

}  // namespace anywarp::driver_api
