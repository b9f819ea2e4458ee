#include "runtime/jit/shared_object.h"

#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <stdexcept>
#include <string>

#include "image/file.h"

namespace anywarp::runtime {
namespace {

namespace fs = std::filesystem;

/// Throws `std::runtime_error`.
SharedObject open(const std::string& path) {
  void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  const void* const code = handle != nullptr ? dlsym(handle, abi::kKernelSymbol) : nullptr;
  const link_map* map = nullptr;
  if (code == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0)
    throw std::runtime_error(dlerror());
  // The linker places the dynamic section after the code.
  return {{handle, dlclose},
          static_cast<const abi::KernelCode*>(code),
          map->l_addr,
          reinterpret_cast<std::uintptr_t>(map->l_ld)};
}

/// dlopen answers a name that it has seen with what it loaded then, and descriptors' numbers are reused. So each path
/// is spelled in its own way: a serial number is written into it in binary, with "/" for 0 and "/." for 1.
std::string unique_path(const File& file) {
  static std::atomic<std::uint64_t> count = 0;
  // Not "self", which to a debugger is the debugger.
  std::string path = fs::canonical("/proc/self") / "fd";
  for (std::uint64_t serial = ++count; serial != 0; serial /= 2) path += serial % 2 != 0 ? "/." : "/";
  return path + "/" + std::to_string(file.descriptor());
}

}  // namespace

std::optional<SharedObject> load_shared_object(const fs::path& path) try {
  return open(path);
} catch (const std::runtime_error&) {
  return std::nullopt;
}

SharedObject load_shared_object_from_memory(std::string_view bytes) {
  const File file = File::in_memory("anywarp kernel", bytes);
  return open(unique_path(file));
}

}  // namespace anywarp::runtime
