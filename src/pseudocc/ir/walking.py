"""Going over a tree, and making a changed copy of it."""

import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

from pseudocc.frozen import once_for_each
from pseudocc.ir import nodes as ir
from pseudocc.ir.types import DataType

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


def all_in(nodes: Iterable[ir.Node], kind: type[N]) -> Iterator[N]:
    return (node for node in walk(nodes) if isinstance(node, kind))


def has(nodes: Iterable[ir.Node], *kinds: type[ir.Node]) -> bool:
    return any(isinstance(node, kinds) for node in walk(nodes))


def has_jump(nodes: Iterable[ir.Node], kind: str) -> bool:
    return any(jump.kind == kind for jump in all_in(nodes, ir.Jump))


def operations_in(nodes: Iterable[ir.Node]) -> set[str]:
    return {node.name for node in all_in(nodes, ir.Op)}


def called_in(nodes: Iterable[ir.Node]) -> set[str]:
    return {call.function.name for call in all_in(nodes, ir.Call)}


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
            if len(parts) != len(value) or any(map(operator.is_not, parts, value)):
                fields[name] = parts
    return changed(node, **fields) if fields else node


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


def declared_in(nodes: Iterable[ir.Node]) -> set[ir.Symbol]:
    return {symbol for node in nodes for symbol in declared_by(node)}


def names_in(program: ir.Program) -> set[str]:
    """All that it declares: variables, functions, types and their members."""
    found = {symbol.name for symbol in declared_in(walk(program.statements))}
    for node in program.statements:
        if isinstance(node, ir.Record | ir.Enumeration):
            found.update((node.name, *getattr(node, "members", ())))
    return found


def types_in(node: ir.Node) -> list[DataType]:
    """Those of the node itself and of what it declares, and then their parts."""
    types = [symbol.type for symbol in declared_by(node)]
    types += [node.type] if isinstance(node, ir.Expression) else []
    for type_ in types:
        types += type_.parts
    return types


def seen_outside_own_loops(
    nodes: Iterable[ir.Node], counters: frozenset[ir.Symbol] = frozenset()
) -> Iterator[ir.Symbol]:
    """The variables that are used, but for a counter within its own loop."""
    for node in nodes:
        if isinstance(node, ir.For):
            yield from seen_outside_own_loops((node.start, node.stop, node.step), counters)
            yield from seen_outside_own_loops(node.body, counters | {node.counter.symbol})
        elif isinstance(node, ir.Variable):
            yield from {node.symbol} - counters
        else:
            yield from seen_outside_own_loops(children(node), counters)
