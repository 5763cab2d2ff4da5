"""What the indices in later lines say about a declaration."""

from pseudocc.ir.nodes import Symbol
from pseudocc.propose.words import words_of
from pseudocc.syntax.outline import Outline, Statement
from pseudocc.targets.cpp.text.tokens import closing


class Indexing:
    def __init__(self, outline: Outline) -> None:
        self._position = {statement: at for at, statement in enumerate(outline.walk())}
        self._last: dict[tuple[str, int], int] = {}
        """The last line in which a name has at least so many indices."""
        for statement, position in self._position.items():
            words = [word.text for word in words_of(statement.text)]
            for at, name in enumerate(words):
                following, depth = at + 1, 0
                while words[following : following + 1] == ["["]:
                    following, depth = closing(words, following) + 1, depth + 1
                    self._last[name, depth] = position

    def is_too_flat(self, statement: Statement, symbol: Symbol) -> bool:
        """Whether a later line gives the variable more indices than its type can take."""
        inner = symbol.type.innermost
        depth = symbol.type.depth + (inner.kind == "string")
        is_known = inner.is_arithmetic or inner.kind == "string"
        return is_known and self._last.get((symbol.name, depth + 1), 0) > self._position[statement]
