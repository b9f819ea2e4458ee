"""`anywarp explain`."""

import re
import unittest

from command import CommandTest

KERNELS = """\
__global__ void copy(float* to, const float* from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void permute(float* to, const float* from, const int* order) {
  const float value = from[order[threadIdx.x]];
  to[order[threadIdx.x + 1]] = value;
  printf("%f", value);
}
__global__ void __launch_bounds__(128) rotate(int* data) {
  data[threadIdx.x] = __shfl_down_sync(~0u, data[threadIdx.x], 1);
}
"""


def sections(report: str) -> dict[str, str]:
    return {section.split(":")[0]: section for section in report.split("\n\n")}


class Explain(CommandTest):
    def test_what_is_slow_is_shown_at_its_line(self) -> None:
        # A path that shares a part with the working directory, as in a build outside the source tree.
        source = self.scratch / self.write("my: kernels.cu", "\ufeff" + KERNELS.replace("\n", "\r\n"))
        self.scratch = self.temporary
        kernels = sections(self.anywarp("explain", "--gang-width", "8", str(source)).stdout)
        self.assertRegex(kernels["copy"], r"\Acopy: width 8 \(block 256x1x1, warp size 32, \w+\)\Z")
        self.assertIn("rotate: width 32 (block 128x1x1", kernels["rotate"])
        for line, kind in [(3, "gather"), (4, "scatter"), (5, "lane by lane")]:
            self.assertRegex(kernels["permute"], rf"  {re.escape(str(source))}:{line}:\d+: {kind}: ")
            self.assertIn(f"{line} | {KERNELS.splitlines()[line - 1].strip()}", kernels["permute"])

    def test_options_choose_the_kernel_and_its_variant(self) -> None:
        source = self.write("a.hip", "#include <hip/hip_runtime.h>\n" + KERNELS.replace("_sync(~0u, ", "("))
        result = self.anywarp(
            "explain", source, "--kernel", "rot", "--block", "64,2", "--warp-size=64", "--isa=baseline"
        )
        self.assertEqual(result.stdout.splitlines()[0], "rotate: width 64 (block 64x2x1, warp size 64, baseline)")
        self.assertNotIn("copy", result.stdout)

    def test_a_kernel_that_cannot_be_compiled_hides_no_other(self) -> None:
        source = self.write("a.cu", '__global__ void odd() { asm volatile("no.such.instruction;"); }\n' + KERNELS)
        kernels = sections(self.anywarp("explain", source, status=1).stdout)
        self.assertIn("odd: cannot be compiled: a.cu:1:", kernels["odd"])
        self.assertIn("copy: width", kernels["copy"])

    def test_opencl_c_is_explained_with_its_build_options(self) -> None:
        text = "kernel void pick(global float4* a, global int* i) {\r\n  a[get_global_id(0)] = a[INDEX];\r\n}"
        source = self.write("my kernels.cl", "\ufeff" + text)
        self.assertNotIn("gather", self.anywarp("explain", source, "-DINDEX=get_global_id(0) + 1").stdout)
        self.assertRegex(self.anywarp("explain", source, "-DINDEX=i[get_global_id(0)]").stdout, r"ls.cl:2:\d+: gather")
        self.assertIn("undeclared identifier 'INDEX'", self.anywarp("explain", source, status=1).stderr)
        self.assertIn("pick", self.anywarp("explain", self.write('a "b".cl', text), "-DINDEX=0").stdout)

    def test_a_bad_command_line_says_what_is_wrong(self) -> None:
        self.assert_refused("explain " + self.write("a.c", ""), "name a CUDA, HIP, SYCL or OpenCL C source file")
        for block in ["0", "32,", "33,32", "1,1,1,1", "-4", "4294967297"]:
            self.assert_refused(f"explain --block={block} a.cu", f"--block: '{block}' is not valid")


if __name__ == "__main__":
    unittest.main()
