"""A tree of lines as the text of a C++ file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pseudocc.cpp import library
from pseudocc.cpp.arranging import arrange
from pseudocc.cpp.declarations import signature
from pseudocc.cpp.initialising import initialised
from pseudocc.cpp.pieces import MAIN, Piece
from pseudocc.cpp.spelling import INDENT, lay_out
from pseudocc.cpp.syntax import is_header, parse
from pseudocc.cpp.tokens import tokenize

_FURTHEST_COMMENT = 56


class Row(NamedTuple):
    """A line of the file, and the key of the piece that asked for it."""

    code: str
    comment: str = ""
    key: int | None = None


@dataclass(frozen=True)
class Source:
    """A C++ file."""

    title: tuple[str, ...]
    headers: tuple[str, ...]
    rows: tuple[Row, ...]
    has_main: bool

    @property
    def text(self) -> str:
        widths = [len(row.code) for row in self.rows if row.code.strip() and row.comment]
        column = max((width for width in widths if width <= _FURTHEST_COMMENT), default=0)
        lines = self._preamble()
        for code, comment, _ in self.rows:
            padded = f"{code.ljust(column)}  " if code.strip() else code
            lines.append(padded + _comment(comment) if comment else code)
        return "\n".join(lines) + "\n"

    def keys(self) -> dict[int, int]:
        """The key of the piece behind each line, counted from 1, that has one."""
        numbered = enumerate(self.rows, start=len(self._preamble()) + 1)
        return {number: row.key for number, row in numbered if row.key is not None}

    def _preamble(self) -> list[str]:
        includes = [f"#include <{header}>" for header in self.headers]
        title = [*map(_comment, self.title), ""] if self.title else []
        return title + ([*includes, "using namespace std;", ""] if includes else [])


def print_program(
    top: Sequence[Piece], definitions: Sequence[str] = (), title: Sequence[str] = ()
) -> Source:
    """`definitions` are formatted already, and come before all else."""
    pieces = initialised(arrange(top))
    rows: list[Row] = []
    for definition in dict.fromkeys(definitions):
        lines = definition.splitlines()
        rows += [Row("")] * (len(lines) > 1 and bool(rows) and rows[-1] != Row(""))
        rows += [Row(line) for line in lines] + [Row("")] * (len(lines) > 1)
    for before, piece in zip([None, *pieces], pieces, strict=False):
        is_apart = piece.is_function or (before is not None and before.is_function)
        rows += [Row("")] * (is_apart and bool(rows) and rows[-1] != Row(""))
        _add(rows, piece, 0)
    functions = {signature(piece.statements[-1])[0] for piece in pieces if piece.is_function}
    tokens = [token for row in rows for token in _tokens(row.code)]
    headers = tuple(library.headers_for(tokens, functions))
    return Source(tuple(title), headers, tuple(rows), "main" in functions)


def _add(rows: list[Row], piece: Piece, depth: int, ends_do: bool = False) -> None:
    indent = INDENT * depth
    lines = list(_lines(piece.code))
    opens = bool(lines) and is_header(lines[-1])
    joins = bool(lines) and bool(rows) and rows[-1].code == indent + "}" and not piece.notes
    if joins and (ends_do or (lines[0].startswith("else") and opens)):
        lines[0] = "} " + lines[0]
        rows.pop()
    rows += [Row(indent, note) for note in piece.notes]
    if opens:
        lines[-1] += " {"
    for number, line in enumerate(lines or [""] * bool(piece.comment)):
        rows.append(Row(indent + line, "" if number else piece.comment, piece.key))
    body = piece.body or ()
    for before, inner in zip([None, *body], body, strict=False):
        _add(rows, inner, depth + opens, before is not None and before.code.endswith("do"))
    if opens:
        if piece.code == MAIN and not (body and body[-1].code.startswith("return")):
            rows.append(Row(indent + INDENT + "return 0;"))
        rows.append(Row(indent + "}"))


@lru_cache(maxsize=10_000)
def _lines(code: str) -> tuple[str, ...]:
    line = parse(code)
    return (code,) if line is None else tuple(lay_out(line))


@lru_cache(maxsize=10_000)
def _tokens(code: str) -> tuple[str, ...]:
    return tuple(tokenize(code))


def _comment(text: str) -> str:
    """A backslash at the end of a comment would swallow the next line of code."""
    text = "".join(each if each.isprintable() else " " for each in text).rstrip()
    return f"// {text} //" if text.endswith(("\\", "??/")) else f"// {text}"
