"""A process that does one job at a time, and keeps the model loaded between them.

It reads a line of JSON for each job, and writes `Answer` lines. CANCEL ends a job at its next
trial; SIGTERM ends the process at once, by an exception, so that the judge cleans up.
"""

import contextlib
import gc
import json
import os
import pkgutil
import signal
import sys
from http import HTTPStatus
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

from pseudocc.diagnostics import InputError
from pseudocc.serialise import error_to_json
from pseudocc.web.answer import Answer
from pseudocc.web.channel import Channel, Document

CANCEL = signal.SIGUSR1
# By name, so that a worker loads only what its jobs need, and the server none of it.
_CALLS = {
    "translate": "pseudocc.web.translating:translate",
    "run": "pseudocc.web.runs:run",
    "live": "pseudocc.web.live:live",
    "mark": "pseudocc.web.marks:mark",
    "reader": "pseudocc.web.reading:fetch",
}


class _Cancelled(Exception):
    pass


class _Worker:
    def __init__(self, answers: BinaryIO) -> None:
        self._answers = answers
        self._server = os.getppid()
        self._is_cancelled = False

    def cancel(self, *_: object) -> None:
        self._is_cancelled = True

    def do(self, job: dict[str, Any]) -> None:
        self._is_cancelled = False
        work = pkgutil.resolve_name(_CALLS[job["call"]])
        channel = Channel(job["model"], Path(job["scratch"]), self._tell, self._check)
        try:
            self._send(Answer.of(work(job["request"], channel)))
        except InputError as error:
            self._send(Answer.of(error_to_json(error), HTTPStatus.UNPROCESSABLE_ENTITY))
        except _Cancelled:
            self._send(Answer.refusal(HTTPStatus.GONE, "the job was cancelled"))

    def _check(self) -> None:
        if self._is_cancelled or os.getppid() != self._server:
            raise _Cancelled

    def _tell(self, news: Document) -> None:
        self._send(Answer.of(news, HTTPStatus.PROCESSING))

    def _send(self, answer: Answer) -> None:
        self._answers.write(answer.to_line())
        self._answers.flush()


def main() -> None:
    with contextlib.suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # What a library prints must not be taken for an answer.
        worker = _Worker(answers)
        gc.set_threshold(50_000)  # A job makes many objects, and next to no cycles.
        signal.signal(CANCEL, worker.cancel)
        signal.signal(signal.SIGTERM, _unwind)
        try:
            for line in sys.stdin.buffer:
                worker.do(json.loads(line))
        finally:  # The server answers the closing of the pipe with SIGTERM.
            signal.signal(signal.SIGTERM, signal.SIG_IGN)


def _unwind(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A second one must not cut the cleaning short.
    sys.exit()


if __name__ == "__main__":
    main()
