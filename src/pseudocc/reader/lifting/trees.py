"""Small trees that lifting makes often."""

import ast

from pseudocc.syntax import tree as t

PASS = t.Jump("pass")
INPUT = t.Builtin("input")
_DRAWS = {"input", "input_line", "random", "pop", "dequeue", "pop_least", "remove_at"}


class UnliftableError(Exception):
    """Python of the subset that has no reading."""

    def __init__(self, node: ast.AST) -> None:
        super().__init__(ast.unparse(node))


def draws(node: t.Node) -> bool:
    """Whether working it out twice, or out of turn, would show."""
    return any(
        isinstance(part, t.Read) or (isinstance(part, t.Builtin) and part.name in _DRAWS)
        for part in t.descend(node)
    )


def text(value: t.Expression) -> t.Expression:
    return t.Cast(t.Type("string"), value)


def length(items: t.Expression) -> t.Expression:
    return t.Builtin("length", (items,))


def appended(items: t.Expression, value: t.Expression) -> t.Action:
    return t.Evaluate(t.Builtin("append", (items, value)))
