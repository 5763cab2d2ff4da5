"""Naming the line most likely to be at fault when no program passes."""

from collections.abc import Mapping

from pseudocc.diagnostics import Diagnostic
from pseudocc.pseudocode.outline import Statement
from pseudocc.search.evidence import evidence_of
from pseudocc.search.trials import Search, Tried


def blame(
    search: Search, found: Tried, confidences: Mapping[Statement, float], repaired: Tried | None
) -> Diagnostic:
    tried = f"{search.trials} program{'s' * (search.trials != 1)}"
    evidence = evidence_of(found.outcome, found.source, found.plan, len(search.tests))
    if found.outcome.errors:
        span = evidence.erring[0].span if evidence.erring else None
        message = f"nothing compiled ({tried} tried): {found.outcome.errors[0].message}"
        return Diagnostic(
            "error", message, span, "Check the types of this line's names, or pin its C++."
        )
    if search.cut_short:
        tried += f" tried, {search.cut_short} stopped early as variants of an endless one"
    else:
        tried += " tried"
    message = f"nothing passed the tests ({tried}); this line is the likeliest cause"
    if repaired and repaired.outcome.accepted:
        for statement, candidate in repaired.plan.edits.items():
            if candidate.departure:
                return Diagnostic("error", message, statement.span, f"It {candidate.departure}.")
    best = max(search.history, key=lambda each: each.fitness - 0.01 * len(each.plan.edits))
    if best.fitness > found.fitness and best.plan.edits:
        statement, candidate = next(iter(best.plan.edits.items()))
        hint = f"With `{candidate.code}` the output comes closer."
        return Diagnostic("error", message, statement.span, hint)
    printing = [each for each, step in found.plan.steps.items() if "cout" in step.code]
    if evidence.only_white_space and printing:
        return Diagnostic("error", message, printing[-1].span, "Only white space differs.")
    # Among lines that are equally sure, a longer one has more room for a slip.
    suspect = min(confidences, key=lambda each: (round(confidences[each], 1), -len(each.text)))
    return Diagnostic("error", message, suspect.span)
