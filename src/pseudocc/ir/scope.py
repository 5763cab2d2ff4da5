"""The names that a line can see."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace

from pseudocc.frozen import unique
from pseudocc.ir.nodes import Symbol
from pseudocc.ir.types import DataType

TOP_LEVEL = 1
"""The depth of a program's own statements. Below it is what only the compiler declares."""


@unique
class Scope:
    """The symbols of one block so far, inside those of the blocks around it."""

    names: Mapping[str, Symbol] = field(default_factory=dict)
    outer: "Scope | None" = None
    depth: int = 0
    function: Symbol | None = None
    in_loop: bool = False

    @staticmethod
    def of(types: Mapping[str, DataType]) -> "Scope":
        return Scope({name: Symbol(name, type_) for name, type_ in types.items()})

    def symbol(self, name: str) -> Symbol | None:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.names:
                return scope.names[name]
            scope = scope.outer
        return None

    def get(self, name: str) -> DataType | None:
        symbol = self.symbol(name)
        return symbol.type if symbol else None

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.symbol(name) is not None

    def __iter__(self) -> Iterator[str]:
        """The names, latest first."""
        yield from reversed(list(self.names))
        yield from (name for name in self.outer or () if name not in self.names)

    @property
    def in_main(self) -> bool:
        return self.function is None or self.function.name == "main"

    def declare(self, symbols: Iterable[Symbol]) -> "Scope":
        added = {symbol.name: symbol for symbol in symbols}
        return replace(self, names={**self.names, **added}) if added else self

    def enter(self, function: Symbol | None = None, loop: bool = False) -> "Scope":
        """The scope at the start of an inner block."""
        return Scope({}, self, self.depth + 1, function or self.function, loop or self.in_loop)
