"""Values that an index takes, as far as loops, tests and first assignments show them."""

from collections.abc import Iterator
from dataclasses import replace

from pseudocc.semantics.arrays.families import Access
from pseudocc.semantics.model import Program, Routine, Symbol
from pseudocc.semantics.ranges import usually_takes_end_in
from pseudocc.semantics.trees import ZERO, bare, constant, is_builtin, split_offset
from pseudocc.syntax import tree as t

Bound = tuple[t.Expression | None, int]
"""An expression, or None, and a constant to add to it."""
_FURTHEST = 5  # How many assignments an index is followed back through.
_MOST_CALLS = 3
_LAST_VALUE = {"<": -1, "<=": 0, ">": 1, ">=": 0}


class Reach:
    """Follows indices back to constants, sizes and lengths."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._values: dict[Symbol, list[tuple[Routine, t.Expression]]] = {}
        self._raised: dict[Symbol, int] = {}
        for flow in program.flows:
            symbol = program.target_of(flow)
            if not (symbol and symbol.type.is_number and isinstance(flow.target, t.Name)):
                continue
            core, offset = split_offset(flow.value)
            if core == flow.target and flow.step.routine is flow.into:
                if offset > 0:
                    self._raised.setdefault(symbol, flow.step.span.line)
            else:
                self._values.setdefault(symbol, []).append((flow.step.routine, flow.value))
        for step in program.steps:
            match step.action:
                case t.Evaluate(t.Unary("x++" | "++x", counter)):
                    if symbol := program.root(step.routine, counter):
                        self._raised.setdefault(symbol, step.span.line)

    def of(self, access: Access) -> Iterator[Bound]:
        core, offset = split_offset(access.index)
        routine = access.step.routine
        for step in reversed(access.step.loops):
            if isinstance(step.action, t.For) and core == t.Name(step.action.variable):
                loop = step.action
                short = 0 if usually_takes_end_in(self._program, loop) else 1 if loop.down else -1
                yield from self.follow(routine, loop.start, offset)
                # `1 to v - 1` is empty when v is 1, and so never reaches 0.
                first = None if loop.down else constant(loop.start)
                ends = self.follow(routine, loop.stop, offset + short)
                yield from ((c, v) for c, v in ends if c or first is None or v >= first + offset)
                return
        symbol = self._program.root(routine, core) if isinstance(core, t.Name) else None
        # `top = top + 1` before `S[top] = x`: its first value is then never an index.
        if symbol and self._raised.get(symbol, access.step.span.line) < access.step.span.line:
            yield from self.follow(routine, access.index, 1)
            return
        if isinstance(core, t.Binary) and core.operator == "+":  # `T[i + j]`
            sides = (replace(access, index=side) for side in (core.left, core.right))
            if all((None, 0) in self.of(side) for side in sides):
                yield None, offset
        tests = (n for step in access.step.loops[-1:] for n in step.nodes)
        is_positive = core is not None and t.Binary(">", core, ZERO) in tests
        values = self.follow(routine, access.index)
        yield from ((c, v) for c, v in values if c or v > offset or not is_positive)
        for step in (*access.step.loops[-1:], access.step):
            for node in step.nodes if isinstance(step.action, t.While | t.Loop) else ():
                if isinstance(node, t.Binary) and node.left == core:
                    yield from self._allowed_by(routine, node, offset)

    def _allowed_by(self, routine: Routine, test: t.Binary, offset: int) -> Iterator[Bound]:
        """The last value that a loop's test lets through."""
        rising = test.operator.startswith("<")
        if test.operator in _LAST_VALUE and (rising or constant(test.right) is not None):
            found = self.follow(routine, test.right, offset + _LAST_VALUE[test.operator])
            yield from ((core, value) for core, value in found if not rising or core or value > 1)

    def follow(
        self, routine: Routine, value: t.Expression, extra: int = 0, depth: int = _FURTHEST
    ) -> Iterator[Bound]:
        core, offset = split_offset(value)
        offset += extra
        yield core, offset
        if core is None or not depth:
            return
        if isinstance(core, t.Binary) and (core.operator == "mod" or type(core.right) is t.Text):
            yield None, offset  # A remainder, or a letter's place in the alphabet.
        for end in _ends_of_middle(core):
            yield from self.follow(routine, end, offset, depth - 1)
        symbol = routine.symbols.get(core.text) if isinstance(core, t.Name) else None
        if symbol:
            # Only the first value is sure: later ones depend on what has happened since.
            values = self._values.get(symbol, [])
            outside = [(there, v) for there, v in values if there is not routine][:_MOST_CALLS]
            for there, first in outside if symbol.passing else values[:1]:
                yield from self.follow(there, first, offset, depth - 1)


def _ends_of_middle(value: t.Expression) -> tuple[t.Expression, ...]:
    """The `low` and `high` of `(low + high) / 2` or `low + (high - low) / 2`."""
    if isinstance(value, t.Builtin) and is_builtin(value, "floor", "ceil"):
        value = bare(value.arguments[0])
    elif isinstance(value, t.Cast):
        value = bare(value.operand)
    match value:
        case t.Binary("/" | "div", total, t.Number("2")):
            total = bare(total)
            if isinstance(total, t.Binary) and total.operator == "+":
                return total.left, total.right
        case t.Binary("+", t.Name() as low, t.Binary("/" | "div") | t.Builtin("floor")):
            return (low,)
    return ()
