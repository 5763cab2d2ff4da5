"""Going over a tree, and making a changed copy of it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

from pseudocc.frozen import once_for_each
from pseudocc.ir import nodes as ir

N = TypeVar("N", bound=ir.Node)


def children(node: ir.Node) -> list[ir.Node]:
    found: list[ir.Node] = []
    for value in vars(node).values():
        if isinstance(value, ir.Node):
            found.append(value)
        elif type(value) is tuple and value and isinstance(value[0], ir.Node):
            found += value
    return found


def walk(nodes: Iterable[ir.Node]) -> Iterator[ir.Node]:
    """The nodes and all that they hold, each before its parts."""
    return chain.from_iterable(map(_flattened, nodes))


@once_for_each(most=1_000)
def _flattened(node: ir.Node) -> list[ir.Node]:
    found, pending = [], [node]
    while pending:
        found.append(node := pending.pop())
        pending += children(node)[::-1]
    return found


def changed(node: N, **fields: Any) -> N:
    """As `dataclasses.replace`, and several times quicker."""
    copy = object.__new__(type(node))
    vars(copy).update(vars(node), **fields)
    return copy


def with_children(node: N, change: Callable[[Any], Any]) -> N:
    """The node with each of its direct parts changed. A statement may become a tuple of them."""
    fields: dict[str, Any] = {}
    for name, value in vars(node).items():
        if isinstance(value, ir.Node):
            if (new := change(value)) is not value:
                fields[name] = new
        elif type(value) is tuple and value and isinstance(value[0], ir.Node):
            parts = spliced(map(change, value))
            if len(parts) != len(value) or any(map(_differ, parts, value)):
                fields[name] = parts
    return changed(node, **fields) if fields else node


def _differ(one: object, other: object) -> bool:
    return one is not other


def spliced(parts: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(each for part in parts for each in (part if type(part) is tuple else (part,)))


def rewritten(nodes: tuple[N, ...], change: Callable[[Any], Any]) -> tuple[N, ...]:
    """The nodes with `change` applied to all that they hold, innermost first."""

    def visit(node: ir.Node) -> Any:
        return change(with_children(node, visit))

    return spliced(map(visit, nodes))


def symbols_in(nodes: Iterable[ir.Node]) -> set[ir.Symbol]:
    """The variables that are used."""
    found: set[ir.Symbol] = set()
    for node in walk(nodes):
        if isinstance(node, ir.Variable):
            found.add(node.symbol)
        elif isinstance(node, ir.Opaque):
            found.update(node.uses)
    return found


def declared_by(node: ir.Node) -> tuple[ir.Symbol, ...]:
    """The symbols that the node itself brings in."""
    if isinstance(node, ir.Declare | ir.ForEach | ir.Parameter | ir.Function):
        return (node.symbol,)
    if isinstance(node, ir.For):
        return (node.counter.symbol,) * node.declares
    return node.declares if isinstance(node, ir.Opaque) else ()
