"""Slips in loops, tests, jumps and input."""

import itertools
from collections.abc import Iterator

from pseudocc.propose.repairs.edits import Line, Repair, alter, put
from pseudocc.semantics.trees import ONE, ZERO, is_builtin, parts_of
from pseudocc.syntax import tree as t

_OTHER_BOUND = {"<": "<=", ">": ">=", "<=": "<", ">=": ">"}
_JUMPS = (t.Jump("break"), t.Jump("continue"), t.Return(ZERO))
_SAYS_BOUND = ("inclusive", "exclusive", "<", "<=", ">", ">=", "than")
_INTEGER = t.Type("integer")


def slips(line: Line) -> Iterator[Repair]:
    for family in (_bounds, _loops, _jumps, _headers, _input):
        yield from family(line)


def _bounds(line: Line) -> Iterator[Repair]:
    against = "-against-text" * (not line.said.isdisjoint(_SAYS_BOUND))
    for loop in line.nodes(t.For):
        kind = "exclusive" if loop.inclusive else "inclusive"
        yield alter(kind + against, loop, inclusive=not loop.inclusive)
    limits = {
        id(part)
        for loop in line.nodes(t.Loop)
        if loop.condition
        for part in parts_of(loop.condition)
    }
    for node in line.nodes(t.Binary):
        if other := _OTHER_BOUND.get(node.operator):
            kind = ("inclusive" if "=" in other else "exclusive") + against
            yield alter(kind if id(node) in limits else "or-equal", node, operator=other)


def _loops(line: Line) -> Iterator[Repair]:
    for loop in line.nodes(t.For):
        if loop.start in (ZERO, ONE):
            other = ONE if loop.start == ZERO else ZERO
            yield alter("loop-start", loop, start=other)
            yield alter("loop-shifted", loop, start=other, inclusive=other == ONE)
        else:
            for sign in "+-":
                yield alter("loop-start-off", loop, start=t.Binary(sign, loop.start, ONE))
        if loop.step is None:
            yield alter("loop-turned", loop, down=not loop.down, inclusive=True)
            yield alter("loop-step", loop, step=t.Number("2"))
        if loop.step is None and not loop.inclusive:
            yield put("until-equal", loop, _until_equal(loop))
        if loop.declares and loop.variable in line.scope:
            yield alter("outer-counter", loop, declares=None)
        if not loop.declares:
            yield alter("own-counter", loop, declares=_INTEGER)
        length = next((part for part in parts_of(loop.stop) if is_builtin(part, "length")), None)
        if length and length is not loop.stop:
            yield put("signed", length, t.Cast(t.Type("integer", spelling="int"), length))


def _until_equal(loop: t.For) -> t.Loop:
    counter = t.Name(loop.variable)
    declaration = t.Declare((t.Variable(loop.variable, loop.declares, loop.start),))
    setup = declaration if loop.declares else t.Assign(counter, loop.start)
    step = t.Evaluate(t.Unary("x--" if loop.down else "x++", counter))
    return t.Loop((setup,), t.Binary("!=", counter, loop.stop), (step,), loop.inline)


def _jumps(line: Line) -> Iterator[Repair]:
    for node in (*line.nodes(t.Jump), *line.nodes(t.Return)):
        if node in (*_JUMPS, t.Return(), t.Jump("stop")):
            yield from (put("other-jump", node, other) for other in _JUMPS)
    for node in line.nodes(t.Return):
        if isinstance(node.value, t.Binary) and node.value.operator == "==" and "=" in line.said:
            yield alter(
                "stored-and-returned", node, value=t.Assign(node.value.left, node.value.right)
            )


def _headers(line: Line) -> Iterator[Repair]:
    first = (
        line.reading.actions[0]
        if isinstance(line.reading, t.Sequence) and line.reading.actions
        else line.reading
    )
    match first:
        case t.If(test, inline, False):
            yield put("if-while", first, t.While(test, inline))
            yield alter("else-added", first, chained=True)
        case t.If():
            yield alter("else-dropped", first, chained=False)
        case t.Else(inline) if inline:
            yield put("else-dropped", first, t.Sequence(inline))
        case t.While(test, inline):
            yield put("if-while", first, t.If(test, inline))
            if isinstance(test, t.Name):
                yield put("counted-down", test, t.Unary("x--", test))
    headers: list[t.If | t.While] = [*line.nodes(t.If), *line.nodes(t.While)]
    for header in headers:
        if not isinstance(header.condition, t.Binary | t.Unary):
            yield put("negated", header.condition, t.Unary("not", header.condition))


def _input(line: Line) -> Iterator[Repair]:
    for read in line.nodes(t.Read):
        targets, type_ = read.targets, line.type_of(read.targets[0])
        if read.whole_line:
            yield put("word", read, t.Read(targets))
            yield alter("line-after-word", read, skips_blanks=True)
        elif len(targets) == 1 and type_.kind == "string":
            yield alter("whole-line", read, whole_line=True)
        elif len(targets) == 1 and type_.kind == "array":
            yield put("read-from-one", targets[0], t.Binary("+", targets[0], ONE))
        elif 1 < len(targets) <= 3:
            for order in itertools.permutations(targets):
                yield alter("read-order", read, targets=order)
