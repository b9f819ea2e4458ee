"""nvcc and hipcc take the command lines that builds write, and other compilers find the headers and libraries."""

import signal

from support import PROGRAM, program_with
from toolkit import TOOLKIT, ToolkitTest

HOST_PROGRAM = """\
#include <HEADER>
#include <stdio.h>
int main(void) {
  int from = 42, to = 0, *memory;
  if (APIMalloc((void**)&memory, sizeof from) || APIMemcpy(memory, &from, sizeof from, APIMemcpyHostToDevice) ||
      APIMemcpy(&to, memory, sizeof to, APIMemcpyDeviceToHost)) return 1;
  printf("%d\\n", to);
}
"""


class Nvcc(ToolkitTest):
    def test_the_version_is_where_builds_look_for_it(self) -> None:
        lines = self.execute("nvcc", "--version").splitlines()
        self.assertTrue(lines[0].startswith("nvcc: NVIDIA (R) Cuda compiler driver"))
        self.assertEqual(lines[3], "Cuda compilation tools, release 12.0, V12.0.0")

    def test_a_makefiles_flags_build_and_run(self) -> None:
        self.write("my headers/sum.h", "#define SUM (FIRST + SECOND + THIRD + PAIR(1, 2) + APPENDED)\n")
        self.write("options", "\ufeff-I 'my headers'\r\n--define-macro THIRD=100\r\n")
        source = self.write("main.cpp", program_with("result = SUM;"))
        flags = """-x cu -m64 -O3 -std c++14 -arch=sm_35 -gencode arch=compute_70,code=[sm_70,compute_70] -t=0
            --generate-code=arch=compute_90a,code="sm_90a" -Xptxas -v,-dlcm=cg -maxrregcount 32 -lineinfo -ccbin g++
            --expt-relaxed-constexpr -Xcudafe --diag_suppress=177 -Werror all-warnings -cudart static --threads 4
            -DFIRST=1,SECOND=10 -DPAIR(a,b)=a*b*1000 -optf options -include sum.h -lm,cufft -Xlinker -z,now"""
        host = "-Wall -fno-gnu-unique,-Wno-maybe-uninitialized"
        output = self.execute(
            "nvcc", source, *flags.split(), "-Xcompiler", host, "-run", NVCC_APPEND_FLAGS="-DAPPENDED=10000"
        )
        self.assertEqual(output, "12111\n")

    def test_macros_tell_of_the_compiler_and_its_options(self) -> None:
        source = self.write("a.cu", "__NVCC__ __CUDACC__ __CUDACC_RDC__ CUDA_API_PER_THREAD_DEFAULT_STREAM\n")
        plain = self.execute("nvcc", "-E", source).splitlines()[-1]
        self.assertEqual(plain, "1 1 __CUDACC_RDC__ CUDA_API_PER_THREAD_DEFAULT_STREAM")
        both = self.execute("nvcc", "-E", "-rdc=true", "--default-stream", "per-thread", source).splitlines()[-1]
        self.assertEqual(both, "1 1 1 1")
        host = self.execute("nvcc", "-E", self.write("a.cpp", "__NVCC__ __CUDACC_VER_MAJOR__ __CUDACC__\n"))
        self.assertEqual(host.splitlines()[-1], "1 12 __CUDACC__")

    def test_fast_math_selects_the_fast_functions(self) -> None:
        # The two differ far from zero.
        body = "volatile float v = 1e9f; result = (sinf(v) == __sinf(v)) + 2 * (std::cos(+v) == __cosf(v));"
        source = self.write("main.cu", program_with(body))
        self.assertEqual(self.execute("nvcc", source, "-Xcompiler", "-ffast-math", "--run"), "0\n")
        self.assertEqual(self.execute("nvcc", source, "--use_fast_math", "--run"), "3\n")

    def test_run_ends_as_the_program_does(self) -> None:
        source = self.write("main.cpp", "#include <cstdlib>\nint main(int n, char**) { n == 1 ? abort() : exit(n); }\n")
        self.assertEqual(self.try_to("nvcc", source, "-run", "-run-args", "a,b").returncode, 3)
        self.assertEqual(self.try_to("nvcc", source, "-run").returncode, -signal.SIGABRT)

    def test_host_code_that_overflows_wraps(self) -> None:
        source = '#include <cstdio>\nint main(int n, char**) { n <<= 30; std::printf("%d\\n", n + n > 0 == n > 0); }\n'
        self.assertEqual(self.execute("nvcc", "-O3", "-w", self.write("main.cu", source), "-run"), "0\n")

    def test_blanks_within_a_launchs_brackets_are_taken(self) -> None:
        self.write("launch.h", "template <class T> void launch(T x) { kernel << <1, sizeof(T) / 4 >> > (x); }\n")
        source = PROGRAM.replace("int main", '#include "launch.h"\nint main').replace("kernel<<<1, 1>>>", "launch")
        self.assertEqual(self.execute("nvcc", self.write("main.cu", source), "-MMD", "-run"), "42\n")
        self.assertIn("launch.h", self.read("main.d"))

    def test_assembly_needs_no_escapes_or_commas(self) -> None:
        body = """
            int lane, thread, size;
            asm("mov.u32 %0, %laneid;"  // a "comment": %here
                "mov.u32 %1, %%tid.x; mov.u32 %2, %ntid.x;" : "=r"(lane), "=r"(thread) "=r"(size));
            asm volatile("{ .reg .u32 t; mov.u32 t, %clock; }");
            result = 100 * size + 10 * thread + lane;"""
        self.assertEqual(self.execute("nvcc", self.write("main.cu", program_with(body)), "-run"), "100\n")

    def test_a_shared_variables_constructor_is_not_run(self) -> None:
        definitions = """
            struct Pair { int a = 1, b = 2; };
            __shared__ Pair outer;
            template <class T> __device__ int sum(int x) {
              // A __shared__ pair, and some more.
              static __shared__ T one,
                  more[2][3];
              [=] { one.a = more[1][2].b = x; }();
              return one.a + more[1][2].b + sizeof more;
            }
            __global__"""
        source = program_with("outer.b = 1000; result = sum<Pair>(x) + outer.b;").replace("__global__", definitions)
        self.assertEqual(self.execute("nvcc", self.write("main.cu", source), "-run"), "1090\n")
        refusal = self.refusal_of("nvcc", self.write("main.cu", program_with("__shared__ int given = 1;")))
        self.assertIn("initialization is not supported", refusal)

    def test_device_code_alone_is_an_image(self) -> None:
        (self.directory / "out").mkdir()
        self.execute("nvcc", "-fatbin", "-odir", "out", self.write("main.cu", PROGRAM))
        self.assertTrue((self.directory / "out/main.fatbin").read_bytes().startswith(b"ANYWARP"))

    def test_the_output_directory_takes_every_file_and_names_the_targets(self) -> None:
        out = self.directory / "my out"
        out.mkdir()
        sources = self.write("src/a.c", "int main(void) {}\n"), self.write("b.c", "int b;\n")
        nvcc = "nvcc", "-odir", "my out"
        self.assertEqual(
            self.execute(*nvcc, "-MM", *sources).splitlines(), [r"my\ out/a.o: src/a.c", r"my\ out/b.o: b.c"]
        )
        self.execute(*nvcc, "-MM", "b.c", "-o", "rules")
        self.assertEqual(self.read("rules"), "my\\ out/b.o: b.c\n")
        self.assertEqual(self.execute(*nvcc, "-MM", "b.c", "-MT", "given"), "given: b.c\n")
        self.execute(*nvcc, "-c", "-MMD", *sources)
        self.execute(*nvcc, "-lib", "my out/b.o")
        self.execute(*nvcc, "my out/a.o", "-run")
        self.execute(*nvcc, "-ptx", self.write("c.cu", ""), self.write("d.cu", ""))
        made = sorted(path.name for path in out.iterdir())
        self.assertEqual(made, ["a.a", "a.d", "a.o", "a.out", "b.d", "b.o", "c.ptx", "d.ptx"])
        self.assertIn("-MF names one file", self.refusal_of(*nvcc, "-M", "-MF", "rules", *sources))

    def test_what_is_not_supported_gets_one_message(self) -> None:
        source = self.write("main.cu", PROGRAM)
        for arguments, subject in (
            ((source, "--frobnicate"), "the option '--frobnicate'"),
            ((source, "-optix-ir"), "'-optix-ir'"),
            ((source, "-m32"), "'-m32'"),
            ((source, "-gencode", "arch=compute_80,code=gfx90a"), "the architecture 'gfx90a'"),
            ((source, "-lcudnn"), "the library 'cudnn'"),
            (
                (self.write("fft.cpp", "#include <cufft.h>\ncufftHandle plan;\n"), "-Xcompiler=-fno-caret-diagnostics"),
                "cuFFT",
            ),
        ):
            with self.subTest(arguments):
                self.assertIn(
                    f"{subject} is not supported; see docs/compatibility.md", self.refusal_of("nvcc", *arguments)
                )
        self.assertIn("use true or false", self.refusal_of("nvcc", source, "-rdc=yes"))
        self.assertIn("'-arch' needs a value", self.refusal_of("nvcc", source, "-arch"))
        self.assertIn("includes itself", self.refusal_of("nvcc", "-optf", self.write("loop", "-optf loop")))


