"""What the writer should know of a plan: errors, doubts, repairs, and what the tests chose."""

import math
from collections.abc import Iterator, Sequence

from pseudocc.diagnostics import Diagnostic
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.ensemble import QUICK
from pseudocc.propose.ranking import coverage_features
from pseudocc.propose.words import words_of
from pseudocc.search.plan import Plan, Step
from pseudocc.search.planner import Planner
from pseudocc.syntax.outline import Statement
from pseudocc.syntax.wording import worded
from pseudocc.targets.cpp.program import spell_line

_DOUBTFUL = 0.6
_NOT_UNDERSTOOD = 0.4
_REWORD = "Word it more plainly, such as `set x to a + b` or `if x is 0`."


def remarks_on(planner: Planner, plan: Plan, passed: bool, strict: bool) -> Iterator[Diagnostic]:
    """Passing tests settles doubts, and unless we are strict, makes errors into warnings."""
    version = planner.version(plan.answers)
    pinned = {s.span.line for s, pin in planner.pins.items() if pin is not None}
    gaps = {statement.span.line for statement in plan.gaps}
    erring = set()
    doubts = () if passed else planner.outline.doubts
    for each in (*planner.outline.diagnostics, *doubts, *version.program.diagnostics):
        line = each.span.line if each.span else 0
        if line not in pinned:
            erring |= {line} if each.severity == "error" else set()
            is_forgiven = passed and not strict and line not in gaps
            severity = "warning" if each.severity == "error" and is_forgiven else each.severity
            yield Diagnostic(severity, each.message, each.span, each.hint)
    chooser = "the tests" if passed else "the compiler"
    for key, answer in plan.answers:
        if choice := version.program.chooser.met.get(key) or planner.version(
            ()
        ).program.chooser.met.get(key):
            yield Diagnostic("note", f"{choice.about}: {chooser} chose {answer}", choice.span)
    for statement, options in planner.options(plan, QUICK).items():
        step = plan.steps[statement]
        if statement.span.line in erring and not (step.candidate and step.candidate.contradicts):
            continue
        if step.candidate is None:
            yield _refusal(statement, version.ensemble.readings(statement, step.scope))
        elif doubt := _doubt(statement, step, step.candidate, options, passed):
            yield doubt
        elif statement in plan.edits:
            yield from _settled_by(chooser, statement, step.candidate, options)


def confidence(step: Step, options: Sequence[Candidate]) -> float:
    """The chance that the line says this, whatever its integer widths and line ends."""
    chosen = step.candidate
    if chosen is None:
        return 0.0
    alike = sum(
        math.exp(each.score) for each in options if each.line.essence == chosen.line.essence
    )
    return min(1.0, max(alike, 0.0 if chosen.contradicts else math.exp(chosen.score)))


def _refusal(statement: Statement, readings: Sequence[Candidate]) -> Diagnostic:
    fault = readings[0].line.faults[0] if readings and readings[0].line.faults else None
    if fault and fault.kind == "type":
        return Diagnostic("error", fault.subject, statement.span, "Check what each name holds.")
    return Diagnostic("error", "this line was not understood", statement.span, _REWORD)


def _doubt(
    statement: Statement, step: Step, chosen: Candidate, options: Sequence[Candidate], passed: bool
) -> Diagnostic | None:
    span, sureness, is_guess = statement.span, confidence(step, options), not statement.readings
    if chosen.origin == "given":
        return None
    is_wild = is_guess and (sureness < _NOT_UNDERSTOOD or _leaves_out(statement, step))
    if is_wild and not passed:
        return Diagnostic("error", "this line was not understood", span, _REWORD)
    if chosen.contradicts:
        hint = "Mend the line, or use --strict to see the program as it is written."
        return Diagnostic("warning", chosen.departure, span, hint)
    if chosen.hoisted:
        message = f"nothing declares `{chosen.hoisted[0].name}`, so a variable was added"
        return Diagnostic("warning", message, span)
    if passed and not is_wild:
        return None
    meant = f"taken to mean `{worded(chosen.reading)}`"
    if is_guess:
        return Diagnostic("warning", f"unusual wording, {meant}", span, _REWORD)
    if (sureness < _DOUBTFUL and statement.sureness is None) or chosen.is_guesswork:
        rival = next((each for each in options if each.line.essence != chosen.line.essence), None)
        hint = f"It could also mean `{worded(rival.reading)}`." if rival else _REWORD
        return Diagnostic("warning", f"doubtful line, {meant}", span, hint)
    return None


def _leaves_out(statement: Statement, step: Step) -> bool:
    code = spell_line(step.line.statements, step.scope)
    return coverage_features(words_of(statement.text), code, step.scope)["missed"] > 0


def _settled_by(
    chooser: str, statement: Statement, chosen: Candidate, options: Sequence[Candidate]
) -> Iterator[Diagnostic]:
    for about, answer in chosen.answers:
        yield Diagnostic("note", f"{about}: {chooser} chose {answer}", statement.span)
    if not chosen.answers and options:
        is_layout = chosen.line.essence == options[0].line.essence
        what = (
            "another spacing or width for this line"
            if is_layout
            else f"to read this line as `{worded(chosen.reading)}`"
        )
        yield Diagnostic("note", f"{chooser} chose {what}", statement.span)
