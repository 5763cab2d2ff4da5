"""`translate`, and the leaner calls that `run` and the benchmark make."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from pseudocc import judge
from pseudocc.diagnostics import Diagnostic
from pseudocc.drafts import (
    Draft,
    draft_of,
    drafts_of,
    needs_missing_compiler,
    planner_for,
)
from pseudocc.frozen import frozen
from pseudocc.judge import (
    INSTALL_ADVICE,
    BaseJudge,
    Comparison,
    Compiler,
    Judge,
    Limits,
    PythonJudge,
    TestCase,
    find_compiler,
)
from pseudocc.judge.comparison import AnyOutput
from pseudocc.models import model_signature
from pseudocc.options import PARTS, Options
from pseudocc.search.account import Compiled
from pseudocc.search.assembling import Assembler
from pseudocc.search.trials import Search, Settings
from pseudocc.syntax.outline import Outline, Statement
from pseudocc.targets.cpp.program import spell_line
from pseudocc.targets.languages import Language
from pseudocc.translation import Target, Translation

__all__ = ["PARTS", "Options", "model_signature", "translate"]

Tests = str | os.PathLike[str] | Iterable[TestCase | tuple[str, str]] | None
Progress = Callable[[int], None] | None


@frozen
class Found:
    """What a search ended with."""

    source: str
    passed: bool
    trials: int
    code: Mapping[Statement, str]


def translate(
    text: str | bytes,
    tests: Tests = None,
    *,
    budget: int = 100,
    compare: str = "tokens",
    tolerance: float | None = None,
    strict: bool = False,
    comments: bool = True,
    prompts: bool = True,
    style: str | None = None,
    model: str | os.PathLike[str] | None = None,
    pins: Mapping[int, str] | None = None,
    check: bool = True,
    progress: Progress = None,
    limits: Limits | None = None,
    to: Target = "cpp",
    reader: str | os.PathLike[str] | None = None,
    lines: bool = True,
) -> Translation:
    """Translates pseudocode to the first program that passes `tests`, or else compiles.

    `tests` is a folder or a SPoC test file, or pairs of input and expected output. At most `budget`
    programs are tried, and `progress` hears the count after each. `strict` forbids repairs that
    contradict the pseudocode. `pins` fixes the C++ of source lines, by their numbers. With `check`
    false no compiler runs. `to` is the language of the result's `code`. `reader` is the
    folder of the model that reads free English, or "off". With `lines` false the result's `lines`
    is empty, which saves a long program much time. Bad input raises `InputError`.
    """
    options = Options(
        budget, compare, tolerance, strict, comments, prompts, model, pins, check, limits, to
    )
    options = replace(options, reader=reader, lines=lines)
    return compile_text(text, style, _test_cases(tests), options, progress).translation


def compile_text(
    text: str | bytes,
    style: str | None,
    tests: Sequence[TestCase],
    options: Options,
    progress: Progress = None,
) -> Compiled:
    """Tries the likelier of the grammar's outline and the reader's, and with tests the other."""
    drafts, notes = drafts_of(text, style, tests, options)
    results: list[Compiled] = []
    trials = 0
    for at, draft in enumerate(drafts if tests and options.check else drafts[:1]):
        budget = -(-(options.budget - trials) // (len(drafts) - at if tests else 1))
        if budget < 1 or any(r.translation.ok and not r.translation.repairs for r in results):
            break
        counted = partial(_count_on, progress, trials) if progress else None
        results.append(_finished(draft, tests, replace(options, budget=budget), counted, True))
        trials += results[-1].translation.trials
    best = max(results, key=lambda each: (each.translation.ok, each.translation.passed_as_written))
    diagnostics = (*notes, *best.translation.diagnostics)
    return replace(
        best, translation=replace(best.translation, trials=trials, diagnostics=diagnostics)
    )


def _count_on(progress: Callable[[int], None], before: int, count: int) -> None:
    progress(before + count)


def compile_outline(outline: Outline, tests: Sequence[TestCase], options: Options) -> Compiled:
    return _finished(draft_of(outline, tests, options), tests, options, None, explain=False)


def _finished(
    draft: Draft, tests: Sequence[TestCase], options: Options, progress: Progress, explain: bool
) -> Compiled:
    """`explain` goes on after the search: to undo repairs that a passing program can spare, or to
    find the slip that a strict search was not allowed to mend.
    """
    account, first, lacks_compiler = draft.account, draft.first, needs_missing_compiler(options)
    assembler, language = account.assembler, account.language
    if not options.check or (not tests and draft.errors):
        return account.unchecked(first)
    if lacks_compiler and not tests:
        message = "no C++ compiler was found, so this program has not been checked"
        return account.unchecked(first, Diagnostic("warning", message, hint=INSTALL_ADVICE))
    message = "no C++ compiler was found, so the tests ran this program in Python"
    notes = [Diagnostic("note", message, hint=INSTALL_ADVICE)] * lacks_compiler
    if account.refusal(first):
        return account.unchecked(first, *notes)
    search = _search(assembler, tests, options, language, progress)
    found, repaired = search.run(first), None
    if explain and options.strict and tests and not found.outcome.accepted:
        repaired = search.with_departures()
    elif explain:
        found = search.without_needless_departures(found)
    return account.checked(search, found, repaired, *notes)


def search_outline(outline: Outline, tests: Sequence[TestCase], options: Options) -> Found:
    planner = planner_for(outline, options)
    search = _search(Assembler(planner), tests, options, "cpp", None)
    found = search.run(planner.best())
    code = {s: spell_line(step.line.statements, step.scope) for s, step in found.plan.steps.items()}
    return Found(found.source.text, found.outcome.accepted, search.trials, code)


def judge_for(options: Options, language: Language = "cpp") -> BaseJudge:
    """The judge that a search with these options uses. It remembers the last programs built."""
    comparison = Comparison(options.compare, options.tolerance)
    if language == "python":
        return PythonJudge(comparison, options.limits)
    return _judge(comparison, options.limits, find_compiler())


def runner_for(limits: Limits | None, language: Language) -> BaseJudge:
    """A judge that only runs programs, and leaves their output to be compared."""
    if language == "python":
        return _python_runner(limits)
    return _judge(AnyOutput(), limits, find_compiler())


@lru_cache(maxsize=4)
def _python_runner(limits: Limits | None) -> PythonJudge:
    return PythonJudge(AnyOutput(), limits)


@lru_cache(maxsize=4)
def _judge(comparison: Comparison, limits: Limits | None, compiler: Compiler | None) -> Judge:
    return Judge(comparison, limits, compiler)


def _search(
    assembler: Assembler,
    tests: Sequence[TestCase],
    options: Options,
    language: Language,
    progress: Progress,
) -> Search:
    strict = options.strict or not tests  # Only tests can demand a departure.
    learns = "verdicts" not in options.without
    settings = Settings(options.budget, strict, language, learns, progress, options.steps_to_run)
    if options.compare != "values" or not tests:
        return Search(assembler, judge_for(options, language), tests, settings)
    from pseudocc.values.comparing import Expectations
    from pseudocc.values.judging import TaggingAssembler, ValuesJudge

    tagging = TaggingAssembler(assembler.planner)
    expectations = Expectations(tests, tolerance=options.tolerance)
    by_values = ValuesJudge(runner_for(options.limits, language), tagging, expectations)
    return Search(tagging, by_values, tests, settings)


def _test_cases(tests: Tests) -> tuple[TestCase, ...]:
    if isinstance(tests, str | os.PathLike):
        return judge.load_tests(tests)
    return tuple(
        test if isinstance(test, TestCase) else TestCase(str(number), *test)
        for number, test in enumerate(tests or (), start=1)
    )
