"""Compiling a program's text, and being that program."""

import io
import os
import site
import sys
import types
import warnings
from collections.abc import Callable

TYPE_CHECKING = False  # Importing typing would slow down each start.
if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_FILE_NAME = "<program>"
_ANY_DEPTH = 100_000_000  # Memory runs out first.
_FRAMES_SHOWN = 10


class Program:
    """`error` is empty if it compiles, and else reads `line N: message`."""

    def __init__(self, source: bytes) -> None:
        self.error = ""
        try:
            self._text = source.decode()
            with warnings.catch_warnings(action="ignore"):
                self._code = compile(self._text, _FILE_NAME, "exec", dont_inherit=True)
        except SyntaxError as error:
            self.error = f"line {error.lineno or 0}: {error.msg}"
        except UnicodeDecodeError as error:
            line = source.count(b"\n", 0, error.start) + 1
            self.error = f"line {line}: the text is not UTF-8"
        except (MemoryError, RecursionError):
            self.error = "line 0: the program is nested too deeply"
        except ValueError as error:
            self.error = f"line 0: {error}"

    def run(self, is_interactive: bool, on_failure: Callable[[BaseException, str], None]) -> None:
        """As `python program.py` would, but with no limit on recursion or on digits."""
        _open_streams(is_interactive)
        sys.setrecursionlimit(_ANY_DEPTH)
        sys.set_int_max_str_digits(0)
        sys.argv[:] = [_FILE_NAME]
        site.setquit()
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        try:
            exec(self._code, vars(main))
        except SystemExit:
            raise
        except BaseException as error:
            on_failure(error, _summary(error))
            self._print_traceback(error)
            sys.exit(1)

    def _print_traceback(self, error: BaseException) -> None:
        import linecache
        import traceback

        lines = [f"{line}\n" for line in self._text.split("\n")]
        linecache.cache[_FILE_NAME] = len(self._text), None, lines, _FILE_NAME
        frames = _frames(error)[-_FRAMES_SHOWN:]
        traceback.print_exception(type(error), error, frames[0] if frames else None)


class _InputAfterOutput(io.FileIO):
    """As in C++, a prompt is out before the program waits for the answer."""

    def readinto(self, buffer: "WriteableBuffer") -> int | None:
        sys.stdout.flush()
        return super().readinto(buffer)

    def readall(self) -> bytes:
        sys.stdout.flush()
        return super().readall()


def _open_streams(is_interactive: bool) -> None:
    # Given descriptor 0 and a terminal, input() would write its prompt to standard error.
    source = _InputAfterOutput(os.dup(0)) if is_interactive else io.FileIO(0, closefd=False)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(source), "utf-8", "surrogateescape", "\n")
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(line_buffering=is_interactive)


def _frames(error: BaseException) -> list[types.TracebackType]:
    """From the program's own top level inwards."""
    frames = []
    frame = error.__traceback__
    while frame := frame and frame.tb_next:
        frames.append(frame)
    return frames


def _summary(error: BaseException) -> str:
    own = [each for each in _frames(error) if each.tb_frame.f_code.co_filename == _FILE_NAME]
    place = f"line {own[-1].tb_lineno}: " if own else ""
    return f"{place}{type(error).__name__}: {error}".removesuffix(": ")
