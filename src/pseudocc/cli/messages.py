"""What the commands say on standard error."""

import sys

from pseudocc.control_codes import harmless, harmless_name
from pseudocc.translation import TestResult, Translation

_EXCERPT_LINES = 10
_EXCERPT_WIDTH = 200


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
    effort = f"{translation.style} style, {plural(translation.trials, 'trial')}"
    say(f"{harmless_name(file)}: {outcome} ({effort})")


def _difference(test: TestResult) -> str:
    heading = f"test {harmless_name(test.name)}: {test.verdict.replace('_', ' ')}"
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
