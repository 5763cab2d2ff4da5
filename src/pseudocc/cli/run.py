"""`pseudocc run`."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Annotated

import typer

from pseudocc.cli import options
from pseudocc.cli.messages import explain, say
from pseudocc.cli.progress import search_status
from pseudocc.cli.sources import STANDARD_INPUT, display_name, read_source
from pseudocc.control_codes import harmless
from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.ir.passes.trace import TraceTable
from pseudocc.judge import Limits, Outcome, Verdict
from pseudocc.judge.folders import explained, folder_beside, opens_files
from pseudocc.options import Options
from pseudocc.running import TRACED_STEPS, prepare

_FILES_MB, _NEW_FILES = 256, 1_000


def run(
    file: Annotated[str, typer.Argument(help="Pseudocode; - is standard input.")],
    trace: Annotated[
        bool, typer.Option("--trace", help="Print a trace table when the program ends.")
    ] = False,
    trace_limit: Annotated[
        int, typer.Option(min=1, max=100_000, help="The most steps to trace.")
    ] = TRACED_STEPS,
    files: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The folder of the program's files. Default: NAME.files beside it."
        ),
    ] = None,
    style: options.Style = None,
    prompts: options.Prompts = True,
    model: options.Model = None,
    reader: options.Reader = None,
    time_limit: Annotated[float, typer.Option(metavar="SECONDS", help="CPU time.")] = 10,
    memory_limit: options.MemoryLimit = Limits.memory_mb,
) -> None:
    """Translate pseudocode and run it, with this terminal's input and output."""

    name = display_name(file)
    limits = Limits(time_limit, memory_mb=memory_limit, files_mb=_FILES_MB, new_files=_NEW_FILES)
    steps = trace_limit if trace else 0
    settings = Options(
        prompts=prompts, model=model, limits=limits, reader=reader, steps_to_run=steps, lines=False
    )
    try:
        source = read_source(file)
        with search_status() as progress:
            runnable = prepare(source, style, settings, progress=progress)
        translation = runnable.translation
        if not translation.ok:
            explain(translation, name)
            raise typer.Exit(1)
        checked = runnable.checked(steps)
    except InputError as error:
        error.file = error.file or name
        raise
    for diagnostic in translation.diagnostics:
        say(diagnostic.render(name))

    judge, folder = runnable.judge(limits), files or _usual_folder(file)
    if judge.warning and opens_files(checked.text):
        say(Diagnostic("warning", judge.warning).render())
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace", newline="\n") as events:
        try:
            with _standard_error_into(events):
                outcome = judge.run_interactively(checked.text, folder)
        finally:  # After Ctrl-C too: a trace is how an endless loop is understood.
            events.seek(0)
            report = checked.report(events, runnable.compiled.true)
            sys.stderr.write(harmless(report.other_text))
            if trace and report.table.rows:
                _print_table(report.table)
    if outcome.verdict is Verdict.COMPILE_ERROR:
        say(Diagnostic("warning", "this program runs without checks or a trace").render(name))
        outcome = judge.run_interactively(translation.code, folder)
    if mistake := report.mistake or _ending(outcome):
        say(explained(mistake, folder).render(name))
        raise typer.Exit(1)


def _usual_folder(file: str) -> Path:
    folder = folder_beside(Path("stdin" if file == STANDARD_INPUT else file))
    if folder.is_symlink():  # It may have come with the program, from someone else.
        hint = "To let the program use the folder that it leads to, name that with --files."
        raise InputError("the folder of the program's files is a link", None, hint, str(folder))
    return folder


@contextlib.contextmanager
def _standard_error_into(file: IO[str]) -> Iterator[None]:
    """The program inherits our descriptors, and may open no file of its own."""
    sys.stderr.flush()
    saved = os.dup(2)
    os.dup2(file.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _ending(outcome: Outcome) -> Diagnostic | None:
    if outcome.verdict is Verdict.TIME_LIMIT:
        hint = "Look for a loop that never ends (--trace helps), or raise --time-limit."
        return Diagnostic("error", "the program used up its CPU time", None, hint)
    if outcome.verdict is Verdict.MEMORY_LIMIT:
        return Diagnostic("error", "the program used up its memory", None, "Raise --memory-limit.")
    if outcome.verdict is Verdict.OUTPUT_LIMIT:
        hint = "Look for a loop that never ends (--trace helps)."
        return Diagnostic("error", f"the program {outcome.runs[0].detail}", None, hint)
    if outcome.verdict in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER):
        return None
    detail = outcome.runs[0].detail if outcome.runs else outcome.errors[0].message
    return Diagnostic("error", f"the program failed: {detail or outcome.verdict.value}")


def _print_table(table: TraceTable) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=box.SQUARE)
    for heading in table.columns:
        grid.add_column(Text(harmless(heading)), overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(harmless(cell)) for cell in row))
    # Into a file or a pipe, no row is folded to fit a screen.
    Console(width=None if sys.stdout.isatty() else 10_000).print(grid)
    if table.is_cut_short:
        say("The table stops here, but the program went on; --trace-limit makes it longer.")
