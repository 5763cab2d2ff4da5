"""What the rest of a C++ programmer's text shows about where a loop ends."""

from pseudocc.semantics.model import Program, Step
from pseudocc.semantics.ranges import usually_takes_end_in
from pseudocc.semantics.trees import ONE, ZERO, constant, extent, is_builtin, names_in, split_offset
from pseudocc.syntax import tree as t
from pseudocc.syntax.wording import worded


def find_loop_ends(program: Program) -> None:
    """Fills in `evident_ends`, for the loops that say only "to"."""
    loops = {s: s.action for s in program.steps if isinstance(s.action, t.For)}
    unsaid = {step: loop for step, loop in loops.items() if loop.inclusive is None}
    if not unsaid:
        return
    sizes, counts = _sizes(program), _counts(program, loops)
    by_habit = any(loop.start == ZERO and _is_plain(loop.stop) for loop in unsaid.values())
    for step, loop in unsaid.items():
        reach = _reach(program, step, loop)
        core, offset = split_offset(loop.stop)
        if loop.down:
            continue
        if core is None:
            if loop.start == ZERO and any(sizes.get(x) == offset + k + 1 for x, k in reach):
                _settle(program, step, loop, True, "its last element is at that index")
        elif any(offset + k >= 0 and _has_items(counts, x, core) for x, k in reach):
            _settle(program, step, loop, False, "it would index past the last element")
        elif by_habit and offset <= 0 and constant(loop.start) in (0, None):
            _settle(
                program, step, loop, False, 'another loop says "to" for an end that it leaves out'
            )


def starts_at_one(program: Program, filled: t.Node, count: t.Expression) -> bool:
    """Whether the loops that go through so many elements of an array all start at 1."""
    arrays = {t.Name(name) for name in names_in(filled) - names_in(count)}
    starts = {
        loop.start
        for step, node in program.nodes()
        if isinstance(node, t.Index) and node.base in arrays
        for loop in (each.action for each in step.loops)
        if isinstance(loop, t.For) and node.index == t.Name(loop.variable) and loop.stop == count
        if loop.start == ZERO or usually_takes_end_in(program, loop)
    }
    return starts == {ONE}


def _settle(program: Program, step: Step, loop: t.For, takes_end: bool, why: str) -> None:
    if takes_end != usually_takes_end_in(program, loop):
        how = "goes on to" if takes_end else "stops before"
        message = f"this loop {how} {worded(loop.stop)}, since {why}"
        program.report("note", message, step.span, 'Write "inclusive" or "exclusive" to be clear.')
    program.evident_ends[loop.start, loop.stop] = takes_end


def _is_plain(end: t.Expression) -> bool:
    core, offset = split_offset(end)
    return core is not None and offset == 0


def _reach(program: Program, step: Step, loop: t.For) -> set[tuple[t.Expression, int]]:
    """Each list that the counter indexes, with what is added to the counter."""
    nodes = (node for inner in program.steps_in.get(step.statement, ()) for node in inner.nodes)
    places = ((node.base, *split_offset(node.index)) for node in nodes if type(node) is t.Index)
    return {(base, offset) for base, core, offset in places if core == t.Name(loop.variable)}


def _sizes(program: Program) -> dict[t.Expression, int | None]:
    variables = (node for _, node in program.nodes() if isinstance(node, t.Variable))
    return {
        t.Name(each.name): constant(extent(each.type.dimensions[0]) or ZERO)
        for each in variables
        if each.type and each.type.dimensions
    }


def _counts(program: Program, loops: dict[Step, t.For]) -> set[tuple[t.Expression, t.Expression]]:
    """Each list that is read from index 0 on, with its number of elements."""
    found = set()
    for step in program.steps:
        loop = loops.get(step.loops[-1]) if step.loops else None
        for target in step.action.targets if isinstance(step.action, t.Read) else ():
            if isinstance(target, t.Builtin) and target.name == "leading":
                found.add((target.arguments[0], target.arguments[1]))
            elif isinstance(target, t.Index) and loop and loop.start == ZERO and not loop.inclusive:
                found.add((target.base, loop.stop))
    return found


def _has_items(
    counts: set[tuple[t.Expression, t.Expression]], items: t.Expression, count: t.Expression
) -> bool:
    return (items, count) in counts or (is_builtin(count, "length") and items in t.descend(count))
