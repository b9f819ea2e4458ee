// The driver API's types and constants for arrays, textures and surfaces. It is a part of cuda.h.

typedef struct CUmipmappedArray_st* CUmipmappedArray;
typedef unsigned long long CUtexObject;
typedef unsigned long long CUsurfObject;

#define __ANYWARP_STRUCT(name) CUDA_##name
#define __ANYWARP_TYPE(name) CU##name
#define __ANYWARP_CONSTANT(name) CU_##name
#define __ANYWARP_ARRAY CUarray
#define __ANYWARP_MIPMAP CUmipmappedArray
#define __ANYWARP_POINTER CUdeviceptr
#define __ANYWARP_MEMORY_TYPE CUmemorytype
#define __ANYWARP_ARRAY_FORMAT CUarray_format
#define __ANYWARP_MEMCPY2D CUDA_MEMCPY2D
#include <anywarp/host_api/driver_texture_types.inc>

#define CUDA_ARRAY3D_LAYERED 0x01
#define CUDA_ARRAY3D_2DARRAY CUDA_ARRAY3D_LAYERED
#define CUDA_ARRAY3D_SURFACE_LDST 0x02
#define CUDA_ARRAY3D_CUBEMAP 0x04
#define CUDA_ARRAY3D_TEXTURE_GATHER 0x08

#define CU_TRSF_READ_AS_INTEGER 0x01
#define CU_TRSF_NORMALIZED_COORDINATES 0x02
#define CU_TRSF_SRGB 0x10
#define CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION 0x20
#define CU_TRSF_SEAMLESS_CUBEMAP 0x40
