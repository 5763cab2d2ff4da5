"""`pseudocc judge`: verdicts on C++ and Python files."""

import contextlib
import json
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from pseudocc.cli import options
from pseudocc.cli.messages import excerpt, plural, say
from pseudocc.cli.sources import display_name, read_source
from pseudocc.control_codes import harmless_name
from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.judge import (
    BaseJudge,
    Comparison,
    Judge,
    Limits,
    Outcome,
    PythonJudge,
    TestCase,
    load_tests,
)
from pseudocc.source import decode

_SHOWN_ERRORS = 3


def judge(
    files: Annotated[list[str], typer.Argument(help="C++, or NAME.py; `-` reads stdin.")],
    tests: Annotated[Path, options.TESTS],
    compare: options.Compare = "tokens",
    tolerance: options.Tolerance = None,
    time_limit: options.TimeLimit = Limits.cpu_seconds,
    wall_limit: options.WallLimit = None,
    memory_limit: options.MemoryLimit = Limits.memory_mb,
    output_limit: options.OutputLimit = Limits.output_mb,
    alone: Annotated[
        bool, typer.Option("--alone", help="Build each file by itself, never in a batch. Slower.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object for each file.")] = False,
) -> None:
    """Run C++ or Python programs on tests, contained and within limits."""
    limits = Limits(time_limit, wall_limit, memory_limit, output_limit)
    comparison = Comparison(compare, tolerance)
    cases = load_tests(tests)
    # Decoded as the tests are, or an accent in a string would not match the same one in an answer.
    sources = [decode(read_source(file)) for file in files]
    kinds = [PythonJudge if file.lower().endswith(".py") else Judge for file in files]
    engines = {kind: kind(comparison, limits) for kind in dict.fromkeys(kinds)}
    for warning in dict.fromkeys(each.warning for each in engines.values() if each.warning):
        say(Diagnostic("warning", warning).render())
    outcomes = _outcomes([engines[kind] for kind in kinds], sources, cases, alone)
    accepted = 0
    with contextlib.closing(outcomes):
        for name, source, outcome in zip(map(display_name, files), sources, outcomes, strict=True):
            accepted += outcome.accepted
            if as_json:
                print(json.dumps(_record(name, outcome, cases)), flush=True)
                continue
            print(_headline(name, outcome, len(cases)), flush=True)
            _explain(name, source, outcome, in_full=len(files) == 1)
    if len(files) > 1 and not as_json:
        say(f"{accepted} of {plural(len(files), 'file')} accepted")
    if accepted < len(files):
        raise typer.Exit(1)


def _outcomes(
    engines: Sequence[BaseJudge], sources: Sequence[str], tests: Sequence[TestCase], alone: bool
) -> Generator[Outcome, None, None]:
    """Each source's outcome by its engine, in order. An engine's sources make one batch."""
    with contextlib.ExitStack() as stack:
        batches = {}
        for engine in dict.fromkeys(engines):
            own = [source for source, each in zip(sources, engines, strict=True) if each is engine]
            batch = engine.judge_batch(own, tests, all_tests=True)
            batches[engine] = stack.enter_context(contextlib.closing(batch))
        for source, engine in zip(sources, engines, strict=True):
            yield engine.judge(source, tests, all_tests=True) if alone else next(batches[engine])


def _record(name: str, outcome: Outcome, tests: Sequence[TestCase]) -> dict[str, object]:
    return {
        "file": name,
        "verdict": outcome.verdict,
        "passed": outcome.passed,
        "total": len(tests),
        "errors": [{"line": error.line, "message": error.message} for error in outcome.errors],
        "tests": [
            {
                "name": run.test.name,
                "verdict": run.verdict,
                "cpu_seconds": run.cpu_seconds,
                "detail": run.detail,
                "only_white_space_differs": run.only_white_space_differs,
            }
            for run in outcome.runs_on(tests)
        ],
    }


def _headline(name: str, outcome: Outcome, total: int) -> str:
    line = f"{name}: {outcome.verdict.replace('_', ' ')}"
    if failure := outcome.failure:
        detail = "only white space differs" if failure.only_white_space_differs else failure.detail
        line += f" on test {failure.test.name}" + (f" ({detail})" if detail else "")
    if outcome.runs:
        line += f", passed {outcome.passed} of {total}"
        if len(outcome.runs) < total:
            line += f", {total - len(outcome.runs)} not run"
    return harmless_name(line)


def _explain(name: str, source: str, outcome: Outcome, *, in_full: bool) -> None:
    lines = source.split("\n")
    for error in outcome.errors[: _SHOWN_ERRORS if in_full else 1]:
        quoted = "".join(lines[error.line - 1 : error.line])[:200]
        span = Span(error.line, quoted) if error.line else None
        say(Diagnostic("error", error.message, span).render(name))
    if in_full and (failure := outcome.failure):
        parts = {"input": failure.test.input, "expected": failure.test.expected}
        parts |= {"actual": failure.output} | ({"stderr": failure.stderr} if failure.stderr else {})
        for title, text in parts.items():
            say(f"  {title}:\n{excerpt(text)}")
