"""A run as a list of steps, and as a trace table. Everything here is plain data."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from pseudocc.diagnostics import Span
from pseudocc.frozen import frozen
from pseudocc.ir.nodes import THIS

Kind = Literal["statement", "condition", "call", "resume", "return"]
DECLARED, MENTIONED, ASSIGNED = range(3)
"""Why a variable is noted. Only a change is shown, and a first assignment."""


@frozen
class Change:
    """`depth` is that of the variable's frame: the step's own, or 0 for a shared variable."""

    name: str
    value: str
    depth: int


@frozen
class Step:
    """A line that was run, and what it did.

    | Kind | The line is |
    | --- | --- |
    | `statement` | A statement, as far as its first call |
    | `condition` | The test of a branch, or a loop's header or tail, in each round |
    | `call` | A function's header. A new frame starts at `depth`, and `changes` are its arguments |
    | `resume` | The calling line again, if it changes or prints something after the call |
    | `return` | A return, or the header if the function ran to its end. Its frame goes afterwards |
    """

    kind: Kind
    span: Span
    function: str = ""
    depth: int = 0
    """The main program has depth 0, and no name."""
    changes: tuple[Change, ...] = ()
    output: str = ""
    returned: str | None = None

    @property
    def line(self) -> int:
        return self.span.line


@frozen
class TraceTable:
    """Columns for the line, each variable, and the output.

    If there are calls, `Depth` and `Call` follow the line, and `Returns` is before the output.
    """

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    is_cut_short: bool = False


@frozen
class Trace:
    """`is_cut_short` says that the program went on after the last step that could be kept."""

    steps: tuple[Step, ...] = ()
    is_cut_short: bool = False

    @property
    def table(self) -> TraceTable:
        """A row for each step that changed, called, returned or printed something."""
        keys = [*dict.fromkeys(_key(step, each) for step in self.steps for each in step.changes)]
        uses = Counter(name for _, name in keys)
        names = [f"{name} ({own})" if own and uses[name] > 1 else name for own, name in keys]
        has_calls = any(step.depth for step in self.steps)
        has_results = any(step.returned for step in self.steps)
        rows = []
        for step in self.steps:
            values = {_key(step, change): change.value for change in step.changes}
            arguments = (each.value for each in step.changes if not _is_own_object(step, each))
            call = f"{step.function}({', '.join(arguments)})" * (step.kind == "call")
            if not (values or call or step.returned or step.output):
                continue
            cells = [*[call] * has_calls, *(values.get(key, "") for key in keys)]
            cells += [step.returned or ""] * has_results
            for text in step.output.removesuffix("\n").split("\n"):
                rows.append((str(step.line), *[str(step.depth)] * has_calls, *cells, text))
                cells = [""] * len(cells)
        calls, results = ("Depth", "Call") * has_calls, ("Returns",) * has_results
        return TraceTable(("Line", *calls, *names, *results, "Output"), (*rows,), self.is_cut_short)


def _key(step: Step, change: Change) -> tuple[str, str]:
    """All methods share one column for their object."""
    return step.function if change.depth and not _is_own_object(step, change) else "", change.name


def _is_own_object(step: Step, change: Change) -> bool:
    return change.name == THIS and "." in step.function


@dataclass
class _OpenFrame:
    function: str
    span: Span
    values: dict[str, str] = field(default_factory=dict)
    shown: set[str] = field(default_factory=set)


class Recorder:
    """Makes steps of a program's events. It need not trust the program to stop at `most`."""

    def __init__(self, most: int | None = None) -> None:
        self.is_cut_short = False
        self._most = most
        self._steps: list[Step] = []
        self._frames = [_OpenFrame("", Span(0))]

    def trace(self) -> Trace:
        return Trace(tuple(self._steps), self.is_cut_short)

    def step(self, kind: Kind, span: Span, function: str) -> None:
        if self._most is not None:
            self._most -= 1
            self.is_cut_short |= self._most < 0
        if self.is_cut_short:
            return
        if kind == "call":
            self._frames.append(_OpenFrame(function, span))
        while self._frames[-1].function != function and self._frames[1:]:
            self._frames.pop()  # A line of C++ may return unseen.
        depth = len(self._frames) - 1
        self._frames[-1].span = span
        last = self._steps[-1] if self._steps else None
        is_same_line = last and last.kind != "call" and (last.span, last.depth) == (span, depth)
        if kind == "return" and last and is_same_line:
            self._steps[-1] = replace(last, kind=kind)
        else:
            self._steps.append(Step(kind, span, function, depth))
        if kind == "return" and depth:
            self._frames.pop()

    def value(self, name: str, text: str, cause: int, is_shared: bool) -> None:
        """The zero that a variable is declared with is not a change."""
        depth = 0 if is_shared else len(self._frames) - 1
        frame = self._frames[depth]
        is_first = name not in frame.shown
        if cause == DECLARED:
            if is_first:
                frame.values[name] = text
        elif text and (text != frame.values.get(name) or (cause == ASSIGNED and is_first)):
            frame.values[name] = text
            frame.shown.add(name)
            if step := self._current():
                others = (x for x in step.changes if (x.name, x.depth) != (name, depth))
                self._steps[-1] = replace(step, changes=(*others, Change(name, text, depth)))

    def result(self, text: str) -> None:
        if step := self._current():
            self._steps[-1] = replace(step, returned=text)

    def output(self, text: str) -> None:
        if step := self._current():
            self._steps[-1] = replace(step, output=step.output + text)

    def _current(self) -> Step | None:
        if self.is_cut_short or not self._steps:
            return None
        frame, depth = self._frames[-1], len(self._frames) - 1
        if self._steps[-1].depth != depth:
            self._steps.append(Step("resume", frame.span, frame.function, depth))
        return self._steps[-1]
