"""Readings that would compile, although the writer can hardly have meant them."""

from difflib import get_close_matches
from itertools import islice

from pseudocc.semantics.model import Program, Step
from pseudocc.semantics.trees import COMPARISONS
from pseudocc.syntax import tree as t


def check_misreadings(program: Program) -> None:
    _check_idle_changes(program)
    _check_lone_phrases(program)
    for step, node in program.nodes():
        if isinstance(node, t.Binary) and node.operator in ("and", "or"):
            _check_truths(program, step, node)
        elif isinstance(node, t.Binary) and node.operator == "*":
            sides = [program.type_of(step.routine, side) for side in (node.left, node.right)]
            if all(x.is_container for x in sides) and any(x.kind != "set" for x in sides):
                hint = "Use a loop, and work on one element at a time."
                program.report("error", "a list cannot be multiplied by a list", step.span, hint)


def check_dead_ends(program: Program) -> None:
    """A name that only ever feeds itself, as in `increment coumt`, is likely to be misspelt."""

    for symbol, uses in program.uses.items():
        name, step = symbol.name, uses[0][0]
        if symbol.passing or not all(_feeds_itself(each, name) for each, _ in uses):
            continue
        hint = "Check its spelling, or print it."
        others = [other for other in islice(step.routine.symbols, 50) if other != name]
        if close := get_close_matches(name, others, 1):
            hint = f"Did you mean `{close[0]}`?"
        program.report("warning", f"`{name}` is changed here, but never used", step.span, hint)


def _feeds_itself(step: Step, name: str) -> bool:
    is_simple = isinstance(step.action, t.Assign | t.Evaluate)
    return is_simple and {(name, "use"), (name, "set")} <= set(step.mentions)


def _check_lone_phrases(program: Program) -> None:
    """In `take x out of y`, a wording that the grammar lacks may pass for a new name."""
    for step in program.steps:
        for name, role in step.mentions:
            words = name.replace("_", " ")
            is_phrase = name.count("_") > 1 and words in step.statement.text
            if role != "use" and is_phrase and len(program.steps_about(name)) == 1:
                message = f'"{words}" is taken as the name of a variable, which is never used'
                program.report("warning", message, step.span, "Word the line more plainly.")


def _check_idle_changes(program: Program) -> None:
    """Sorting, swapping or scaling a variable does not give it its first value."""
    for symbol, uses in program.uses.items():
        changes = [step for step, role in uses if role != "use"]
        if symbol.passing or not changes or not all(_rearranges(x.action) for x in changes):
            continue
        name, step = symbol.name, changes[0]
        calls = (node for _, node in program.nodes(name) if isinstance(node, t.Call))
        if any(t.Name(name) in call.arguments for call in calls):
            continue  # The routine may fill it.
        written = name if name in step.statement.text else name.replace("_", " ")
        hint = "Give it a value first, or name a variable that has one."
        program.report("error", f"`{written}` is never given a value", step.span, hint)


def _rearranges(action: t.Action) -> bool:
    match action:
        case t.Assign(t.Name(), _, "*" | "/" | "div" | "mod"):
            return True
        case t.Evaluate(t.Builtin("swap" | "sort" | "sort_descending" | "reverse")):
            return True
    return False


def _check_truths(program: Program, step: Step, node: t.Binary) -> None:
    """In `a and b > 0` and `a > 1 and 5`, the writer probably meant the test for both."""
    sides = [program.type_of(step.routine, side) for side in (node.left, node.right)]
    is_printed = isinstance(step.action, t.Print) and node in step.action.items
    if is_printed and any(side.is_number or side.is_text for side in sides):
        message = f"`{node.operator.upper()}` gives true or false, and that is what is printed"
        program.report("warning", message, step.span, "To print both, put a comma between them.")
    for alone, other in ((node.left, node.right), (node.right, node.left)):
        if not (isinstance(other, t.Binary) and other.operator in COMPARISONS):
            continue
        if not isinstance(alone, t.Name | t.Number):
            continue
        symbol = step.routine.symbols.get(alone.text)
        if isinstance(alone, t.Number) or (symbol and symbol.is_input and symbol.type.is_number):
            message = f"`{alone.text}` alone is read as `{alone.text} is not 0`"
            hint = f'Write each test in full, as in "a > 0 {node.operator} b > 0".'
            program.report("warning", message, step.span, hint)
