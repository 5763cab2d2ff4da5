"""A total or a record so far that is never given its starting value."""

from pseudocc.semantics.model import Program, Step, Symbol
from pseudocc.semantics.trees import bare
from pseudocc.syntax import tree as t

_ORDERS = ("<", ">", "<=", ">=")


def check_starting_values(program: Program) -> None:
    erring = {each.span for each in program.diagnostics if each.severity == "error"}
    uses: dict[Symbol, list[Step]] = {}
    for step in program.steps:
        for name in dict.fromkeys(name for name, role in step.mentions if role != "declare"):
            if symbol := step.routine.symbols.get(name):
                uses.setdefault(symbol, []).append(step)
    for symbol, steps in uses.items():
        name = symbol.name
        if symbol.passing or symbol.type.is_container or name in program.unread_words:
            continue
        # Between routines and across jumps, the order of the text is not that of the run.
        is_unordered = symbol.shared or steps[0].routine.has_jumps
        if is_unordered and any(_gives(step, name) for step in steps):
            continue
        first = next(
            (step for step in steps if _gives(step, name) or _needs(step, steps, name)), None
        )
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
    is_first_test = not getattr(step.action, "chained", False)
    return is_first_test and any(
        s.statement in lines and (name, "set") in s.mentions for s in steps
    )
