"""What a line's words lead one to expect of its answer.

The network often drops a detail such as "rounded down" or "on the next line". A logistic model of
single words and pairs of words, fitted by scripts/fit_cues.py, knows little else, and seldom does.
"""

import ast
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from pseudocc.reader.answers import Rows, nodes_in
from pseudocc.reader.looking_back import in_words
from pseudocc.reader.subset import FUNCTIONS, METHODS
from pseudocc.syntax.text import typography

WEIGHTS = Path(__file__).with_name("builtin") / "cues.tsv"
_MISSING, _EXTRA = 0.55, 0.22
"""Prose implies much that no word names, so an extra trait weighs less than a missing one."""
_ALL_BUT_SURE, _SUREST = 2.0, 2.5
"""Log-odds. On a long line they add up to more than is true."""
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|[^\W\d_]+|[<>=!]=|\S")
_ROUND_NUMBERS = ("0", "1", "2", "10", "100")
_ALIKE = {"FloorDiv": "floor", "int": "floor", "sorted": "sort", "reversed": "reverse"}
_ALIKE |= {"read_word": "read", "read_line": "read", "pow": "Pow", "comprehension": "For"}
_CALLS = (FUNCTIONS | METHODS) - {"range"}  # It would only repeat `For`.
_TELLING = (
    *(ast.operator, ast.cmpop, ast.boolop, ast.Not, ast.comprehension, ast.Slice),
    *(ast.For, ast.Break, ast.Continue, ast.Return),
)


class Expectations:
    def __init__(self, line: str) -> None:
        self._line = line
        self._log_odds: defaultdict[str, float] = defaultdict(float)
        for cue in sorted(cues_in(line)):
            for trait, weight in _weights().get(cue, {}).items():
                self._log_odds[trait] += weight

    def surprise(self, rows: Rows) -> float:
        """To be taken off the answer's log-probability."""
        has = traits_of(self._line, rows)
        return sum(
            _EXTRA * _surprise(odds) if trait in has else _MISSING * _surprise(-odds)
            for trait, odds in self._log_odds.items()
        )

    def are_met(self, rows: Rows) -> bool:
        """Whether it has each trait that the line all but states."""
        wanted = {trait for trait, odds in self._log_odds.items() if odds > _ALL_BUT_SURE}
        return wanted <= traits_of(self._line, rows)


def cues_in(line: str) -> set[str]:
    pieces = typography.pieces(line.casefold())
    tokens = (t for is_quoted, text in pieces for t in ('"' if is_quoted else _TOKEN.findall(text)))
    words = ["^", *("9" if t[0].isdigit() and t not in _ROUND_NUMBERS else t for t in tokens), "$"]
    return {*words, *map(" ".join, pairwise(words))}


def traits_of(line: str, rows: Rows) -> set[str]:
    """Its operations and kinds of statement, and the numbers in it that the line does not give."""
    nodes = nodes_in(in_words(rows))
    found = Counter(_ALIKE.get(name, name) for node in nodes for name in _names(node))
    found.update(row.word for row in rows if row.word not in ("", "for"))
    several = {f"{k + 1} {name}s" for name in ("read", "print") for k in range(1, found[name])[:2]}
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    numbers = {value for value in values if isinstance(value, int | float)} - _given(line)
    unsaid = {f"{number:g}" if f"{number:g}" in _ROUND_NUMBERS else "9" for number in numbers}
    return {*found, *several, *unsaid, *["nothing"] * (not rows)}


def _given(line: str) -> set[float]:
    """Each number of the line as it is, as the end of a range, and as a percentage."""
    written = (float(token) for token in _TOKEN.findall(line) if token[0] in "0123456789")
    forms = ((n, n + 1, n - 1, n / 100, 1 + n / 100, 1 - n / 100) for n in written)
    return {0, 1, *(round(form, 9) for each in forms for form in each)}


def _names(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in _CALLS:
            yield name
        case ast.keyword(str(name)):
            yield f"{name}="
        case ast.FormattedValue(format_spec=ast.JoinedStr()):
            yield "round"
        case _ if isinstance(node, _TELLING):
            yield type(node).__name__


def _surprise(log_odds: float) -> float:
    return math.log1p(math.exp(min(-log_odds, _SUREST)))


@cache
def _weights() -> dict[str, dict[str, float]]:
    """For each cue, what it adds to the log-odds of each trait."""
    rows = (row.split("\t") for row in WEIGHTS.read_text("utf-8").splitlines())
    return {row[0]: dict(zip(row[1::2], map(float, row[2::2]), strict=True)) for row in rows}
