"""Running a translation with its checks: on a terminal, live with a person, or for its trace.

    runnable = prepare(text, None, Options())
    with runnable.start(steps=5_000, files=(("scores.txt", b"7\\n"),)) as run:
        for event in run:  # Or poll with run.events(timeout).
            if isinstance(event, Waiting):
                run.send(input())  # Or run.end_input(), or run.stop().
    trace, files = run.trace(), run.files()

A `Trace` is a list of `Step`s, so stepping forwards or back is moving an index. It gives the stack
and the output at any index, the next breakpoint, and the table: see `ir/passes/trace.py`.
"""

import re
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, Self

from pseudocc import api
from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.drafts import has_compiler
from pseudocc.frozen import frozen
from pseudocc.ir.passes.events import EventReader, Need
from pseudocc.ir.passes.trace import Trace, TraceTable
from pseudocc.judge import BaseJudge, Files, Limits, LiveProcess, TestCase, Verdict
from pseudocc.judge.folders import explained
from pseudocc.options import Options
from pseudocc.search.account import Compiled
from pseudocc.targets import languages
from pseudocc.targets.languages import Language, Source
from pseudocc.translation import Translation

TRACED_STEPS = 1_000
LIVE_LIMITS = Limits(cpu_seconds=10, output_mb=1)
_IDLE_SECONDS = 30 * 60
_ENDLESS = "Look for a loop that never ends."
_LINE_END = re.compile(r"\r\n?|\n")
_READS_PAST_CIN = re.compile(r"\b(?:f?scanf|getchar|f?getc|f?gets|fread)(?:_unlocked)?\(")
_Reason = Literal["finished", "failed", "stopped"]


@frozen
class Runnable:
    """A translation, and its program in the language that this machine can run."""

    translation: Translation
    compiled: Compiled
    language: Language

    def judge(self, limits: Limits) -> BaseJudge:
        return api.judge_for(Options(limits=limits), self.language)

    def checked(self, steps: int, is_live: bool = False) -> Source:
        """It reports its mistakes, and its first `steps` steps. Pinned C++ may not take that."""
        if not self.translation.has_main:
            hint = "Add lines at the top level that call them and print the results."
            raise InputError("there is nothing to run: it only defines functions", hint=hint)
        program, overflow = self.compiled.program, self.compiled.checks_overflow
        return languages.checked(program, self.language, overflow, steps, is_live)

    def start(
        self,
        limits: Limits = LIVE_LIMITS,
        *,
        steps: int = 0,
        files: Files = (),
        idle_seconds: float = _IDLE_SECONDS,
    ) -> "LiveRun":
        """Builds the program, which may take seconds, and starts it, contained.

        Its first `steps` steps are recorded; a few hundred bytes each. `files` are in its private
        folder. Waiting for input costs none of its limits, but it is stopped as abandoned when it
        has been sent nothing for `idle_seconds`. Raises InputError if it can't be built.
        """
        source, judge = self.checked(steps, is_live=True), self.judge(limits)
        text = source.text
        process = judge.start(text, files)
        if not isinstance(process, LiveProcess):  # It has no checks then, and an empty trace.
            process = judge.start(text := self.translation.code, files)
        if not isinstance(process, LiveProcess):
            raise InputError(f"the program does not compile: {process.errors[0].message}")
        reader = EventReader(source.sites, self.compiled.true, steps, is_live=True)
        tells_waiting = "start_tracing" in text and not _READS_PAST_CIN.search(text)
        lines = source.sites.lines_with_steps
        return LiveRun(process, reader, limits, idle_seconds, tells_waiting, lines)


def prepare(
    text: str | bytes,
    style: str | None,
    options: Options,
    tests: Sequence[TestCase] = (),
    progress: api.Progress = None,
) -> Runnable:
    """It runs as C++ or, on request or with no compiler for that, as Python."""
    language: Language = "cpp" if options.to != "python" and has_compiler() else "python"
    compiled = api.compile_text(text, style, tests, replace(options, to=language), progress)
    translation = compiled.translation
    if language == "python" != options.to:
        note = Diagnostic("note", "no C++ compiler was found, so this program runs in Python")
        translation = replace(translation, diagnostics=(*translation.diagnostics, note))
    return Runnable(translation, compiled, language)


def trace_table(
    program: Runnable | str | bytes, given: str = "", files: Files = (), steps: int = TRACED_STEPS
) -> TraceTable:
    """The table of a run on this input, as far as it gets: to a mistake, a limit, or `steps`."""
    runnable = program if isinstance(program, Runnable) else prepare(program, None, Options())
    with runnable.start(steps=steps, files=files, idle_seconds=60) as run:
        if given:
            run.send(given)
        run.end_input()
        while not (run.trace_is_full or run.has_ended):
            run.events(timeout=0.05)
    return run.trace().table


@frozen
class Output:
    """Any part of what is printed: half a line, or many lines."""

    text: str


@frozen
class Waiting:
    """The program needs a line, has none, and has printed all that comes before.

    `line` is the one that reads. It is None if pinned C++ reads in a way that can't be watched:
    such a program may want input at any time, so this comes at its start and after each line.
    """

    line: int | None


@frozen
class Input:
    """The program took this line, which was sent just now or earlier. It has no line end."""

    text: str


@frozen
class Failed:
    """A mistake, with its line in `span`; or a limit or a crash, with none. `Ended` follows."""

    mistake: Diagnostic


@frozen
class Ended:
    """Always the last. By now no process or folder is left."""

    reason: _Reason


Event = Output | Waiting | Input | Failed | Ended


