"""Trying programs in rank order until one passes."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace

from pseudocc.diagnostics import Span
from pseudocc.frozen import frozen
from pseudocc.ir.passes.events import Sites
from pseudocc.ir.passes.rounds import with_most_rounds
from pseudocc.judge import BaseJudge, Limits, Optimise, Outcome, Run, TestCase, Verdict
from pseudocc.judge.folders import is_about_a_file
from pseudocc.propose.ensemble import EXHAUSTIVE
from pseudocc.search.assembling import Assembler
from pseudocc.search.evidence import Evidence, evidence_of
from pseudocc.search.frontier import Attempt, Frontier
from pseudocc.search.patience import Patience
from pseudocc.search.plan import Plan
from pseudocc.targets import languages
from pseudocc.targets.cpp.program import with_shared_headers
from pseudocc.targets.languages import Language, Source

# The sizes do not depend on the budget, so that a small budget tries what a large one tries first.
_BATCHES = (3, 6, 15, 30, 45)
_LATER_BATCH = 100
_LEAST_CPU_SECONDS = 0.04
_CPU_SECONDS_AFTER_A_TIMEOUT = 0.15
_SLOWDOWN_ALLOWED = 4
_CHEAP_SECONDS = 0.03
_CHEAP_TESTS = 50
_SECONDS_TO_START = 0.005
_ENDLESS_ROUNDS = 100_000


@frozen
class Tried:
    """A program and its verdict."""

    plan: Plan
    source: Source
    outcome: Outcome
    evidence: Evidence


@frozen
class EndlessLoop:
    span: Span
    rounds: int


@frozen
class Settings:
    budget: int = 100
    strict: bool = False
    language: Language = "cpp"
    learns: bool = True
    progress: Callable[[int], None] | None = None
    steps_to_run: int | None = None


class Search:
    """Without tests, a program passes if it compiles."""

    def __init__(
        self, assembler: Assembler, judge: BaseJudge, tests: Sequence[TestCase], settings: Settings
    ) -> None:
        self._assembler = assembler
        self._planner = planner = assembler.planner
        self._judge = judge
        self.tests = tests
        self.warnings = [judge.warning] if judge.warning else []
        self._checks = bool(tests) and planner.outline.dialect.tests_are_checked
        self._settings = settings
        self._frontier = Frontier(planner, tests, settings.strict, settings.learns)
        self._patience = Patience(judge.comparison, judge.limits)
        self.trials = 0
        self.history: list[Tried] = []

    @property
    def cut_short(self) -> int:
        """How many programs were never given the time that they might have needed."""
        return self._patience.refused

    def run(self, first: Plan) -> Tried:
        """The first program that passes, or else the best that keeps to the pseudocode."""
        return self._run_from(first, *(self._built_to_run(first) or self._judge_alone(first)))

    def with_departures(self) -> Tried:
        """What this search would have found if it were not strict."""
        settings, first = replace(self._settings, strict=False), self.history[0]
        lenient = Search(self._assembler, self._judge, self.tests, settings)
        lenient._checks = self._checks
        found = lenient._run_from(first.plan, first.source, first.outcome)
        return lenient.without_needless_departures(found)

    def _run_from(self, first: Plan, source: Source, outcome: Outcome) -> Tried:
        attempt = Attempt(first)
        tried = self._record(attempt, source, outcome)
        self._patience.note(attempt, tried.outcome, had_full_limits=True)
        if tried.outcome.accepted or _lacks_only_files(source, outcome):
            return tried
        limits = self._probing_limits(tried.outcome)
        for size in itertools.chain(_BATCHES, itertools.repeat(_LATER_BATCH)):
            if self.trials >= self._settings.budget:
                break
            if self.trials == 1 + sum(_BATCHES):
                self._frontier.look_harder(EXHAUSTIVE)
            attempts = self._frontier.take(size)[: self._settings.budget - self.trials]
            if not attempts:
                break
            if passed := self._try_batch(attempts, limits):
                return passed
        return self.best_as_written()

    def best_as_written(self) -> Tried:
        """Only a program that passes, or first compiles, has earned a place before the first."""
        faithful = [tried for tried in self.history if not tried.plan.departs] or self.history
        compiled = [t for t in faithful if t.outcome.verdict is not Verdict.COMPILE_ERROR]
        best = next((t for t in compiled if t.outcome.accepted), (compiled or faithful)[0])
        return best if best is self.history[0] or best.outcome.accepted else self.in_full(best.plan)

    def without_needless_departures(self, found: Tried) -> Tried:
        """Takes back each repair that contradicts its line, if the tests pass without it."""
        first = self.history[0].plan
        if not found.outcome.accepted or len(found.plan.edits) < 2:
            return found
        for statement in [s for s, pick in found.plan.edits.items() if pick.contradicts]:
            kept = {each: pick for each, pick in found.plan.edits.items() if each is not statement}
            start = self._planner.best(found.plan.answers) if found.plan.answers else first
            tried = self.in_full(self._planner.revise(start, kept))
            found = tried if tried.outcome.accepted else found
        return found

    def all_runs(self, tried: Tried) -> list[Run]:
        """A run for every test. Those after one that hit a limit say that they were not run."""
        return tried.outcome.runs_on(self.tests)

    def endless_loop(self, plan: Plan, test: TestCase) -> EndlessLoop | None:
        """The first loop to go round far more often than the test's size explains."""
        sites, rounds = Sites(), _ENDLESS_ROUNDS * (1 + len(test.input + test.expected) // 10_000)
        program = with_most_rounds(self._assembler.program(plan), sites, rounds)
        source = Source(languages.speller(self._settings.language)(program), sites)
        for run in self._judge.judge(source.text, [test], optimise=Optimise.NEVER).runs:
            if (mistake := source.report(run.stderr).mistake) and mistake.span:
                return EndlessLoop(mistake.span, rounds)
        return None

    def in_full(self, plan: Plan) -> Tried:
        """On all tests, with the full limits. It counts as no trial."""
        return self._tried(plan, *self._judge_alone(plan))

    def _tried(self, plan: Plan, source: Source, outcome: Outcome) -> Tried:
        rows = (source.lines[e.line - 1] for e in outcome.errors if 0 < e.line <= len(source.lines))
        erring = dict.fromkeys(filter(None, (self._assembler.statements.get(r.key) for r in rows)))
        return Tried(
            plan, source, outcome, evidence_of(outcome, tuple(erring), plan, len(self.tests))
        )

    def _source(self, plan: Plan) -> Source:
        program, dialect = self._assembler.program(plan), self._planner.outline.dialect
        if self._checks:
            return languages.checked(program, self._settings.language, dialect.overflow == "error")
        return self._plain(plan)

    def _plain(self, plan: Plan) -> Source:
        return Source(self._assembler.listing(plan, self._settings.language))

    def _built_to_run(self, plan: Plan) -> tuple[Source, Outcome] | None:
        """A run needs the build with checks. If that compiles, no other is needed."""
        language, steps = self._settings.language, self._settings.steps_to_run
        if steps is None or self.tests:
            return None
        program, dialect = self._assembler.program(plan), self._planner.outline.dialect
        if "main" not in program.functions:
            return None
        source = languages.checked(program, language, dialect.overflow == "error", steps)
        outcome = self._judge.judge(source.text)
        return (source, outcome) if outcome.accepted else None

    def _judge_alone(self, plan: Plan) -> tuple[Source, Outcome]:
        """What the user gets has no checks. It must pass too, and must not fail for their sake."""
        source = self._source(plan)
        outcome = self._judge.judge(source.text, self.tests, all_tests=True)
        is_slow = self._is_only_slow(outcome)
        if not (self._checks and (outcome.accepted or outcome.errors or is_slow)):
            return source, outcome
        plain = self._plain(plan)
        optimise = Optimise.AT_ONCE if is_slow else Optimise.IF_SLOW
        bare = self._judge.judge(plain.text, self.tests, all_tests=True, optimise=optimise)
        if is_slow and not bare.accepted:
            return source, outcome
        if not (outcome.accepted or bare.errors):
            self._checks = False
            cause = "made the program too slow" if is_slow else "do not compile in this program"
            self.warnings.append(f"the tests ran without the run-time checks, which {cause}")
        return plain, bare

    def _is_only_slow(self, outcome: Outcome) -> bool:
        run = outcome.failure
        if run is None or run.verdict is not Verdict.TIME_LIMIT:
            return False
        return self._judge.comparison.may_go_on_to_match(run.output, run.test.expected)

    def _try_batch(self, attempts: list[Attempt], limits: Limits) -> Tried | None:
        sources = [self._source(attempt.plan) for attempt in attempts]
        if self._settings.language == "cpp":
            listings = with_shared_headers([source.listing for source in sources])
            sources = [Source(new, old.sites) for new, old in zip(listings, sources, strict=True)]
        texts = [source.text for source in sources]
        runs = self.history[0].outcome.runs
        # Running on after a failure tells more, but is worth it only while runs are cheap.
        is_cheap = len(self.tests) <= _CHEAP_TESTS and _seconds_of_work(runs) < _CHEAP_SECONDS
        failed = [run.test for run in runs if run.verdict is not Verdict.ACCEPTED]
        tests = self.tests if is_cheap else sorted(self.tests, key=lambda test: test not in failed)
        outcomes = self._judge.judge_batch(
            texts, tests, all_tests=is_cheap, limits=limits, optimise=Optimise.NEVER
        )
        with contextlib.closing(outcomes):
            for attempt, source, outcome in zip(attempts, sources, outcomes, strict=True):
                outcome = self._settle(attempt, source, outcome, is_cheap)
                if outcome.accepted:
                    source, outcome = self._judge_alone(attempt.plan)
                tried = self._record(attempt, source, outcome)
                if outcome.accepted:
                    return tried
        return None

    def _settle(
        self, attempt: Attempt, source: Source, outcome: Outcome, all_tests: bool
    ) -> Outcome:
        """The outcome under the full limits, if the tight ones may have kept it from passing.

        This can't wait until the search gives up: a later program might pass meanwhile, and
        then the budget would decide after how many trials the search succeeds.
        """
        patience = self._patience
        goes_again = patience.might_pass(outcome) and patience.grant(attempt, self.trials)
        if goes_again:
            tests = sorted(self.tests, key=lambda test: test is not outcome.runs[-1].test)
            outcome = self._judge.judge(
                source.text,
                self.tests if all_tests else tests,
                all_tests=all_tests,
                optimise=Optimise.AT_ONCE,
            )
        patience.note(attempt, outcome, had_full_limits=goes_again)
        return outcome

    def _record(self, attempt: Attempt, source: Source, outcome: Outcome) -> Tried:
        self.trials += 1
        self.history.append(self._tried(attempt.plan, source, outcome))
        self._frontier.record(attempt, self.history[-1].evidence)
        if self._settings.progress:
            self._settings.progress(self.trials)
        return self.history[-1]

    def _probing_limits(self, first: Outcome) -> Limits:
        """Endless loops would eat the search's time, so a variant first gets little of it."""
        limits = self._judge.limits
        if not first.runs or first.runs[-1].verdict.is_limit:
            seconds = _CPU_SECONDS_AFTER_A_TIMEOUT
        else:
            slowest = max(run.cpu_seconds for run in first.runs)
            seconds = max(_LEAST_CPU_SECONDS, _SLOWDOWN_ALLOWED * slowest)
        longest = max((len(test.expected) + len(test.input) for test in self.tests), default=0)
        seconds = min(limits.cpu_seconds, seconds + longest / 1e6)
        return replace(
            limits, cpu_seconds=seconds, output_mb=min(limits.output_mb, 1 + longest // 2**18)
        )


def _seconds_of_work(runs: Sequence[Run]) -> float:
    """Less the time that any run takes, so that noise does not steer the search."""
    ended = (run for run in runs if not run.verdict.is_limit)
    return sum(max(0.0, run.cpu_seconds - _SECONDS_TO_START) for run in ended)


def _lacks_only_files(source: Source, outcome: Outcome) -> bool:
    """No edit of the program would put them there."""
    failed = [run for run in outcome.runs if run.verdict is not Verdict.ACCEPTED]
    return bool(failed) and all(is_about_a_file(source.report(x.stderr).mistake) for x in failed)
