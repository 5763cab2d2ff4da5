"""What the later lines say about a declaration."""

from collections.abc import Iterator, Sequence

from pseudocc.ir.nodes import Symbol
from pseudocc.ir.scope import Scope
from pseudocc.propose.words import Word, words_of
from pseudocc.semantics.mentions import STEPPING
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Outline, Statement
from pseudocc.targets.cpp.text.tokens import closing

_ON_NUMBERS = ("*", "/", "mod", "-")


class LaterUses:
    """Each table has the position of the last line that uses a name in its way."""

    def __init__(self, outline: Outline) -> None:
        self._position = {statement: at for at, statement in enumerate(outline.walk())}
        self._indexed: dict[tuple[str, int], int] = {}
        """With at least so many indices, be that none."""
        self._as_value: dict[str, int] = {}
        self._as_scalar: dict[str, int] = {}
        self._declared: dict[str, int] = {}
        for statement, position in self._position.items():
            words = [word.text for word in words_of(statement.text)]
            for at, name in enumerate(words):
                following, depth = at + 1, 0
                self._indexed[name, 0] = position
                while words[following : following + 1] == ["["]:
                    following, depth = closing(words, following) + 1, depth + 1
                    self._indexed[name, depth] = position
            for node in t.descend(statement.readings[0]) if statement.readings else ():
                self._as_scalar |= {x.text: position for x in _scalars(node) if type(x) is t.Name}
                match node:
                    case t.Name(name):
                        self._as_value[name] = position
                    case t.Variable(name) | t.For(name) | t.Function(name):
                        self._declared[name] = position

    def flaws(
        self, statement: Statement, words: Sequence[Word], scope: Scope, declared: Sequence[Symbol]
    ) -> dict[str, float]:
        """The ranker's features for a line that declares these."""
        here, names = self._position[statement], {symbol.name for symbol in declared}
        wanted = {
            word.text
            for word in words
            if self._as_value.get(word.text, 0) > here >= self._declared.get(word.text, 0)
        }
        counts = {
            "too-flat": any(self._is_too_flat(here, symbol) for symbol in declared),
            "too-deep": any(self._is_too_deep(here, symbol) for symbol in declared),
            "never-used": sum(self._indexed.get((name, 0), 0) <= here for name in names),
            "left-undeclared": sum(name not in scope for name in wanted - names),
        }
        return {flaw: min(count, 3) for flaw, count in counts.items() if count}

    def _is_too_flat(self, here: int, symbol: Symbol) -> bool:
        """Whether a later line gives the variable more indices than its type can take."""
        inner = symbol.type.innermost
        depth = symbol.type.depth + (inner.kind == "string")
        is_known = inner.is_arithmetic or inner.kind == "string"
        return is_known and self._indexed.get((symbol.name, depth + 1), 0) > here

    def _is_too_deep(self, here: int, symbol: Symbol) -> bool:
        """Whether it has a dimension that no later line indexes, although one needs a value."""
        name, depth = symbol.name, symbol.type.depth
        if symbol.type.kind not in ("array", "list") or symbol.type.innermost.kind == "char":
            return False
        last_use = self._as_scalar.get(name, 0) if depth == 1 else self._indexed.get((name, 1), 0)
        return last_use > here >= self._indexed.get((name, depth), 0)


def _scalars(node: t.Node) -> Iterator[t.Expression]:
    """The parts of a node that can hardly be arrays."""
    match node:
        case t.Index(_, index) | t.Repeat(index):
            yield index
        case t.For(_, start, stop):
            yield from (start, stop)
        case t.Binary(operator, left, right) if operator in _ON_NUMBERS:
            yield from (left, right)
        case t.Unary(operator, operand) if operator in STEPPING:
            yield operand
        case t.Read(targets):
            yield from targets
