"""Walking and rewriting the grammar's trees, and a little algebra on them."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from pseudocc.syntax import tree as t

N = TypeVar("N")
_BODIES = ("inline", "actions", "setup", "advance")
COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">="})
ON_SETS = ("union", "intersection", "without")
ZERO, ONE = t.Number("0"), t.Number("1")


def children(node: t.Node) -> list[Any]:
    """The nodes directly in a node, without the statements of a one-line body."""
    found: list[Any] = []
    for field, value in vars(node).items():
        if type(value) is tuple:
            if value and type(value[0]) is not str and field not in _BODIES:
                found += value
        elif hasattr(value, "__dataclass_fields__"):
            found.append(value)
    return found


def parts_of(node: t.Node) -> list[Any]:
    """The node and all that it holds, outer first, without the statements of a one-line body."""
    found = [node]
    for part in found:
        if type(part) not in (t.Name, t.Number, t.Text):
            found += children(part)
    return found


def actions_in(action: t.Action) -> Iterator[t.Action]:
    """The statements that one line holds, in the order of the text."""
    if not isinstance(action, t.Sequence):
        yield action
    for field in ("actions", "setup", "advance", "inline"):
        for inner in getattr(action, field, ()):
            yield from actions_in(inner)


def replaced(node: N, changes: Mapping[int, Any]) -> N:
    """The tree with some of its very nodes, given by their `id`, replaced."""
    if id(node) in changes:
        return changes[id(node)]
    parts: dict[str, Any] = {}
    for field, value in vars(node).items():
        if type(value) is tuple and value and type(value[0]) is not str:
            parts[field] = tuple([replaced(item, changes) for item in value])
        elif hasattr(value, "__dataclass_fields__"):
            parts[field] = replaced(value, changes)
    return type(node)(**(vars(node) | parts)) if parts else node


def bare(expression: t.Expression) -> t.Expression:
    """The expression without parentheses around it."""
    while isinstance(expression, t.Group):
        expression = expression.inner
    return expression


def names_in(node: t.Node) -> set[str]:
    return {part.text for part in parts_of(node) if isinstance(part, t.Name)}


def is_builtin(expression: t.Node | None, *names: str) -> bool:
    return isinstance(expression, t.Builtin) and expression.name in names


def is_input(node: t.Node) -> bool:
    return isinstance(node, t.Read) or is_builtin(node, "input")


def split_offset(expression: t.Expression) -> tuple[t.Expression | None, int]:
    """`n - 1` as `(n, -1)`, and `3` as `(None, 3)`."""
    match bare(expression):
        case t.Number(text) if text.isdecimal() and len(text) < 20:
            return None, int(text)
        case t.Unary("-", operand) if (value := constant(operand)) is not None:
            return None, -value
        case t.Binary("+" | "-" as operator, left, right):
            if (value := constant(right)) is not None:
                core, offset = split_offset(left)
                return core, offset + (value if operator == "+" else -value)
            if operator == "+" and isinstance(left, t.Number) and left.text.isdecimal():
                core, offset = split_offset(right)
                return core, offset + (constant(left) or 0)
    return bare(expression), 0


def constant(expression: t.Expression) -> int | None:
    """The value of a sum of whole numbers."""
    core, offset = split_offset(expression)
    return offset if core is None else None


def shifted(expression: t.Expression, amount: int) -> t.Expression:
    """`expression + amount`, folded as a person would write it."""
    if amount == 0:
        return expression
    core, offset = split_offset(expression)
    offset += amount
    size = t.Number(str(abs(offset)))
    if core is None:
        return size if offset >= 0 else t.Unary("-", size)
    return t.Binary("+" if offset > 0 else "-", core, size) if offset else core


def difference(high: t.Expression, low: t.Expression, plus: int = 0) -> t.Expression:
    """`high - low + plus`, folded."""
    (top, above), (bottom, below) = split_offset(high), split_offset(low)
    if bottom is None:
        return shifted(high, plus - below)
    rest = ZERO if top == bottom else t.Binary("-", top or ZERO, bottom)
    return shifted(rest, above - below + plus)


def extent(dimension: t.Dimension) -> t.Expression | None:
    """How many elements a dimension holds, if the text says."""
    if dimension.high is not None:
        return difference(dimension.high, dimension.low or ONE, 1)
    return dimension.size


def operands_of(division: t.Binary) -> tuple[int, int]:
    """Tells a `/` from one that is spelt the same on another line."""
    return id(division.left), id(division.right)


def as_read(action: t.Action) -> t.Read | None:
    """`x = int(input("?"))` as a plain read."""
    if isinstance(action, t.Assign) and not action.operator:
        value = bare(action.value)
        value = bare(value.operand) if isinstance(value, t.Cast) else value
        if isinstance(value, t.Builtin) and value.name == "input":
            return t.Read((action.target,), value.arguments[0] if value.arguments else None)
    return None


def declares_by_assigning(action: t.Action) -> str | None:
    """The variable whose declaration this assignment could be."""
    match action:
        case t.Assign(t.Name(name), value, "") if name not in names_in(value):
            return None if as_read(action) else name
    return None
