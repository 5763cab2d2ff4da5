"""Fits a C++ programmer's declarations to their uses.

`a vector of integers of size n` may be n vectors, and `n, a = array of 9 integers` one array.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from pseudocc.semantics.mentions import ADDING, STEPPING
from pseudocc.semantics.model import Program
from pseudocc.semantics.trees import children, constant, extent
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement

_NUMBERS = ("integer", "long", "real", "char", "boolean")
_SEQUENCES = ("array", "list")
_ROOM = {1: 200_005, 2: 1005}
"""For each dimension of an array that is given no size, by how many it has."""


Manner = Literal["number", "grown", "replaced", "measured", "other"]


class _Use(NamedTuple):
    indices: int
    manner: Manner
    """Of what those indices lead to."""


def fit_to_uses(program: Program) -> None:
    """Rewrites `readings`, and fills in `reshaped`."""
    statements = list(program.readings)
    uses: dict[str, list[tuple[int, _Use]]] = defaultdict(list)
    declared: dict[str, list[int]] = defaultdict(list)
    for at, statement in enumerate(statements):
        for reading in program.readings[statement][:1]:
            for name, use in _uses(reading):
                uses[name].append((at, use))
            for variable in t.all_in(reading, t.Variable):
                declared[variable.name].append(at)

    def later_uses(name: str, start: int) -> set[_Use]:
        again = declared[name][bisect_right(declared[name], start) :]
        end = again[0] if again else len(statements)
        first = bisect_right(uses[name], start, key=lambda pair: pair[0])
        last = bisect_right(uses[name], end - 1, key=lambda pair: pair[0])
        return {use for _, use in uses[name][first:last]}

    def fitted(at: int, node: Any) -> Any:
        if not isinstance(node, t.Declare):
            return node
        fits = (_fitted(program, v, later_uses(v.name, at), node) for v in node.variables)
        return (
            node
            if (variables := tuple(fits)) == node.variables
            else replace(node, variables=variables)
        )

    for at in sorted({at for places in declared.values() for at in places}):
        statement, readings = statements[at], program.readings[statements[at]]
        first = t.rewrite(readings[0], partial(fitted, at))
        if first != readings[0]:
            program.readings[statement] = (first, *readings)
            program.reshaped.add(statement)
            _report(program, statement, readings[0], first)


def _report(program: Program, statement: Statement, old: t.Action, new: t.Action) -> None:
    for one, other in zip(t.all_in(old, t.Variable), t.all_in(new, t.Variable), strict=True):
        if one.type and other.type and _depth(one.type) != (depth := _depth(other.type)):
            shape = {0: "a single value", 1: "a list"}.get(depth or 0, "a table")
            message = f"`{one.name}` is taken to be {shape}, since that is how it is used"
            program.report("warning", message, statement.span, "Declare it on a line of its own.")


def _uses(node: t.Node, manner: Manner = "other") -> Iterator[tuple[str, _Use]]:
    indices = 0
    while isinstance(node, t.Index):
        yield from _uses(node.index, "number")
        node, indices = node.base, indices + 1
    if isinstance(node, t.Name):
        yield node.text, _Use(indices, manner)
        return
    inner = (
        x for field in ("actions", "setup", "advance", "inline") for x in getattr(node, field, ())
    )
    for part in (*children(node), *inner):
        yield from _uses(part, _manner(node, part))


def _manner(node: t.Node, part: t.Node) -> Manner:
    match node:
        case t.For() | t.Repeat() | t.Binary("*" | "/" | "mod" | "-"):
            return "number"
        case t.Unary(operator) if operator in STEPPING:
            return "number"
        case t.Builtin("max" | "min", (_, _, *_)) | t.Assign(_, t.Number()):
            return "number"
        case t.Builtin(name, (first, *_)) if first is part and name in (*ADDING, "resize"):
            return "grown"
        case t.Builtin("length" | "empty"):
            return "measured"
        case t.Assign(target) if target is part:
            return "replaced"
    return "other"


def _depth(type_: t.Type) -> int | None:
    """How many indices lead to a number, if that is what it holds."""
    if type_.name not in _SEQUENCES:
        return 0 if type_.name in (*_NUMBERS, "pair") else None
    inner = _depth(type_.parts[0]) if type_.parts else 0
    return None if inner is None else inner + (len(type_.dimensions) or 1)


def _fitted(program: Program, variable: t.Variable, uses: set[_Use], line: t.Declare) -> t.Variable:
    type_ = variable.type
    if type_ is None or not uses:
        return variable
    if type_.name == "pointer" and not variable.value and _Use(0, "replaced") in uses:
        is_list = any(use.indices for use in uses)
        return replace(variable, type=t.Type("list", type_.parts)) if is_list else variable
    depth, needed = _depth(type_), max(x.indices + (x.manner == "grown") for x in uses)
    if depth is None:
        return variable
    if depth and not needed and _Use(0, "number") in uses and line.variables[1:] and type_.parts:
        return replace(variable, type=type_.parts[0])
    if needed > depth and variable.value is None and _Use(depth, "number") not in uses:
        type_ = _deepened(type_, needed - depth, any(use.manner == "grown" for use in uses))
    is_resized = any(not x.indices and x.manner in ("grown", "replaced", "measured") for x in uses)
    is_resized = type_.name == "list" and (is_resized or variable.name in program.unread_words)
    if not program.dialect.infers and needed >= depth and not is_resized and variable.value is None:
        type_ = _with_room(type_)
    return replace(variable, type=type_)


def _deepened(type_: t.Type, more: int, grows: bool) -> t.Type:
    if type_.name not in _SEQUENCES:
        return type_ if grows else t.Type("array", (type_,), (t.Dimension(),) * more)
    sizes = type_.dimensions or (t.Dimension(),)
    if grows:
        return t.Type("array", (t.Type("list", type_.parts),), sizes)
    size = constant(extent(sizes[0]) or t.Name(""))
    inner = sizes[0] if size and size <= _ROOM[2] else t.Dimension()
    return t.Type("array", type_.parts, sizes + (inner,) * more)


def _with_room(type_: t.Type) -> t.Type:
    """Where nothing is inferred, nothing else gives a size to an array that lacks one."""
    sizes = type_.dimensions or (t.Dimension(),)
    if type_.name not in _SEQUENCES or len(sizes) not in _ROOM or all(map(extent, sizes)):
        return type_
    room = t.Dimension(t.Number(str(_ROOM[len(sizes)])))
    return replace(type_, dimensions=tuple(size if extent(size) else room for size in sizes))
