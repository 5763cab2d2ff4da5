"""What C++ calls the program's names and types, and our own."""

import re
from collections.abc import Collection, Container

from pseudocc.ir import nodes as ir
from pseudocc.ir.types import ONLY_INDEXED, DataType
from pseudocc.targets.cpp import routines
from pseudocc.targets.cpp.text import library
from pseudocc.targets.cpp.text.tokens import KEYWORDS

# The words of C++, and the macros and library names that a variable may not hide.
RESERVED = KEYWORDS | frozenset(
    """BUFSIZ CHAR_MAX DOMAIN EOF INFINITY INT_MAX INT_MIN LINE_MAX LONG_MAX LONG_MIN M_PI NAME_MAX
    NAN NULL RAND_MAX SIZE_MAX assert cin cout endl errno linux main std stderr stdin stdout string
    unix thread_local typeof wcerr wcin wcout ws wstring""".split()
)
_PLAIN = {
    "int": "int",
    "long": "long long",
    "size": "size_t",
    "wide": "__int128",
    "number": "long double",
    "real": "double",
    "char": "char",
    "boolean": "bool",
    "string": "string",
    "void": "void",
    "unknown": "auto",
    "iterator": "auto",
}
_OURS = {"date": "Date", "file": "File", "lifetime": "Lifetime"}
_C_WORDS = frozenset("unsigned signed short long int char float double size_t".split())
_OUR_WORD = re.compile(r"(?<![\w.:>])[A-Za-z_]\w*")


class Names:
    """`taken` are the program's names, and `at_file_scope` the symbols that it declares there."""

    def __init__(
        self,
        taken: Container[str],
        at_file_scope: Collection[ir.Symbol] = (),
        has_tables: bool = False,
    ) -> None:
        self._taken = taken
        self._has_tables = has_tables
        self._fresh: set[str] = set()
        self.checks_pointers = False
        # A global named `count` would be ambiguous beside `std::count`.
        self._clashing = {symbol.name for symbol in at_file_scope if _clashes(symbol)}

    def of(self, name: str) -> str:
        if "." in name:
            owner, _, method = name.partition(".")
            return f"{self.of(owner)}::{self.method(method)}"
        if name == "main" or not (name in RESERVED or name in self._clashing):
            return name
        return self.routine(name + "_")

    def method(self, name: str) -> str:
        return self.routine("set_up") if name == ir.CONSTRUCTOR else self.of(name)

    def fresh(self, name: str) -> str:
        """A name for a variable of our own, which no other has."""
        numbered = (f"{name}{number or ''}" for number in (0, *range(2, 10**4)))
        found = next(n for n in numbered if n not in self._taken and n not in self._fresh)
        self._fresh.add(found)
        return found

    def routine(self, name: str) -> str:
        """Our name for something, which gives way to the program's own."""
        while name in self._taken:
            name += "_"
        return name

    def ours(self, code: str) -> str:
        """Code that uses the library and our routines, even where the program has such names."""
        return _OUR_WORD.sub(lambda word: self._our_word(word[0]), code)

    def _our_word(self, word: str) -> str:
        if word not in self._taken:
            return word
        if word in routines.definitions():
            return self.routine(word)
        is_hidden = word in library.HEADER_OF and self.of(word) == word
        return f"std::{word}" if is_hidden else word

    def type(self, type_: DataType) -> str:
        kind, spelling = type_.kind, type_.spelling
        if kind in _PLAIN:
            return spelling if spelling and _C_WORDS.issuperset(spelling.split()) else _PLAIN[kind]
        if kind in ("record", "enumeration", "native"):
            return spelling if kind == "native" else self.of(spelling)
        if kind == "map" and spelling == ONLY_INDEXED and self._has_tables:
            return f"{self.routine('Array')}<{self.type(type_.element)}>"
        parts = ", ".join(map(self.type, type_.parts))
        if kind in _OURS:
            return self.routine(_OURS[kind])
        if kind == "object":
            return f"{self.of(type_.lineage[-1])}*"
        if kind == "address" and self.checks_pointers:
            return f"{self.routine('Pointer')}<{parts}>"
        if kind in ("array", "pointer", "address"):
            return f"{parts}*"
        if spelling == "min":
            parts += f", {self.ours('vector')}<{parts}>, {self.ours('greater')}<{parts}>"
        name = {"list": "vector", "collection": "Collection"}.get(kind, kind)
        name = "tuple" if kind == "pair" and len(type_.parts) != 2 else name
        name = spelling if spelling.startswith(("unordered_", "multi")) else name
        return f"{self.ours(name)}<{parts}>"


def _clashes(symbol: ir.Symbol) -> bool:
    may_overload = symbol.type.kind in ("function", "unknown")
    taken = library.NOT_OVERLOADABLE if may_overload else library.TAKEN_AT_FILE_SCOPE
    return symbol.name in taken
