"""Running the compiler contained, and knowing what this system can contain."""

import contextlib
import copy
import json
import os
import re
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from pseudocc.diagnostics import InputError
from pseudocc.frozen import frozen
from pseudocc.judge.cache import Cache
from pseudocc.judge.compiler import INSTALL_ADVICE, Compiler, tool_environment
from pseudocc.judge.containment import ALL_GUARDS, Containment
from pseudocc.judge.places import DEVICES, SYSTEM_LIBRARIES, Toolchain
from pseudocc.judge.session import Server

NATIVE = Path(__file__).with_name("native")
_RUNNER_SOURCES = ("runner.cpp", "containment.h", "folder.h", "islands.h")
_TOOLCHAIN = "toolchain.json"
_TOOL_CPU_SECONDS = 30
_TOOL_WALL_SECONDS = 600
_TOOL_MEMORY_BYTES = 3 << 30
_TOOL_FILE_BYTES = 512 << 20
_LOG_BYTES = 16 << 20
# With these, -O2 leaves a program's meaning as at -O0. Not every compiler has them all.
_CAUTIOUS_FLAGS = (
    "-fwrapv",
    "-fno-strict-aliasing",
    "-fno-finite-loops",
    "-fno-aggressive-loop-optimizations",
    "-ffp-contract=off",
)
_INLINE_DESPITE_PIC = "-fno-semantic-interposition"


class _Refused(Exception):
    pass


@frozen
class ToolResult:
    succeeded: bool
    log: str


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="pseudocc-") as name:
        yield Path(name)


class Sandbox:
    def __init__(self, compiler: Compiler, cache: Cache) -> None:
        self.compiler = compiler
        self._cache = cache
        sources = [(NATIVE / name).read_bytes() for name in _RUNNER_SOURCES]
        self._key = compiler.fingerprint, sources, os.environ.get("LD_LIBRARY_PATH")
        toolchain = Toolchain(**json.loads(self.runner().with_name(_TOOLCHAIN).read_text()))
        self._tool_rules = [*_rules("r", toolchain.readable()), *_rules("l", toolchain.listable())]
        self.containment = self._probe()
        if self.containment.guards and not self._works_contained():
            self.containment = replace(self.containment, compiler=False)

    def runner(self) -> Path:
        """The helper that native/runner.cpp describes."""
        return self._cache.entry("runner", self._key, self._build_runner) / "runner"

    def server(self, arguments: Sequence[str]) -> Server:
        rules = _rules("r", (*SYSTEM_LIBRARIES, *DEVICES))
        return Server([str(self.runner()), "serve", *arguments, *rules], tool_environment())

    def compile(
        self, arguments: Sequence[str], folder: Path, readable: Iterable[Path] = ()
    ) -> ToolResult:
        """Run the compiler in `folder`, the only place where it may write."""
        limits = (_TOOL_CPU_SECONDS, _TOOL_MEMORY_BYTES, _TOOL_FILE_BYTES)
        guards = self.containment.guards if self.containment.compiler else 0
        command = [self.runner(), "tool", guards, *limits, *self._tool_rules]
        command += _rules("r", readable)
        command += ["w", folder, "w", os.devnull, "--", *self.compiler.command, *arguments]
        return _run_tool([str(word) for word in command], folder)

    def optimising(self) -> "Sandbox":
        """The same, with a compiler that optimises."""
        with scratch_folder() as folder:
            (folder / "probe.cpp").touch()
            known = [
                flag
                for flag in (*_CAUTIOUS_FLAGS, _INLINE_DESPITE_PIC)
                if self.compile([flag, "-fsyntax-only", "probe.cpp"], folder).succeeded
            ]
        sandbox = copy.copy(self)
        sandbox.compiler = replace(self.compiler, optimisation=("-O2", *known))
        return sandbox

    def _probe(self) -> Containment:
        try:
            guards = subprocess.run([self.runner(), "probe"], env=tool_environment()).returncode
        except OSError as error:
            hint = "Set PSEUDOCC_CACHE to a folder from which programs may run."
            raise InputError(f"cannot start the judge: {error}", hint=hint) from error
        if guards > ALL_GUARDS:
            message = f"programs built by {self.compiler.command[0]} do not start"
            raise InputError(message, hint="Put its libraries' folder in LD_LIBRARY_PATH.")
        return Containment.of(guards)

    def _works_contained(self) -> bool:
        def build(folder: Path) -> None:
            (folder / "probe.cpp").write_text("#include <cstdio>\nint main() {}\n")
            if not self.compile(["-pipe", "probe.cpp"], folder).succeeded:
                raise _Refused  # Not recorded: a passing fault must not weaken later runs.

        try:
            self._cache.entry("contained", (self._key, self.containment.guards), build)
        except _Refused:
            return False
        return True

    def _build_runner(self, folder: Path) -> None:
        # Programs find the C and C++ libraries already loaded, whether the runner uses them or not.
        linking = ["-Wl,--no-as-needed", "-ldl", "-lm"] if os.uname().sysname == "Linux" else []
        source = str(NATIVE / "runner.cpp")
        arguments = ["-v", "-std=gnu++11", "-w", source, "-o", "runner", *linking]
        result = _run_tool([*self.compiler.command, *arguments], folder)
        if not result.succeeded or not (folder / "runner").exists():
            reason = "".join(re.findall(r".*error.*", result.log)[:1])
            message = f"{self.compiler.command[0]} cannot build a C++ program. {reason}"
            raise InputError(message.strip(), hint=INSTALL_ADVICE)

        def ask(option: str) -> str:
            return _run_tool([*self.compiler.command, option], folder).log

        toolchain = Toolchain.discover(self.compiler.command, result.log, ask)
        (folder / _TOOLCHAIN).write_text(json.dumps(asdict(toolchain)))


def _rules(access: str, paths: Iterable[Path | str]) -> list[str]:
    return [word for path in paths for word in (access, str(path))]


def _run_tool(command: Sequence[str], folder: Path) -> ToolResult:
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=folder,
            env=tool_environment() | {"TMPDIR": str(folder)},
            start_new_session=True,
        )
        # A timer, since wait() with a timeout polls and would add up to 50 ms to each compile.
        watchdog = threading.Timer(_TOOL_WALL_SECONDS, _kill_group, [process.pid])
        watchdog.daemon = True
        try:
            watchdog.start()
            process.wait()
        finally:
            watchdog.cancel()
            if process.returncode != 0:
                _kill_group(process.pid)
                process.wait()
        log.seek(0)
        return ToolResult(process.returncode == 0, log.read(_LOG_BYTES).decode(errors="replace"))


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
