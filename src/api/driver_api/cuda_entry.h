// The boundary of the `cu*` functions, which do their work through the runtime API and leave its last error alone.
#pragma once

#include <cuda/cuda.h>
#include <cuda/cuda_runtime_api.h>

#include <utility>

#include "api/cuda/entry.h"
#include "api/driver_api/contexts.h"

namespace anywarp::driver_api {

/// The two APIs give a meaning the same number, but the runtime's has some finer ones.
inline CUresult result_of(cudaError_t code) {
  switch (code) {
    case cudaErrorInvalidConfiguration:
    case cudaErrorInvalidPitchValue:
    case cudaErrorInvalidDevicePointer:
    case cudaErrorInvalidChannelDescriptor:
    case cudaErrorInvalidFilterSetting:
    case cudaErrorInvalidNormSetting:
    case cudaErrorInvalidMemcpyDirection: return CUDA_ERROR_INVALID_VALUE;
    case cudaErrorInvalidSymbol: return CUDA_ERROR_NOT_FOUND;
    case cudaErrorInvalidDeviceFunction: return CUDA_ERROR_INVALID_HANDLE;
    default: return static_cast<CUresult>(code);
  }
}

/// For a type of the driver API that has the layout of the runtime API's `To`.
template <class To, class From>
To* as(From* pointer) {
  static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
  return reinterpret_cast<To*>(pointer);
}

/// `destroy(resource, more...)`, after which it is no context's unless that was refused.
template <class Resource, class... More>
cudaError_t destroy_owned(cudaError_t (*destroy)(Resource, More...), Resource resource, More... more) {
  // This comes first, since another thread may be given the address as soon as it is free.
  const Releases releases = disown(resource);
  const cudaError_t code = destroy(resource, more...);
  if (code != cudaSuccess) give_back(resource, releases);
  return code;
}

template <class Body>
CUresult driver_call(const Body& body) noexcept {
  const cudaError_t kept = cuda::last_error<cudaError_t>;
  const bool follows_runtime = cuda::has_called_api;
  const auto code = cuda::guarded<cudaError_t>([&] {
    if (follows_runtime) follow_runtime();
    return body();
  });
  cuda::last_error<cudaError_t> = kept;
  cuda::has_called_api = false;
  return result_of(code);
}

}  // namespace anywarp::driver_api

/// Defines `cu<name>`. The body may return a code of either API.
#define DRIVER_ENTRY(name, parameters, ...)                        \
  extern "C" CUresult cu##name parameters {                        \
    return anywarp::driver_api::driver_call([&] { __VA_ARGS__; }); \
  }
/// The same for a function that needs a current context.
#define CONTEXT_ENTRY(name, parameters, ...) \
  DRIVER_ENTRY(name, parameters, anywarp::driver_api::required_context(); __VA_ARGS__)

/// These two are for one that may use the default stream, and also define its twin for per-thread default streams.
#define ORDERED_DRIVER_ENTRY(name, parameters, ...) \
  DRIVER_ENTRY(name, parameters, __VA_ARGS__)       \
  DRIVER_ENTRY(name##_ptsz, parameters, const anywarp::cuda::PerThreadDefault per_thread; __VA_ARGS__)
#define ORDERED_CONTEXT_ENTRY(name, parameters, ...) \
  ORDERED_DRIVER_ENTRY(name, parameters, anywarp::driver_api::required_context(); __VA_ARGS__)
