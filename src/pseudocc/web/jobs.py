"""The work behind the API's calls."""

import io
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import pseudocc
from pseudocc import syntax
from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.judge import Judge, Limits, Run, TestCase, Verdict, load_uploaded_tests
from pseudocc.serialise import diagnostic_to_json, to_json
from pseudocc.syntax.outline import Outline
from pseudocc.tracing import instrument, read_report
from pseudocc.translation import Translation
from pseudocc.web.bodies import MOST_TESTS

Document = dict[str, Any]

_MOST_UNPACKED_BYTES = 3 << 20  # The tests must fit in a later request.
_TRACED_VALUES = 500
_RUN_OUTPUT_KEPT = 100_000
_SURPLUS_OUTPUT_KEPT = 10_000
_ENDLESS = "Look for a loop that never ends; the trace table helps."


def translate(request: Document, model: str | None, progress: Callable[[int], None]) -> Document:
    return _document(_translation(request, model, progress))


def run(request: Document, model: str | None, progress: Callable[[int], None]) -> Document:
    """The translation, and under `run` what its program did with the input."""
    given, trace = request.pop("input"), request.pop("trace")
    translation = _translation(request, model, progress)
    if not translation.has_main:
        hint = "Add lines at the top level that call them and print the results."
        raise InputError("there is nothing to run: the text only defines functions", hint=hint)
    # A program that merely fails its tests is well worth running.
    is_runnable = translation.ok or bool(translation.tests)
    outline = syntax.read(request["text"], request["style"])
    ended = _execute(translation, outline, given, trace) if is_runnable else None
    return {**_document(translation), "run": ended}


def read_tests(files: Mapping[str, bytes]) -> Document:
    """The tests in some files, read as `--tests` reads a folder of them, or a lone file."""
    try:
        tests = load_uploaded_tests(files, _MOST_UNPACKED_BYTES)
    except InputError as error:
        file = error.file and f"{error.file}: "
        raise InputError(file + error.diagnostic.message, hint=error.diagnostic.hint) from error
    if len(tests) > MOST_TESTS:
        message = f"there are {len(tests):,} tests, and the workbench takes {MOST_TESTS}"
        raise InputError(message, hint="Give fewer, or use pseudocc translate --tests.")
    return {"tests": [asdict(test) for test in tests]}


def _translation(
    request: Document, model: str | None, progress: Callable[[int], None]
) -> Translation:
    tests = [
        TestCase(test["name"] or str(number), test["input"], test["expected"])
        for number, test in enumerate(request["tests"], start=1)
    ]
    pins = {int(line): cpp for line, cpp in request["pins"].items()}
    arguments = {**request, "tests": tests, "pins": pins}
    return pseudocc.translate(**arguments, model=model, progress=progress)


def _document(translation: Translation) -> Document:
    document = to_json(translation)
    for test in document["tests"]:  # Else a short request could ask for a huge answer.
        test["actual"] = test["actual"][: len(test["expected"]) + _SURPLUS_OUTPUT_KEPT]
    return document


def _execute(
    translation: Translation, outline: Outline, given: str, trace: bool
) -> Document | None:
    judge, tests = Judge(limits=Limits(output_mb=1)), [TestCase("input", given, "")]
    outcome = judge.judge(instrument(translation, outline, _TRACED_VALUES * trace), tests)
    if outcome.verdict is Verdict.COMPILE_ERROR:  # Pinned C++ may not take the checks.
        outcome = judge.judge(translation.cpp, tests)
    if not outcome.runs:
        return None
    ended = outcome.runs[0]
    report = read_report(io.StringIO(ended.stderr), outline)
    mistake = report.mistake or _bad_ending(ended)
    return {
        "output": ended.output[:_RUN_OUTPUT_KEPT],
        "is_cut_short": len(ended.output) > _RUN_OUTPUT_KEPT,
        "mistake": diagnostic_to_json(mistake) if mistake else None,
        "trace": asdict(report.table) if trace else None,
    }


def _bad_ending(ended: Run) -> Diagnostic | None:
    if ended.verdict in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER):
        return None
    if ended.verdict.is_limit:
        return Diagnostic("error", f"the program was stopped: it {ended.detail}", hint=_ENDLESS)
    return Diagnostic("error", f"the program failed: {ended.detail}")
