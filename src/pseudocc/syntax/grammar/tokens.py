"""The tokens of a line, and the names that they are read against."""

import re
from typing import NamedTuple

from pseudocc.frozen import frozen

STRING = (
    r'"(?:[^"\\]|\\.)*"(?=[^"]*(?:"(?:[^"\\]|\\.)*"[^"]*)*$)|"[^"]*"'
    r"|(?<![\w\])])'(?:\\.|'|(?:[^'\\]|\\.|(?<=\w)'(?=\w))*)'(?!\w)|'\\'|(?<=\w)'[^' ]'"
)
"""A quoted string. `\\"` ends it only if the line's quotes would not pair up otherwise."""
_TOKEN = re.compile(
    rf"(?P<string>{STRING})"
    r"|(?P<number>0[xX][0-9a-fA-F]+(?:[uUlL]+)?|(?:[0-9]+(?:\.[0-9]+)?|(?<![.a-zA-Z\])])\.[0-9]+)"
    r"(?:[eE][-+]?[0-9]+)?(?:[uUlLf]{1,3}\b)?)"
    r"|(?P<word>\$?[^\W\d](?:\w|[\u0300-\u036f\u0900-\u0dff])*(?:'t\b)?|'s\b)"
    r"|(?P<sign>\S)"
)
THOUSANDS = re.compile(r"(?<![\w.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?!\w|,\d)")
"""`1,050`: one number, or several."""
DATE = re.compile(r"(?<![\w./])(\d\d?)/(\d\d?)/(\d{4})(?![\w./])")
UNKNOWN_COST = 4
"""What a name costs that the program does not define."""


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


@frozen
class Vocabulary:
    """The names that a program defines, in lower case, and those of them that are flags."""

    names: frozenset[str]
    flags: frozenset[str] = frozenset()
    has_bare_text: bool = False
    """Whether it prints words without quotes."""
    short_names: tuple[tuple[str, str], ...] = ()
    """Words that stand for a longer name: `radius` for `radius of the circle`."""
    described_names: tuple[str, ...] = ()
    """Phrases whose last word alone is the name: `row index r`."""
    types: frozenset[str] = frozenset()
    """Its own types, as they are written."""
    hidden_types: frozenset[str] = frozenset()
    """Those of them that are also the names of variables or fields."""
    routines: frozenset[str] = frozenset()
    """Its functions and methods, as they are written."""
    files: frozenset[str] = frozenset()
    """The variables that are declared as files, and the names that are opened, in lower case."""


def tokenize(text: str) -> list[Token]:
    """Strings, numbers, words, and signs of one character each."""
    return [Token(m.lastgroup or "", m.group(), m.start(), m.end()) for m in _TOKEN.finditer(text)]
