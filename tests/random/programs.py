"""Build many kernels into one program, run it in several ways, and find the kernels whose results differ."""

import os
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from kernels import Kernel
from scope import FIELD_BYTES_PER_THREAD, MAX_THREADS, SLOTS_PER_THREAD

HERE = Path(__file__).resolve().parent
# A trap in the plain build means that the generator wrote undefined behaviour.
PLAIN_FLAGS = ("-O0", "-fsanitize=undefined", "-fsanitize-trap=undefined")
OUT_BYTES = 8 * MAX_THREADS * SLOTS_PER_THREAD
OUTPUT_FIELDS = {
    "result": 4 * MAX_THREADS,
    "left_out": OUT_BYTES,
    "right_out": OUT_BYTES,
    "cells": 384,
    "fields": FIELD_BYTES_PER_THREAD * MAX_THREADS,
}
OUTPUT_BYTES = sum(OUTPUT_FIELDS.values())

WARP_SIZES = (4, 8, 16, 32, 64)
GPU_WARP_SIZES = WARP_SIZES[:-1]
WIDTHS = (2, *WARP_SIZES)
REGISTER_LANES = {"baseline": 4, "avx2": 8, "avx512": 16}
# So many seeds in a row make the same choice, so that a program of them runs in few ways.
SEEDS_PER_TURN = 256

Choice = TypeVar("Choice")
Outcome = bytes | str  # What a kernel wrote, or how its process ended.


@dataclass(frozen=True)
class Setup:
    """What all the kernels of one program have in common."""

    compiler: Path
    hip: bool
    flags: tuple[str, ...]
    isas: tuple[str, ...]  # The first, or a later one for a gang that is too wide for it.
    timeout: int
    on_gpu: bool = False
    samples: bool = False  # Each kernel gets one of its comparisons.

    @property
    def suffix(self) -> str:
        return ".hip" if self.hip else ".cu"


@dataclass(frozen=True)
class Engine:
    gang_width: int
    warp_size: int
    isa: str
    device: str = "cpu"

    @property
    def settings(self) -> dict[str, str]:
        return {
            "ANYWARP_DEVICE": self.device,
            "ANYWARP_GANG_WIDTH": str(self.gang_width),
            "ANYWARP_WARP_SIZE": str(self.warp_size),
            "ANYWARP_ISA": self.isa,
        }

    def __str__(self) -> str:
        return "plain C++" if self == PLAIN else " ".join(f"{name}={value}" for name, value in self.settings.items())


PLAIN = Engine(0, 0, "")


@dataclass(frozen=True)
class Comparison:
    tested: Engine
    reference: Engine


@dataclass(frozen=True)
class Failure:
    kernel: Kernel
    comparison: Comparison
    kind: str  # Shrinking keeps this the same, so that it does not wander to another fault.
    detail: str


class BuildError(Exception):
    pass


def isa_for(width: int, setup: Setup) -> str:
    """A gang of many registers is slow to compile, and only a warp is ever that wide unasked."""
    return next((isa for isa in setup.isas if width <= 4 * REGISTER_LANES[isa]), setup.isas[-1])


