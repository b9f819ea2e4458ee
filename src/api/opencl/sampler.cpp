#include "api/opencl/sampler.h"

#include "api/opencl/limits.h"
#include "image/texture_abi.h"

namespace anywarp::opencl {
namespace {

unsigned addressing_bits(cl_addressing_mode mode) {
  switch (mode) {
    case CL_ADDRESS_NONE: return abi::address_none;
    case CL_ADDRESS_CLAMP_TO_EDGE: return abi::address_clamp_to_edge;
    case CL_ADDRESS_CLAMP: return abi::address_border;
    case CL_ADDRESS_REPEAT: return abi::address_repeat;
    case CL_ADDRESS_MIRRORED_REPEAT: return abi::address_mirror;
    default: fail(CL_INVALID_VALUE, "{:#x} is not an addressing mode", mode);
  }
}

unsigned bits_of(const Sampler::Description& it) {
  if (it.is_normalized > CL_TRUE) fail(CL_INVALID_VALUE, "{:#x} is neither true nor false", it.is_normalized);
  if (it.filter != CL_FILTER_NEAREST && it.filter != CL_FILTER_LINEAR)
    fail(CL_INVALID_VALUE, "{:#x} is not a filter", it.filter);
  return addressing_bits(it.addressing) | (it.filter == CL_FILTER_LINEAR ? abi::filter_linear : abi::filter_nearest) |
         (it.is_normalized != CL_FALSE ? abi::normalized_coordinates : 0);
}

}  // namespace

Sampler::Sampler(Context& context, Description description)
    : Object(kType, &context), description_(std::move(description)), bits_(bits_of(description_)) {
  check_image_support(context);
}

}  // namespace anywarp::opencl
