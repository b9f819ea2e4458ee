#!/usr/bin/env python3
"""Check that random kernels give the same results at every gang width, thread by thread, and as plain C++."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from kernels import generate
from programs import HERE, BuildError, Failure, Setup, check, program_source
from shrink import shrink

# Each program costs a second to build, and each of its kernels slows the compiling of all the others a little.
KERNELS_PER_PROGRAM = 32
ISA_FLAGS = {
    "baseline": set(),
    "avx2": {"avx2", "bmi2", "fma"},
    "avx512": {"avx512bw", "avx512cd", "avx512dq", "avx512f", "avx512vl"},
}
OPTIMIZED, DEBUG = ("-O2",), ("-O0", "-g")
# Seeds take these in turn: whether the kernel is HIP, its flags and its ISA.
TURNS = (
    *((hip, OPTIMIZED, isa) for hip in (False, True) for isa in ISA_FLAGS),
    (False, DEBUG, "avx512"),
    (True, DEBUG, "avx2"),
)


def host_isas() -> list[str]:
    flags = set(Path("/proc/cpuinfo").read_text().split())
    return [isa for isa, needed in ISA_FLAGS.items() if needed <= flags]


def batches_of(options: argparse.Namespace) -> list[tuple[list[int], Setup]]:
    """A kernel and its setup depend on the seed alone, but for an ISA that is asked for or that the host lacks."""
    isas = host_isas()
    end = options.seed + options.count
    batches = []
    for first in range(options.seed, min(end, options.seed + len(TURNS))):
        hip, flags, isa = TURNS[first % len(TURNS)]
        allowed = [options.isa] if options.isa else isas[list(ISA_FLAGS).index(isa) :] or isas[-1:]
        compiler = options.compiler.resolve()
        setup = Setup(compiler, hip, flags, tuple(allowed), options.timeout, options.gpu, options.sample)
        seeds = list(range(first, end, len(TURNS)))
        batches += [(seeds[at : at + KERNELS_PER_PROGRAM], setup) for at in range(0, len(seeds), KERNELS_PER_PROGRAM)]
    return sorted(batches, key=lambda batch: batch[0][0])


def report(failure: Failure, setup: Setup, options: argparse.Namespace) -> str:
    seed = failure.kernel.seed
    if options.shrink:
        failure = shrink(failure, setup)
    command = [sys.argv[0], "--compiler", str(setup.compiler), "--seed", str(seed), "--count", "1"]
    command += ["--isa", options.isa] if options.isa else []
    command += ["--gpu"] if options.gpu else []
    lines = [
        f"seed {seed} ({setup.suffix} {shlex.join(setup.flags)}): {failure.kind}",
        failure.detail.strip(),
    ]
    if options.shrink:
        lines += [f"grid {failure.kernel.plan.grid}, block {failure.kernel.plan.block}", failure.kernel.source()]
    if options.keep:
        path = options.keep / f"seed{seed}{setup.suffix}"
        path.write_text(program_source([failure.kernel]))
        lines.append(f"source: {path} (build it with {shlex.quote(f'-I{HERE}')}, and run it with the argument 0)")
    return "\n".join([*lines, f"to reproduce: {shlex.join(command)} --shrink\n"])


def check_seeds(seeds: list[int], setup: Setup, options: argparse.Namespace) -> list[str]:
    """Return a report for each kernel that fails."""
    kernels = [generate(seed, hip=setup.hip) for seed in seeds]
    try:
        with tempfile.TemporaryDirectory() as directory:
            failures = check(kernels, setup, Path(directory))
    except BuildError as error:
        sys.exit(f"the program of seeds {seeds} does not build:\n{str(error)[:4000]}")
    return [report(failure, setup, options) for failure in failures if failure]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", type=Path, default=HERE.parents[1] / "build/stage/bin/anywarp-c++")
    parser.add_argument("--seed", type=int, default=0, help="the first kernel's seed; the others follow on")
    parser.add_argument("--count", type=int, default=1000, help="how many kernels (default: %(default)s)")
    parser.add_argument("--isa", choices=host_isas(), help="use it at every width; default: each in turn")
    parser.add_argument(
        "--gpu", action="store_true", help="compare a GPU with the CPU, instead of one width with another"
    )
    parser.add_argument("--sample", action="store_true", help="run each kernel at one width, not at all")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--shrink", action="store_true", help="cut each failing kernel down, and print it")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save each failing kernel there as a whole program")
    parser.add_argument("--print", action="store_true", help="print the kernels instead of running them")
    parser.add_argument("--timeout", type=int, default=120, help="seconds to compile and run a kernel at one width")
    options = parser.parse_args()
    if options.seed < 0 or min(options.count, options.jobs, options.timeout) < 1:
        parser.error("--seed must be at least 0, and --count, --jobs and --timeout at least 1")
    if not options.print and not options.compiler.is_file():
        parser.error(f"{options.compiler} does not exist; scripts/test builds it")
    return options


def main() -> int:
    options = parse_options()
    batches = batches_of(options)
    if options.print:
        for seeds, setup in batches:
            print(program_source([generate(seed, hip=setup.hip) for seed in seeds]))
        return 0
    if options.gpu and subprocess.call([options.compiler.with_name("anywarp"), "devices", "--device", "gpu"]) != 0:
        return 1
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)

    start, done, failed = time.monotonic(), 0, 0
    pool = ProcessPoolExecutor(options.jobs)
    try:
        sizes = {pool.submit(check_seeds, seeds, setup, options): len(seeds) for seeds, setup in batches}
        for future in as_completed(sizes):
            reports = future.result()
            done, failed = done + sizes[future], failed + len(reports)
            progress = f"{done} of {options.count} kernels, {failed} failed, {time.monotonic() - start:.0f} s"
            print(*reports, progress, sep="\n", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
