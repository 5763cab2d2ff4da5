"""What a checked program writes to standard error, and reading it.

An event is one line: `\\036 KIND \\037 SITE \\037 FIRST \\037 SECOND`. SITE is the number of a
place in the pseudocode. Both targets write the same events.

| Kind | Fields |
| --- | --- |
| `value` | A column of the trace table, and its new value, with `{true}` and `{false}` for truths |
| `output` | A line that was printed |
| `full` | The table has all the events that it may hold |
| `index` | The index, and the first and last that there are, with a space between |
| the others of `_MISTAKES` | None. The program then ends with status 1 |
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.ir import nodes as ir
from pseudocc.ir.types import VOID

DECLARED, MENTIONED, ASSIGNED = range(3)
"""Why a variable is noted. Only a change is shown, and a first assignment."""
_EVENT, _FIELD = "\x1e", "\x1f"
_OUTPUT = "\0output"
_MOST_OTHER_TEXT = 100_000
_NO_END = 10**18
_MISTAKES = {
    "division": ("division by zero", "Test that the divisor is not 0 before dividing."),
    "overflow": (
        "this result is too large for an integer, which holds up to 18 digits",
        "Use smaller numbers, or a real if the last digits don't matter.",
    ),
    "negative_power": (
        "an integer is raised to a negative power, which gives a fraction",
        "Write the base as a real, as in 10.0 ^ n.",
    ),
    "no_input": ("the input ended before this line could read", "Give the program more input."),
    "bad_input": (
        "the input is not a number of the kind that this line reads",
        "To read text, declare the variable as a string.",
    ),
    "fraction": (
        "the input has a decimal point, but this line reads an integer",
        "Declare the variable as real.",
    ),
    "empty": ("{0} is empty, so it has no element to give", "Test whether it is empty first."),
    "position": ("a position is outside the string or list", "Compare it with the length first."),
    "not_number": ("this text is not a number that can be converted", "Check the text first."),
    "size": ("a size is negative or far too large", "Check the value that gives the size."),
    "memory": ("the program ran out of memory", "Look for a list that grows without end."),
    "recursion": ("these calls never stop calling themselves", "Check the case that ends them."),
    "crash": ("the program crashed", "Run it with --trace to see what led up to this."),
}


class Site(NamedTuple):
    span: Span
    collection: str = ""


@dataclass
class Sites:
    """Site 0 is nowhere."""

    numbers: dict[Site, int] = field(default_factory=lambda: {Site(ir.NOWHERE): 0})

    def at(self, span: Span, collection: str = "") -> int:
        return self.numbers.setdefault(Site(span, collection), len(self.numbers))


def report(name: str, *operands: ir.Expression) -> ir.Evaluate:
    return ir.Evaluate(ir.Op(VOID, name, operands))


@dataclass(frozen=True)
class TraceTable:
    """A column for the line, one for each variable, and one for the output."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    is_cut_short: bool = False


@dataclass(frozen=True)
class Report:
    """What went wrong in a run, if anything did, and how the values changed."""

    mistake: Diagnostic | None
    table: TraceTable
    other_text: str = ""
    """What the program itself wrote to standard error."""


def read_report(lines: Iterable[str], sites: Sites, true: str = "true") -> Report:
    places = list(sites.numbers)
    false = "FALSE" if true.isupper() else "False" if true.istitle() else "false"
    mistake, is_cut_short, other = None, False, ""
    rows: list[tuple[int, dict[str, str]]] = []
    for line in lines:
        before, _, event = line.partition(_EVENT)
        kind, number, first, second = (*event.rstrip("\n").split(_FIELD), "", "", "")[:4]
        if not (number.isdecimal() and len(number) < 10 and int(number) < len(places)):
            before, kind = line, ""
        site = places[int(number)] if kind else places[0]
        if kind in ("value", "output"):
            column, value = (first, second) if kind == "value" else (_OUTPUT, first)
            if kind == "value":
                value = value.replace("{true}", true).replace("{false}", false)
            if not rows or rows[-1][0] != site.span.line or column in rows[-1][1]:
                rows.append((site.span.line, {}))
            rows[-1][1][column] = value
        elif kind == "full":
            is_cut_short = True
        elif words := _words(kind, site, first, second):
            mistake = Diagnostic("error", words[0], site.span if site.span.line else None, words[1])
        if len(other) < _MOST_OTHER_TEXT:
            other += before
    return Report(mistake, _table(rows, is_cut_short), other)


def _words(kind: str, site: Site, index: str, bounds: str) -> tuple[str, str] | None:
    what = f"`{site.collection}`" if site.collection else "the list"
    if kind in _MISTAKES:
        message, hint = _MISTAKES[kind]
        return message.format(what), hint
    ends = bounds.split()
    if kind != "index" or len(ends) != 2 or not all(end.lstrip("-").isdecimal() for end in ends):
        return None
    first, last = map(int, ends)
    has = f"starts at {first}" if last > _NO_END else f"has the indices {first} to {last}"
    hint = "Check the bounds of the loop, or the value of the index."
    return f"index {index} is out of bounds: {what} {has if first <= last else 'is empty'}", hint


def _table(rows: list[tuple[int, dict[str, str]]], is_cut_short: bool) -> TraceTable:
    keys = list(dict.fromkeys(key for _, cells in rows for key in cells if key != _OUTPUT))
    names = [key.rpartition(":")[2] for key in keys]
    headings = [
        f"{name} ({key.partition(':')[0]})" if names.count(name) > 1 and key != name else name
        for key, name in zip(keys, names, strict=True)
    ]
    body = ((str(line), *(cells.get(key, "") for key in (*keys, _OUTPUT))) for line, cells in rows)
    return TraceTable(("Line", *headings, "Output"), tuple(body), is_cut_short)
