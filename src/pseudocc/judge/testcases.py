"""Reading tests: a folder of inputs and answers, or a SPoC file."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from pseudocc.diagnostics import InputError, Span
from pseudocc.source import decode

_END_INPUT = "###ENDINPUT###"
_END_OUTPUT = "###ENDOUTPUT###"
_ANSWER_SUFFIXES = (".out", ".ans")
_MAX_FILE_BYTES = 256 << 20
_CONTROL = re.compile(r"[\x01-\x08]")
_FORMATS = (
    "Give a folder of NAME.in files, each with a NAME.out or NAME.ans, or one file that "
    f"repeats: input, {_END_INPUT}, output, {_END_OUTPUT}."
)


@dataclass(frozen=True)
class TestCase:
    __test__: ClassVar[bool] = False  # Tells pytest that this is no class of tests.

    name: str
    input: str
    expected: str


def load_tests(path: str | os.PathLike[str]) -> tuple[TestCase, ...]:
    """The tests at `path`, of which there is at least one."""
    place = Path(path)
    try:
        tests = _from_folder(place) if place.is_dir() else _from_spoc_file(place)
    except OSError as error:
        file = str(error.filename or place)
        message = f"cannot read the tests: {error.strerror}"
        raise InputError(message, hint=_FORMATS, file=file) from error
    if not tests:
        raise InputError("there are no tests here", hint=_FORMATS, file=str(place))
    return tuple(tests)


def _from_folder(folder: Path) -> list[TestCase]:
    files = [file for file in folder.iterdir() if not file.name.startswith(".")]
    inputs = {file.stem: file for file in files if file.suffix.lower() == ".in"}
    answers = {
        file.stem: file
        for suffix in reversed(_ANSWER_SUFFIXES)
        for file in files
        if file.suffix.lower() == suffix
    }
    for name in sorted(inputs.keys() - answers.keys(), key=_natural_order):
        hint = f"Put its expected output in {name}.out or {name}.ans."
        raise InputError("this test has no answer", hint=hint, file=str(inputs[name]))
    for name in sorted(answers.keys() - inputs.keys() - {"a"}, key=_natural_order):  # a.out
        hint = f"Put its input in {name}.in, which may be empty."
        raise InputError("this answer has no input", hint=hint, file=str(answers[name]))
    return [
        TestCase(name, _read(inputs[name]), _read(answers[name]))
        for name in sorted(inputs, key=_natural_order)
    ]


def _natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", name)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def _from_spoc_file(file: Path) -> list[TestCase]:
    text = _read(file)
    tests: list[TestCase] = []
    given: str | None = None
    start = 0

    def malformed(message: str, offset: int) -> InputError:
        return InputError(message, Span(text.count("\n", 0, offset) + 1), _FORMATS, str(file))

    for marker in re.finditer(f"({_END_INPUT}|{_END_OUTPUT})[ \t]*(?:\n|\\Z)", text):
        due = _END_INPUT if given is None else _END_OUTPUT
        if marker[1] != due:
            raise malformed(f"found {marker[1]} where {due} was due", marker.start())
        part, start = text[start : marker.start()], marker.end()
        if given is None:
            given = part
        else:
            tests.append(TestCase(str(len(tests) + 1), given, part))
            given = None
    if given is not None or text[start:].strip():
        due = _END_INPUT if given is None else _END_OUTPUT
        raise malformed(f"the test here has no {due}", start)
    return tests


def _read(file: Path) -> str:
    with file.open("rb") as stream:
        data = stream.read(_MAX_FILE_BYTES + 1)
    if len(data) > _MAX_FILE_BYTES:
        raise InputError(f"a test file may hold {_MAX_FILE_BYTES >> 20} MB", file=str(file))
    text = decode(data)
    if "\0" in text or (0 in data and _CONTROL.search(text)):  # Some binaries pass for UTF-16.
        raise InputError("this is a binary file, not a test", hint=_FORMATS, file=str(file))
    return text.replace("\r\n", "\n")
