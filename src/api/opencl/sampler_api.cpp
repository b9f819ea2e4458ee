// Making samplers, and asking about them.
#include <set>

#include "api/opencl/sampler.h"

using namespace anywarp::opencl;

namespace {

Sampler::Description read_properties(const cl_sampler_properties* list) {
  Sampler::Description it;
  if (list == nullptr) return it;
  std::set<cl_sampler_properties> seen;
  const cl_sampler_properties* next = list;
  for (; *next != 0; next += 2) {
    if (!seen.insert(*next).second) fail(CL_INVALID_VALUE, "property {:#x} is given twice", *next);
    switch (*next) {
      case CL_SAMPLER_NORMALIZED_COORDS: it.is_normalized = next[1]; break;
      case CL_SAMPLER_ADDRESSING_MODE: it.addressing = next[1]; break;
      case CL_SAMPLER_FILTER_MODE: it.filter = next[1]; break;
      default: fail(CL_INVALID_VALUE, "property {:#x} is unknown", *next);
    }
  }
  it.properties.assign(list, next + 1);
  return it;
}

}  // namespace

cl_sampler clCreateSampler(cl_context context, cl_bool is_normalized, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int* status) {
  return creating(__func__, context, status, [&] {
    return hand_out(make<Sampler>(unwrap<Context>(context), Sampler::Description{is_normalized, addressing, filter}));
  });
}

cl_sampler clCreateSamplerWithProperties(cl_context handle, const cl_sampler_properties* properties, cl_int* status) {
  return creating(__func__, handle, status, [&] {
    Context& context = unwrap<Context>(handle);
    return hand_out(make<Sampler>(context, read_properties(properties)));
  });
}

cl_int clRetainSampler(cl_sampler sampler) {
  return guarded(__func__, sampler, [&] { retain<Sampler>(sampler); });
}

cl_int clReleaseSampler(cl_sampler sampler) {
  return guarded(__func__, sampler, [&] { release<Sampler>(sampler); });
}

cl_int clGetSamplerInfo(cl_sampler handle, cl_sampler_info query, size_t capacity, void* value, size_t* size) {
  return guarded(__func__, handle, [&] {
    const Sampler& sampler = unwrap<Sampler>(handle);
    const Sampler::Description& it = sampler.description();
    const Info info{capacity, value, size};
    switch (query) {
      case CL_SAMPLER_REFERENCE_COUNT: return info.give(sampler.reference_count());
      case CL_SAMPLER_CONTEXT: return info.give(handle_of(sampler.context()));
      case CL_SAMPLER_NORMALIZED_COORDS: return info.give(it.is_normalized);
      case CL_SAMPLER_ADDRESSING_MODE: return info.give(it.addressing);
      case CL_SAMPLER_FILTER_MODE: return info.give(it.filter);
      case CL_SAMPLER_PROPERTIES: return info.give_all(it.properties);
      default: unknown_query(query);
    }
  });
}
