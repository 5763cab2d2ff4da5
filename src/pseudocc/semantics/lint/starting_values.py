"""A total or a record so far that is never given its starting value."""

from pseudocc.semantics.model import Program, Step
from pseudocc.semantics.trees import bare
from pseudocc.syntax import tree as t

_ORDERS = ("<", ">", "<=", ">=")


def check_starting_values(program: Program) -> None:
    erring = {each.span for each in program.diagnostics if each.severity == "error"}
    for symbol, uses in program.uses.items():
        name, steps = symbol.name, [step for step, role in uses if role != "declare"]
        if symbol.passing or symbol.type.is_container or not steps:
            continue
        # Between routines and across jumps, the order of the text is not that of the run.
        is_unordered = symbol.shared or steps[0].routine.has_jumps
        if is_unordered and any(_gives(step, name) for step in steps):
            continue
        first = next((x for x in steps if _gives(x, name) or _needs(x, steps, name)), None)
        if first and not _gives(first, name) and not erring & {step.span for step in steps}:
            start = "empty" if symbol.type.is_text else "at 0"
            message = f"`{name}` has no value yet, so it starts {start}"
            program.report("warning", message, first.span, "Set it before this line is reached.")


def _gives(step: Step, name: str) -> bool:
    """Whether the step may give the variable a value without looking at it. A routine may."""
    calls = (node for node in step.nodes if isinstance(node, t.Call))
    if any(t.Name(name) in call.arguments for call in calls):
        return True
    roles = [role for each, role in step.mentions if each == name and role != "declare"]
    return roles[0] != "use" or isinstance(step.action, t.Read) or "loop" in roles


def _needs(step: Step, steps: list[Step], name: str) -> bool:
    """Whether it is `total = total + x`, or the test of `if x > best then best = x`."""
    if (name, "set") in step.mentions:
        return True
    test = bare(step.action.condition) if isinstance(step.action, t.If) else None
    if not (isinstance(test, t.Binary) and test.operator in _ORDERS):
        return False
    lines = (step.statement, *(step.statement.body or ()))
    is_set = any(each.statement in lines and (name, "set") in each.mentions for each in steps)
    return is_set and not getattr(step.action, "chained", False)
