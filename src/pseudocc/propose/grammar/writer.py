"""The state of writing one reading as C++: what is in scope, and which turns were taken."""

from collections.abc import Callable, Mapping

from pseudocc.analyse import Facts
from pseudocc.analyse import datatypes as d
from pseudocc.analyse.aliases import depth_of
from pseudocc.analyse.datatypes import DataType
from pseudocc.analyse.program import Symbol
from pseudocc.analyse.shapes import ONE, ZERO, extent, shifted
from pseudocc.analyse.typing_rules import Typing
from pseudocc.cpp.scope import Scope
from pseudocc.cpp.types import CppType
from pseudocc.propose.grammar.code import Code, UnwritableError
from pseudocc.propose.grammar.routines import ROUTINES
from pseudocc.pseudocode import tree as t
from pseudocc.pseudocode.outline import Statement

_PLAIN = {
    "int": "int",
    "long": "long long",
    "size": "size_t",
    "real": "double",
    "char": "char",
    "boolean": "bool",
    "string": "string",
    "void": "void",
}
_KINDS = {"bool": "boolean", "vector": "list", "Collection": "collection", "std_array": "list"}
_C_WORDS = frozenset("unsigned signed short long int char float double size_t".split())


def from_cpp(type_: CppType) -> DataType:
    kind = _KINDS.get(type_.kind, type_.kind)
    if kind in _PLAIN or kind in d.CONTAINERS or kind in ("pair", "function", "unknown"):
        return DataType(kind, tuple(map(from_cpp, type_.parts)))
    return DataType("record", (), kind)


def _agrees(known: DataType, found: DataType) -> bool:
    """Whether what the analysis knows is what C++ has declared, perhaps with more detail."""
    if found.kind in ("unknown", "record"):
        return True
    same = known.kind == found.kind or {known.kind, found.kind} == d.SETS
    return same and all(map(_agrees, known.parts, found.parts))


