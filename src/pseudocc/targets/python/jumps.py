"""Python has no `goto`. Jumps become loops and branches where they amount to those. Otherwise a
variable says which step comes next."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any, TypeGuard

from pseudocc.ir import nodes as ir
from pseudocc.ir.algebra import integer
from pseudocc.ir.walking import all_in, changed, has_jump, rewritten, spliced, walk, with_children
from pseudocc.targets.listing import UnspeakableError
from pseudocc.targets.python.loops import LoopRewriter, assignment, only_if, with_exits
from pseudocc.targets.python.operations import negated

_BREAK, _CONTINUE = ir.Jump("break"), ir.Jump("continue")
_START = "step 0"


def without_gotos(body: ir.Body, loops: LoopRewriter) -> ir.Body:
    body = _without_idle_labels(body)
    if not has_jump(body, "goto"):
        return body
    structured = _without_idle_labels(_structured(body, body))
    if not has_jump(structured, "goto"):
        return structured
    return _dispatched(tuple(_Flattener(loops).body(body)), loops)


def _targets(nodes: ir.Body) -> list[str]:
    return [jump.label for jump in walk(nodes) if _is_goto(jump)]


def _labels(nodes: ir.Body) -> set[str]:
    return {node.name for node in all_in(nodes, ir.Label)}


def _without_idle_labels(body: ir.Body) -> ir.Body:
    idle = _labels(body) - set(_targets(body))
    if not idle:
        return body
    return rewritten(body, lambda x: () if isinstance(x, ir.Label) and x.name in idle else x)


def _structured(body: ir.Body, whole: ir.Body, after: frozenset[str] = frozenset()) -> ir.Body:
    """`after` are the labels that the end of the body runs into. What can't be done stays."""
    found: list[ir.Statement] = []
    rest = list(body)
    while rest:
        node = rest.pop(0)
        later = enumerate(rest if isinstance(node, ir.Label) else ())
        back = [at for at, each in later if getattr(node, "name", "") in _targets((each,))]
        if isinstance(node, ir.Label) and back:
            end = _end_of_loop(rest, back[-1] + 1)
            exits = _labels_at(rest[end:], after)
            found += [node, _loop(node, tuple(rest[:end]), exits, whole)]
            rest = rest[end:]
        elif isinstance(node, ir.Select) and (end := _reach(node, rest, after)):
            ends = _labels_at(rest[end:], after)
            rest[:end] = [_absorbing(node, tuple(rest[:end]), ends)]
        elif not (_is_goto(node) and node.label in _labels_at(rest, after)):
            found.append(_within(node, whole, _labels_at(rest, after)))
    return tuple(found)


def _is_goto(node: ir.Node) -> TypeGuard[ir.Jump]:
    return isinstance(node, ir.Jump) and node.kind == "goto"


def _labels_at(rest: list[ir.Statement], after: frozenset[str]) -> frozenset[str]:
    """The names for the start of the rest."""
    names = []
    for node in rest:
        if isinstance(node, ir.Label):
            names.append(node.name)
        elif not isinstance(node, ir.Remark):
            return frozenset(names)
    return after.union(names)


def _end_of_loop(rest: list[ir.Statement], end: int) -> int:
    """A loop takes in the whole of each loop that starts within it."""
    inner = _labels(tuple(rest[:end]))
    later = [at for at in range(end, len(rest)) if inner.intersection(_targets((rest[at],)))]
    return _end_of_loop(rest, later[-1] + 1) if later else end


def _loop(label: ir.Label, body: ir.Body, exits: frozenset[str], whole: ir.Body) -> ir.Statement:
    is_entered = _labels(body).intersection(Counter(_targets(whole)) - Counter(_targets(body)))
    if is_entered or any(with_exits(body, kind, ()) != body for kind in ("break", "continue")):
        return ir.Block(body)
    body = (*body, _BREAK) if _goes_on(body) else body
    body = _structured(body, whole, frozenset({label.name}))
    body = _redirected(body, {label.name: _CONTINUE, **dict.fromkeys(exits, _BREAK)})
    match body:
        case (*start, ir.Select((ir.Branch(test, again),)) as tail, ir.Jump("break")):
            if again == (_CONTINUE,):
                leaving = (changed(_BREAK, span=tail.span),)
                body = (*start, only_if(negated(test or ir.TRUE), leaving, tail))
    match body:
        case (ir.Select((ir.Branch(ir.Expression() as test, (ir.Jump("break"),)),)) as head, *more):
            return ir.While(negated(test), tuple(more), span=head.span)
    return ir.While(ir.TRUE, body)


def _redirected(body: ir.Body, jumps: dict[str, ir.Jump]) -> ir.Body:
    def visit(node: Any) -> Any:
        if _is_goto(node) and node.label in jumps:
            return changed(jumps[node.label], span=node.span)
        return node if isinstance(node, (ir.Expression, *ir.LOOPS)) else with_children(node, visit)

    return spliced(map(visit, body))


def _goes_on(body: ir.Body) -> bool:
    """Whether its end may be reached."""
    last = body[-1] if body else None
    if isinstance(last, ir.Select) and last.branches[-1].condition is None:
        return any(_goes_on(branch.body) for branch in last.branches)
    return not isinstance(last, ir.Jump | ir.Return)


