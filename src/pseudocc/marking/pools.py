"""Likely values for what a model answer reads, from the constants that it compares them with."""

import random
import string
from collections.abc import Iterator, Sequence

from pseudocc.diagnostics import InputError
from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.effects import root_of, stored_places
from pseudocc.ir.operations import COMPARISONS, INPUTS
from pseudocc.ir.passes.origins import Origins
from pseudocc.ir.passes.sampling import Value
from pseudocc.ir.walking import all_in, has, operations_in, symbols_in, walk

_WORDS = ("apple", "Robot", "level", "banana", "Sam", "Computer", "noon", "Pass1234", "sky7")
_PHRASES = ("hello world", "The quick brown fox")
_COUNTS = (1, 2, 3, 4, 5, 6)
_LONGEST_WORD = 40


class Pools:
    """A value is 0 or below only if the program itself looks for such values."""

    def __init__(self, program: ir.Program, rng: random.Random) -> None:
        self._rng = rng
        origins = Origins(program)
        nodes = [(name, x) for name, each in program.functions.items() for x in walk([each])]
        declarations = all_in(program.statements, ir.Declare)
        self._constants = {x.symbol: x.value for x in declarations if x.is_constant and x.value}
        self._sizes = {name for f, x in nodes for name in _sizing(x, f, origins)}
        self._edges: set[Value] = set()
        """The bounds that have two sides. What lies beside an end mark may be outside the task."""
        self._bounds: list[tuple[set[str], set[str], Value]] = []
        for function, node in nodes:
            if not (isinstance(node, ir.Op) and node.name in (*COMPARISONS, "mod_floor")):
                continue
            for one, other in (node.operands, node.operands[::-1]):
                if (value := self._value(one)) is not None:
                    origin = origins.of(other, function)
                    is_near = origin.kind == "input" or "main" not in program.functions
                    names = {each.name for each in origin.needs}
                    is_direct = is_near and origin.holders and node.name in COMPARISONS
                    self._bounds.append((names if is_direct else set(), names, value))
                    self._edges |= {value} if node.name not in ("equal", "unequal") else set()
        self._stored = {
            id(part): root
            for _, node in nodes
            if isinstance(node, ir.Store | ir.Declare) and node.value
            if (root := node.symbol if isinstance(node, ir.Declare) else root_of(node.target))
            for part in walk([node.value])
        }

    def for_read(self, place: ir.Expression, statement: ir.Node) -> Sequence[Value]:
        root = root_of(place) or self._stored.get(id(place))
        if place.type.is_container and isinstance(statement, ir.Read):
            hint = "Write a few inputs as NAME.in, and give their folder with --tests."
            raise InputError("no inputs can be made up for this line", statement.span, hint)
        return self.of(root.name if root else "", place.type)

    def of(self, name: str, type_: d.DataType) -> Sequence[Value]:
        direct = [value for names, _, value in self._bounds if name in names]
        others = [value for _, names, value in self._bounds if name in names]
        if type_.is_container:
            items = self.of(name, type_.element)
            return [tuple(self._rng.choices(items, k=5)) for _ in range(20)]
        if type_.kind == "boolean":
            return [True, False]
        if type_.is_text:
            return self._texts(type_, direct, others)
        if not type_.is_number:
            hint = "Write a few tests, and give their folder with --tests."
            raise InputError(f"no {d.describe(type_)} can be made up for `{name}`", hint=hint)
        numbers = [[x for x in each if isinstance(x, int | float)] for each in (direct, others)]
        return self._numbers(type_, name in self._sizes, *numbers)

    def _numbers(
        self, type_: d.DataType, is_size: bool, direct: list[float], others: list[float]
    ) -> Sequence[Value]:
        is_real = type_.kind == "real" or any(each % 1 for each in direct)
        step = 0.5 if is_real else 1
        edges = [x + off * (x in self._edges) for x in direct for off in (-step, 0, 0, step)]
        if is_size:
            return [*_COUNTS, *_COUNTS, *(int(x) for x in edges if x <= 12)]
        usual = sorted(x for x in direct or others if x > 0 and (x in self._edges or x < 100))
        top = int(min(usual[-1] * 1.5, 10**6)) if usual else 50
        inner = [self._rng.randint(1, max(top, 20)) for _ in range(max(12, len(edges)))]
        inner += [self._rng.randint(1, max(2, int(x))) for x in usual]
        steps = [
            x * times for x in others if 1 < x <= 10**6 and x not in direct for times in (1, 2, 5)
        ]
        values = [*edges, *steps, *(x + self._rng.choice((0, 0.25, 0.5)) * is_real for x in inner)]
        return [int(x) if x == int(x) or type_.is_integer else round(x, 6) for x in values]

    def _texts(self, type_: d.DataType, direct: list[Value], others: list[Value]) -> list[Value]:
        known = [x for x in dict.fromkeys(direct) if isinstance(x, str) and x.strip()]
        letters = "".join(x for x in others if isinstance(x, str) and len(x) == 1).strip()
        if type_.kind == "char":
            return [*(x for x in known if len(x) == 1)] * 3 + [*"aZ7"[: 1 if known else 3]]
        lengths = {x + step for x in others if isinstance(x, int) for step in (-1, 0, 1)}
        alphabets = (
            string.ascii_lowercase,
            string.ascii_letters + string.digits * 3,
            string.digits,
        )
        made = [
            "".join(self._rng.choices(alphabet + letters, k=length))
            for length in sorted(lengths)
            for alphabet in alphabets[: 3 if letters else 2]
            if 1 < length <= _LONGEST_WORD
        ]
        plain = [*_WORDS, *made, *_PHRASES * (" " in others)]
        return [*known * max(1, len(plain) // max(1, len(known))), *plain]

    def _value(self, node: ir.Expression) -> Value | None:
        if isinstance(node, ir.Convert):
            return self._value(node.operand)
        if isinstance(node, ir.Variable) and node.symbol in self._constants:
            return self._value(self._constants[node.symbol])
        if ir.is_op(node, "negate"):
            inner = self._value(node.operands[0])
            return -inner if isinstance(inner, int | float) else None
        return node.value if isinstance(node, ir.Literal) and node.type != d.BOOLEAN else None


def _sizing(node: ir.Node, function: str, origins: Origins) -> Iterator[str]:
    """The names that say how often a loop reads."""
    if isinstance(node, ir.For) and _reads(node.body):
        yield from (each.name for each in origins.of(node.stop, function).needs)
    elif isinstance(node, ir.While) and _reads(node.body):
        stored = {root_of(x) for each in walk(node.body) for x in stored_places(each)}
        used = symbols_in([node.condition])
        yield from (each.name for each in used - stored if used & stored)


def _reads(body: ir.Body) -> bool:
    return has(body, ir.Read) or not operations_in(body).isdisjoint(INPUTS)
