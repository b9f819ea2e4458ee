"""Bad input gets one clear message, and harms nothing else."""

import signal

from support import COMPILER, KERNEL_LINE, PROGRAM, CompilerTest, program_with


class Diagnostics(CompilerTest):
    def test_an_error_is_reported_once_at_its_line_and_leaves_no_object(self) -> None:
        errors = self.errors_of("-c", self.write("bad.cu", program_with("missing();")))
        self.assertEqual(errors.count("error:"), 1)
        self.assertRegex(errors, f"^bad.cu:{KERNEL_LINE}:[0-9]+: error: use of undeclared identifier 'missing'")
        self.assertEqual(self.files(), {"bad.cu"})

    def test_an_error_on_one_side_alone_fails_the_build(self) -> None:
        for test in ("ifdef", "ifndef"):
            source = self.write("side.cu", f"#{test} __CUDA_ARCH__\n#error one side\n#endif\n")
            self.assertIn("side.cu:2:2: error: one side", self.errors_of("-c", source))
            self.assertEqual(self.files(), {source})

    def test_a_warning_is_reported_once(self) -> None:
        result = self.attempt(COMPILER, "-Wall", "-fsyntax-only", self.write("idle.cu", program_with("int idle;")))
        self.assertEqual((result.returncode, result.stderr.count("warning: unused variable")), (0, 1))

    def test_what_vendors_only_warn_of_is_no_error(self) -> None:
        source = self.write("lax.cu", program_with("register int n = x; uint2 pair{n, n}; result = pair.x;"))
        self.compile("-w", source)
        self.assertEqual(self.output_of("./a.out"), "21\n")

    def test_arithmetic_on_long_double_is_done_in_double_with_a_warning(self) -> None:
        result = self.attempt(COMPILER, self.write("long.cu", program_with("result = x * 1.5L;")))
        self.assertIn("long.cu: warning: long double is treated as double", result.stderr)
        self.assertEqual(self.output_of("./a.out"), "31\n")

    def test_a_bad_command_line_names_its_fault(self) -> None:
        first, second = self.write("a.cu", PROGRAM), self.write("b.cpp", "")
        self.write("loop", "@loop")
        for arguments, message in (
            ((), "no input files"),
            (("absent.cu",), "no such file or directory: 'absent.cu'"),
            (("@absent",), "cannot open 'absent'"),
            (("@loop",), "the response file 'loop' includes itself"),
            ((first, "-o"), "'-o' needs a value"),
            (("-c", first, second, "-o", "x.o"), "-o names one file, but there are 2"),
            (("--emit-image", second), "'b.cpp' is not CUDA, HIP or SYCL"),
            ((first, "-static"), "cannot be linked statically"),
            (("-c", first, "--no-such-flag"), "--no-such-flag"),
            (("-c", first, "-o", "absent/a.o"), "absent/a.o"),
            ((first, "-o", first), "'a.cu' is both an input and the output"),
        ):
            with self.subTest(arguments):
                self.assertIn(message, self.errors_of(*arguments))
        self.assertEqual(self.read(first), PROGRAM)

    def test_a_signal_that_ends_clang_is_named(self) -> None:
        source = self.write("empty.cpp", "int main() {}\n")
        for number, name in ((signal.SIGKILL, "SIGKILL"), (signal.SIGRTMIN + 1, "SIGRT")):
            with self.subTest(name):
                linker = self.directory / self.write("linker", f"#!/bin/sh\nkill -{int(number)} $PPID\n")
                linker.chmod(0o755)
                self.assertIn(f"clang++ was ended by {name}\n", self.errors_of(source, f"--ld-path={linker}"))


class Refusals(CompilerTest):
    def test_a_kernel_that_cannot_be_compiled_fails_alone_with_its_name_and_line(self) -> None:
        source = """\
            #include <cstdio>
            __device__ int elsewhere(int);
            __global__ void calls_nothing_known(int* at) { *at = elsewhere(1); }
            __global__ void has_odd_assembly(int* at) { asm("pmevent 3;"); }
            __global__ void sound(int* at) { *at = 7; }
            __managed__ int result;
            int main() {
              for (auto* kernel : {calls_nothing_known, has_odd_assembly, sound}) {
                kernel<<<1, 1>>>(&result);
                bool failed = cudaGetLastError() != cudaSuccess;
                failed |= cudaDeviceSynchronize() != cudaSuccess;
                std::printf("%d %d\\n", failed, result);
              }
            }
            """
        built = self.attempt(COMPILER, self.write("mixed.cu", source))
        self.assertRegex(built.stderr, r"warning: kernel calls_nothing_known .* mixed.cu:3:.*'elsewhere\(int\)'")
        result = self.attempt("./a.out")
        self.assertEqual((result.returncode, result.stdout), (0, "1 0\n1 0\n0 7\n"))
        self.assertRegex(result.stderr, "(?s)calls_nothing_known.*mixed.cu:3:.*has_odd_assembly.*mixed.cu:4:")
