"""A program's text, with the line of pseudocode beside each line that it asked for."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from pseudocc.diagnostics import Span
from pseudocc.frozen import frozen
from pseudocc.ir.nodes import NOWHERE

Key = tuple[int, int]
"""A statement of the pseudocode: its line, and its place among the statements of that line."""
INDENT = "    "
_FURTHEST_COMMENT = 56
_ENCODING = re.compile(r"\s*#.*coding[:=]")
"""Python would take a title such as `Huffman coding: a demo` to name the file's encoding."""


class UnspeakableError(Exception):
    """A target has no way to say a part of a program."""

    def __init__(self, what: str, span: Span) -> None:
        super().__init__(what, span)
        self.what, self.span = what, span


class Row(NamedTuple):
    """With a span that has no columns, it serves that statement without being its translation."""

    code: str
    span: Span = NOWHERE

    @property
    def key(self) -> Key:
        return self.span.line, self.span.part


class Caption(NamedTuple):
    beside: str = ""
    above: tuple[str, ...] = ()


def indented(rows: Sequence[Row]) -> list[Row]:
    return [Row(INDENT + row.code, row.span) for row in rows]


@frozen
class Listing:
    """`preamble` holds the lines that bring in libraries. It `is_verbatim` in part if it holds code
    that was only passed on, such as a pin's."""

    rows: tuple[Row, ...]
    comment_mark: str
    preamble: tuple[str, ...] = ()
    is_verbatim: bool = False

    def lines(
        self, captions: Mapping[Key, Caption] = MappingProxyType({}), title: Sequence[str] = ()
    ) -> list[Row]:
        """The lines of the file, comments and all."""
        found = [*(Row(self._comment(line)) for line in title), *[Row("")] * bool(title)]
        found += [*map(Row, self.preamble), *[Row("")] * bool(self.preamble)]
        beside: dict[int, str] = {}
        noted: set[Key] = set()
        latest = None
        for row in self.rows:
            caption = captions.get(row.key, Caption())
            if row.key not in noted:
                margin = row.code[: len(row.code) - len(row.code.lstrip())]
                found += [Row(margin + self._comment(note)) for note in caption.above]
                noted.add(row.key)
            is_first = row.span.start < row.span.end and row.key != latest
            if is_first and caption.beside:
                beside[len(found)], latest = self._comment(caption.beside), row.key
            if row.code.strip() or row.span == NOWHERE or len(found) in beside:
                found.append(row)
        widths = (len(found[at].code) for at in beside if found[at].code.strip())
        column = max((width for width in widths if width <= _FURTHEST_COMMENT), default=0)
        for at, comment in beside.items():
            code, span = found[at]
            found[at] = Row((f"{code.ljust(column)}  " if code.strip() else code) + comment, span)
        if self.comment_mark == "#" and any(_ENCODING.match(row.code) for row in found[:2]):
            found.insert(0, Row("# coding: utf-8"))
        return found

    @property
    def text(self) -> str:
        return text_of(self.lines())

    def _comment(self, text: str) -> str:
        """In C++, a backslash at the end of a comment would swallow the next line of code."""
        text = "".join(each if each.isprintable() else " " for each in text).rstrip()
        mark = self.comment_mark
        return f"{mark} {text} {mark}" if text.endswith(("\\", "??/")) else f"{mark} {text}"


def text_of(lines: Sequence[Row]) -> str:
    return "".join(f"{row.code}\n" for row in lines)
