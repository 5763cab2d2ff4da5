"""What Python calls the program's names. Its scopes are whole functions, and not blocks."""

import keyword
import unicodedata
from collections.abc import Collection

from pseudocc.ir import nodes as ir
from pseudocc.ir.walking import children, declared_by, declared_in, names_in, walk


class Names:
    """`reserved` are the names that our own code uses."""

    def __init__(self, program: ir.Program, reserved: Collection[str], is_script: bool) -> None:
        self._reserved = reserved
        self._taken = names_in(program) | set(reserved)
        self._words: dict[str, str] = {}
        self._hiding: dict[ir.Symbol, str] = {}
        shared = declared_in(program.statements)
        types = {x.name for x in program.statements if isinstance(x, ir.Record | ir.Enumeration)}
        self._hiding.update((x, self._another(x.name)) for x in shared if x.name in types)
        for name, function in program.functions.items():
            used = {getattr(x, "function", getattr(x, "symbol", None)) for x in walk(function.body)}
            seen = shared if is_script and name == "main" else shared & used
            visible = {**dict.fromkeys(types), **{symbol.name: symbol for symbol in seen}}
            for part in children(function):
                self._find_hiding(part, visible)

    def _find_hiding(self, node: ir.Node, visible: dict[str, ir.Symbol | None]) -> None:
        inner = dict(visible) if hasattr(node, "body") else visible
        for symbol in declared_by(node):
            if inner.get(symbol.name, symbol) != symbol and symbol not in self._hiding:
                self._hiding[symbol] = self._another(symbol.name)
            inner[symbol.name] = symbol
        for part in children(node):
            if not isinstance(part, ir.Expression):
                self._find_hiding(part, inner)

    def of(self, symbol: ir.Symbol) -> str:
        if method := symbol.name.partition(".")[2]:
            return "__init__" if method == ir.CONSTRUCTOR else self.word(method)
        if symbol.name == ir.THIS and symbol.type.refers:
            return self.word("self")
        return self._hiding.get(symbol) or self.word(symbol.name)

    def word(self, name: str) -> str:
        """For any name that hides no other: also a type's, a field's or a member's."""
        if name not in self._words:
            is_barred = keyword.iskeyword(name) or name in self._reserved
            is_fit = _identifier(name) == name and not is_barred
            self._words[name] = name if is_fit else self._free(name)
        return self._words[name]

    def _another(self, name: str) -> str:
        self._taken.add(_identifier(name))
        return made_up(_identifier(name), self._taken)

    def _free(self, name: str) -> str:
        name = _identifier(name) + "_"
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name


class Marked(Names):
    """Names that are surely not ours, for finding which of ours a program uses."""

    def of(self, symbol: ir.Symbol) -> str:
        name = super().of(symbol)
        return name if name == "__init__" else f"user_{name}"

    def word(self, name: str) -> str:
        return f"user_{_identifier(name)}"


def _identifier(name: str) -> str:
    """Python takes `ﬁ` for `fi`, and gives names that start with `_` meanings of its own."""
    name = "".join(
        x if f"a{x}".isidentifier() else "_" for x in unicodedata.normalize("NFKC", name)
    )
    return name if name.isidentifier() and name[0] != "_" else f"v{name}"


def made_up(name: str, taken: set[str]) -> str:
    """A name that is not yet taken, and now is."""
    numbered = (f"{name}{number}" for number in range(2, len(taken) + 3))
    found = next(each for each in (name, *numbered) if each not in taken)
    taken.add(found)
    return found
