"""A class's submissions: translating each, and the table of how they did."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

import pseudocc
from pseudocc.diagnostics import InputError
from pseudocc.translation import Translation

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


@dataclass(frozen=True)
class Submission:
    file: str
    content: bytes
    output: Path


@dataclass(frozen=True)
class Mark:
    """A row of the table. The counts stand apart, since a spreadsheet reads 3/5 as a date."""

    file: str
    status: str
    passed_as_written: int
    tests: int
    repair: str = ""
    """Departures from the pseudocode with which the program would pass all tests."""
    message: str = ""
    output: str = ""


def translate_submission(
    arguments: Mapping[str, Any], submission: Submission
) -> Translation | InputError:
    """Translate with these keyword arguments. A bad file is a result here, and ends no run."""
    try:
        return pseudocc.translate(submission.content, **arguments)
    except InputError as error:
        return error


def mark_of(file: str, outcome: Translation | InputError, tests: int, output: str = "") -> Mark:
    if isinstance(outcome, InputError):
        status, diagnostics, passed, repairs = "refused", [outcome.diagnostic], 0, []
    else:
        repairs = list(outcome.repairs)
        status = "repaired" if repairs and outcome.ok else outcome.status
        diagnostics, passed = list(outcome.diagnostics), outcome.passed_as_written
    error = next((item for item in diagnostics if item.severity == "error"), None)
    place = f"line {error.span.line}: " if error and error.span else ""
    message = place + error.message.partition("\n")[0] if error else ""
    return Mark(file, status, passed, tests, "; ".join(repairs), message, output)


def output_paths(files: Sequence[str], folder: Path) -> list[Path]:
    """A C++ file for each input. Inputs of one name are told apart by folder, or else numbered."""
    stems = [Path(file).stem for file in files]
    folded = [stem.casefold() for stem in stems]  # Some file systems ignore case.
    paths, taken = [], set()
    for file, stem in zip(files, stems, strict=True):
        namesakes = [
            other for other, key in zip(files, folded, strict=True) if key == stem.casefold()
        ]
        if len({Path(other).parent for other in namesakes}) > 1:
            stem = f"{Path(file).absolute().parent.name}-{stem}"
        name, number = stem, 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(name.casefold())
        paths.append(folder / f"{name}.cpp")
    return paths


def marks_as_csv(marks: Sequence[Mark]) -> bytes:
    """The table for a spreadsheet: no cell is a formula, and a byte-order mark says it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(field.name for field in fields(Mark))
    writer.writerows(map(_inert, astuple(mark)) for mark in marks)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = " ".join(cell.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
