"""Running one binary many times, through a fork server such as native/runner.cpp."""

import contextlib
import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, NamedTuple, Protocol, Self

from pseudocc.diagnostics import InputError
from pseudocc.frozen import frozen
from pseudocc.judge.containment import Containment
from pseudocc.judge.folders import Folder
from pseudocc.judge.limits import MEGABYTE, Limits
from pseudocc.judge.testcases import Files
from pseudocc.judge.verdicts import Verdict

# Ways into a binary. A number from 0 up is a member of a batch.
EXECUTABLE, LOAD_ONLY, MAIN = -3, -2, -1
KEPT_BYTES = MEGABYTE
_CANNOT_START = 125
_REQUEST_BYTES = 64
_SIGNAL_MEANINGS = {
    signal.SIGSEGV: "invalid memory access",
    signal.SIGBUS: "invalid memory access",
    signal.SIGFPE: "arithmetic error, such as a division by zero",
    signal.SIGABRT: "aborted",
    signal.SIGILL: "illegal instruction, as when a function ends without returning its value",
}


@frozen
class Binary:
    """A shared object, an executable or a script, and the prebuilt templates that it needs."""

    content: bytes
    library: Path | None = None
    traps_endless_loops: bool = False


@frozen
class Ending:
    """How a run ended. ACCEPTED means only that it ended well: its output is yet to be read."""

    verdict: Verdict
    detail: str
    cpu_seconds: float
    output: bytes
    stderr: bytes


@frozen
class Server:
    command: list[str]
    environment: dict[str, str]


class Host(Protocol):
    """What runs the programs of one language."""

    containment: Containment

    def server(self, arguments: Sequence[str]) -> Server:
        """How to start its fork server, with the arguments of `runner serve` up to the paths."""


class Launch(NamedTuple):
    """A program that has compiled."""

    host: Host
    binary: Binary
    entry: int


class Pipes(NamedTuple):
    """An interactive program's descriptors. With no `output` it shares this process's terminal."""

    input: int
    output: int | None = None


