"""Progress: a bar or a passing line on a terminal, and occasional lines in a log."""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pseudocc.cli.messages import plural, say

_SECONDS_BETWEEN_LINES = 30
_QUIET_SECONDS = 2.0


@contextmanager
def search_status() -> Iterator[Callable[[int], None] | None]:
    """On a terminal, explains a long wait in a line that is erased at the end.

    Gives the function to call with the number of trials.
    """
    if not sys.stderr.isatty():
        yield None
        return

    trials, shown = 0, ""
    ended = threading.Event()

    def count(number: int) -> None:
        nonlocal trials
        trials = number

    def show(text: str) -> None:
        nonlocal shown
        text = text[: shutil.get_terminal_size().columns - 1]  # A folded line cannot be erased.
        if text != shown:
            print(f"\r{' ' * len(shown)}\r{text}", end="", file=sys.stderr, flush=True)
            shown = text

    def watch() -> None:
        pause = _QUIET_SECONDS
        while not ended.wait(pause):
            step = f"Tried {plural(trials, 'program')}" if trials else "Working"
            show(f"{step}... (first runs are slower, while headers are precompiled)")
            pause = 0.2

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield count
    finally:
        ended.set()
        watcher.join()
        show("")


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function to call with the name of a step, how much of it is done, and its total."""
    if not sys.stderr.isatty():
        yield _Log().update
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    tasks: dict[str, TaskID] = {}
    with Progress(
        *columns, console=Console(stderr=True), refresh_per_second=2, redirect_stdout=False
    ) as bar:

        def update(step: str, done: int, total: int) -> None:
            if step not in tasks:
                tasks[step] = bar.add_task(step, total=total, completed=done)
            bar.update(tasks[step], completed=done)

        yield update


class _Log:
    def __init__(self) -> None:
        self._last = time.monotonic()

    def update(self, step: str, done: int, total: int) -> None:
        if time.monotonic() - self._last >= _SECONDS_BETWEEN_LINES:
            self._last = time.monotonic()
            say(f"{step}: {done} of {total}")
