"""The work behind the API's calls."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import pseudocc
from pseudocc import free_english
from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.judge import Limits, Run, TestCase, Verdict, load_uploaded_tests
from pseudocc.options import READER_OFF, Options
from pseudocc.running import Runnable, prepare
from pseudocc.serialise import diagnostic_to_json, to_json
from pseudocc.translation import Translation
from pseudocc.web.bodies import MOST_TESTS

Document = dict[str, Any]

_MOST_UNPACKED_BYTES = 3 << 20  # The tests must fit in a later request.
_TRACED_VALUES = 500
_RUN_OUTPUT_KEPT = 100_000
_SURPLUS_OUTPUT_KEPT = 10_000
_READ_LATER = "Free English is read when you compile, test or run."
_ENDLESS = "Look for a loop that never ends; the trace table helps."


def translate(request: Document, model: str | None, progress: Callable[[int], None]) -> Document:
    arguments = _arguments(request)
    if request["check"]:
        return _document(pseudocc.translate(**arguments, model=model, progress=progress))
    # A half-typed line must not wait for the reader.
    is_left = partial(free_english.is_for_reader, request["text"], request["style"], Options())
    try:
        preview = pseudocc.translate(**arguments, model=model, reader=READER_OFF)
    except InputError as error:
        if not is_left():
            raise
        fault = error.diagnostic
        raise InputError(fault.message, fault.span, f"{fault.hint} {_READ_LATER}") from error
    if not preview.ok and is_left():
        note = Diagnostic("note", "this preview is the grammar's alone", hint=_READ_LATER)
        preview = replace(preview, diagnostics=(*preview.diagnostics, note))
    return _document(preview)


def run(request: Document, model: str | None, progress: Callable[[int], None]) -> Document:
    """The translation, and under `run` what its program did with the input."""
    arguments = _arguments(request)
    text, style, tests, given, trace = map(arguments.pop, "text style tests input trace".split())
    runnable = prepare(text, style, Options(**arguments, model=model), tests, progress)
    translation = runnable.translation
    # A program that merely fails its tests is well worth running.
    ended = _execute(runnable, given, trace) if translation.ok or translation.tests else None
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


def _arguments(request: Document) -> Document:
    tests = [
        TestCase(test["name"] or str(number), test["input"], test["expected"])
        for number, test in enumerate(request["tests"], start=1)
    ]
    pins = {int(line): cpp for line, cpp in request["pins"].items()}
    return {**request, "tests": tests, "pins": pins}


def _document(translation: Translation) -> Document:
    document = to_json(translation)
    for test in document["tests"]:  # Else a short request could ask for a huge answer.
        test["actual"] = test["actual"][: len(test["expected"]) + _SURPLUS_OUTPUT_KEPT]
    return document


def _execute(runnable: Runnable, given: str, trace: bool) -> Document | None:
    judge, tests = runnable.judge(Limits(output_mb=1)), [TestCase("input", given, "")]
    checked = runnable.checked(_TRACED_VALUES * trace)
    outcome = judge.judge(checked.text, tests)
    if outcome.verdict is Verdict.COMPILE_ERROR:
        outcome = judge.judge(runnable.translation.code, tests)
    if not outcome.runs:
        return None
    ended = outcome.runs[0]
    report = checked.report(ended.stderr, runnable.compiled.true)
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
