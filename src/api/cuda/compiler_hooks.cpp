// The functions that Clang's host code calls to register an image. They are part of the ABI.
#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>

#include <cstddef>
#include <cstdint>

#include "api/cuda/registry.h"
#include "api/cuda/textures/references.h"

namespace {

using anywarp::cuda::registry;
using Binary = anywarp::cuda::Registry::Binary;

bool is_in_executable(const void* address) {
  Dl_info symbol;
  link_map* object = nullptr;
  return dladdr1(address, &symbol, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) != 0 && *object->l_name == '\0';
}

}  // namespace

struct ImageWrapper {
  std::uint32_t magic;
  std::uint32_t version;
  const void* image;
};

struct Registration {
  const ImageWrapper* wrapper;
  Binary* binary;
};

#pragma GCC visibility push(default)
extern "C" {

Registration* __cudaRegisterFatBinary(const ImageWrapper* wrapper) {
  return new Registration{wrapper, registry().add_binary(wrapper->image)};
}

void __cudaRegisterFatBinaryEnd(Registration* /*registration*/) {}

/// The executable's images stay, for whatever else runs during exit.
void __cudaUnregisterFatBinary(Registration* registration) {
  if (!is_in_executable(registration->wrapper)) registry().remove_binary(*registration->binary);
  delete registration;
}

/// All of the above, for a CUDA file with relocatable device code in the program or library `owner`.
void __cudaRegisterLinkedBinary(void (*register_symbols)(Registration*), const ImageWrapper* wrapper, void* owner) {
  Registration* const registration = __cudaRegisterFatBinary(wrapper);
  register_symbols(registration);
  const auto unregister = [](void* it) { __cudaUnregisterFatBinary(static_cast<Registration*>(it)); };
  __cxxabiv1::__cxa_atexit(unregister, registration, owner);
}

/// The object of a device link calls this, after all its files have registered.
void __cudaFinishLinkedImage(const void* image) { registry().finish_binary(image); }

// Both get further arguments, which say nothing that the image does not.
int __cudaRegisterFunction(Registration* registration, const void* handle, const char* symbol) {
  registry().add_kernel(*registration->binary, handle, symbol);
  return 0;
}

void __cudaRegisterVar(Registration* registration, void* shadow, const char* symbol) {
  registry().add_variable(*registration->binary, shadow, symbol);
}

// Both get further arguments, which say nothing that the reference does not.
void __cudaRegisterTexture(Registration* registration, void* reference, const char* symbol) {
  __cudaRegisterVar(registration, reference, symbol);
  add_reference(anywarp::cuda::ObjectKind::texture, reference);
}

void __cudaRegisterSurface(Registration* registration, void* reference, const char* symbol) {
  __cudaRegisterVar(registration, reference, symbol);
  add_reference(anywarp::cuda::ObjectKind::surface, reference);
}

[[gnu::alias("__cudaRegisterFatBinary")]] Registration* __hipRegisterFatBinary(const ImageWrapper*);
[[gnu::alias("__cudaUnregisterFatBinary")]] void __hipUnregisterFatBinary(Registration*);
[[gnu::alias("__cudaRegisterFunction")]] int __hipRegisterFunction(Registration*, const void*, const char*);
[[gnu::alias("__cudaRegisterVar")]] void __hipRegisterVar(Registration*, void*, const char*);
[[gnu::alias("__cudaRegisterTexture")]] void __hipRegisterTexture(Registration*, void*, const char*);
[[gnu::alias("__cudaRegisterSurface")]] void __hipRegisterSurface(Registration*, void*, const char*);

void __hipRegisterManagedVar(Registration* registration, void** pointer, void* storage, const char* symbol) {
  *pointer = storage;
  registry().add_variable(*registration->binary, storage, symbol);
}
}
#pragma GCC visibility pop