class Session:
    """For one thread, but for `interrupt`. Without a `folder`, programs can change no file."""

    def __init__(
        self,
        host: Host,
        binary: Binary,
        limits: Limits,
        folder: Folder | None = None,
        pipes: Pipes | None = None,
    ) -> None:
        self._limits = limits
        self._binary = binary
        self._folder = folder
        self._excess = ""
        self._next_measuring = 0.0
        with contextlib.ExitStack() as stack:
            # Files, not pipes: nothing has to be pumped, and the system enforces their size.
            self._streams = [] if pipes else [stack.enter_context(_blank()) for _ in range(3)]
            descriptor, program = tempfile.mkstemp(prefix="pseudocc-")
            stack.callback(Path(program).unlink, missing_ok=True)
            with open(descriptor, "wb") as file:
                file.write(binary.content)
            os.chmod(program, 0o500)
            self._start_server(host, (program, binary.library or ""), pipes, stack)
            self._cleanup = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def run(self, entry: int, given: bytes = b"", files: Files = ()) -> Ending:
        self.start(entry, given, files)
        while self._folder and not self.has_ended(self._folder.pause):
            pass
        return self.ending()

    def start(self, entry: int, given: bytes = b"", files: Files = ()) -> None:
        limits, file_size = self._limits, max(1, self._limits.output_bytes)
        for stream, content in zip(self._streams, (given, b"", b""), strict=False):
            stream.truncate(0)
            os.pwrite(stream.fileno(), content, 0)
            stream.seek(0)
        if self._folder:
            self._folder.prepare(files)
            self._excess, self._next_measuring = "", time.monotonic() + self._folder.pause
            file_size = max(file_size, self._folder.largest_at_start + limits.files_bytes)
        wall = limits.wall_limit if self._streams else 0
        request = f"{entry} {limits.cpu_seconds:f} {wall:f} {file_size + 1}"
        self._request(request.encode().ljust(_REQUEST_BYTES))

    def has_ended(self, timeout: float) -> bool:
        """Call it often: it also stops a program whose files have passed a limit."""
        ready = select.poll()
        ready.register(self.replies, select.POLLIN)
        if ready.poll(1000 * timeout):
            return True
        if self._folder and not self._excess and time.monotonic() >= self._next_measuring:
            self._excess = self._folder.excess(self._limits)
            self._next_measuring = time.monotonic() + self._folder.pause
            if self._excess:
                self.interrupt()
        return False

    def interrupt(self) -> None:
        """Kills the program that is running, if one is."""
        self._request(b"s")

    def ending(self) -> Ending:
        """Waits for it."""
        reply = self.replies.readline().split(maxsplit=4)
        output, stderr, flooded = self._captured()
        if not reply:  # Only a program that is not contained can do this, or a lack of processes.
            return Ending(Verdict.RUNTIME_ERROR, "its supervisor ended", 0.0, output, stderr)
        code, cpu = os.waitstatus_to_exitcode(int(reply[0])), float(reply[1])
        verdict, detail = self._classify(code, cpu, int(reply[2]), reply[3] == b"1", stderr)
        if verdict is Verdict.RUNTIME_ERROR and len(reply) > 4:
            detail = reply[4].decode(errors="replace").strip()
        if flooded:
            verdict = Verdict.OUTPUT_LIMIT
            detail = f"wrote more than {self._limits.output_mb:g} MB"
        elif excess := self._excess or (self._folder and self._folder.excess(self._limits)):
            verdict, detail = Verdict.OUTPUT_LIMIT, excess
        return Ending(verdict, detail, cpu, output, stderr)

    def _request(self, words: bytes) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._requests.write(words)

    def _classify(
        self, code: int, cpu: float, peak: int, out_of_wall_time: bool, stderr: bytes
    ) -> tuple[Verdict, str]:
        limits = self._limits
        refused = code == -signal.SIGABRT and b"std::bad_alloc" in stderr[-200:]
        if peak > limits.memory_bytes or refused:
            return Verdict.MEMORY_LIMIT, f"needed more than {limits.memory_mb:g} MB"
        if cpu >= limits.cpu_seconds or code in (-signal.SIGXCPU, -signal.SIGPROF):
            return Verdict.TIME_LIMIT, f"used more than {limits.cpu_seconds:g} s of CPU time"
        if out_of_wall_time:
            return Verdict.TIME_LIMIT, f"had not ended after {limits.wall_limit:g} s"
        if code == -signal.SIGTRAP and self._binary.traps_endless_loops:
            return Verdict.TIME_LIMIT, "entered a loop that never ends"
        if code < 0:
            return Verdict.RUNTIME_ERROR, _describe_signal(-code)
        if code == _CANNOT_START and stderr.startswith(b"runner: "):
            reason = stderr[:200].decode(errors="replace").strip()
            return Verdict.RUNTIME_ERROR, f"could not start; can programs run in TMPDIR? ({reason})"
        if code > 0:
            return Verdict.RUNTIME_ERROR, f"exit status {code}"
        return Verdict.ACCEPTED, ""

    def _captured(self) -> tuple[bytes, bytes, bool]:
        if not self._streams:
            return b"", b"", False
        out, err = (stream.fileno() for stream in self._streams[1:])
        out_size, err_size = os.fstat(out).st_size, os.fstat(err).st_size
        flooded = max(out_size, err_size) > self._limits.output_bytes
        output = os.pread(out, min(out_size, KEPT_BYTES) if flooded else out_size, 0)
        kept = min(err_size, KEPT_BYTES)
        return output, os.pread(err, kept, err_size - kept), flooded

    def _start_server(
        self,
        host: Host,
        files: tuple[str, Path | str],
        pipes: Pipes | None,
        stack: contextlib.ExitStack,
    ) -> None:
        streams: Sequence[IO[bytes] | int | None] = (*pipes, pipes[1]) if pipes else self._streams
        stdin, stdout, stderr = streams
        mode = "tests" if not pipes else "terminal" if pipes.output is None else "live"
        own = self._folder
        folder = (own.path, int(own.is_private), own.access) if own else ("", 0, "none")
        with contextlib.ExitStack() as theirs:
            requests, self._requests = _pipe(theirs, stack)
            self.replies, replies = _pipe(stack, theirs)
            channels = requests.fileno(), replies.fileno()
            words = host.containment.guards, self._limits.memory_bytes, mode, *channels, *files
            start = host.server([str(word) for word in (*words, *folder)])
            try:
                server = subprocess.Popen(
                    start.command,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    pass_fds=channels,
                    cwd="/",
                    env=start.environment,
                    start_new_session=mode != "terminal",
                )
            except OSError as error:
                raise InputError(f"cannot start the program: {error.strerror}") from error
        stack.callback(self._stop, server, os.getpid())

    def _stop(self, server: "subprocess.Popen[bytes]", owner: int) -> None:
        if os.getpid() == owner:
            # Closing the pipe would not do: a fork of this process may hold it open.
            self._request(b"q")
            server.wait()


def _pipe(
    reading: contextlib.ExitStack, writing: contextlib.ExitStack
) -> tuple[IO[bytes], IO[bytes]]:
    """Both ends of a new pipe, each to be closed by its own stack."""
    read, write = os.pipe()
    return (
        reading.enter_context(os.fdopen(read, "rb")),
        writing.enter_context(os.fdopen(write, "wb", buffering=0)),
    )


def _blank() -> IO[bytes]:
    """An empty file without a name, in memory where the system has that."""
    with contextlib.suppress(AttributeError, OSError):
        return os.fdopen(os.memfd_create("pseudocc"), "r+b", buffering=0)
    return tempfile.TemporaryFile(buffering=0)


def _describe_signal(number: int) -> str:
    try:
        known = signal.Signals(number)
    except ValueError:
        return f"signal {number}"
    return f"{known.name}: {_SIGNAL_MEANINGS.get(known) or signal.strsignal(number)}"
