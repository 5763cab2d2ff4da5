"""`^` among other bit operators is exclusive-or, and then binds as loosely as it does in C."""

from dataclasses import replace
from typing import Any

from pseudocc.dialects import Dialect
from pseudocc.semantics.names.library import fold
from pseudocc.semantics.trees import children, replaced
from pseudocc.syntax import tree as t

_ON_BITS = frozenset("| xor << >> ~ &".split())
_TIGHTER = frozenset("+ - * / div mod << >> & ~".split())
_IN_ONE_EXPRESSION = _ON_BITS | _TIGHTER | {"^", "**"}


def with_exclusive_or(
    reading: t.Action, dialect: Dialect, texts: set[str], works_on_bits: bool
) -> t.Action:
    """An `&` joins if a quotation or one of the folded names in `texts` is near."""
    is_usual = works_on_bits and dialect.caret_follows_program
    changes: dict[int, t.Expression] = {}
    pending: list[t.Node] = [reading]
    for node in pending:
        parts = _operands_and_operators(node)
        signs = {getattr(part, "operator", "") for part in parts}
        names = (fold(part.text) for part in parts if isinstance(part, t.Name))
        has_text = t.Text in map(type, parts) or not texts.isdisjoint(names)
        if dialect.ampersand == "join" or has_text:
            signs.discard("&")
        is_likely = is_usual or (dialect.caret_follows_program and any(map(_flips_bit, parts)))
        is_exclusive = signs & _ON_BITS or (is_likely and not any(map(_looks_like_power, parts)))
        if "^" in signs and is_exclusive and isinstance(node, t.Expression):
            changes[id(node)] = t.rewrite(t.rewrite(node, _loosened), _renamed)
        else:
            pending += (*children(node), *getattr(node, "inline", getattr(node, "actions", ())))
    return replaced(reading, changes) if changes else reading


def _operands_and_operators(node: t.Node) -> list[t.Node]:
    found = [node] if _is_operator(node) else []
    for part in found:
        found += children(part) if _is_operator(part) else []
    return found


def _is_operator(node: t.Node) -> bool:
    is_signed = isinstance(node, t.Binary | t.Unary) and node.operator in _IN_ONE_EXPRESSION
    return is_signed or isinstance(node, t.Group)


def _is_caret(node: t.Node) -> bool:
    """Nobody means exclusive-or by `10 ^ 9`."""
    return isinstance(node, t.Binary) and node.operator == "^" and node.left != t.Number("10")


def _flips_bit(node: t.Node) -> bool:
    return isinstance(node, t.Binary) and (node.operator, node.right) == ("^", t.Number("1"))


def _looks_like_power(node: t.Node) -> bool:
    """`2 ^ n` and `x ^ 2` do, but `x ^ 1` flips a bit."""
    sides = (node.left, node.right) if isinstance(node, t.Binary) and node.operator == "^" else ()
    return any(isinstance(side, t.Number) and side.text != "1" for side in sides)


def _loosened(node: Any) -> Any:
    """`a + (b ^ c)`, as it was parsed, becomes `(a + b) ^ c`."""
    if not isinstance(node, t.Binary | t.Unary) or node.operator not in _TIGHTER:
        return node
    for side, nearest in (("left", "right"), ("right", "left"), ("operand", "left")):
        if _is_caret(caret := getattr(node, side, node)):
            inner = replace(node, **{side: getattr(caret, nearest)})
            return replace(caret, **{nearest: _loosened(inner)})
    return node


def _renamed(node: Any) -> Any:
    return replace(node, operator="xor") if _is_caret(node) else node
