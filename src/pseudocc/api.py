"""`translate`, and the leaner calls that the benchmark makes."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from pseudocc import pseudocode
from pseudocc.analyse import Decision, analyse
from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.judge import (
    INSTALL_ADVICE,
    Comparison,
    Compiler,
    Judge,
    Limits,
    TestCase,
    find_compiler,
    load_tests,
)
from pseudocc.models import model_signature, open_model
from pseudocc.options import PARTS, Options
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.ensemble import EXHAUSTIVE, Ensemble, Sources
from pseudocc.propose.grammar import GrammarProposer
from pseudocc.propose.words import words_of
from pseudocc.pseudocode.outline import Outline, Statement
from pseudocc.search.account import Account
from pseudocc.search.pins import pinned
from pseudocc.search.plan import Choices
from pseudocc.search.planner import Planner, Reading
from pseudocc.search.trials import Search, Settings
from pseudocc.translation import Translation

__all__ = ["PARTS", "Options", "model_signature", "translate"]

Tests = str | os.PathLike[str] | Iterable[TestCase | tuple[str, str]] | None
Progress = Callable[[int], None] | None

_STYLES_THAT_THE_MODEL_KNOWS = ("english", "spoc")
_WIDTH = Decision("integer width", Span(1), "the width of integers", ("64 bits", "32 bits"))


@dataclass(frozen=True)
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
) -> Translation:
    """Translates pseudocode to the first C++ program that passes `tests`, or else compiles.

    `tests` is a folder or a SPoC test file, or pairs of input and expected output. At most `budget`
    programs are tried, and `progress` hears the count after each. `strict` forbids repairs that
    contradict the pseudocode. `pins` fixes the C++ of source lines, by their numbers. With `check`
    false no compiler runs. Bad input raises `InputError`.
    """
    options = Options(
        budget, compare, tolerance, strict, comments, prompts, model, pins, check, limits
    )
    cases = _test_cases(tests)
    return translate_outline(pseudocode.read(text, style), cases, options, progress, explain=True)


def translate_outline(
    outline: Outline,
    tests: Sequence[TestCase],
    options: Options,
    progress: Progress = None,
    explain: bool = False,
) -> Translation:
    """`explain` goes on after the search: to undo repairs that a passing program can spare, or to
    find the slip that a strict search was not allowed to mend.
    """
    Comparison(options.compare, options.tolerance)
    planner = planner_for(outline, options)
    first = planner.best()
    account = Account(planner, options.comments, options.strict)
    if not options.check or (account.has_errors(first) and not tests):
        return account.unchecked(first)
    if not tests and find_compiler() is None:
        message = "no C++ compiler was found, so this program has not been checked"
        return account.unchecked(first, Diagnostic("warning", message, hint=INSTALL_ADVICE))
    search = _search(planner, tests, options, progress)
    found = search.run(first)
    if explain and options.strict and tests and not found.outcome.accepted:
        lenient = _search(planner, tests, replace(options, strict=False), progress)
        repaired = lenient.without_needless_departures(lenient.run(first))
        return account.checked(search, found, repaired)
    return account.checked(search, search.without_needless_departures(found) if explain else found)


def search_outline(outline: Outline, tests: Sequence[TestCase], options: Options) -> Found:
    planner = planner_for(outline, options)
    search = _search(planner, tests, options, None)
    found = search.run(planner.best())
    code = {statement: step.code for statement, step in found.plan.steps.items()}
    return Found(found.source.text, found.outcome.accepted, search.trials, code)


def candidates(
    outline: Outline, options: Options, width: int = EXHAUSTIVE.width
) -> Mapping[Statement, tuple[Candidate, ...]]:
    """Each line's ranked candidates, in the context of the best ones for the lines before it."""
    planner = planner_for(outline, options, may_widen=False)
    ranked = planner.options(planner.best(), EXHAUSTIVE._replace(width=width))
    return {statement: found[:width] for statement, found in ranked.items()}


def planner_for(outline: Outline, options: Options, may_widen: bool = True) -> Planner:
    """Without `may_widen`, each line keeps the integer width that it would have by itself."""
    widens = may_widen and "repairs" not in options.without and _leaves_width_open(outline)
    if options.model is not None:
        open_model(options.model)  # A damaged folder is reported even if no line needs it.
    guesser = cache(lambda: open_model(options.model)(outline))

    def reading_for(choices: Choices) -> Reading:
        facts = analyse(outline, dict(choices))
        grammar = GrammarProposer(facts, options.prompts)
        sources = Sources(
            None if "model" in options.without else guesser,
            None if "grammar" in options.without else grammar,
            repairs="repairs" not in options.without,
            guess_read_lines=outline.style in _STYLES_THAT_THE_MODEL_KNOWS,
            wide_integers=widens and _WIDTH.key not in dict(choices),
        )
        return Reading(facts, grammar, Ensemble(sources), facts.decisions + (_WIDTH,) * widens)

    return Planner(outline, reading_for, pinned(outline, options.pins or {}))


def _leaves_width_open(outline: Outline) -> bool:
    """An overflow passes small tests, so an "integer" has 64 bits. SPoC's writers say "int" too."""
    words = {word.text.lower() for each in outline.walk() for word in words_of(each.text)}
    return outline.style == "spoc" or (outline.style == "english" and not words & {"int", "ints"})


def judge_for(options: Options) -> Judge:
    """The judge that a search with these options uses. It remembers the last programs built."""
    return _judge(Comparison(options.compare, options.tolerance), options.limits, find_compiler())


@lru_cache(maxsize=4)
def _judge(comparison: Comparison, limits: Limits | None, compiler: Compiler | None) -> Judge:
    return Judge(comparison, limits, compiler)


def _search(
    planner: Planner, tests: Sequence[TestCase], options: Options, progress: Progress
) -> Search:
    strict = options.strict or not tests  # Only tests can demand a departure.
    learns = "verdicts" not in options.without
    settings = Settings(options.budget, strict, options.comments, learns, progress)
    return Search(planner, judge_for(options), tests, settings)


def _test_cases(tests: Tests) -> tuple[TestCase, ...]:
    if isinstance(tests, str | os.PathLike):
        return load_tests(tests)
    return tuple(
        test if isinstance(test, TestCase) else TestCase(str(number), *test)
        for number, test in enumerate(tests or (), start=1)
    )
