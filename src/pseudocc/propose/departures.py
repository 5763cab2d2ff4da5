"""Saying in pseudocode how a reading that the tests need differs from the one that is written."""

from dataclasses import replace
from typing import Any

from pseudocc.propose.repairs.declarations import ROOMY
from pseudocc.semantics.trees import constant, shifted
from pseudocc.syntax import tree as t
from pseudocc.syntax.wording import worded


def departure(written: t.Action, needed: t.Action) -> str:
    return f"the tests pass if {difference(written, needed)}"


def difference(written: t.Action, needed: t.Action) -> str:
    if grown := _grown(written, needed):
        return f"`{grown}` has room for more elements"
    old, new = _differing(written, needed)
    before, after = worded(old), worded(new)
    match old, new:
        case t.For(), t.For() if told := _of_loops(old, new):
            return told
        case t.Binary("/"), t.Cast(t.Type("integer" | "long"), operand) if operand == old:
            return f"`{before}` loses its fraction"
        case t.Variable(), t.Variable(name, t.Type() as type_) if (
            before != after and replace(old, type=type_) == new
        ):
            return f"`{name}` is declared as {worded(type_)}"
        case _, t.Assign(target, t.Number("0"), "+"):
            return f"this line leaves `{worded(target)}` as it is"
        case t.Print(), t.Print() if before.replace(" ", "") == after.replace(" ", ""):
            return "this line prints other spaces or line ends"
    if before != after:
        return f"this line says `{after}`, not `{before}`"
    if isinstance(new, t.Binary) and new.operator == "/":
        return f"`{after}` keeps its fraction"
    return f"`{worded(needed)}` has another type or another scope"


def _grown(written: t.Action, needed: t.Action) -> str:
    """The name of an array that is given `ROOMY` elements."""
    old = set(t.descend(written))
    for node in t.descend(needed):
        match node:
            case t.Variable(name, t.Type(dimensions=(t.Dimension(size),))) if node not in old:
                if size and constant(size) == ROOMY:
                    return name
    return ""


def _differing(old: Any, new: Any) -> tuple[Any, Any]:
    """The smallest parts that hold all of the difference, and still say something by themselves."""
    if type(old) is not type(new):
        return old, new
    pairs = [
        pair
        for one, other in zip(vars(old).values(), vars(new).values(), strict=True)
        for pair in _paired(one, other)
        if pair[0] != pair[1]
    ]
    if len(pairs) != 1 or not all(isinstance(part, t.Node) for part in pairs[0]):
        return old, new
    one, other = _differing(*pairs[0])
    is_bound = isinstance(old, t.For) and pairs[0][0] in (old.start, old.stop)
    is_bare = isinstance(one, t.Name | t.Number | t.Type) and isinstance(
        old, t.Expression | t.Variable
    )
    is_direct = one is pairs[0][0]
    return (
        (old, new)
        if is_bound or (is_bare and is_direct) or worded(one) == worded(other)
        else (one, other)
    )


def _paired(one: object, other: object) -> list[tuple[Any, Any]]:
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return list(zip(one, other, strict=True))
    return [(one, other)]


def _of_loops(old: t.For, new: t.For) -> str:
    if old.down != new.down:
        return f"this loop counts {'down' if new.down else 'up'}"
    was, now = ((worded(loop.start), worded(_last(loop))) for loop in (old, new))
    if was[0] != now[0] and was[1] != now[1]:
        return f"this loop goes from {now[0]} to {now[1]}, not from {was[0]} to {was[1]}"
    if was[0] != now[0]:
        return f"this loop starts at {now[0]}, not {was[0]}"
    return f"this loop goes to {now[1]}, not {was[1]}" if was[1] != now[1] else ""


def _last(loop: t.For) -> t.Expression:
    return loop.stop if loop.inclusive else shifted(loop.stop, 1 if loop.down else -1)
