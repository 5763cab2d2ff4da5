"""Indices that the text alone shows to be out of bounds. Plain C++ would not notice them."""

from pseudocc.semantics.arrays.families import Access, Family
from pseudocc.semantics.model import Program
from pseudocc.semantics.trees import COMPARISONS, constant, names_in, split_offset
from pseudocc.syntax import tree as t
from pseudocc.syntax.wording import worded

_HINT = "Give it wider bounds, or treat that case apart."


def check_bounds(program: Program, families: list[Family]) -> None:
    """The exam styles are left to the run-time checks, which show the mistake as it happens."""
    is_checked = program.dialect.logic == "English" and not program.dialect.declares
    for family in families:
        symbol = family.symbols[0]
        if symbol.type.kind != "list" or not (is_checked or family.symbols[1:]):
            continue
        made = family.shapes
        for access in family.accesses:
            if access.in_string or not isinstance(access.place, t.Index):
                continue
            first, index = constant(symbol.bases[access.depth]), constant(access.index)
            loop, offset = _loop_of(program, access) if is_checked else None, 0
            if loop:
                offset = split_offset(access.index)[1]
                start = constant(loop.stop if loop.down else loop.start)
                is_reached = start is not None and (not loop.down or _ends_exactly(loop))
                index = (start or 0) + offset if is_reached else None
            if first is not None and index is not None and index < first and (loop or index >= 0):
                message = f"this array starts at {first}, so it has no element {index}"
                program.report("warning", message, access.step.span, _HINT)
            elif loop and len(made) == 1 and made[0][access.depth :] and not symbol.grows:
                _check_end(program, access, loop, made[0][access.depth].high)


def _check_end(program: Program, access: Access, loop: t.For, high: t.Expression | None) -> None:
    if high is None or not (loop.down or _ends_exactly(loop)):
        return
    top, reach = split_offset(loop.start if loop.down else loop.stop)
    end, room = split_offset(high)
    if top == end and reach + split_offset(access.index)[1] > room:
        message = f"this array ends at {worded(high)}, but the loop takes the index past that"
        program.report("warning", message, access.step.span, _HINT)


def _ends_exactly(loop: t.For) -> bool:
    return bool(loop.inclusive) and loop.step is None


def _loop_of(program: Program, access: Access) -> t.For | None:
    """The loop that the index counts with, unless something may keep it from this step."""
    counter, _ = split_offset(access.index)
    loops = access.step.loops
    owners = [
        x for x in loops if isinstance(x.action, t.For) and counter == t.Name(x.action.variable)
    ]
    if not owners or not isinstance(loop := owners[-1].action, t.For):
        return None
    for step in program.steps_in[owners[-1].statement]:
        tests = [x for x in step.nodes if isinstance(x, t.Binary) and x.operator in COMPARISONS]
        sides = [split_offset(side)[0] for test in tests for side in (test.left, test.right)]
        sides += [x.condition for x in step.nodes if isinstance(x, t.If | t.Conditional)]
        if any(side and _is_about(side, loop.variable) for side in sides):
            return None
        if step in loops and loop.variable in set().union(*map(names_in, step.nodes[1:])):
            return None  # An inner loop may be empty just then.
    return loop


def _is_about(value: t.Expression, counter: str) -> bool:
    """Whether it depends on the counter other than through an element."""
    without = t.rewrite(value, lambda node: node.base if isinstance(node, t.Index) else node)
    return counter in names_in(without)
