"""The files that the manual's commands name. They include little, so that they compile quickly."""

# A program exits with what `launch` returns, which is 0 only if its kernel has run.
MAIN = "int launch();\nint main() { return launch(); }\n"
KERNELS = """\
__managed__ int left = 1;
__global__ void finish() { left = 0; }
int launch() {
  finish<<<1, 1>>>();
  return SYNCHRONIZE() || left;
}
"""
CUDA_KERNELS = KERNELS.replace("SYNCHRONIZE", "cudaDeviceSynchronize")
HIP_KERNELS = "#include <hip/hip_runtime.h>\n" + KERNELS.replace("SYNCHRONIZE", "hipDeviceSynchronize")

SYCL_MAIN = """\
#include <sycl/sycl.hpp>
int main() {
  sycl::queue queue;
  int* left = sycl::malloc_shared<int>(1, queue);
  *left = 1;
  queue.single_task([=] { *left = 0; }).wait();
  return *left;
}
"""

CUDA_SOLVER = """\
#include <cublasLt.h>
#include <cublas_v2.h>
int main() {
  cublasHandle_t blas;
  cublasLtHandle_t light;
  return cublasCreate(&blas) || cublasLtCreate(&light);
}
"""

HIP_SOLVER = """\
#include <hipblas/hipblas.h>
int main() {
  hipblasHandle_t blas;
  return hipblasCreate(&blas);
}
"""

# The manual shows lines and columns of these two.
PERMUTE = """\
#include <cstdio>
__global__ void copy(float* to, const float* from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void permute(float* to, const float* from, const int* order) {
  to[threadIdx.x] = from[order[threadIdx.x]];
  if (order[threadIdx.x] < 0) printf("bad index\\n");
}
"""

REVERSE = """\
struct Scale {
  int factor, offset;
};

__global__ void reverse(int* out, Scale scale, int limit) {
  __shared__ int tile[16];
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= limit) return;
  tile[threadIdx.x] = 100 * blockIdx.x + threadIdx.x;
  __syncthreads();

  int other = tile[15 - threadIdx.x];
  out[index] = other * scale.factor + scale.offset;
}

int main() {
  int* out;
  cudaMalloc(&out, 32 * sizeof *out);
  reverse<<<2, 16>>>(out, {2, 1}, 1000);
  return cudaDeviceSynchronize();
}
"""

PROJECT = """\
cmake_minimum_required(VERSION 3.25)
project(stand_in CUDA)
add_library(kernels OBJECT kernels.cu)
"""

FILES = {
    **dict.fromkeys(["main.cu", "main.hip", "host.cpp"], MAIN),
    **dict.fromkeys(["kernels.cu", "maths.cu"], CUDA_KERNELS),
    **dict.fromkeys(["kernels.hip", "kernels.cpp"], HIP_KERNELS),
    "main.cpp": SYCL_MAIN,
    "solver.cu": CUDA_SOLVER,
    "solver.hip": HIP_SOLVER,
    "permute.cu": PERMUTE,
    "reverse.cu": REVERSE,
    "my-chip.toml": 'base = "intel"\n',
    "Makefile": "made.o: kernels.cu\n\tnvcc -c $< -o $@\n",
    "CMakeLists.txt": PROJECT,
    "CTestTestfile.cmake": "add_test(app ./app)\n",
    "build/CTestTestfile.cmake": "add_test(app ../app)\n",
}

# Makes the rest, beside those. ~/anywarp and PREFIX are the manual's names for an installed tree.
SETUP = """\
cp -r "$ROOT/examples" .
cp examples/reduce.hip examples/halo_exchange.cu .
ln -s "$STAGE" ~/anywarp
ln -s "$STAGE" PREFIX
ln -s "$STAGE" build/stage
mkdir -p build/src/tools/opt
ln -s "$BUILD/src/tools/opt/anywarp-opt" build/src/tools/opt
anywarp-c++ -c kernels.cu
anywarp-c++ host.cpp kernels.o -o app
anywarp-c++ examples/squares_opencl.c -lOpenCL -o my-opencl-program
"""
