"""A class's submissions: translating each, and marking how it did."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pseudocc
from pseudocc.diagnostics import InputError
from pseudocc.translation import Translation


@dataclass(frozen=True)
class Submission:
    file: str
    content: bytes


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
