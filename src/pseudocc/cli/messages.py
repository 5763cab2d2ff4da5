"""What the commands say on standard error."""

import sys

from pseudocc.translation import TestResult, Translation

_EXCERPT_LINES = 10
_EXCERPT_WIDTH = 200
_CONTROL_CODES = {
    code: f"\\x{code:02x}" for code in [*range(0x20), *range(0x7F, 0xA0)] if chr(code) not in "\n\t"
}


def harmless(text: str) -> str:
    """The text with control codes spelt out: a stranger's file must not steer the terminal."""
    return text.translate(_CONTROL_CODES)


def say(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def explain(translation: Translation, file: str) -> None:
    """Report a translation's diagnostics, its first failing test, and how it ended."""
    for diagnostic in translation.diagnostics:
        say(diagnostic.render(file))
    failing = [test for test in translation.tests if test.verdict != "accepted"]
    if failing:
        say(_difference(failing[0]))
    total = len(translation.tests)
    outcome = {
        "passed": f"passed {total} of {plural(total, 'test')}",
        "compiled": "compiles; no tests were given",
        "unchecked": "not checked by a compiler",
        "failed": f"failed: passed {total - len(failing)} of {total}" if total else "failed",
    }[translation.status]
    if not_run := sum(test.verdict == "not_run" for test in failing):
        outcome += f", {not_run} not run"
    say(f"{file}: {outcome} ({translation.style} style, {plural(translation.trials, 'trial')})")


def _difference(test: TestResult) -> str:
    heading = f"test {test.name}: {test.verdict.replace('_', ' ')}"
    if test.only_white_space_differs:
        heading += " (only white space differs; --compare tokens ignores that)"
    parts = {"input": test.input, "expected": test.expected, "actual": test.actual}
    return "\n".join([heading, *(f"  {name}:\n{excerpt(text)}" for name, text in parts.items())])


def excerpt(text: str) -> str:
    lines = text.removesuffix("\n").split("\n") if text else ["(nothing)"]
    shown = [
        line if len(line) <= _EXCERPT_WIDTH else f"{line[:_EXCERPT_WIDTH]}..."
        for line in lines[:_EXCERPT_LINES]
    ]
    if len(lines) > len(shown):
        shown.append(f"... and {plural(len(lines) - len(shown), 'more line')}")
    return "\n".join(f"    {line}" for line in shown)
