"""Finding the C++ compiler, and the flags that it gets."""

import functools
import os
import shlex
import shutil
import subprocess
from dataclasses import replace

from pseudocc.frozen import frozen

INSTALL_ADVICE = (
    "Install g++ or clang++: `sudo apt install g++` on Debian, Ubuntu and WSL, "
    "`sudo dnf install gcc-c++` on Fedora, `xcode-select --install` on macOS. "
    "If CXX is set, it must name the compiler."
)
DEFAULT_STANDARD = "gnu++17"
_SEARCH_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR")


@frozen
class Compiler:
    command: tuple[str, ...]
    version: str
    is_clang: bool
    standard: str = DEFAULT_STANDARD
    optimisation: tuple[str, ...] = ("-O0",)

    @property
    def signature(self) -> str:
        """The compiler, its version and the flags that decide what a program means."""
        return f"{self.version} -std={self.standard} -O0, then -O2 if too slow"

    @property
    def optimises(self) -> bool:
        return "-O0" not in self.optimisation

    @property
    def flags(self) -> tuple[str, ...]:
        """Flags for headers and programs alike: a precompiled header is good for one set."""
        shared = (f"-std={self.standard}", *self.optimisation, "-fPIC", "-w", "-pipe")
        # Suggestions and quoted source take longer to make than the error takes to find.
        if self.is_clang:
            return (*shared, "-ferror-limit=0", "-fno-caret-diagnostics", "-fno-spell-checking")
        return (
            *shared,
            "-fno-diagnostics-show-caret",
            "--param=cxx-max-namespaces-for-diagnostic-help=0",
        )

    @property
    def fingerprint(self) -> str:
        """Changes when the compiler does."""
        files = [os.stat(path) for word in self.command if (path := shutil.which(word))]
        stamps = [(file.st_size, file.st_mtime_ns) for file in files]
        return repr((self.command, self.version, stamps))

    def with_standard(self, standard: str) -> "Compiler":
        return replace(self, standard=standard)


def find_compiler() -> Compiler | None:
    """The compiler that CXX names, or else the first of g++, clang++ and c++ that works."""
    if chosen := os.environ.get("CXX", "").strip():
        try:
            return _identify([chosen] if shutil.which(chosen) else shlex.split(chosen))
        except ValueError:
            return None
    return next(filter(None, (_identify([name]) for name in ("g++", "clang++", "c++"))), None)


def tool_environment() -> dict[str, str]:
    """The compiler's environment: what it needs to find its parts, and none of the user's own."""
    inherited = {name: os.environ[name] for name in _SEARCH_VARIABLES if name in os.environ}
    return inherited | {"LC_ALL": "C", "CCACHE_DISABLE": "1"}


def _identify(command: list[str]) -> Compiler | None:
    path = shutil.which(command[0])
    if path is None:
        return None
    return _asked((os.path.abspath(path), *command[1:]), os.stat(path).st_mtime_ns)


@functools.lru_cache(maxsize=8)
def _asked(command: tuple[str, ...], _stamp: int) -> Compiler | None:
    try:
        answer = subprocess.run(
            [*command, "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=tool_environment(),
            timeout=60,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    text = answer.stdout.decode(errors="replace").strip()
    return Compiler(command, text.splitlines()[0], "clang" in text) if text else None
