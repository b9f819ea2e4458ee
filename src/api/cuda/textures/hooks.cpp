#include "api/cuda/textures/hooks.h"

#include "api/cuda/textures/arrays.h"
#include "api/cuda/textures/references.h"

void anywarp::cuda::destroy_textures_of(const Context& context) {
  forget_bindings_of(context);
  destroy_objects_of(context);
  forget_arrays_of(context);
}
