"""What the rest of the pseudocode says about a line."""

from collections.abc import Iterator
from itertools import pairwise

from pseudocc.frozen import frozen
from pseudocc.propose.words import words_of
from pseudocc.syntax.outline import Outline, Statement

_LINE_END_WORDS = frozenset({"newline", "line", "endl", "endline", r"\n", r'"\n"', r"'\n'"})
PRINT_WORDS = frozenset("print prints output display write show cout".split())
_LOOKAHEAD = 3
MAIN = "int main()"


@frozen
class Context:
    """The surroundings of a line, boiled down."""

    flags: tuple[str, ...] = ()
    later: frozenset[str] = frozenset()
    """Its words that come again further down, as names do."""
    indexed: frozenset[str] = frozenset()
    """Its words that are followed by an index somewhere."""


def contexts_of(outline: Outline) -> dict[Statement, Context]:
    statements = list(outline.walk())
    words = [[word.text for word in words_of(statement.text)] for statement in statements]
    lowered = [frozenset(word.lower() for word in line) for line in words]
    last_seen = {word: index for index, line in enumerate(words) for word in line}
    indexed = {word for line in words for word, after in pairwise(line) if after == "["}
    habits = _habits(frozenset().union(*lowered))
    outermost = set(_outermost(outline.statements))
    followed = {a for block in _blocks(outline) for a, b in pairwise(block) if _prints(b)}
    contexts = {}
    for index, statement in enumerate(statements):
        prints = not lowered[index].isdisjoint(PRINT_WORDS)
        ahead = lowered[index + 1 : index + 1 + _LOOKAHEAD]
        flags = {
            "opens": statement.body is not None,
            "outer": statement in outermost,
            "print-follows": prints and statement in followed,
            "line-end-follows": prints and any(_only_ends_line(line) for line in ahead),
            "says-line-end": prints and "line-end" in habits,
            "says-inclusive": "to" in lowered[index] and "inclusive" in habits,
            "says-exclusive": "to" in lowered[index] and "exclusive" in habits,
        }
        contexts[statement] = Context(
            tuple(flag for flag, holds in flags.items() if holds),
            frozenset(word for word in words[index] if last_seen[word] > index),
            frozenset(indexed.intersection(words[index])),
        )
    return contexts


def _habits(vocabulary: frozenset[str]) -> set[str]:
    """A writer who spells these out somewhere means something by leaving them out."""
    line_end = set() if vocabulary.isdisjoint(_LINE_END_WORDS) else {"line-end"}
    return line_end | (vocabulary & {"inclusive", "exclusive"})


def _only_ends_line(line: frozenset[str]) -> bool:
    return len(line - PRINT_WORDS - {"a", "new"}) == 1 and not line.isdisjoint(_LINE_END_WORDS)


def _prints(statement: Statement) -> bool:
    return not PRINT_WORDS.isdisjoint(statement.text.lower().split())


def _outermost(statements: tuple[Statement, ...]) -> Iterator[Statement]:
    for statement in statements:
        yield from (statement.body or ()) if statement.given == MAIN else (statement,)


def _blocks(outline: Outline) -> Iterator[tuple[Statement, ...]]:
    yield outline.statements
    yield from (statement.body for statement in outline.walk() if statement.body)
