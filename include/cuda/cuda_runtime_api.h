// The host functions of CUDA's runtime API, for C, C++ and CUDA.
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#include "driver_types.h"

#define CUDART_VERSION 12000

// Where each thread is to have a default stream of its own, calls go to the twins that know it.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __ANYWARP_TWIN(symbol) __asm__(#symbol)
#else
#define __ANYWARP_TWIN(symbol)
#endif
#define __ANYWARP_ORDERED(name, parameters) \
  cudaError_t cuda##name##_ptsz parameters; \
  cudaError_t cuda##name parameters __ANYWARP_TWIN(cuda##name##_ptsz)

#define __ANYWARP_API(name) cuda##name
#define __ANYWARP_MAKE(name) make_cuda##name
#include <anywarp/host_api/functions.inc>
#undef __ANYWARP_API
#undef __ANYWARP_MAKE

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct CUfunc_st* cudaFunction_t;
cudaError_t cudaGetFuncBySymbol(cudaFunction_t* function, const void* kernel);
__ANYWARP_ORDERED(GetDriverEntryPoint, (const char* name, void** function, unsigned long long flags,
                                        cudaDriverEntryPointQueryResult* found __ANYWARP_DEFAULT(0)));
__ANYWARP_ORDERED(GetDriverEntryPointByVersion,
                  (const char* name, void** function, unsigned version, unsigned long long flags,
                   cudaDriverEntryPointQueryResult* found __ANYWARP_DEFAULT(0)));
cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long flags __ANYWARP_DEFAULT(0));
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* result);
cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from);
#define cudaStreamGetCaptureInfo cudaStreamGetCaptureInfo_v2

// These have left recent releases of CUDA.
cudaError_t cudaLaunch(const void* kernel);
cudaError_t cudaSetDoubleForDevice(double* value);
cudaError_t cudaSetDoubleForHost(double* value);
cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit);
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* config);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache config);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);

#ifdef __cplusplus
// What `<<<...>>>` calls.
unsigned __cudaPushCallConfiguration_ptsz(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream);
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0)
    __ANYWARP_TWIN(__cudaPushCallConfiguration_ptsz);
#endif
cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, cudaStream_t* stream);

#pragma GCC visibility pop
#undef __ANYWARP_DEFAULT
#undef __ANYWARP_ORDERED
#undef __ANYWARP_TWIN
#ifdef __cplusplus
}

// The forms of earlier releases.
extern "C++" {
template <class __T>
inline cudaError_t cudaLaunch(__T* kernel) {
  return cudaLaunch((const void*)kernel);
}

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, cudaGraphNode_t* culprit,
                                        char* log, size_t log_bytes) {
  if (culprit) *culprit = 0;
  if (log && log_bytes) *log = '\0';
  return cudaGraphInstantiate(executable, graph, 0);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t* culprit,
                                       cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo __info = cudaGraphExecUpdateResultInfo();
  const cudaError_t __status = cudaGraphExecUpdate(executable, graph, &__info);
  if (culprit) *culprit = __info.errorNode;
  if (result) *result = __info.result;
  return __status;
}
}
#endif

#endif