class LiveRun:
    """Made by `Runnable.start`. Any thread may call any method, also after the end.

    A thread of its own keeps the limits and cleans up, whether or not the events are collected.
    Leaving a `with` stops the program. So does the death of this process, in any way.
    """

    def __init__(
        self,
        process: LiveProcess,
        reader: EventReader,
        limits: Limits,
        idle_seconds: float,
        tells_waiting: bool,
        lines_with_steps: list[int],
    ) -> None:
        self.lines_with_steps = lines_with_steps
        """Those on which a breakpoint can stop: not `ENDIF`, nor a comment."""
        self._process = process
        self._reader = reader
        self._limits = limits
        self._idle_seconds = idle_seconds
        self._tells_waiting = tells_waiting
        self._changed = threading.Condition()
        self._events: list[Event] = [] if tells_waiting else [Waiting(None)]
        self._unread: deque[str] = deque()
        self._is_waiting = self._input_has_ended = self._was_stopped = self._has_ended = False
        self._passed_limit: Diagnostic | None = None
        self._printed = 0
        self._last_heard = time.monotonic()
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._thread.join()

    def __iter__(self) -> Iterator[Event]:
        """Each event as it happens, up to `Ended`."""
        while events := self.events():
            yield from events

    def events(self, timeout: float | None = None) -> list[Event]:
        """Those since the last call. It waits for one, but not past the timeout or the end."""
        with self._changed:
            self._changed.wait_for(lambda: self._events or self._has_ended, timeout)
            events, self._events = self._events, []
        return events

    def send(self, text: str) -> None:
        """A line, or several. It never blocks, and lines may be sent before they are asked for."""
        lines = _LINE_END.split(text)
        lines = lines[:-1] if lines[1:] and not lines[-1] else lines
        with self._changed:
            if self._input_has_ended or self._has_ended:
                return
            self._last_heard = time.monotonic()
            self._unread += lines
            if not self._tells_waiting:
                self._add(*map(Input, self._unread), Waiting(None))
                self._unread.clear()
            elif self._is_waiting:
                self._is_waiting = False
                self._add(Input(self._unread.popleft()))
            self._process.write("".join(f"{line}\n" for line in lines).encode(errors="replace"))

    def end_input(self) -> None:
        """As Ctrl-D does. The program never waits again."""
        with self._changed:
            self._input_has_ended = True
            self._process.write(b"", is_last=True)

    def stop(self) -> None:
        """It returns at once, and `Ended` follows."""
        self._was_stopped = True
        self._process.stop()

    def trace(self) -> Trace:
        """The steps so far. While the program runs or waits, only the last can still change."""
        with self._changed:
            return self._reader.recorder.trace()

    @property
    def has_ended(self) -> bool:
        """`Ended` may be yet to collect."""
        return self._has_ended

    @property
    def trace_is_full(self) -> bool:
        return self._reader.recorder.is_cut_short

    def files(self) -> Files:
        """What the program's folder holds now, or held at the end."""
        return self._process.files()

    def _follow(self) -> None:
        mistake: Diagnostic | None = Diagnostic("error", "pseudocc lost track of the program")
        try:
            for chunk in self._process.output():
                self._take(chunk)
                if time.monotonic() - self._last_heard > self._idle_seconds:
                    self._stop_for(
                        f"was given no input for {self._idle_seconds / 60:g} minutes", ""
                    )
            self._take(b"", is_last=True)
            mistake = self._mistake()
        finally:
            was_killed = self._was_stopped and self._process.was_killed
            reason: _Reason = "failed" if mistake else "stopped" if was_killed else "finished"
            with self._changed:
                self._add(*[Failed(mistake)] if mistake else (), Ended(reason))
                self._has_ended = True

    def _take(self, chunk: bytes, is_last: bool = False) -> None:
        with self._changed:
            for part in self._reader.feed(chunk, is_last):
                if self._passed_limit:
                    return
                if isinstance(part, Need):
                    self._supply(part)
                else:
                    self._print(part)

    def _supply(self, need: Need) -> None:
        if self._unread:
            self._add(Input(self._unread.popleft()))
        elif self._tells_waiting and not (self._input_has_ended or self._is_waiting):
            self._is_waiting = True
            self._add(Waiting(need.line))

    def _print(self, text: str) -> None:
        data, room = text.encode(), self._limits.output_bytes - self._printed
        self._printed += len(data)
        if len(data) > room:
            text = data[:room].decode(errors="ignore")
            self._stop_for(f"wrote more than {self._limits.output_mb:g} MB")
        if self._events and isinstance(last := self._events[-1], Output) and len(last.text) < 4096:
            self._events[-1] = Output(last.text + text)
        elif text:
            self._add(Output(text))

    def _add(self, *events: Event) -> None:
        self._events += events
        self._changed.notify_all()

    def _stop_for(self, detail: str, hint: str = _ENDLESS) -> None:
        if not self._passed_limit:
            self._passed_limit = _stopped(detail, hint)
            self._process.stop()

    def _mistake(self) -> Diagnostic | None:
        ending = self._process.ending
        if self._passed_limit:
            return self._passed_limit
        if self._reader.mistake:
            return explained(self._reader.mistake, None)
        if ending.verdict.is_limit:
            return _stopped(ending.detail, _ENDLESS)
        if ending.verdict is Verdict.ACCEPTED or (self._was_stopped and self._process.was_killed):
            return None
        return Diagnostic("error", f"the program failed: {ending.detail}")


def _stopped(detail: str, hint: str) -> Diagnostic:
    return Diagnostic("error", f"the program was stopped: it {detail}", hint=hint)