class Hipcc(ToolkitTest):
    def test_the_version_and_the_paths_are_where_builds_look_for_them(self) -> None:
        self.assertRegex(self.execute("hipcc", "--version"), r"\AHIP version: 6\.2\.0-0\n")
        self.assertEqual(self.execute("hipconfig", "--version"), "6.2.0-0")
        self.assertEqual(self.execute("hipconfig", "--platform"), "amd")
        self.assertEqual(self.execute("hipconfig", "--rocmpath"), str(TOOLKIT))

    def test_cxx_files_are_hip_and_c_files_are_not(self) -> None:
        self.write("plain.c", "#if defined(__HIP__) || !defined(__HIP_PLATFORM_AMD__)\n#error\n#endif\nint new;\n")
        tuning = "-munsafe-fp-atomics -mcode-object-version=5 -mllvm -amdgpu-early-inline-all=true -fno-gpu-rdc"
        self.execute("hipcc", self.write("main.cpp", PROGRAM), "plain.c", "--std=c++17", *tuning.split())
        self.assertEqual(self.output_of("./a.out"), "42\n")

    def test_the_launch_macro_can_be_a_function(self) -> None:
        source = PROGRAM.replace("__global__", "template <int, int> __global__")
        source = source.replace("kernel<<<1, 1>>>(", "hipLaunchKernelGGL(kernel<1, 2>, 1, 1, 0, 0, ")
        self.execute("hipcc", "-DHIP_TEMPLATE_KERNEL_LAUNCH", self.write("main.hip", source))
        self.assertEqual(self.output_of("./a.out"), "42\n")

    def test_an_array_may_have_no_elements(self) -> None:
        definitions = """
            struct Pair { int a = 1, b = 2; };
            template <int N> __device__ int sum(int x) {
              __shared__ int shared[N], other[2];
              __shared__ Pair pairs[N];
              alignas(64) int zeros[N] = {}, grid[N][3]{},
                  plain[N];
              Pair constructed[N];
              int total = other[1] = sizeof shared + sizeof pairs + sizeof zeros + sizeof grid + sizeof constructed;
              for (int i = 0; i < N; ++i) {
                [=] { pairs[i].a = shared[i] = x + zeros[i]; }();
                plain[i] = grid[i][2] + reinterpret_cast<size_t>(zeros) % 64;
                total += shared[i] + pairs[i].a + plain[i] + constructed[i].b;
              }
              return total;
            }
            __global__"""
        source = program_with("result = 1000 * sum<2>(x) + sum<0>(x);").replace("__global__", definitions)
        self.execute("hipcc", self.write("main.hip", source))
        self.assertEqual(self.output_of("./a.out"), "160000\n")

    def test_a_code_object_is_an_image(self) -> None:
        for flags in (("--genco",), ("-c", "--cuda-device-only")):
            self.execute("hipcc", *flags, self.write("main.cpp", PROGRAM), "-o", "main.co")
            self.assertTrue((self.directory / "main.co").read_bytes().startswith(b"ANYWARP"))

    def test_the_preprocessor_takes_any_text(self) -> None:
        text = self.write("config", '#ifdef gfx90a\n{"hash": HASH}\n#endif\n')
        output = self.execute(str(TOOLKIT / "llvm/bin/clang-cpp"), "-P", "-Dgfx90a", '-DHASH="abc"', text)
        self.assertEqual(output.strip(), '{"hash": "abc"}')

    def test_an_unknown_flag_gets_one_message(self) -> None:
        refusal = self.refusal_of("hipcc", "--frobnicate", "-c", self.write("main.hip", ""))
        self.assertRegex(refusal, "--frobnicate.*docs/compatibility.md")


class OtherCompilers(ToolkitTest):
    def test_host_code_builds_with_or_without_the_toolkits_paths(self) -> None:
        for api, header, library in (("cuda", "cuda_runtime.h", "cudart"), ("hip", "hip/hip_runtime.h", "amdhip64")):
            source = self.write("main.c", HOST_PROGRAM.replace("HEADER", header).replace("API", api))
            self.execute("gcc", "-Wall", source, f"-l{library}")
            self.assertEqual(self.output_of("./a.out"), "42\n")
            self.output_of(
                "g++", "-Wall", "-xc++", source, f"-I{TOOLKIT}/include", f"-L{TOOLKIT}/lib64", f"-l{library}"
            )
            self.assertEqual(self.execute("./a.out"), "42\n")
