"""Putting together the statements of separate lines."""

from collections.abc import Iterable
from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir.walking import changed, with_children


def joined(statements: Iterable[ir.Statement]) -> ir.Body:
    """Each `else` becomes a part of its `if`, and each tail a part of its loop."""
    found: list[ir.Statement] = []
    for statement in statements:
        match found[-1] if found else None, statement:
            case ir.Select(branches) as last, ir.Select(more, True) if branches[-1].condition:
                found[-1] = changed(last, branches=branches + more)
            case ir.DoWhile(_, None) as loop, ir.Tail(test) | ir.While(test, ()):
                found[-1] = changed(loop, tail=ir.Tail(test, span=statement.span))
            case _:
                found.append(statement)
    return tuple(found)


def filled(line: ir.Body, block: ir.Body) -> ir.Body:
    """A line with its block in its hole or, if it has none, after it."""
    is_used = False

    def fill(node: Any) -> Any:
        nonlocal is_used
        if isinstance(node, ir.Hole):
            is_used, was_used = True, is_used
            return () if was_used else block
        return node if isinstance(node, ir.Expression) else with_children(node, fill)

    whole = with_children(ir.Block(line), fill).body
    return whole if is_used else line + block