def in_turn(choices: Sequence[Choice], kernel: Kernel) -> Choice:
    return choices[kernel.seed // SEEDS_PER_TURN % len(choices)]


def all_comparisons(kernel: Kernel, setup: Setup) -> list[Comparison]:
    isa = setup.isas[0]
    if kernel.observes_warp:
        sizes = (32,) if not kernel.plan.hip else GPU_WARP_SIZES if setup.on_gpu else WARP_SIZES
        device = "gpu" if setup.on_gpu else "cpu"
        return [Comparison(Engine(size, size, isa), Engine(1, size, isa, device)) for size in sizes]
    gangs = [Engine(width, 32, isa_for(width, setup)) for width in WIDTHS]
    if setup.on_gpu:
        return [Comparison(in_turn(gangs, kernel), Engine(1, 32, isa, "gpu"))]
    one_by_one = Engine(1, 32, isa)
    plain = [Comparison(one_by_one, PLAIN)] if kernel.is_plain_cxx else []
    return plain + [Comparison(gang, one_by_one) for gang in gangs]


def comparisons(kernel: Kernel, setup: Setup) -> list[Comparison]:
    every = all_comparisons(kernel, setup)
    return [in_turn(every, kernel)] if setup.samples else every


def program_source(kernels: list[Kernel]) -> str:
    text, table = '#include "harness.h"\n', ""
    for position, kernel in enumerate(kernels):
        plan = kernel.plan
        text += f"\nnamespace k{position} {{  // seed {kernel.seed}\n{kernel.source()}}}\n"
        shapes = ", ".join("{{{}, {}, {}}}".format(*shape) for shape in (plan.grid, plan.block))
        n = max(1, plan.total_threads - kernel.seed % 13)
        table += f"  {{k{position}::kernel, {shapes}, {n}, {kernel.seed % 2**32}}},\n"
    main = "int main(int argc, char** argv) { return run_kernels(launches, argc, argv); }\n"
    return f"{text}\nconst Launch launches[] = {{\n{table}}};\n{main}"


def build(kernels: list[Kernel], setup: Setup, source: Path) -> Path:
    source.write_text(program_source(kernels))
    program = source.with_suffix("")
    flags = [*(PLAIN_FLAGS if source.suffix == ".cpp" else setup.flags), f"-DSECONDS_PER_KERNEL={setup.timeout}"]
    command = [setup.compiler, *flags, "-std=c++17", "-w", "-I", HERE, source, "-o", program]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise BuildError(result.stderr)
    return program


def run(program: Path, positions: list[int], settings: dict[str, str]) -> list[Outcome]:
    """Return an outcome for each position. After a kernel that ends the process, another process takes the rest."""
    outcomes: list[Outcome] = []
    environment = os.environ | settings
    while rest := positions[len(outcomes) :]:
        result = subprocess.run([program, *map(str, rest)], env=environment, capture_output=True, check=False)
        finished = len(result.stdout) // OUTPUT_BYTES
        if result.returncode != 0:
            finished = min(finished, len(rest) - 1)
        outcomes += [result.stdout[k * OUTPUT_BYTES : (k + 1) * OUTPUT_BYTES] for k in range(finished)]
        if finished < len(rest):
            code = result.returncode
            ending = f"exit status {code}" if code >= 0 else signal.Signals(-code).name.replace("SIGALRM", "timeout")
            outcomes.append(f"{ending}\n{result.stderr.decode(errors='replace')[-1500:]}")
    return outcomes


def first_difference(got: bytes, expected: bytes) -> str:
    at = next(k for k in range(OUTPUT_BYTES) if got[k] != expected[k]) // 4 * 4
    values = [int.from_bytes(side[at : at + 4], "little") for side in (got, expected)]
    for name, size in OUTPUT_FIELDS.items():
        if at < size:
            return f"word {at // 4} of {name} is {values[0]:#x}, not {values[1]:#x}"
        at -= size
    raise AssertionError


def judge(kernel: Kernel, comparison: Comparison, got: Outcome, expected: Outcome) -> Failure | None:
    for engine, outcome in ((comparison.reference, expected), (comparison.tested, got)):
        if isinstance(outcome, str):
            ending, _, messages = outcome.partition("\n")
            return Failure(kernel, comparison, f"{engine}: {ending}", messages)
    assert isinstance(got, bytes) and isinstance(expected, bytes)
    if got == expected:
        return None
    kind = f"{comparison.tested} differs from {comparison.reference}"
    return Failure(kernel, comparison, kind, first_difference(got, expected))


def check(kernels: list[Kernel], setup: Setup, directory: Path, only: Comparison | None = None) -> list[Failure | None]:
    """Return each kernel's first failure."""
    wanted = [[only] if only else comparisons(kernel, setup) for kernel in kernels]
    users: dict[Engine, list[int]] = {}
    for position, pairs in enumerate(wanted):
        for engine in {engine for pair in pairs for engine in (pair.tested, pair.reference)}:
            users.setdefault(engine, []).append(position)

    program = build(kernels, setup, directory / f"kernels{setup.suffix}")
    outcomes: dict[Engine, dict[int, Outcome]] = {}
    for engine, positions in users.items():
        if engine == PLAIN:
            plain = build([kernels[k] for k in positions], setup, directory / "plain.cpp")
            results = run(plain, list(range(len(positions))), {})
        else:
            settings = {"ANYWARP_THREADS": "2", "ANYWARP_CACHE_DIR": str(directory / "cache")}
            results = run(program, positions, settings | engine.settings)
        outcomes[engine] = dict(zip(positions, results, strict=True))

    failures = []
    for k, pairs in enumerate(wanted):
        verdicts = (judge(kernels[k], pair, outcomes[pair.tested][k], outcomes[pair.reference][k]) for pair in pairs)
        failures.append(next(filter(None, verdicts), None))
    return failures
