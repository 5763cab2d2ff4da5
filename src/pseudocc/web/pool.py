"""A bounded queue of jobs, in front of worker processes.

Processes, not threads: a job can then be stopped wherever it is, and cannot hold up the server.
"""

import asyncio
import contextlib
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from pseudocc.web import worker
from pseudocc.web.answer import Answer

Job = dict[str, Any]
Listener = Callable[[Answer], Awaitable[None]]

_LONGEST_ANSWER = 256 << 20
_SECONDS_TO_CANCEL = 1
_SECONDS_TO_CLEAN_UP = 10
_BUSY = Answer.refusal(
    HTTPStatus.SERVICE_UNAVAILABLE,
    "the workbench is busy: its queue of jobs is full",
    "Try again in a few seconds.",
)
_CLOSED = Answer.refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the workbench is stopping")
_CRASHED = Answer.refusal(
    HTTPStatus.INTERNAL_SERVER_ERROR,
    "pseudocc itself failed on this text",
    "The terminal that runs `pseudocc serve` has the details.",
)


class Pool:
    """At most `workers` jobs run, each for at most `seconds`, and at most `waiting` more wait."""

    def __init__(self, workers: int, waiting: int, seconds: float) -> None:
        self._workers = [_Worker() for _ in range(workers)]
        # The last to finish goes first: its caches are warm, and the others need never start.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for each in self._workers:
            self._idle.put_nowait(each)
        self._room = workers + waiting
        self._seconds = seconds
        self._is_closed = False

    async def run(self, job: Job, listener: Listener) -> Answer:
        """The job's final answer, or a refusal. Cancelling the caller cancels the job."""
        if not self._room:
            return _BUSY
        self._room -= 1
        try:
            if self._idle.empty():
                await listener(Answer.progress("waiting"))
            chosen = await self._idle.get()
            try:
                return await self._run_on(chosen, job, listener)
            finally:
                self._idle.put_nowait(chosen)
        finally:
            self._room += 1

    async def close(self) -> None:
        self._is_closed = True
        await asyncio.gather(*(each.close() for each in self._workers))

    async def _run_on(self, chosen: "_Worker", job: Job, listener: Listener) -> Answer:
        if self._is_closed:
            return _CLOSED
        try:
            async with asyncio.timeout(self._seconds):
                await listener(Answer.progress("working"))
                return await chosen.ask(job, listener)
        except TimeoutError:
            message = f"the job was stopped after {self._seconds:g} s"
            hint = "Use a smaller budget or fewer tests, or `pseudocc translate`, which can go on."
            return Answer.refusal(HTTPStatus.GATEWAY_TIMEOUT, message, hint)
        except ConnectionError:
            return _CLOSED if self._is_closed else _CRASHED
        finally:
            await chosen.drop_job()


class _Worker:
    """The server's end of a worker process, which is started when it is needed."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._has_job = False
        self._is_closed = False

    async def ask(self, job: Job, listener: Listener) -> Answer:
        """Raises ConnectionError if the process ends."""
        if self._has_job or self._process is None or self._process.returncode is not None:
            await self.stop()
            # -P keeps the user's own .py files out; a session of its own keeps Ctrl-C away.
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", worker.__name__),
                stdin=PIPE,
                stdout=PIPE,
                limit=_LONGEST_ANSWER,
                start_new_session=True,
            )
        if self._is_closed:  # While the process was starting, `close` found none to stop.
            await self.stop()
            raise ConnectionError
        assert self._process.stdin
        self._has_job = True
        self._process.stdin.write(f"{json.dumps(job)}\n".encode())
        while not (answer := await self._hear()).is_final:
            await listener(answer)
        return answer

    async def drop_job(self) -> None:
        """Asks first, since a new process would have to load the model again."""
        if self._has_job and self._process:
            try:
                self._process.send_signal(worker.CANCEL)
                async with asyncio.timeout(_SECONDS_TO_CANCEL):
                    while self._has_job:
                        await self._hear()
            except (TimeoutError, ConnectionError, ProcessLookupError):
                await self.stop()

    async def close(self) -> None:
        self._is_closed = True
        await self.stop()

    async def stop(self) -> None:
        if process := self._process:
            for end in (process.terminate, process.kill):
                with contextlib.suppress(TimeoutError, ProcessLookupError):
                    end()
                    await asyncio.wait_for(process.wait(), _SECONDS_TO_CLEAN_UP)
        self._process, self._has_job = None, False

    async def _hear(self) -> Answer:
        answers = self._process.stdout if self._process else None
        line = await answers.readline() if answers else b""
        if not line.endswith(b"\n"):
            raise ConnectionError
        answer = Answer.from_line(line)
        self._has_job = not answer.is_final
        return answer
