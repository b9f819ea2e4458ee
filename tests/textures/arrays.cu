// Arrays: their formats and shapes, copies, and surfaces.
#include <set>

#include "test_array.h"

#ifndef __HIP__
#include <cuda.h>
#endif

namespace {

Ints numbers_of(GPU(ChannelFormatDesc) format) { return {format.x, format.y, format.z, format.w, format.f}; }

Ints size_of(GPU(Array_t) array) {
  Extent size{};
  EXPECT_OK(GPU(ArrayGetInfo)(nullptr, &size, nullptr, array));
  return {static_cast<int>(size.width), static_cast<int>(size.height), static_cast<int>(size.depth)};
}

GPU(Error_t) try_array(GPU(ChannelFormatDesc) format, Extent extent, unsigned flags = 0) {
  GPU(Array_t) array = nullptr;
  const GPU(Error_t) status = GPU(Malloc3DArray)(&array, &format, extent, flags);
  if (status == GPU(Success)) EXPECT_OK(GPU(FreeArray)(array));
  EXPECT_EQ(GPU(GetLastError)(), status);
  return status;
}

TEST(Formats, FollowTheType) {
  EXPECT_EQ(numbers_of(GPU(CreateChannelDesc) < float>()), (Ints{32, 0, 0, 0, GPU(ChannelFormatKindFloat)}));
  EXPECT_EQ(numbers_of(GPU(CreateChannelDesc) < uchar4>()), (Ints{8, 8, 8, 8, GPU(ChannelFormatKindUnsigned)}));
  EXPECT_EQ(numbers_of(GPU(CreateChannelDesc) < short2>()), (Ints{16, 16, 0, 0, GPU(ChannelFormatKindSigned)}));
  EXPECT_EQ(numbers_of(GPU(CreateChannelDesc) < double>()), (Ints{0, 0, 0, 0, GPU(ChannelFormatKindNone)}));
  EXPECT_EQ(numbers_of(GPU(CreateChannelDescHalf2)()), (Ints{16, 16, 0, 0, GPU(ChannelFormatKindFloat)}));
  constexpr auto kKind = GPU(ChannelFormatKindSignedNormalized16X2);
  EXPECT_EQ(numbers_of(GPU(CreateChannelDesc) < kKind>()), (Ints{16, 16, 0, 0, kKind}));
}

TEST(Formats, HaveOneTwoOrFourEqualChannels) {
  const auto unsigned_kind = GPU(ChannelFormatKindUnsigned);
  for (const GPU(ChannelFormatDesc) format : {GPU(ChannelFormatDesc){8, 8, 8, 0, unsigned_kind},
                                              {8, 16, 0, 0, unsigned_kind},
                                              {8, 0, 8, 0, unsigned_kind},
                                              {24, 0, 0, 0, unsigned_kind},
                                              {8, 0, 0, 0, GPU(ChannelFormatKindFloat)},
                                              {8, 8, 0, 0, GPU(ChannelFormatKindUnsignedNormalized8X1)},
                                              {8, 0, 0, 0, GPU(ChannelFormatKindNone)}})
    EXPECT_EQ(try_array(format, {4, 0, 0}), CUDA_OR_HIP(cudaErrorInvalidChannelDescriptor, hipErrorInvalidValue));
}

TEST(Arrays, HaveShapesThatFitTheirFlagsAndTheLimits) {
  GPU(DeviceProp) device;
  EXPECT_OK(GPU(GetDeviceProperties)(&device, 0));
  const size_t width = device.maxTexture1D, height = device.maxTexture2D[1], depth = device.maxTexture3D[2];
  const unsigned layered = GPU(ArrayLayered), cube = GPU(ArrayCubemap), gather = GPU(ArrayTextureGather);
  using Shapes = std::vector<std::pair<Extent, unsigned>>;
  const Shapes good{{{width, 0, 0}, 0}, {{1, height, 0}, 0},          {{1, 1, depth}, 0}, {{4, 0, 3}, layered},
                    {{4, 4, 6}, cube},  {{4, 4, 12}, cube | layered}, {{4, 2, 0}, gather}};
  const Shapes bad{{{width + 1, 0, 0}, 0}, {{1, height + 1, 0}, 0}, {{1, 1, depth + 1}, 0},
                   {{0, 1, 0}, 0},         {{4, 0, 3}, 0},          {{4, 4, 0}, layered},
                   {{4, 2, 6}, cube},      {{4, 4, 12}, cube},      {{4, 4, 8}, cube | layered},
                   {{4, 0, 0}, gather},    {{4, 0, 0}, 0x100}};
  const auto format = GPU(CreateChannelDesc)<char>();
  for (const auto& [extent, flags] : good) EXPECT_OK(try_array(format, extent, flags));
  for (const auto& [extent, flags] : bad) EXPECT_EQ(try_array(format, extent, flags), GPU(ErrorInvalidValue));
}

TEST(Arrays, DescribeThemselvesUntilTheyAreFreed) {
  const auto format = GPU(CreateChannelDesc)<ushort2>();
  GPU(Array_t) array = nullptr;
  EXPECT_OK(GPU(MallocArray)(&array, &format, 5, 3, GPU(ArraySurfaceLoadStore)));
  GPU(ChannelFormatDesc) given{};
  unsigned flags = 0;
  EXPECT_OK(GPU(ArrayGetInfo)(&given, nullptr, &flags, array));
  EXPECT_EQ(numbers_of(given), numbers_of(format));
  EXPECT_EQ(flags, unsigned{GPU(ArraySurfaceLoadStore)});
  EXPECT_EQ(size_of(array), (Ints{5, 3, 0}));
  EXPECT_OK(GPU(FreeArray)(array));
  EXPECT_REFUSED(GPU(GetChannelDesc)(&given, array), ErrorInvalidResourceHandle);
  EXPECT_REFUSED(GPU(FreeArray)(array), ErrorContextIsDestroyed);
}

TEST(Arrays, NeverHaveTheHandleOfAPool) {
  const auto format = GPU(CreateChannelDesc)<int>();
  GPU(MemPoolProps) properties{};
  properties.allocType = GPU(MemAllocationTypePinned);
  properties.location.type = GPU(MemLocationTypeDevice);
  std::set<const void*> of_arrays, of_pools;
  for (int i = 0; i < 256; ++i) {
    GPU(Array_t) array = nullptr;
    GPU(MemPool_t) pool = nullptr;
    EXPECT_OK(GPU(MallocArray)(&array, &format, 1, 1, 0));
    EXPECT_OK(GPU(MemPoolCreate)(&pool, &properties));
    of_arrays.insert(array);
    of_pools.insert(pool);
    EXPECT_OK(GPU(FreeArray)(array));
    EXPECT_OK(GPU(MemPoolDestroy)(pool));
  }
  EXPECT_TRUE(std::none_of(of_arrays.begin(), of_arrays.end(), [&](const void* it) { return of_pools.count(it); }));
}

TEST(Arrays, HaveLevelsThatHalveAllButTheLayers) {
  const auto format = GPU(CreateChannelDesc)<int>();
  for (const unsigned flags : {GPU(ArrayDefault), GPU(ArrayLayered)}) {
    GPU(MipmappedArray_t) mipmap = nullptr;
    GPU(Array_t) level = nullptr;
    EXPECT_OK(GPU(MallocMipmappedArray)(&mipmap, &format, {13, 2, 9}, 100, flags));
    EXPECT_OK(GPU(GetMipmappedArrayLevel)(&level, mipmap, 2));
    EXPECT_EQ(size_of(level), (Ints{3, 1, flags != 0 ? 9 : 2}));
    EXPECT_OK(GPU(GetMipmappedArrayLevel)(&level, mipmap, 3));
    EXPECT_REFUSED(GPU(GetMipmappedArrayLevel)(&level, mipmap, 4), ErrorInvalidValue);
    EXPECT_OK(GPU(FreeMipmappedArray)(mipmap));
    EXPECT_REFUSED(GPU(ArrayGetInfo)(nullptr, nullptr, nullptr, level), ErrorInvalidResourceHandle);
  }
}

TEST(Copies, OfARunGoOnIntoLaterRows) {
  const TestArray<int> array({3, 3, 0}, Ints(9)), other({2, 2, 0}, Ints(4));
  const Ints source{1, 2, 3, 4};
  EXPECT_OK(GPU(MemcpyToArray)(array.handle, 8, 0, source.data(), 16, GPU(MemcpyHostToDevice)));
  EXPECT_EQ(array.texels(), (Ints{0, 0, 1, 2, 3, 4, 0, 0, 0}));
  EXPECT_OK(GPU(MemcpyArrayToArray)(other.handle, 4, 0, array.handle, 0, 1, 12));
  const Buffer<int> back(3);
  EXPECT_OK(GPU(MemcpyFromArrayAsync)(back.get(), other.handle, 4, 0, 12, GPU(MemcpyDeviceToHost)));
  EXPECT_EQ(back.values(), (Ints{2, 3, 4}));
  EXPECT_REFUSED(GPU(MemcpyToArray)(array.handle, 0, 2, source.data(), 16, GPU(MemcpyDefault)), ErrorInvalidValue);
  EXPECT_REFUSED(GPU(MemcpyToArray)(array.handle, 0, 0, source.data(), 4, GPU(MemcpyDeviceToHost)),
                 ErrorInvalidMemcpyDirection);
}

TEST(Copies, OfARectangleCountItsWidthInBytes) {
  const TestArray<int> array({3, 3, 0}, Ints(9)), other({2, 2, 0}, Ints(4));
  const Ints source = counting(8, 1);
  EXPECT_OK(GPU(Memcpy2DToArray)(array.handle, 4, 1, source.data(), 16, 8, 2, GPU(MemcpyHostToDevice)));
  EXPECT_EQ(array.texels(), (Ints{0, 0, 0, 0, 1, 2, 0, 5, 6}));
  EXPECT_OK(GPU(Memcpy2DArrayToArray)(other.handle, 0, 0, array.handle, 8, 1, 4, 2));
  Ints back(6, -1);
  EXPECT_OK(GPU(Memcpy2DFromArray)(back.data(), 12, other.handle, 0, 0, 8, 2, GPU(MemcpyDeviceToHost)));
  EXPECT_EQ(back, (Ints{2, 0, -1, 6, 0, -1}));
  EXPECT_REFUSED(GPU(Memcpy2DToArray)(array.handle, 8, 0, source.data(), 16, 8, 2, GPU(MemcpyDefault)),
                 ErrorInvalidValue);
}

TEST(Copies, OfABoxCountTexels) {
  const TestArray<int> from({3, 2, 2}, counting<int>(12)), to({2, 2, 2}, Ints(8));
  const TestArray<short> narrow({2, 2, 2}, std::vector<short>(8));
  GPU(Memcpy3DParms) copy{};
  copy.srcArray = from.handle;
  copy.srcPos = {1, 1, 0};
  copy.dstArray = to.handle;
  copy.extent = {2, 1, 2};
  copy.kind = GPU(MemcpyDeviceToDevice);
  EXPECT_OK(GPU(Memcpy3DAsync)(&copy));
  EXPECT_EQ(to.texels(), (Ints{4, 5, 0, 0, 10, 11, 0, 0}));
  copy.dstPos.z = 1;
  EXPECT_REFUSED(GPU(Memcpy3D)(&copy), ErrorInvalidValue);
  copy.dstPos.z = 0;
  copy.dstArray = narrow.handle;
  EXPECT_REFUSED(GPU(Memcpy3D)(&copy), ErrorInvalidValue);
}

#ifdef __HIP__
TEST(Copies, HaveTheDriversFormsInHip) {
  const HIP_ARRAY_DESCRIPTOR shape{3, 2, HIP_AD_FORMAT_SIGNED_INT16, 2};
  hipArray_t array = nullptr;
  EXPECT_OK(hipArrayCreate(&array, &shape));
  HIP_ARRAY3D_DESCRIPTOR given{};
  EXPECT_OK(hipArray3DGetDescriptor(&given, array));
  EXPECT_EQ((std::vector<size_t>{given.Width, given.Height, given.Depth, given.Format, given.NumChannels}),
            (std::vector<size_t>{3, 2, 0, HIP_AD_FORMAT_SIGNED_INT16, 2}));

  const Ints source = counting(8, 1);
  hip_Memcpy2D in{};
  in.srcMemoryType = hipMemoryTypeHost, in.srcHost = source.data(), in.srcPitch = 16, in.srcXInBytes = 4;
  in.dstMemoryType = hipMemoryTypeArray, in.dstArray = array;
  in.WidthInBytes = 12, in.Height = 2;
  EXPECT_OK(hipMemcpyParam2D(&in));
  EXPECT_OK(hipMemcpyHtoA(array, 8, source.data(), 4));
  EXPECT_OK(hipMemcpyAtoA(array, 0, array, 4, 4));
  Ints back(6);
  HIP_MEMCPY3D out{};
  out.srcMemoryType = hipMemoryTypeArray, out.srcArray = array;
  out.dstMemoryType = hipMemoryTypeHost, out.dstHost = back.data(), out.dstPitch = 12, out.dstHeight = 2;
  out.WidthInBytes = 12, out.Height = 2, out.Depth = 1;
  EXPECT_OK(hipDrvMemcpy3D(&out));
  EXPECT_EQ(back, (Ints{3, 3, 1, 6, 7, 8}));
  EXPECT_REFUSED(hipMemcpyAtoH(back.data(), array, 4, 12), ErrorInvalidValue);
  EXPECT_OK(hipArrayDestroy(array));
}
#else
TEST(DriverApi, HasArraysAndObjectsAndFreesArraysWithTheirContext) {
  CUcontext context = nullptr;
  ASSERT_EQ(cuInit(0), CUDA_SUCCESS);
  ASSERT_EQ(cuCtxCreate(&context, 0, 0), CUDA_SUCCESS);
  const CUDA_ARRAY_DESCRIPTOR shape{2, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1};
  CUDA_RESOURCE_DESC resource{};
  CUarray& array = resource.res.array.hArray;
  ASSERT_EQ(cuArrayCreate(&array, &shape), CUDA_SUCCESS);
  const unsigned char source[] = {0, 51, 9, 102, 255, 9};
  CUDA_MEMCPY2D in;
  memset(&in, 0, sizeof in);
  in.srcMemoryType = CU_MEMORYTYPE_HOST, in.srcHost = source, in.srcPitch = 3;
  in.dstMemoryType = CU_MEMORYTYPE_ARRAY, in.dstArray = array;
  in.WidthInBytes = in.Height = 2;
  EXPECT_EQ(cuMemcpy2D(&in), CUDA_SUCCESS);

  const CUDA_TEXTURE_DESC sampling{};
  CUtexObject sampled = 0;
  CUsurfObject writable = 0;
  ASSERT_EQ(cuTexObjectCreate(&sampled, &resource, &sampling, nullptr), CUDA_SUCCESS);
  ASSERT_EQ(cuSurfObjectCreate(&writable, &resource), CUDA_SUCCESS);
  const auto read_and_write = [=](int x) {
    surf2Dwrite<unsigned char>(7 + x, writable, x, 0);
    return tex2D<float>(sampled, x, 1);
  };
  EXPECT_EQ(on_device<float>(2, read_and_write), (Floats{0.4, 1}));
  std::vector<char> row(2);
  EXPECT_EQ(cuMemcpyAtoH(row.data(), array, 0, 2), CUDA_SUCCESS);
  EXPECT_EQ(row, (std::vector<char>{7, 8}));

  EXPECT_EQ(cuTexObjectDestroy(sampled), CUDA_SUCCESS);
  EXPECT_EQ(cuSurfObjectDestroy(writable), CUDA_SUCCESS);
  EXPECT_EQ(cuCtxDestroy(context), CUDA_SUCCESS);
  EXPECT_REFUSED(cudaArrayGetInfo(nullptr, nullptr, nullptr, reinterpret_cast<cudaArray_t>(array)),
                 ErrorInvalidResourceHandle);
}
#endif

template <class T>
struct Surface : TestArray<T> {
  Surface(Extent extent, const std::vector<T>& texels, unsigned flags = 0)
      : TestArray<T>(extent, texels, flags | GPU(ArraySurfaceLoadStore)) {
    const auto description = this->resource();
    EXPECT_OK(GPU(CreateSurfaceObject)(&object, &description));
  }
  ~Surface() { EXPECT_OK(GPU(DestroySurfaceObject)(object)); }

