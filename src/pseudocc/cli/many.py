"""`pseudocc translate` on several files: a whole class at once."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pseudocc import api, free_english
from pseudocc.batch.class_folder import ClassFolder, taking_turns
from pseudocc.batch.class_table import FILE
from pseudocc.batch.submissions import Mark, Submission, mark_of, translate_submission
from pseudocc.batch.workers import Crash, Workers
from pseudocc.cli.languages import LANGUAGES
from pseudocc.cli.messages import explain, plural, say
from pseudocc.cli.progress import progress_bar
from pseudocc.cli.saving import save
from pseudocc.cli.sources import read_source
from pseudocc.control_codes import harmless, harmless_name
from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.dialects import dialect_named
from pseudocc.judge import Comparison
from pseudocc.outputs import Inputs, Output
from pseudocc.serialise import error_to_json, to_json
from pseudocc.translation import Translation

_EXIT_STATUS = {"failed": 1, "refused": 2}
_COLOURS = {"passed": "green", "repaired": "yellow", "failed": "red", "refused": "red"}
_Outcome = Translation | InputError


def translate_many(
    files: Sequence[str],
    folder: Path,
    inputs: Inputs,
    arguments: dict[str, Any],
    workers: Workers,
    as_json: bool,
    force: bool,
) -> int:
    """Translate each file into the folder, show the table, and return the worst exit status."""
    _check_shared(arguments)
    tests = len(arguments["tests"] or ())
    with taking_turns(folder, lambda: say(f"Waiting for another run that writes to {folder}")):
        target = ClassFolder(folder, files, LANGUAGES[arguments["to"]], inputs, force)
        if not tests:
            target.protect_marks()
        files = list(target.outputs)
        outcomes: dict[str, tuple[_Outcome, str]] = {}
        with progress_bar() as progress:
            progress("Translating", 0, len(files))
            for file, outcome in _translate(files, arguments, workers):
                outcomes[file] = _save(outcome, file, target.outputs[file])
                progress("Translating", len(outcomes), len(files))
        marks = [mark_of(file, outcomes[file][0], tests, outcomes[file][1]) for file in files]
        target.record(marks)

    for file in files:
        _tell(file, outcomes[file][0], as_json)
    _show_table(marks)
    earlier = len(target.table) - len(marks)
    say(f"Wrote {folder / FILE}" + (f", keeping {plural(earlier, 'other row')}" if earlier else ""))
    return max(_EXIT_STATUS.get(mark.status, 0) for mark in marks)


def _check_shared(arguments: dict[str, Any]) -> None:
    """A fault that all files share is told once, and blames none of them."""
    api.model_signature(arguments["model"])
    free_english.check_reader(arguments["reader"])
    Comparison(arguments["compare"], arguments["tolerance"])
    if arguments["style"] is not None:
        dialect_named(arguments["style"])


def _translate(
    files: Sequence[str], arguments: dict[str, Any], workers: Workers
) -> Iterator[tuple[str, _Outcome]]:
    submissions = []
    for file in files:
        try:
            submissions.append(Submission(file, read_source(file)))
        except InputError as error:
            yield file, error
    for submission, outcome in workers.map(partial(translate_submission, arguments), submissions):
        if isinstance(outcome, Crash):
            fault = Diagnostic("error", f"pseudocc itself failed on this file: {outcome.message}")
            yield submission.file, Translation("", "failed", "unknown", (), (fault,))
        else:
            yield submission.file, outcome


def _save(outcome: _Outcome, file: str, output: Output) -> tuple[_Outcome, str]:
    """The outcome once saved, and the name of the program if one was written."""
    try:
        is_written = isinstance(outcome, Translation) and save(outcome, file, output)
    except InputError as error:
        return error, ""
    return outcome, output.path.name if is_written else ""


def _tell(file: str, outcome: _Outcome, as_json: bool) -> None:
    if isinstance(outcome, InputError):
        say(outcome.diagnostic.render(outcome.file or file))
    else:
        explain(outcome, file)
    if as_json:
        data = error_to_json(outcome) if isinstance(outcome, InputError) else to_json(outcome)
        print(json.dumps({"file": file, **data}))


def _show_table(marks: Sequence[Mark]) -> None:
    table = Table(box=box.SIMPLE_HEAD)
    for title in ("File", "Status", "Tests as written", "Repair that would pass", "Error"):
        table.add_column(title, overflow="fold")
    for mark in marks:
        table.add_row(
            Text(harmless_name(mark.file)),
            Text(mark.status, _COLOURS.get(mark.status, "")),
            f"{mark.passed_as_written}/{mark.tests}" if mark.tests else "",
            Text(harmless(mark.repair)),
            Text(harmless(mark.message)),
        )
    console = Console(stderr=True)
    if not console.is_terminal:
        console.width = 1000  # In a log, each file keeps to one line.
    console.print(table)
