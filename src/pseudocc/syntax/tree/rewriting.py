"""Making a changed copy of a tree."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from pseudocc.syntax.tree.values import Expression

N = TypeVar("N")


def rewrite(node: N, change: Callable[[Any], Any], done: dict[int, Any] | None = None) -> N:
    """The tree with `change` applied to each node, innermost first.

    Given a `done` to fill, a node that stands in two places is still one node afterwards.
    """
    if done and id(node) in done:
        return done[id(node)]
    changed: dict[str, Any] = {}
    for field, value in vars(node).items():
        if type(value) is tuple:
            if value and type(value[0]) is not str:
                items = tuple([rewrite(item, change, done) for item in value])
                if any(map(operator.is_not, items, value)):
                    changed[field] = items
        elif hasattr(value, "__dataclass_fields__"):
            new = rewrite(value, change, done)
            if new is not value:
                changed[field] = new
    result = change(type(node)(**vars(node) | changed) if changed else node)
    return result if done is None else done.setdefault(id(node), result)


def with_parts(node: N, change: Callable[[Any], Any]) -> N:
    """The node with `change` applied to each expression directly in it."""
    parts: dict[str, Any] = {}
    for field, value in vars(node).items():
        if type(value) is tuple:
            parts[field] = tuple(map(change, value))
        elif isinstance(value, Expression):
            parts[field] = change(value)
    return type(node)(**vars(node) | parts) if parts else node