  GPU(SurfaceObject_t) object {};
};

TEST(Surfaces, AreAddressedInBytesAndConvertNothing) {
  const Surface<int> volume({4, 2, 2}, counting<int>(16));
  const Ints sums = on_device(4, [s = volume.object](int i) {
    const int4 row = surf3Dread<int4>(s, 0, i % 2, i / 2);
    surf3Dwrite(static_cast<unsigned char>(1), s, 13, i % 2, i / 2);
    surf3Dwrite(make_int2(row.y, row.x), s, 0, i % 2, i / 2);
    return row.x + row.w;
  });
  EXPECT_EQ(sums, (Ints{3, 11, 19, 27}));
  EXPECT_EQ(volume.texels(), (Ints{1, 0, 2, 259, 5, 4, 6, 263, 9, 8, 10, 267, 13, 12, 14, 271}));
}

TEST(Surfaces, HaveLayersAndFaces) {
  const Surface<short> rows({2, 0, 3}, counting<short>(6), GPU(ArrayLayered));
  const Surface<short> cubes({2, 2, 12}, counting<short>(48), GPU(ArrayLayered) | GPU(ArrayCubemap));
  EXPECT_EQ(on_device(3,
                      [rows = rows.object, cubes = cubes.object](int i) {
                        short texel = 0;
                        surf1DLayeredread(&texel, rows, 2, i);
                        return 100 * texel + surfCubemapLayeredread<short>(cubes, 0, 1, 7 + i);
                      }),
            (Ints{130, 334, 538}));
}

TEST(Surfaces, ClampOrGiveZeroBeyondTheirEdges) {
  const Surface<int> plane({2, 2, 0}, counting(4, 1));
  const auto row = [s = plane.object](GPU(SurfaceBoundaryMode) mode, int y) {
    return on_device(4, [=](int i) { return surf2Dread<int>(s, 4 * (i - 1), y, mode); });
  };
  EXPECT_EQ(row(GPU(BoundaryModeZero), 1), (Ints{0, 3, 4, 0}));
  EXPECT_EQ(row(GPU(BoundaryModeZero), 2), (Ints{0, 0, 0, 0}));
  EXPECT_EQ(row(GPU(BoundaryModeClamp), 2), (Ints{3, 3, 4, 4}));
  on_device(1, [s = plane.object](int) {
    surf2Dwrite(8, s, 8, 0, GPU(BoundaryModeZero));
    surf2Dwrite(9, s, -4, 5, GPU(BoundaryModeClamp));
    return 0;
  });
  EXPECT_EQ(plane.texels(), (Ints{1, 2, 9, 4}));
}

__global__ void write_beyond(GPU(SurfaceObject_t) s) { surf1Dwrite(1, s, 8, GPU(BoundaryModeTrap)); }

[[noreturn]] void fall_off_a_surface() {
  const Surface<int> row({2, 0, 0}, Ints(2));
  write_beyond<<<1, 1>>>(row.object);
  _exit(GPU(DeviceSynchronize)() == GPU(ErrorLaunchFailure) ? 1 : 0);
}

TEST(SurfacesDeathTest, TrapBeyondTheirEdges) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(fall_off_a_surface(), "the position is outside the surface");
}

