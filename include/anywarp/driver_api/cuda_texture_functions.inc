// The driver API's functions for arrays, textures and surfaces. It is a part of cuda.h.

__ANYWARP_CU_V2(ArrayCreate, CUarray* array, const CUDA_ARRAY_DESCRIPTOR* shape);
__ANYWARP_CU_V2(Array3DCreate, CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* shape);
__ANYWARP_CU(ArrayDestroy, CUarray array);
__ANYWARP_CU_V2(ArrayGetDescriptor, CUDA_ARRAY_DESCRIPTOR* shape, CUarray array);
__ANYWARP_CU_V2(Array3DGetDescriptor, CUDA_ARRAY3D_DESCRIPTOR* shape, CUarray array);
__ANYWARP_CU(MipmappedArrayCreate, CUmipmappedArray* mipmap, const CUDA_ARRAY3D_DESCRIPTOR* shape, unsigned levels);
__ANYWARP_CU(MipmappedArrayGetLevel, CUarray* array, CUmipmappedArray mipmap, unsigned level);
__ANYWARP_CU(MipmappedArrayDestroy, CUmipmappedArray mipmap);

__ANYWARP_CU_ORDERED_V2(MemcpyHtoA, CUarray to, size_t to_x, const void* from, size_t bytes);
__ANYWARP_CU_ORDERED_V2(MemcpyHtoAAsync, CUarray to, size_t to_x, const void* from, size_t bytes, CUstream stream);
__ANYWARP_CU_ORDERED_V2(MemcpyAtoH, void* to, CUarray from, size_t from_x, size_t bytes);
__ANYWARP_CU_ORDERED_V2(MemcpyAtoHAsync, void* to, CUarray from, size_t from_x, size_t bytes, CUstream stream);
__ANYWARP_CU_ORDERED_V2(MemcpyDtoA, CUarray to, size_t to_x, CUdeviceptr from, size_t bytes);
__ANYWARP_CU_ORDERED_V2(MemcpyAtoD, CUdeviceptr to, CUarray from, size_t from_x, size_t bytes);
__ANYWARP_CU_ORDERED_V2(MemcpyAtoA, CUarray to, size_t to_x, CUarray from, size_t from_x, size_t bytes);

__ANYWARP_CU(TexObjectCreate, CUtexObject* object, const CUDA_RESOURCE_DESC* resource,
             const CUDA_TEXTURE_DESC* sampling, const CUDA_RESOURCE_VIEW_DESC* view);
__ANYWARP_CU(TexObjectDestroy, CUtexObject object);
__ANYWARP_CU(TexObjectGetResourceDesc, CUDA_RESOURCE_DESC* resource, CUtexObject object);
__ANYWARP_CU(TexObjectGetTextureDesc, CUDA_TEXTURE_DESC* sampling, CUtexObject object);
__ANYWARP_CU(TexObjectGetResourceViewDesc, CUDA_RESOURCE_VIEW_DESC* view, CUtexObject object);
__ANYWARP_CU(SurfObjectCreate, CUsurfObject* object, const CUDA_RESOURCE_DESC* resource);
__ANYWARP_CU(SurfObjectDestroy, CUsurfObject object);
__ANYWARP_CU(SurfObjectGetResourceDesc, CUDA_RESOURCE_DESC* resource, CUsurfObject object);
__ANYWARP_CU(DeviceGetTexture1DLinearMaxWidth, size_t* width, CUarray_format format, unsigned channels,
             CUdevice device);
