"""Gives each node of a line its columns, by finding its names and values in the text.

A model's guess has no places of its own, so this serves the readings of all proposers alike.
"""

import re
from typing import Any

from pseudocc.diagnostics import Span
from pseudocc.ir import nodes as ir
from pseudocc.ir.walking import changed, children, with_children

_CLOSERS = {"(": ")", "[": "]"}


def located(statements: ir.Body, whole: Span) -> ir.Body:
    """A statement spans the `whole`, and so does an expression of which no part is found."""
    taken: set[int] = set()

    def place(node: Any) -> Any:
        own = _find(_words(node), whole, taken) if isinstance(node, ir.Expression) else None
        node = with_children(node, place)
        if not isinstance(node, ir.Expression):
            return changed(node, span=whole)
        spans = [own] if own else []
        spans += [(c.span.start, c.span.end) for c in children(node) if c.span is not whole]
        return changed(node, span=_around(spans, whole) if spans else whole)

    return tuple(map(place, statements))


def _words(node: ir.Expression) -> str:
    if isinstance(node, ir.Variable):
        return node.symbol.name
    if isinstance(node, ir.Call):
        return node.function.name
    return (node.text or str(node.value)).strip() if isinstance(node, ir.Literal) else ""


def _find(words: str, whole: Span, taken: set[int]) -> tuple[int, int] | None:
    """The first place that no other node has. A name may be written as a phrase."""
    text, sought = whole.text.lower().replace("_", " "), words.lower().replace("_", " ")
    if not sought or len(text) != len(whole.text):
        return None
    start = text.find(sought, whole.start, whole.end)
    while start >= 0:
        end = start + len(sought)
        neighbours = text[start - 1 : start], text[end : end + 1]
        if start not in taken and not any(map(str.isalnum, neighbours)):
            taken.add(start)
            return start, end
        start = text.find(sought, end, whole.end)
    return None


def _around(spans: list[tuple[int, int]], whole: Span) -> Span:
    """From the first to the last, and on to the brackets that close those within."""
    starts, ends = zip(*spans, strict=True)
    start, end = min(starts), max(ends)
    for opener, closer in _CLOSERS.items():
        inside = whole.text[start:end]
        if opener in inside and (missing := inside.count(opener) - inside.count(closer)) > 0:
            closing = re.compile(rf"(?:[^{re.escape(closer)}]*{re.escape(closer)}){{{missing}}}")
            found = closing.match(whole.text, end)
            end = found.end() if found else end
    return Span(whole.line, whole.text, start, end, whole.part)
