"""Showing a run's progress: a bar on a terminal, and plain lines everywhere."""

import contextlib
from collections.abc import Callable, Iterator
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, TextColumn
from rich.progress import Progress as Bar

from pseudocc.control_codes import harmless
from pseudocc.diagnostics import Diagnostic
from pseudocc.seq2seq.training.events import Event, Listener, Progress


@contextlib.contextmanager
def shown_progress() -> Iterator[Listener]:
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = (BarColumn(), TextColumn("{task.description}"))
    with Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("preparing", total=None)

        def show(event: Event) -> None:
            if isinstance(event, Diagnostic):
                console.print(harmless(event.render()))
            elif isinstance(event, Progress):
                left = timedelta(seconds=round(event.seconds_left))
                place = f"step {event.step}/{event.steps}  {left} left"
                bar.update(task, completed=event.step, total=event.steps, description=place)
                if event.loss is not None:
                    console.print(f"{place}  loss {event.loss:.4f}  rate {event.learning_rate:.2e}")
            else:
                scores = f"loss {event.loss:.4f}  exact {event.exact:.2f}%"
                console.print(f"step {event.step}  validation {scores}")

        yield show


@contextlib.contextmanager
def shown_count(total: int) -> Iterator[Callable[[int], None]]:
    """A bar with the time left, on a terminal only."""
    console = Console(stderr=True)
    with Bar(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("decoding", total=total)
        yield lambda done: bar.update(task, completed=done)
