"""Saying why no program passed. A line is named only where something points to it."""

from pseudocc.diagnostics import Diagnostic
from pseudocc.ir import nodes as ir
from pseudocc.judge import Verdict
from pseudocc.propose.departures import difference
from pseudocc.search.trials import Search, Tried
from pseudocc.semantics.model import Program
from pseudocc.syntax import tree as t


def blame(search: Search, found: Tried, program: Program, repaired: Tried | None) -> Diagnostic:
    tried = f"{search.trials} program{'s' * (search.trials != 1)} tried"
    if found.outcome.errors:
        span = next((statement.span for statement in found.evidence.erring), None)
        message = f"nothing compiled ({tried}): {found.outcome.errors[0].message}"
        return Diagnostic("error", message, span, "Check the types of this line's names.")
    if search.cut_short:
        tried += f", {search.cut_short} stopped early as variants of an endless one"
    failed = f"nothing passed the tests ({tried})"
    if _only_prompts_differ(search, found, program):
        hint = "Use --no-prompts, or put the prompts into the expected output."
        return Diagnostic("error", f"{failed}; only the prompts differ", None, hint)
    run = found.outcome.failure
    if run and (mistake := found.source.report(run.stderr).mistake):
        message = f"on test {run.test.name}, {mistake.message}"
        return Diagnostic("error", message, mistake.span, mistake.hint)
    likeliest = f"{failed}; this line is the likeliest cause"
    if repaired and repaired.outcome.accepted:
        for statement, candidate in repaired.plan.edits.items():
            if candidate.contradicts:
                said = candidate.departure
                return Diagnostic("error", likeliest, statement.span, f"T{said[1:]}.")
    best = max(search.history, key=lambda each: (each.outcome.passed, -len(each.plan.edits)))
    if best.outcome.passed > found.outcome.passed and len(best.plan.edits) == 1:
        ((statement, candidate),) = best.plan.edits.items()
        if written := found.plan.steps[statement].candidate:
            hint = f"More tests pass if {difference(written.reading, candidate.reading)}."
            return Diagnostic("error", likeliest, statement.span, hint)
    if found.evidence.only_white_space:
        printing = [each for each, step in found.plan.steps.items() if step.line.has(ir.Print)]
        span = printing[0].span if len(printing) == 1 else None
        return Diagnostic("error", f"{failed}; only white space differs", span)
    return Diagnostic("error", failed)


def _only_prompts_differ(search: Search, found: Tried, program: Program) -> bool:
    """Whether every test passes once the prompts are taken out of what was printed."""
    prompts = {text for text in _prompts(program) if text.strip()}
    runs = found.outcome.runs
    if not prompts or len(runs) < len(search.tests):
        return False
    ended = (Verdict.ACCEPTED, Verdict.WRONG_ANSWER)
    return all(
        run.verdict in ended
        and "\n".join(row for row in run.output.split("\n") if row not in prompts).split()
        == run.test.expected.split()
        for run in runs
    )


def _prompts(program: Program) -> list[str]:
    found = []
    for step in program.steps:
        if isinstance(step.action, t.Print) and step.statement in program.prompts:
            found.append("".join(getattr(item, "value", "") for item in step.action.items))
        for node in step.nodes:
            match node:
                case t.Read(_, t.Text(prompt)) | t.Builtin("input", (t.Text(prompt),)):
                    found.append(prompt)
    return found
