"""Telling the user what became of each line."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pseudocc.cpp.meaning import gist, meaning
from pseudocc.cpp.printing import Source
from pseudocc.diagnostics import Diagnostic
from pseudocc.judge import Run
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.ensemble import QUICK
from pseudocc.propose.ranking import coverage_features
from pseudocc.propose.words import words_of
from pseudocc.pseudocode.outline import Statement
from pseudocc.search.assembling import assemble
from pseudocc.search.blame import blame
from pseudocc.search.edits import Options
from pseudocc.search.plan import Plan
from pseudocc.search.planner import Planner
from pseudocc.search.trials import Search, Tried
from pseudocc.translation import Alternative, Line, Status, TestResult, Translation

_DOUBTFUL = 0.6
_NOT_UNDERSTOOD = 0.4
_NEGLIGIBLE = math.log(0.001)
_MOST_ALTERNATIVES = 5
_REWORD = "Word it more plainly, such as `set x to a + b` or `if x is 0`, or pin its C++."
_BANNERS = {
    "error": "FAILED: the pseudocode has errors. This is the best attempt at it.",
    "compile": "FAILED: no program compiled. This is the best attempt.",
    "tests": "FAILED: no program passed the tests. This is the program as written.",
}


class Account:
    def __init__(self, planner: Planner, comments: bool, strict: bool) -> None:
        self._planner = planner
        self._comments = comments
        self._strict = strict

    def has_errors(self, plan: Plan) -> bool:
        return any(each.severity == "error" for each in self._about_the_text(plan, False))

    def unchecked(self, plan: Plan, *extra: Diagnostic) -> Translation:
        diagnostics = [*self._about_the_text(plan, False), *extra]
        has_errors = any(each.severity == "error" for each in diagnostics)
        return self._translation(plan, "unchecked", "error" * has_errors, diagnostics)

    def checked(self, search: Search, found: Tried, repaired: Tried | None = None) -> Translation:
        """`repaired` is what a search that may contradict the pseudocode found instead."""
        plan, accepted = found.plan, found.outcome.accepted
        passed = accepted and bool(search.tests)
        diagnostics = list(self._about_the_text(plan, passed))
        failure = "error" * any(each.severity == "error" for each in diagnostics)
        if not accepted:
            confidences = {s: _confidence(plan, s, o) for s, o in self._options(plan).items()}
            diagnostics.append(blame(search, found, confidences, repaired))
            failure = "compile" if found.outcome.errors else "tests"
        if search.warning:
            diagnostics.append(Diagnostic("warning", search.warning))
        runs = search.all_runs(found)
        as_written = search.all_runs(search.best_as_written()) if plan.departs else runs
        translation = self._translation(
            plan,
            "passed" if passed else "compiled",
            failure,
            diagnostics,
            search.trials,
            runs,
            sum(run.verdict == "accepted" for run in as_written),
        )
        return replace(translation, repairs=_repairs(repaired or found))

    def _options(self, plan: Plan) -> Options:
        return self._planner.options(plan, QUICK)

    def _translation(
        self,
        plan: Plan,
        status: Status,
        failure: str,
        diagnostics: list[Diagnostic],
        trials: int = 0,
        runs: Sequence[Run] = (),
        passed_as_written: int = 0,
    ) -> Translation:
        banner = [_BANNERS[failure]] if failure else []
        source = assemble(self._planner, plan, self._comments, banner)
        tests = tuple(
            TestResult(r.test.name, r.verdict.value, r.test.input, r.test.expected, r.output,
                       r.only_white_space_differs)
            for r in runs
        )  # fmt: skip
        return Translation(
            source.text,
            "failed" if failure else status,
            self._planner.outline.style,
            tuple(self._lines(plan, source)),
            tuple(sorted(diagnostics, key=lambda d: d.span.line if d.span else math.inf)),
            trials,
            tests,
            passed_as_written,
            source.has_main,
        )

    def _lines(self, plan: Plan, source: Source) -> Iterator[Line]:
        rows = defaultdict(list)
        for number, key in source.keys().items():
            rows[key].append(number)
        sharing = Counter(statement.span.line for statement in plan.steps)
        for statement, options in self._options(plan).items():
            step = plan.steps[statement]
            # A pin holds for a whole source line, and brings no helpers with it.
            others = [
                Alternative(each.code, round(math.exp(each.score), 3))
                for each in options
                if meaning(each.code) != meaning(step.code) and sharing[statement.span.line] == 1
                if not each.hoisted and not each.helpers and each.score > _NEGLIGIBLE
            ]
            yield Line(
                statement.span.line,
                statement.text,
                step.code,
                tuple(rows[self._planner.index[statement]]),
                round(_confidence(plan, statement, options), 3),
                tuple(others[:_MOST_ALTERNATIVES]),
                step.candidate.departure if step.candidate else "",
                self._planner.pins.get(statement) is not None,
            )

    def _about_the_text(self, plan: Plan, passed: bool) -> Iterator[Diagnostic]:
        """Passing tests settles doubts, and unless we are strict, makes errors into warnings."""
        facts = self._planner.reading(plan.choices).facts
        pinned = {s.span.line for s, pin in self._planner.pins.items() if pin is not None}
        gaps = {statement.span.line for statement in plan.gaps}
        reported = set()
        for each in (*self._planner.outline.diagnostics, *facts.diagnostics):
            line = each.span.line if each.span else 0
            if line not in pinned:
                reported.add((line, each.severity))
                is_forgiven = passed and not self._strict and line not in gaps
                severity = "warning" if each.severity == "error" and is_forgiven else each.severity
                yield Diagnostic(severity, each.message, each.span, each.hint)
        chooser = "the tests" if passed else "the compiler"
        for decision in self._planner.reading(plan.choices).decisions:
            if choice := dict(plan.choices).get(decision.key):
                message = f"{decision.description}: {chooser} chose {choice}"
                yield Diagnostic("note", message, decision.span)
        for statement, options in self._options(plan).items():
            doubt = _doubt(plan, statement, options, passed)
            if doubt and (statement.span.line, "error") not in reported:
                yield doubt


def _repairs(tried: Tried) -> tuple[str, ...]:
    steps = tried.plan.steps.items() if tried.outcome.accepted else ()
    return tuple(
        f"line {statement.span.line}: {step.candidate.departure}"
        for statement, step in steps
        if step.candidate and step.candidate.departure
    )


def _confidence(plan: Plan, statement: Statement, options: Sequence[Candidate]) -> float:
    """The chance that the line says this, whatever its integer widths and line ends."""
    chosen = plan.steps[statement].candidate
    if chosen is None:
        return 0.0
    alike = sum(math.exp(each.score) for each in options if gist(each.code) == gist(chosen.code))
    return min(1.0, max(alike, math.exp(chosen.score) if not chosen.departure else 0.0))


def _doubt(
    plan: Plan, statement: Statement, options: Sequence[Candidate], passed: bool
) -> Diagnostic | None:
    step = plan.steps[statement]
    chosen, span = step.candidate, statement.span
    confidence = _confidence(plan, statement, options)
    if chosen and chosen.origin == "given":
        return None
    left_out = coverage_features(words_of(statement.text), step.code, step.scope)["missed"]
    is_guess = not statement.readings
    is_wild = is_guess and (confidence < _NOT_UNDERSTOOD or left_out > 0)
    if chosen is None or (is_wild and not passed):
        return Diagnostic("error", "this line was not understood", span, _REWORD)
    if chosen.departure:
        hint = "Mend the line, or use --strict to see the program as it is written."
        return Diagnostic("warning", f"line {span.line} {chosen.departure}", span, hint)
    if chosen.hoisted:
        message = f"nothing declares a name in this line, so `{' '.join(chosen.hoisted)}` was added"
        return Diagnostic("warning", message, span)
    if passed and not is_wild:
        return None
    if is_guess:
        return Diagnostic(
            "warning", f"unusual wording, taken to mean `{chosen.code}`", span, _REWORD
        )
    if confidence < _DOUBTFUL or chosen.is_guesswork:
        rival = next((each for each in options if gist(each.code) != gist(chosen.code)), None)
        hint = f"It could also mean `{rival.code}`." if rival else _REWORD
        return Diagnostic("warning", f"doubtful line, taken to mean `{chosen.code}`", span, hint)
    return None