class Writer:
    """Writes one reading once. `turns` says which way to go wherever there are several."""

    def __init__(
        self,
        facts: Facts,
        statement: Statement,
        scope: Scope,
        write: "Callable[[Writer, t.Expression, DataType], Code]",
        turns: Mapping[str, int],
        prompts: bool,
    ) -> None:
        self.program = program = facts.program
        self.conventions = facts.conventions
        self.statement = statement
        self.routine = program.routine_of.get(statement, program.top)
        self.scope = scope
        self.prompts = prompts
        self.like_cpp = program.like_cpp
        self.typing = Typing(program, self.routine, self._named)
        self.forks: dict[str, tuple[float, ...]] = {}
        """Each place where it could have gone another way, with the cost of each other way."""
        self.helpers: dict[str, None] = {}
        self.faults = 0
        self.declared: dict[str, DataType] = {}
        self._write = write
        self._turns = turns
        self._types: dict[int, tuple[t.Expression, DataType]] = {}

    def fork(self, key: str, *costs: float) -> int:
        """0 for the likeliest way; or the number of another, whose log-odds are `costs`."""
        self.forks.setdefault(key, costs)
        return self._turns.get(key, 0)

    def code(self, expression: t.Expression, wanted: DataType = d.UNKNOWN) -> Code:
        """The expression, converted to the wanted type where C++ would not do so itself."""
        return self._write(self, expression, wanted)

    def type(self, expression: t.Expression) -> DataType:
        if id(expression) not in self._types:
            self._types[id(expression)] = expression, self.typing.of(expression)
        return self._types[id(expression)][1]

    def declare(self, name: str, type_: DataType) -> None:
        self.declared[name] = type_
        self._types.clear()

    def symbol(self, expression: t.Expression) -> Symbol | None:
        return self.program.root(self.routine, expression)

    def sees(self, name: str) -> bool:
        """Whether C++ has the variable here, rather than none or another of the same name."""
        if name in self.declared:
            return True
        symbol = self.routine.symbols.get(name)
        if symbol is None or symbol.shared or symbol.foreign or self.routine.header is None:
            return name in self.scope
        if name not in self.program.outer_names:
            return name in self.scope
        scope: Scope | None = self.scope
        while scope and scope.result is not None:
            if name in scope.names:
                return True
            scope = scope.outer
        return False

    def _named(self, name: str) -> DataType | None:
        if name in self.declared:
            return self.declared[name]
        found = self.scope.get(name)
        if found is None or not self.sees(name):
            return None
        symbol, type_ = self.routine.symbols.get(name), from_cpp(found)
        if type_.kind == "function" and name in self.program.functions and not self.like_cpp:
            return None
        return None if symbol and not symbol.foreign and _agrees(symbol.type, type_) else type_

    def base(self, collection: t.Expression) -> t.Expression:
        """The index of the collection's first element."""
        symbol, depth = self.symbol(collection), depth_of(collection)
        if symbol and not symbol.foreign and depth < len(symbol.bases):
            return symbol.bases[depth]
        style = self.program.style
        is_text = self.type(collection).is_text
        return ONE if (style.string_base if is_text else style.array_base) else ZERO

    def sizes(self, dimensions: tuple[t.Dimension, ...]) -> list[t.Expression | None]:
        """How many elements to make room for in each dimension."""
        return [
            size and shifted(size, int(id(dimension) in self.program.padded))
            for dimension, size in zip(dimensions, map(extent, dimensions), strict=True)
        ]

    def is_taken(self, name: str) -> bool:
        program = self.program
        return name in self.scope or name in program.names or name in program.functions

    def library(self, name: str) -> str:
        """A name of the standard library, even where the user has a name like it."""
        return f"std::{name}" if self.is_taken(name) else name

    def helper(self, name: str) -> str:
        """Asks for one of our routines, and gives the name to call it by."""
        definition, free = ROUTINES[name], name
        while free in self.program.names or free in self.program.functions:
            free += "_"
        self.helpers[definition.replace(name, free)] = None
        return free

    def fresh(self, *names: str) -> str:
        """A name for a variable of our own."""
        numbered = (f"{names[0]}{number}" for number in range(2, 10**6))
        return next(
            name
            for choices in (names, numbered)
            for name in choices
            if not self.is_taken(name) and name not in self.declared
        )

    def _iterator(self, type_: DataType) -> str:
        """An iterator of the latest container of the kind that the line speaks of."""
        text = self.statement.text.lower()
        for found in map(from_cpp, filter(None, map(self.scope.get, self.scope))):
            word = "vector" if found.kind == "list" else found.kind
            if type_.fixed and word in ("vector", "map", "set") and word in text:
                return f"{self.spell(found)}::iterator"
        return "auto"

    def spell(self, type_: DataType) -> str:
        """The type as C++ writes it."""
        kind, spelling = type_.kind, type_.spelling
        if kind in ("unknown", "number"):
            return "int" if self.program.literal else "long long"
        if kind in _PLAIN:
            own = spelling and _C_WORDS.issuperset(spelling.split())
            return spelling if own and self.like_cpp else _PLAIN[kind]
        if kind == "record":
            return spelling
        parts = ", ".join(map(self.spell, type_.parts))
        if kind in ("array", "pointer"):
            return f"{parts}*"
        if kind == "collection":
            return f"{self.helper('Collection')}<{parts}>"
        if kind in ("list", "sequence"):
            return f"{self.library('vector')}<{self.spell(type_.element)}>"
        if kind == "iterator":
            return self._iterator(type_)
        if kind == "function":
            raise UnwritableError
        if spelling == "min":
            parts += f", {self.library('vector')}<{parts}>, {self.library('greater')}<{parts}>"
        name = spelling if spelling.startswith(("unordered_", "multi")) else kind
        return f"{self.library(name)}<{parts}>"
