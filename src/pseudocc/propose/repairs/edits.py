"""What repairs work on, and what they give."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.ir.scope import Scope
from pseudocc.ir.types import DataType
from pseudocc.propose.words import Word, words_of
from pseudocc.semantics.lowering.expressions import Lowerer
from pseudocc.syntax import tree as t

N = TypeVar("N")
Changes = Mapping[int, t.Node]
"""New nodes, by the `id` of those that they replace."""


class Repair(NamedTuple):
    """The ranker has a weight for each `kind`."""

    kind: str
    changes: Changes
    hoisted: tuple[ir.Symbol, ...] = ()


def put(kind: str, old: t.Node, new: t.Node) -> Repair:
    return Repair(kind, {id(old): new})


def alter(kind: str, node: Any, **fields: Any) -> Repair:
    return put(kind, node, replace(node, **fields))


@frozen
class Line:
    """A settled reading, with the pseudocode and the scope that it is for."""

    text: str
    reading: t.Action
    lowerer: Lowerer

    @property
    def scope(self) -> Scope:
        return self.lowerer.scope

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.text)

    @cached_property
    def said(self) -> frozenset[str]:
        return frozenset(word.text.lower() for word in self.words)

    @cached_property
    def _nodes(self) -> list[t.Node]:
        """An opaque line's code would not follow a change to its parts."""
        return [] if isinstance(self.reading, t.Opaque) else list(t.descend(self.reading))

    def nodes(self, kind: type[N]) -> Iterator[N]:
        return (node for node in self._nodes if type(node) is kind)

    def type_of(self, node: t.Expression) -> DataType:
        return self.lowerer.type_of(node)

    def renamed(self, kind: str, name: str, new: t.Expression) -> Repair:
        """With each use of a variable or a function replaced."""
        changes: dict[int, t.Node] = {id(n): new for n in self.nodes(t.Name) if n.text == name}
        if isinstance(new, t.Name):
            changes |= {
                id(n): replace(n, name=new.text) for n in self.nodes(t.Call) if n.name == name
            }
        return Repair(kind, changes)

    def length_of(self, array: t.Expression) -> t.Expression | None:
        """The size that an array was declared with, if that is a name or a number."""
        symbol = self.scope.symbol(array.text) if isinstance(array, t.Name) else None
        match symbol.sizes[:1] if symbol and symbol.type.kind == "array" else ():
            case (ir.Variable(_, size),):
                return t.Name(size.name)
            case (ir.Literal(_, size),):
                return t.Number(str(size))
        return None