surface<void, 2> surface_reference;

__global__ void double_texels() {
  const int x = 4 * static_cast<int>(threadIdx.x);
  surf2Dwrite(2 * surf2Dread<int>(surface_reference, x, 1), surface_reference, x, 0);
}

TEST(Surfaces, AreAlsoNamedByReferences) {
  const TestArray<int> plane({2, 2, 0}, counting(4, 1), GPU(ArraySurfaceLoadStore));
  EXPECT_OK(GPU(BindSurfaceToArray)(surface_reference, plane.handle));
  double_texels<<<1, 2>>>();
  EXPECT_EQ(plane.texels(), (Ints{6, 8, 3, 4}));
}

TEST(Arrays, GoWithTheirObjectsAtAReset) {
  const auto format = GPU(CreateChannelDesc)<int>();
  GPU(ResourceDesc) resource{};
  GPU(SurfaceObject_t) object{};
  EXPECT_OK(GPU(MallocArray)(&resource.res.array.array, &format, 4));
  EXPECT_OK(GPU(CreateSurfaceObject)(&object, &resource));
  EXPECT_OK(GPU(DeviceReset)());
  EXPECT_REFUSED(GPU(ArrayGetInfo)(nullptr, nullptr, nullptr, resource.res.array.array), ErrorInvalidResourceHandle);
  EXPECT_REFUSED(GPU(GetSurfaceObjectResourceDesc)(&resource, object), ErrorInvalidValue);
}

}  // namespace
