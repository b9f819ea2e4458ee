"""Random expressions. None has a side effect or undefined behaviour, whatever its variables hold.

A uniform expression has one value in all the threads that evaluate it together.
"""

from dataclasses import dataclass
from random import Random

from scope import INPUT_ELEMENTS, SLOTS_PER_THREAD, Plan, Scope, Shared
from syntax import Code, fill

BITS = {f"{sign}int{bits}_t": bits for bits in (8, 16, 32, 64) for sign in ("", "u")}
WORD = "uint32_t"
INPUT_VIEWS = ("in", "in", "in", "in8", "in16", "in64")
EDGE_VALUES = (0, 1, 2, 3, 5, 7, 8, 31, 32, 100, 127, 128, 255, 0x8000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 2**63)


@dataclass(frozen=True)
class Features:
    """The storage that one function uses. Few functions have all of it, which keeps kernels quick to compile."""

    types: tuple[str, ...]  # Of v0, v1...
    array_length: int  # Of the private array, or 0.
    records: bool
    floats: bool
    own_slots: tuple[str, ...]  # Global memory that no other thread touches. A `$` takes a number below 3.


class Expressions:
    def __init__(self, random: Random, plan: Plan, features: Features) -> None:
        self.random, self.plan, self.features = random, plan, features

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def any_type(self) -> str:
        return self.random.choice((WORD, "int32_t", *self.features.types))

    def integer(self, scope: Scope, type_: str = WORD, *, uniform: bool = False, depth: int = 2) -> Code:
        if depth == 0 or self.chance(0.35):
            return fill(f"{type_}($)", self.leaf(scope, uniform, depth), simpler=(f"{type_}(1)",))
        if self.chance(0.15):
            other = self.integer(scope, self.any_type(), uniform=uniform, depth=depth)
            return fill(f"{type_}($)", other, simpler=(f"{type_}(1)",))

        pick = self.random.choice
        bits = BITS[type_]
        wide = "uint64_t" if bits == 64 else WORD  # Arithmetic that may overflow is done without a sign.
        forms = {
            f"{wide}($) {pick('++--*&|^^')} {wide}($)": 10,
            f"{wide}($) * {pick((3, 5, 16, 2654435761))}u + {self.random.randrange(9)}": 2,
            pick((f"{wide}($) << ($ & {bits - 1})", f"$ >> ($ & {bits - 1})")): 1,
            pick((f"{wide}($) << ", "$ >> ")) + str(self.random.randrange(bits)): 2,
            f"$ {pick('/%')} {pick((2, 3, 7, 16, 100))}": 1,
            f"{pick(('quotient', 'modulus'))}($, $)": 1,
            f"{pick(('smaller', 'larger'))}($, $)": 1,
            "int16_t($) * int8_t($) - 77": 1,
            pick(("__builtin_popcountll($)", "__builtin_clz($ | 1)", "__builtin_bswap32($)", "~$", "!$")): 1,
            "?": 2,
        }
        form = self.random.choices(list(forms), list(forms.values()))[0]
        count = 2 if form == "?" else form.count("$")
        operands = [self.integer(scope, type_, uniform=uniform, depth=depth - 1) for _ in range(count)]
        simpler = (f"{type_}(1)", *operands)
        if form == "?":
            return fill("($ ? $ : $)", self.condition(scope, uniform=uniform, depth=0), *operands, simpler=simpler)
        return fill(f"{type_}({form})", *operands, simpler=simpler)

    def below(self, scope: Scope, limit: int, *, uniform: bool = False, depth: int = 1) -> Code:
        return fill(f"($ % {limit})", self.integer(scope, uniform=uniform, depth=depth))

    def leaf(self, scope: Scope, uniform: bool, depth: int) -> Code:
        pick = self.random.choice
        counters = [counter.name for counter in scope.counters if counter.uniform or not uniform]
        if counters and self.chance(0.2):
            return pick(counters)
        if uniform or self.chance(0.25):
            return self.uniform_leaf(scope)
        roll = self.random.random()
        if roll < 0.2:
            return pick(("t", "gid", "tx", "ty", "t", "gid", "tz"))
        if roll < 0.4:
            return self.load(scope, depth)
        if roll < 0.6 and scope.shared is Shared.READ_ANY:
            return self.shared_load(scope, depth)
        if roll < 0.7 and self.features.floats:
            return f"int({pick('fg')})"
        return self.place(scope, depth)

    def uniform_leaf(self, scope: Scope) -> Code:
        pick = self.random.choice
        if self.chance(0.3):
            return f"{pick(EDGE_VALUES)}u"
        if scope.shared is Shared.READ_ANY and self.chance(0.2):
            return f"shared[{self.random.randrange(self.plan.threads)}]"
        load = f"{pick(INPUT_VIEWS)}[{pick(('block', 'n', 'u % 64'))} + {self.random.randrange(99)}]"
        # The last is uniform, though no analysis is likely to know it.
        return pick(("u", "u", "u", "n", "block", load, load, f"(gid / {self.plan.threads})"))

    def variable(self) -> str:
        return f"v{self.random.randrange(len(self.features.types))}"

    def place(self, scope: Scope, depth: int = 1) -> Code:
        """An integer lvalue that belongs to this thread."""
        features = self.features
        if depth == 0 or self.chance(0.45):
            return self.variable()
        templates = [(slot, SLOTS_PER_THREAD) for slot in features.own_slots]
        if features.array_length:
            templates += [("array[$]", features.array_length)] * 2
        if features.records:
            record = self.random.choice(("first", "second", "(v0 & 1 ? first : second)"))
            templates += [(f"{record}.{self.random.choice(('tag', 'low', 'word', 'wide', 'list[$]'))}", 3)] * 2
        if scope.shared is Shared.OWN_SLOT:
            templates += [("shared[slot]", 0)] * 6
        template, limit = self.random.choice(templates)
        if "$" not in template:
            return template
        return fill(template, self.below(scope, limit, uniform=self.chance(0.5), depth=depth - 1))

    def load(self, scope: Scope, depth: int) -> Code:
        pick = self.random.choice
        view, k = pick(INPUT_VIEWS), self.random.randrange(1, 256)
        id_ = pick(("gid", "t", "tx"))
        if self.chance(0.45):
            return f"{view}[{self.affine_index(scope)}]"
        if self.chance(0.2):
            return f"{view}[{self.pattern(id_)} & {INPUT_ELEMENTS - 1}]"
        if depth > 0 and self.chance(0.25):
            return fill(f"{view}[$]", self.below(scope, INPUT_ELEMENTS, depth=depth - 1))
        return pick(
            (
                # Consecutive but for a wrap somewhere in the gang.
                f"{view}[uint8_t({id_} + {k})]",
                f"{view}[int8_t({id_} + {k}) + 128]",
                f"{view}[uint16_t({id_} - {k % 40}) % {INPUT_ELEMENTS}]",
                f"{view}[(u + {id_}) % {pick((24, 64, INPUT_ELEMENTS))}]",
                f"({view} + 64)[int(unsigned({id_}) - {k % 64}u)]",
                f"{view}[uint64_t(unsigned({id_}) - {k % 40}u) >> 24]",
                # Lanes that are off have wild addresses.
                f"(unsigned({id_}) - {k % 40}u < unsigned(n) ? {view}[unsigned({id_}) - {k % 40}u] : 9)",
                f"({id_} < n % 2 + 1 ? {view}[int64_t({id_}) * n * {id_} * ({id_} - 1) * 9999 + {id_}] : 9)",
                f"({id_} > n + 999 ? *static_cast<const uint32_t*>(in[0] ? nullptr : in) : 9)",
                # Near one another, but not affine.
                f"{view}[{id_} {pick(('^ 1', '^ 21', '/ 2', '/ 3', '& ~3', '% 5', '| 2', '>> 4'))}]",
                f"{view}[2 * {id_} - ({id_} & {pick((1, 3, 15))})]",
                # Consecutive in stretches.
                f"{view}[{id_} / (n % 9 + 11) * 23 + {id_} % (n % 9 + 11) + u % 5]",
                f"{view}[smaller(larger({id_} - {k % 9}, 0), n)]",
                # Consecutive down the block's columns.
                f"{view}[tx * (n % 8 + 7) + ty]",
            )
        )

    def pattern(self, id_: str, depth: int = 2) -> str:
        """A number whose lanes may differ by constants that follow no stride."""
        pick, k = self.random.choice, self.random.choice((1, 2, 3, 4, 5, 7, 8, 12, 31, 33, 64))
        if depth == 0:
            return f"{pick(('unsigned', 'unsigned', 'size_t', 'uint8_t'))}({id_}{pick(('', '', '', ' + n * 64'))})"
        one, other = self.pattern(id_, depth - 1), self.pattern(id_, self.random.randrange(depth))
        # A difference of bytes is an `int`, which may not be shifted left while it is negative.
        forms = (
            f"{pick('+-*&|^^')} {k}u",
            f"& ~{k}u",
            f"{pick(('>>', '>>', '+ 0u <<'))} {k % 5}",
            f"{pick('+-^')} {other}",
        )
        return f"({one} {pick(forms)})"

    def affine_index(self, scope: Scope) -> str:
        plan = self.plan
        limits = {"gid": plan.total_threads, "t": plan.threads, "tx": plan.block[0], "ty": plan.block[1], "block": 4}
        limits |= {counter.name: counter.limit for counter in scope.counters}
        type_ = self.random.choice(("int", "int", "unsigned", "size_t"))
        terms, offset, room = [], self.random.randrange(40), INPUT_ELEMENTS - 40
        for name in self.random.sample(list(limits), self.random.randint(1, 3)):
            stride = self.random.choice((1, 1, 1, 1, 2, 3, 4, -1, -2, 17, 64))
            if (span := abs(stride) * limits[name]) < room:
                room -= span
                offset += span if stride < 0 else 0
                terms.append(f"{type_}({name}) * {stride}")
        return " + ".join([*terms, str(offset)])

    def shared_load(self, scope: Scope, depth: int) -> Code:
        threads = self.plan.threads
        if depth > 0 and self.chance(0.3):
            return fill("shared[$]", self.below(scope, threads, depth=depth - 1))
        if self.chance(0.2):
            index = self.pattern("t")
            return f"({index} < {threads}u ? shared[{index}] : 0)"
        k = self.random.randrange(threads)
        index = self.random.choice(("t", "tx", "ty", "t / 2", f"{threads - 1} - t", f"(t + {k}) % {threads}"))
        return self.random.choice((f"shared[{index}]", f"shared[{index}]", f"(t >= {k} ? shared[t - {k}] : 0)"))

    def condition(self, scope: Scope, *, uniform: bool = False, depth: int = 1) -> Code:
        pick = self.random.choice
        constants = ("true", "false")
        if depth > 0 and self.chance(0.25):
            sides = [self.condition(scope, uniform=uniform or self.chance(0.3), depth=depth - 1) for _ in range(2)]
            return fill(f"($ {pick(('&&', '||'))} $)", *sides, simpler=(*constants, *sides))
        if not uniform and self.chance(0.3):
            k = self.random.randrange(self.plan.threads + 1)
            relation = pick(("<", "<", ">=", "==", "!=", "<=", ">"))
            bound = pick([str(k), f"int(u % {k + 1})", *(counter.name for counter in scope.counters)])
            guard = pick(("gid < n", f"t {relation} {bound}", f"tx {relation} {bound}", f"unsigned(t - {k}) < 9"))
            return fill(f"({pick((guard, guard, guard, 'ty == 1', 't % 2 == 0'))})", simpler=constants)
        if self.chance(0.55):
            value = self.below(scope, pick((2, 3, 4, 11)), uniform=uniform, depth=depth)
            return fill(f"($ {pick(('==', '!='))} 0)", value, simpler=constants)
        type_ = self.any_type()
        sides = [self.integer(scope, type_, uniform=uniform, depth=depth) for _ in range(2)]
        return fill(f"($ {pick(('<', '<=', '>', '>='))} $)", *sides, simpler=constants)

    def real(self, scope: Scope, type_: str) -> Code:
        """A whole number up to 2048, computed exactly, so that neither rounding nor contraction can change it."""
        suffix = "f" if type_ == "float" else ""
        form = self.random.choice(
            (
                "$ * $ + $",
                "$ - $ * $",
                f"floor{suffix}($ / 4) + $",
                f"fmin{suffix}($, $) * 3",
                f"fabs{suffix}($) - $",
                f"sqrt{suffix}({type_}(f) * {type_}(f)) + $",
                "f < g ? $ : -$",
            )
        )
        operands = [
            fill(f"{type_}(int8_t($))", self.integer(scope, depth=1))
            if self.chance(0.4)
            else f"{type_}({self.random.choice('fg')})"
            for _ in range(form.count("$"))
        ]
        return fill(f"keep_small({form})", *operands, simpler=("1",))
