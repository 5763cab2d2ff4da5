"""A line of pseudocode as words, and how near two words are."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast

Kind = Literal["quoted", "number", "word", "symbol"]

_WORD = re.compile(
    r"""
      (?P<quoted> "(?:[^"\\]|\\.)*" | (?<!\w) '(?:[^'\\]|\\.)*' (?!\w{3}) )
    | (?P<number> 0[xX][0-9a-fA-F]+[lLuU]* | \d+ (?:\.\d+)? (?:[eE][+-]?\d+)? [lLuU]{0,3} (?![a-z])
                | \d+ )
    | (?P<word> [^\W\d]\w* )
    | (?P<symbol> \\n | <<= | >>= | -> | :: | \+\+ | -- | << | >> | && | \|\|
                | [-+*/%&|^<>=!]= | \S )
    """,
    re.VERBOSE,
)


class Word(NamedTuple):
    """A word, number, quotation or symbol, and where it stands in its line."""

    text: str
    kind: Kind
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    return list(_words(text))


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[Word, ...]:
    return tuple(
        Word(match.group(), cast(Kind, match.lastgroup), *match.span())
        for match in _WORD.finditer(text)
    )


def is_one_slip_from(typed: str, meant: str) -> bool:
    """Whether one letter is missing, extra or wrong, or two neighbours are swapped."""
    if abs(len(typed) - len(meant)) > 1 or typed == meant:
        return False
    same = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    if same is None:
        return True
    a, b = typed[same:], meant[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
