"""A whole random kernel with its helper functions, made from a seed."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from collectives import FULL_MASK, Collectives
from expressions import BITS, WORD, Features
from scope import FIELD_BYTES_PER_THREAD, MAX_THREADS, Plan, Scope, Shape, Shared, Warp
from statements import Maker
from syntax import Code, Edits, Node, fill, indent, nodes, render, statement

BLOCKS: tuple[Shape, ...] = (
    *((x, 1, 1) for x in (1, 7, 32, 33, 64, 64, 65, 96, 128, 130, 256)),
    *((5, 3, 2), (8, 8, 1), (16, 16, 1), (48, 2, 1), (3, 11, 1), (32, 4, 1), (4, 4, 4), (1, 9, 1), (2, 1, 20)),
)
GRIDS: tuple[Shape, ...] = ((1, 1, 1), (2, 1, 1), (3, 1, 1), (1, 2, 1), (2, 1, 2))


@dataclass
class Function:
    name: str
    header: str
    declarations: dict[str, str]  # By name. Each may use the ones before it.
    body: Code

    def source(self, edits: Edits) -> str:
        text = render(self.body, edits)
        for name, declaration in reversed(self.declarations.items()):
            if re.search(rf"\b{name}\b", text):
                text = f"{declaration}\n{text}"
        return indent(f"{self.header} {{\n{text}}}")


@dataclass
class Kernel:
    seed: int
    plan: Plan
    functions: list[Function]  # Callees come before their callers, and the kernel is last.
    edits: Edits = field(default_factory=dict)

    @property
    def is_plain_cxx(self) -> bool:
        return not self.plan.barriers and self.plan.warp is Warp.NONE

    @property
    def observes_warp(self) -> bool:
        return self.plan.warp is not Warp.NONE or (self.plan.hip and "__shared__" in self.source())

    def used_functions(self) -> list[Function]:
        used = self.functions[-1:]
        for function in reversed(self.functions[:-1]):
            if any(re.search(rf"\b{function.name}\b", render(caller.body, self.edits)) for caller in used):
                used.insert(0, function)
        return used

    def nodes(self) -> Iterator[Node]:
        for function in self.used_functions():
            yield from nodes(function.body, self.edits)

    def source(self) -> str:
        return "".join(function.source(self.edits) for function in self.used_functions())


class FunctionWriter(Collectives):
    """Writes one function, and on demand the helpers that it calls."""

    def __init__(self, random: Random, plan: Plan, own_slots: tuple[str, ...], functions: list[Function]) -> None:
        features = Features(
            types=(WORD, *random.choices([WORD, WORD, *BITS], k=random.randint(1, 2))),
            array_length=random.choice((0, 0, 0, 0, 3, 4, 8, 21)),
            records=random.random() < 0.15,
            floats=random.random() < 0.2,
            own_slots=own_slots,
        )
        super().__init__(random, plan, features)
        self.functions = functions
        self.own_fields: str | None = None  # A call of `turn`, in a kernel that makes any.
        self.has_own_row = False  # In the memory that `own_fields` would use.
        self.own_name: str | None = None  # Set while a recursive call may still be added.

    def simple_makers(self, scope: Scope) -> dict[Maker, float]:
        return super().simple_makers(scope) | {
            self.call: 1.2 * (scope.in_kernel and len(self.functions) < 3),
            self.recursive_call: 20 * (self.own_name is not None and not scope.counters),
            self.turn_fields: 3 * (self.own_fields is not None),
            self.fill_row: 3 * self.has_own_row,
        }

    def turn_fields(self, scope: Scope) -> Code:
        return statement(f"hash += {self.own_fields};", self.integer(scope, depth=1))

    def fill_row(self, scope: Scope) -> Code:
        pick, i = self.random.choice, self.fresh("i")
        type_, length = pick((("uint8_t", 60), ("uint16_t", 34), (WORD, 17)))
        pitch = f"({FIELD_BYTES_PER_THREAD} / sizeof({type_}) + (n >> 20))"
        row = f"auto* row = reinterpret_cast<{type_}*>(cells + 1) + gid * {pitch};"
        value = pick((f"in[t + {i}]", f"row[{i}] * 3", f"row[{i} + 1]", f"in[{i}] * v0", f"{i} > 0 ? row[{i} - 1] : 5"))
        count = pick((f"{length} - n % 3", f"t % {length}"))
        loop = f"for (int {i} = 0; {i} < {count}; ++{i}) row[{i}] = ({value}) + addend;"
        return statement(f"{{\n{row}\nconst uint32_t addend = $;\n{loop}\n}}", self.integer(scope, depth=1))

    def call(self, scope: Scope) -> Code:
        """A direct call may hold barriers and warp operations. Recursive and indirect ones hold none."""
        alone = Scope(whole_block=False, lanes=None)
        kind = self.random.choice(("direct", "direct", "recursive", "indirect"))
        callee: Code
        if kind == "direct":
            callee = self.helper(Scope(scope.whole_block, scope.lanes and "lanes"), recursive=False)
        elif kind == "recursive":
            callee = self.helper(alone, recursive=True)
        else:
            targets = f"{self.helper(alone, recursive=False)}, {self.helper(alone, recursive=False)}"
            callee = fill(f"choose({targets}, $)", self.below(scope, 2, uniform=self.chance(0.3)))
        pointers = ["&v0", "&result[gid]", "(v0 & 2 ? &v0 : &result[gid])"]
        if scope.shared is Shared.OWN_SLOT:
            pointers += ["&shared[slot]", "(t % 3 ? &shared[slot] : &v0)"]
        text = f"hash += $(in, n, $, {self.random.choice(pointers)}, $, {scope.lanes or 0});"
        return statement(text, callee, self.integer(scope, depth=1), self.below(scope, 4, uniform=self.chance(0.4)))

    def recursive_call(self, scope: Scope) -> Code:
        pointer = self.random.choice(("pointer", "&v0"))
        text = f"if (depth > 0) hash += {self.own_name}(in, n, $, {pointer}, depth - 1, 0) * 3;"
        if self.chance(0.7):
            self.own_name = None
        return statement(text, self.integer(scope, depth=1))

    def helper(self, scope: Scope, *, recursive: bool) -> str:
        name = f"helper{len(self.functions)}"
        writer = FunctionWriter(self.random, self.plan, ("*pointer",), self.functions)
        writer.own_name = name if recursive else None
        together = scope.whole_block or scope.lanes is not None
        scope = scope.allowing("return hash;", uniform=together and self.chance(0.7))
        body = fill("$return hash;\n", writer.top_level(replace(scope, depth=2), self.random.randint(1, 3)))
        attribute = self.random.choice(("", "__attribute__((noinline)) "))
        parameters = "const uint32_t* in, int n, uint32_t argument, uint32_t* pointer, int depth, Mask lanes"
        header = f"{attribute}__device__ uint32_t {name}({parameters})"
        self.functions.append(Function(name, header, writer.declarations("argument"), body))
        return name

    def kernel(self) -> None:
        plan, pick = self.plan, self.random.choice
        if self.chance(0.2):
            self.own_fields = own_fields(self.random, plan.total_threads)
        else:
            self.has_own_row = self.chance(0.1)
        scope = Scope(
            whole_block=True,
            lanes={Warp.NONE: None, Warp.MASKED: FULL_MASK, Warp.MASKLESS: ""}[plan.warp],
            in_kernel=True,
            shared=Shared.READ_ANY if plan.barriers and self.chance(0.8) else Shared.NOTHING,
        ).allowing("{ result[gid] ^= hash; return; }", uniform=True)
        if plan.early_returns:
            scope = replace(scope, jumps=scope.uniform_jumps, uniform_jumps=())
        guard = statement("if (gid >= n) return;") if plan.early_returns and self.chance(0.4) else ""
        budget = pick((3, 3, 4, 4, 5, 6, 7, 9)) if self.chance(0.98) else 20
        body = fill("$$result[gid] ^= hash;\n", guard, self.top_level(scope, budget))

        threads = plan.threads
        storage = pick((f"__shared__ uint32_t shared[{threads}];", "extern __shared__ uint32_t shared[];"))
        declarations = self.declarations("argument.list[t % 3] + argument.word") | {
            "slot": f"const int slot = {pick(('t', 't', f'{threads - 1} - t', f'(t + 5) % {threads}'))};",
            "shared": f"{storage}\nshared[t] = in[gid + 9];\n__syncthreads();",
            "mailbox": f"__shared__ uint32_t mailbox[{threads}];",
        }
        for name in ("left_out", "right_out"):
            declarations[name] = f"auto* {name} = static_cast<{pick([WORD, WORD, *BITS])}*>({name}_bytes);"
        parameters = (
            f"const uint32_t*{pick(('', ' __restrict__'))} in, int n, Record argument, uint32_t* result, "
            "void* left_out_bytes, void* right_out_bytes, Cells* cells"
        )
        self.functions.append(Function("kernel", f"__global__ void kernel({parameters})", declarations, body))

    def top_level(self, scope: Scope, budget: int) -> Code:
        """Statements, and then whatever they may have written folded into `hash`."""
        self.budget = budget
        parts: list[Code] = []
        while self.budget > 0:
            parts.append(self.any_statement(scope))
        text = render(Node(tuple(parts)), {})
        folds = {name: f"hash = hash * 31 + fold({name});" for name in ("u", "v0", "v1", "v2", "first", "second")}
        folds |= {name: f"hash = hash * 31 + int({name});" for name in "fg"}
        folds["array"] = "for (auto element : array) hash = hash * 31 + fold(element);"
        parts += [statement(fold) for name, fold in folds.items() if re.search(rf"\b{name}\b", text)]
        return Node(tuple(parts))

    def declarations(self, argument: str) -> dict[str, str]:
        plan, pick = self.plan, self.random.choice
        flat = plan.block[1:] == plan.grid[1:] == (1, 1)
        indices = {
            "tx": "threadIdx.x",
            "ty": "threadIdx.y",
            "tz": "threadIdx.z",
            "t": "threadIdx.x" if flat else "(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x",
            "lane": "t % warpSize",
            "block": "(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x",
            "gid": "blockIdx.x * blockDim.x + threadIdx.x" if flat else f"block * {plan.threads} + t",
        }
        declarations = {name: f"const int {name} = {value};" for name, value in indices.items()}
        for bits, type_ in ((8, "uint8_t"), (16, "int16_t"), (64, "uint64_t")):
            declarations[f"in{bits}"] = f"const auto* in{bits} = reinterpret_cast<const {type_}*>(in);"
        for k, type_ in enumerate(self.features.types):
            value = argument if k == 0 and self.chance(0.5) else pick(("in[gid]", "in[t + 77]", "gid", "n", "3"))
            declarations[f"v{k}"] = f"{type_} v{k} = {value};"
        length = self.features.array_length
        return declarations | {
            "hash": f"uint32_t hash = {pick(('1', 'gid', argument))};",
            "u": f"uint32_t u = {pick(('n', '6', 'in[block + 1]'))};",
            "f": "float f = t % 50;",
            "g": "double g = int8_t(in[gid]);",
            "first": "Record first = {1, -2, in[gid], gid, {3, 4, 5}};",
            "second": "Record second = reinterpret_cast<const Record*>(in)[block];",
            "array": f"{self.any_type()} array[{length}] = {{}};\n"
            + pick(("", f"for (int k = 0; k < {length}; ++k) array[k] = gid * k + 1;")),
        }


def own_slot(random: Random, array: str, total: int) -> str:
    """An element of `array` that no other thread names, whatever number below 3 stands for the `$`."""
    k = random.randrange(1, 256)
    index = random.choice(
        (
            "gid",
            "unsigned(gid)",
            f"{total - 1} - gid",
            "gid * 2 + 1",
            "gid * 3 + $",
            f"$ * {total} + gid",
            f"gid ^ {k}",
            f"2 * gid - (gid & {(1 << k % 5) - 1}) + {k % 2 << k % 5}",
            f"gid + (gid >> {k % 5})",
            f"gid ^ (gid >> {k % 3 + 1} & {k % 8})",
            "gid / (n % 9 + 11) * (n % 9 + 12) + gid % (n % 9 + 11)",
            "block * blockDim.x * blockDim.y * blockDim.z + (tz * blockDim.x + tx) * blockDim.y + ty",
            f"(gid + {k}) % {total}",
            f"(gid & ~255) + uint8_t(gid + {k})",
            f"int(unsigned(gid) - {k}u) + {k}",
        )
    )
    return f"{array}[{index}]"


def own_fields(random: Random, total: int) -> str:
    """A call that reads and writes neighbouring fields which no other thread names."""
    type_ = random.choice(list(BITS))
    room = FIELD_BYTES_PER_THREAD * 8 // BITS[type_]
    count = random.choice([count for count in (2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 11, 12, 16) if count < room])
    others = ("unsigned(gid) + (n >> 20)", f"{total - 1} - gid", f"(gid + 5) % {total}", f"gid ^ {count}")
    index = random.choice(("gid", "gid", "gid", *others))
    pitch = count + random.choice((0, 0, 0, 1))
    return f"turn<{count}>(reinterpret_cast<{type_}*>(cells + 1) + size_t({index}) * {pitch}, $)"


def generate(seed: int, *, hip: bool) -> Kernel:
    random = Random(seed)
    block = random.choice(BLOCKS)
    grid = random.choice([grid for grid in GRIDS if math.prod(grid) * math.prod(block) <= MAX_THREADS])
    warp = Warp.NONE
    if random.random() < 0.33:
        warp = Warp.MASKLESS if hip and random.random() < 0.5 else Warp.MASKED
    plan = Plan(hip, grid, block, barriers=random.random() < 0.38, warp=warp, early_returns=random.random() < 0.4)
    slots = tuple(own_slot(random, array, plan.total_threads) for array in ("left_out", "right_out"))
    functions: list[Function] = []
    FunctionWriter(random, plan, slots, functions).kernel()
    return Kernel(seed, plan, functions)
