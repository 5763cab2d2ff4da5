"""SPoC's format, which has all the tests in one file."""

import re

from pseudocc.diagnostics import InputError, Span
from pseudocc.judge.testcases.case import TestCase

END_INPUT = "###ENDINPUT###"
END_OUTPUT = "###ENDOUTPUT###"
FORMATS = (
    "Give a folder or zip file of NAME.in files, each with a NAME.out or NAME.ans, or one file "
    f"that repeats: input, {END_INPUT}, output, {END_OUTPUT}."
)


def parse(text: str, file: str) -> list[TestCase]:
    tests: list[TestCase] = []
    given: str | None = None
    start = 0

    def malformed(message: str, offset: int) -> InputError:
        return InputError(message, Span(text.count("\n", 0, offset) + 1), FORMATS, file)

    for marker in re.finditer(f"({END_INPUT}|{END_OUTPUT})[ \t]*(?:\n|\\Z)", text):
        due = END_INPUT if given is None else END_OUTPUT
        if marker[1] != due:
            raise malformed(f"found {marker[1]} where {due} was due", marker.start())
        part, start = text[start : marker.start()], marker.end()
        if given is None:
            given = part
        else:
            tests.append(TestCase(str(len(tests) + 1), given, part))
            given = None
    if given is not None or text[start:].strip():
        due = END_INPUT if given is None else END_OUTPUT
        raise malformed(f"the test here has no {due}", start)
    return tests