def _reach(node: ir.Select, rest: list[ir.Statement], after: frozenset[str]) -> int:
    """How many of the next statements can become its `else`, since all its branches skip them."""
    if node.branches[-1].condition is None or any(_goes_on(x.body) for x in node.branches):
        return 0
    wanted = set(_targets((node,)))
    ends = [at for at in range(len(rest) + 1) if wanted & _labels_at(rest[at:], after)]
    ends = [at for at in ends if not at or not isinstance(rest[at - 1], ir.Label)]
    end = ends[-1] if ends else 0
    is_entered = _labels(tuple(rest[:end])).intersection(_targets((node, *rest[end:])))
    return 0 if is_entered else end


def _absorbing(node: ir.Select, skipped: ir.Body, ends: frozenset[str]) -> ir.Statement:
    match node.branches:
        case (ir.Branch(ir.Expression() as test, (ir.Jump("goto", label),)),) if label in ends:
            return only_if(negated(test), (ir.Block(skipped),), node)
    return changed(node, branches=(*node.branches, ir.Branch(None, skipped)))


def _within(node: Any, whole: ir.Body, after: frozenset[str]) -> Any:
    if isinstance(node, ir.Select):
        return changed(node, branches=tuple(_within(x, whole, after) for x in node.branches))
    if isinstance(node, ir.LOOPS):
        body = _structured(node.body, whole)
        return changed(node, body=_redirected(body, dict.fromkeys(after, _BREAK)))
    if isinstance(node, ir.Branch | ir.Block):
        return changed(node, body=_structured(node.body, whole, after))
    return node


class _Flattener:
    """Brings every label to the top level, and every `goto` out of the loops."""

    def __init__(self, loops: LoopRewriter) -> None:
        self._loops = loops
        self._names = (f"part {number}" for number in count(1))

    def body(self, statements: ir.Body) -> Iterator[ir.Statement]:
        for node in statements:
            loops = tuple(each for each in walk([node]) if isinstance(each, ir.LOOPS))
            is_flat = isinstance(node, ir.Label) or not (_labels((node,)) or _targets(loops))
            yield from (node,) if is_flat else self.body(tuple(self._opened(node)))

    def _opened(self, node: Any) -> Iterator[ir.Statement]:
        if isinstance(node, ir.For | ir.ForEach):
            loops = self._loops
            yield loops.counting(node) if isinstance(node, ir.For) else loops.visiting(node)
        elif isinstance(node, ir.Block):
            yield from node.body
        elif isinstance(node, ir.While):
            top, end = next(self._names), next(self._names)
            body = with_exits(node.body, "break", (_goto(end),))
            yield ir.Label(top)
            yield only_if(negated(node.condition), (_goto(end),), node)
            yield from (*with_exits(body, "continue", (_goto(top),)), _goto(top), ir.Label(end))
        else:
            end = next(self._names)
            for branch in node.branches:
                other = next(self._names)
                if branch.condition:
                    yield only_if(negated(branch.condition), (_goto(other),), branch)
                yield from (*branch.body, _goto(end), ir.Label(other))
            yield ir.Label(end)


def _goto(label: str) -> ir.Jump:
    return ir.Jump("goto", label)


def _dispatched(body: ir.Body, loops: LoopRewriter) -> ir.Body:
    """Each run of statements between two labels becomes an `if` in one loop."""
    body = _without_idle_labels(body)
    first = next(at for at, x in enumerate(body) if _labels((x,)) or has_jump((x,), "goto"))
    if not isinstance(body[first], ir.Label):
        body = (*body[:first], ir.Label(_START), *body[first:])
    starts = [at for at, node in enumerate(body) if isinstance(node, ir.Label)]
    names = [getattr(body[at], "name", "") for at in starts]
    numbers = [re.fullmatch(r"(?i)step[_ ]?(\d{1,9})", name) for name in names]
    is_numbered = len({int(found[1]) for found in numbers if found}) == len(names)
    values = {
        name: integer(int(found[1])) if found and is_numbered else ir.text(name)
        for name, found in zip(names, numbers, strict=True)
    }
    step = ir.variable(loops.symbol("step", values[names[0]].type))

    def taken(node: Any) -> Any:
        if not _is_goto(node):
            return node
        if node.label not in values:
            raise UnspeakableError("a jump to a step that is not there", node.span)
        return assignment(step, values[node.label], node), changed(_CONTINUE, span=node.span)

    runs = []
    for at, (start, end) in enumerate(zip(starts, [*starts[1:], len(body)], strict=True)):
        run = rewritten(body[start + 1 : end], taken)
        if _goes_on(run):
            onward = names[at + 1 : at + 2]
            run += (assignment(step, values[onward[0]], _BREAK),) if onward else (_BREAK,)
        runs.append(only_if(ir.truth("equal", step, values[names[at]]), run, _BREAK))
    return (
        *body[:first],
        ir.Declare(step.symbol, values[names[0]]),
        ir.While(ir.TRUE, tuple(runs)),
    )
