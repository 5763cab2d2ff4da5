"""The call `live`: a program that runs while the user answers it, and the steps that it takes."""

from collections import deque
from dataclasses import asdict

from pseudocc import running
from pseudocc.diagnostics import InputError
from pseudocc.drafts import has_compiler
from pseudocc.ir.passes.trace import Step, Trace
from pseudocc.running import LiveRun, Runnable
from pseudocc.serialise import diagnostic_to_json
from pseudocc.web import keyboard
from pseudocc.web.channel import Channel, Document
from pseudocc.web.kept import Kept
from pseudocc.web.translating import document_of, files_of, options_of

_STEPS_IN_THE_TABLE = 1_000
_STEPS_WHEN_STEPPING = 10_000
_TICK_SECONDS = 0.02
_MOST_FILE_BYTES = 1_000_000


def live(request: Document, channel: Channel) -> Document:
    """It runs the kept translation that `program` names, and so repeats no search."""
    steps = _STEPS_WHEN_STEPPING if request["stepping"] else _STEPS_IN_THE_TABLE
    files = files_of(request["files"])
    runnable, run = _kept(request, channel), None
    if runnable:
        try:
            run = runnable.start(steps=steps, files=files)
        except InputError:  # No compiler has seen a preview, and another reading may compile.
            runnable = None
    is_kept = run is not None
    if run is None:
        options = options_of(request, channel)
        runnable = running.prepare(request["text"], request["style"], options, (), channel.tried)
        if not runnable.translation.ok:
            return document_of(runnable.translation)
        run = runnable.start(steps=steps, files=files)
    with run:
        return _Console(run, request, channel).follow(is_kept)


def _kept(request: Document, channel: Channel) -> Runnable | None:
    compiled = Kept(channel.scratch).get(request["program"])
    if compiled is None:
        return None
    translation = compiled.translation
    if translation.language != "python" and has_compiler():
        return Runnable(translation, compiled, "cpp")
    # With no compiler its tests ran in Python, but a preview of C++ may not be fit for that.
    is_fit = translation.language == "python" or translation.tests
    return Runnable(translation, compiled, "python") if is_fit else None


class _Console:
    def __init__(self, run: LiveRun, request: Document, channel: Channel) -> None:
        self._run = run
        self._channel = channel
        self._is_stepping = request["stepping"]
        self._lines = deque(_lines_of(request["input"]) if request["input"] else ())
        self._is_waiting = self._is_trace_complete = False
        self._steps_told = self._step_that_read = 0
        self._ending: Document = {"mistake": None}

    def follow(self, is_kept: bool) -> Document:
        with keyboard.listening(self._channel.scratch) as (id_, pressed):
            news = {"run": id_, "is_kept": is_kept, "lines": self._run.lines_with_steps}
            self._channel.tell({"progress": "started", **news})
            while "status" not in self._ending:
                self._channel.check()
                for keys in pressed():
                    self._press(keys)
                self._feed()
                for event in self._run.events(_TICK_SECONDS):
                    self._hear(event)
                if self._run.trace_is_full:
                    self._tell_trace()
        self._tell_trace()
        files = self._run.files()
        if sum(len(content) for _, content in files) > _MOST_FILE_BYTES:
            return self._ending | {"files": None}
        return self._ending | {"files": {x: text.decode(errors="replace") for x, text in files}}

    def _press(self, keys: Document) -> None:
        if keys["action"] == "send":
            self._lines += _lines_of(keys["text"])
        elif keys["action"] == "stop":
            self._run.stop()
        else:
            self._send(len(self._lines))
            self._run.end_input()

    def _feed(self) -> None:
        """While steps are recorded, a line is held until it is asked for, so its step is known."""
        if self._is_waiting and self._lines:
            self._send(1 if self._is_stepping and not self._run.trace_is_full else len(self._lines))

    def _send(self, count: int) -> None:
        self._is_waiting = False
        if count:
            self._run.send("".join(f"{self._lines.popleft()}\n" for _ in range(count)))

    def _hear(self, event: running.Event) -> None:
        match event:
            case running.Output(text):
                self._channel.tell({"progress": "output", "text": text})
            case running.Input(text):
                news = {"progress": "input", "text": f"{text}\n", "step": self._step_that_read}
                self._channel.tell(news)
            case running.Waiting(line):
                self._is_waiting = True
                self._step_that_read = len(self._run.trace().steps) - (not self._run.trace_is_full)
                if not self._lines:
                    self._tell_trace()
                    self._channel.tell({"progress": "asking", "line": line})
            case running.Failed(mistake):
                self._ending["mistake"] = diagnostic_to_json(mistake)
            case running.Ended(reason):
                self._ending["status"] = reason

    def _tell_trace(self) -> None:
        """The last step is told again, since it may have been told before it was over."""
        if self._is_trace_complete:
            return
        trace = self._run.trace()
        first, self._steps_told = max(0, self._steps_told - 1), len(trace.steps)
        self._is_trace_complete = trace.is_cut_short
        tabled = trace.steps[:_STEPS_IN_THE_TABLE]
        table = Trace(tabled, trace.is_cut_short or len(tabled) < len(trace.steps)).table
        steps = [*map(_step, trace.steps[first:])] if self._is_stepping else []
        news = {"first": first, "steps": steps, "is_cut_short": trace.is_cut_short}
        self._channel.tell({"progress": "trace", "table": asdict(table), **news})


def _lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def _step(step: Step) -> Document:
    """`rows` is the number that it has in the table."""
    return {
        "kind": step.kind,
        "line": step.line,
        "routine": step.function,
        "depth": step.depth,
        "changes": [vars(change) for change in step.changes],
        "output": step.output,
        "returned": step.returned,
        "rows": len(Trace((step,)).table.rows),
    }
