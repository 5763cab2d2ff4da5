"""Choosing the command, and turning the ways in which it can end into exit statuses."""

import atexit
import contextlib
import gc
import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from pseudocc.cli.messages import say
from pseudocc.diagnostics import InputError

# Each is a module here, with a function of the same name or a Typer group called `app`.
COMMANDS = ("translate", "run", "mark", "judge", "serve", "benchmark", "report", "fetch", "model")
BAD_INPUT = 2
_BRIEF = (["translate"], ["run"])
"""The commands that spend most of their time in starting and ending."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run one command and exit with its status."""
    gc.set_threshold(20_000)  # Starting up makes many objects, and next to no garbage.
    atexit.register(gc.freeze)  # Nor is a last collection worth its time.
    statuses: list[object] = []
    if arguments is None and sys.argv[1:2] in _BRIEF:
        gc.set_threshold(2_000_000)  # Only a long search then needs a collection.
        atexit.register(_leave_at_once, statuses)  # First, so that it comes after all cleaning up.
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments))
    except SystemExit as ending:
        statuses.append(ending.code)
        raise


def _run(arguments: list[str]) -> NoReturn:
    _write_utf8()
    previous = signal.signal(signal.SIGTERM, _unwind)
    try:
        try:
            _build(arguments)(arguments, prog_name="pseudocc")
        finally:
            sys.stdout.flush()
    except InputError as error:
        say(str(error))
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        _abandon_output()
        sys.exit(1)
    except OSError as error:  # A full disk, say.
        say(str(InputError(error.strerror or str(error), file=str(error.filename or ""))))
        _abandon_output()
        sys.exit(BAD_INPUT)
    finally:
        signal.signal(signal.SIGTERM, previous)
    sys.exit(0)


def _build(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Boxed help leaves the text a quarter of an 80-column terminal.
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    # Only the command in use is imported, so that none pays for another's libraries.
    for name in [name for name in COMMANDS if [name] == arguments[:1]] or COMMANDS:
        module = importlib.import_module(f"pseudocc.cli.{name}")
        if isinstance(group := getattr(module, "app", None), typer.Typer):
            app.add_typer(group, name=name)
        else:
            app.command(name)(getattr(module, name))
        # A list of commands would otherwise cut each summary short at the first line or full stop.
        for command in (group or app).registered_commands:
            command.short_help = (command.callback.__doc__ or "").partition("\n")[0]
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"pseudocc {version('pseudocc')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A compiler from pseudocode to tested C++ or Python."""


def _write_utf8() -> None:
    """Output is UTF-8 whatever the locale, and an odd file name cannot break a message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _unwind(number: int, _frame: object) -> NoReturn:
    """Leave by an exception, so that processes and temporary files are cleaned up."""
    sys.exit(128 + number)


def _leave_at_once(statuses: list[object]) -> None:
    """Spares Python the work of taking its modules apart."""
    if statuses and isinstance(statuses[0], int):
        with contextlib.suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(statuses[0])


def _abandon_output() -> None:
    """Keep Python's last flush from failing once more."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
