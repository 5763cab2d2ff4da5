"""What a checked program writes to standard error, and reading it.

An event is one line: `\\036 KIND \\037 SITE \\037 FIRST \\037 SECOND`. SITE is the number of a
place in the pseudocode. Both targets write the same events.

| Kind | Fields |
| --- | --- |
| `step` | None. SITE is a `Mark`: a line is about to run, or a call starts or ends |
| `value` | A value, with `{true}` and `{false}` for truths. SITE is a `Note`, which says whose |
| `output` | What was printed, and `end` if a line end followed. Not in a live run |
| `full` | None. There are more steps than may be recorded |
| `input` | None. In a live run, the program is about to take a line, and may have to wait |
| `failure` | A message. The program then ends with status 1, as after those below |
| `index` | The index, and the first and last that there are, with a space between |
| the others of `_MISTAKES` | None |

In a live run, standard output goes down the same pipe, and is flushed before each event.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.ir.passes.trace import Kind, Recorder, Trace, TraceTable
from pseudocc.ir.types import VOID

_EVENT = re.compile(rb"\x1e([a-z_]+)\x1f(\d{1,9})\x1f([^\x1e\x1f\n]*)\x1f([^\x1e\x1f\n]*)\n")
_START_OF_EVENT = re.compile(rb"\x1e[^\x1e\n]{0,65536}\Z")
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
    "piece": ("this takes characters that the string does not have", "Check its length first."),
    "not_number": ("this text is not a number that can be converted", "Check the text first."),
    "size": ("a size is negative or far too large", "Check the value that gives the size."),
    "memory": ("the program ran out of memory", "Look for a list that grows without end."),
    "recursion": ("these calls never stop calling themselves", "Check the case that ends them."),
    "crash": ("the program crashed", "Run it with --trace to see what led up to this."),
}
_FAILURE_HINTS = {
    "is not open": "Open it first, and close it only after its last use.",
    "is already open": "Close it before it is opened again.",
    "cannot be read": "Close it, and open it for reading.",
    "cannot be written to": "Close it, and open it for writing or appending.",
    "nothing more to read": "Test for the end of the file before each read.",
    "no object here": "Create one with NEW first, or test for null.",
    "points to nothing": "Give it an address first, as in P ← ^X, or test for NULL.",
    "no longer exists": "It belonged to a call that has ended. Declare it outside that routine.",
    "no such member": "Test for the first or the last member before moving past it.",
}


class Site(NamedTuple):
    span: Span
    collection: str = ""
    is_gap: bool = False
    """Whether an element is put in there, which may also be just after the last."""


class Mark(NamedTuple):
    """Where a step starts. The main program's `function` is empty."""

    span: Span
    kind: Kind
    function: str


class Note(NamedTuple):
    """Whose value is reported: a variable's or, with no name, a function's result."""

    name: str
    cause: int
    is_shared: bool = False
    span: Span = ir.NOWHERE


@dataclass
class Sites:
    """Site 0 is nowhere."""

    numbers: dict[Site | Mark | Note, int] = field(default_factory=lambda: {Site(ir.NOWHERE): 0})

    def at(self, span: Span) -> int:
        return self.number(Site(span))

    def number(self, site: Site | Mark | Note) -> int:
        return self.numbers.setdefault(site, len(self.numbers))

    @property
    def lines_with_steps(self) -> list[int]:
        return sorted({site.span.line for site in self.numbers if isinstance(site, Mark)} - {0})


def report(name: str, *operands: ir.Expression) -> ir.Evaluate:
    return ir.Evaluate(ir.Op(VOID, name, operands))


@frozen
class Report:
    """What went wrong in a run, if anything did, and its steps."""

    mistake: Diagnostic | None
    trace: Trace
    other_text: str = ""
    """What the program itself wrote to standard error."""

    @property
    def table(self) -> TraceTable:
        return self.trace.table


class Need(NamedTuple):
    """The program is about to take a line of input, for this line of the pseudocode."""

    line: int


class EventReader:
    """Takes a stream in pieces of any size. If it `is_live`, the text between events is output."""

    def __init__(
        self, sites: Sites, true: str, steps: int | None = None, is_live: bool = False
    ) -> None:
        self.mistake: Diagnostic | None = None
        self.recorder = Recorder(steps)
        self._sites = list(sites.numbers)
        self._true = true
        self._false = "FALSE" if true.isupper() else "False" if true.istitle() else "false"
        self._is_live = is_live
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = b""

    def feed(self, chunk: bytes, is_last: bool = False) -> Iterator[str | Need]:
        """The text that is no event, and each need for input, in order."""
        data, start = self._held + chunk, 0
        for event in _EVENT.finditer(data):
            if int(event[2]) < len(self._sites):
                yield from self._text(data[start : event.start()])
                start = event.end()
                kind, _, first, second = (part.decode(errors="replace") for part in event.groups())
                site = self._sites[int(event[2])]
                if kind == "input":
                    yield Need(site.span.line)
                else:
                    self._take(kind, site, first, second)
        unfinished = None if is_last else _START_OF_EVENT.search(data, start)
        end = unfinished.start() if unfinished else len(data)
        self._held = data[end:]
        yield from self._text(data[start:end], is_last)

    def _text(self, data: bytes, is_last: bool = False) -> Iterator[str]:
        if text := (data or is_last) and self._decoder.decode(data, is_last):
            if self._is_live:
                self.recorder.output(text)
            yield text

    def _take(self, kind: str, site: Site | Mark | Note, first: str, second: str) -> None:
        match kind, site:
            case "step", Mark(span, step, function):
                self.recorder.step(step, span, function)
            case "value", Note(name, cause, is_shared):
                text = first.replace("{true}", self._true).replace("{false}", self._false)
                if name:
                    self.recorder.value(name, text, cause, is_shared)
                else:
                    self.recorder.result(text)
            case "output", _:
                self.recorder.output(first + "\n" * bool(second))
            case "full", _:
                self.recorder.is_cut_short = True
            case _ if words := _words(kind, site, first, second):
                place = site.span if site.span.line else None
                self.mistake = Diagnostic("error", words[0], place, words[1])


def read_report(lines: Iterable[str], sites: Sites, true: str = "true") -> Report:
    reader, other = EventReader(sites, true), ""
    for line in lines:
        for part in reader.feed(line.encode(errors="replace"), is_last=True):
            if isinstance(part, str) and len(other) < _MOST_OTHER_TEXT:
                other += part
    return Report(reader.mistake, reader.recorder.trace(), other)


def _words(kind: str, site: object, index: str, bounds: str) -> tuple[str, str] | None:
    what = f"`{site.collection}`" if isinstance(site, Site) and site.collection else "the list"
    if kind == "failure":
        hints = (hint for end, hint in _FAILURE_HINTS.items() if index.endswith(end))
        return index, next(hints, "")
    if kind in _MISTAKES:
        message, hint = _MISTAKES[kind]
        return message.format(what), hint
    ends = bounds.split()
    if kind != "index" or len(ends) != 2 or not all(end.lstrip("-").isdecimal() for end in ends):
        return None
    first, last = map(int, ends)
    has = f"starts at {first}" if last > _NO_END else f"has the indices {first} to {last}"
    if isinstance(site, Site) and site.is_gap:
        has = f"takes a new element only from {first} to {last}"
    hint = "Check the bounds of the loop, or the value of the index."
    return f"index {index} is out of bounds: {what} {has if first <= last else 'is empty'}", hint
