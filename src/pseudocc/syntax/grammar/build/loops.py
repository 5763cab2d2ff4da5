"""Builders for the headers of loops in blocks.lark."""

import itertools
from collections import Counter
from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import conditions, statements
from pseudocc.syntax.grammar.build.blocks import Block
from pseudocc.syntax.grammar.build.expressions import ONE, TWO, ZERO, E, bare
from pseudocc.syntax.grammar.chart import Doubt, Unfit

Manner = dict[str, Any]


def while_head(condition: E) -> t.While:
    return t.While(bare(condition))


def until_head(condition: E) -> t.While:
    return t.While(conditions.opposite(bare(condition)))


def forever() -> t.While:
    return t.While(t.Constant("true"))


def repeat(count: E) -> t.Repeat:
    return t.Repeat(bare(count))


def repeat_twice() -> t.Repeat:
    return t.Repeat(TWO)


def while_reading(places: tuple[E, ...], *_: str) -> t.While:
    return t.While(t.Builtin("read", places))


def until_sentinel(noun: str, sentinel: E) -> t.While:
    """`read numbers until 0 is entered`, over a block that speaks of the `number`."""
    name = t.Name(noun.removesuffix("s") or noun)
    return t.While(t.Binary("and", t.Builtin("read", (name,)), t.Binary("!=", name, sentinel)))


def count_down_to_zero(place: E, *numbers: str) -> t.While:
    if not set(numbers) <= {"0", "1"}:
        raise Unfit
    return t.While(t.Unary("x--", place))


def counting_beside(
    first: Block, variable: str, loop: t.For, manners: tuple[Manner, ...] = ()
) -> t.Loop:
    """`for i = 0, j = 0 to n`: the first of them counts."""
    match first[0]:
        case t.Assign(t.Name(name), start):
            counted = counting(name, replace(loop, start=start), manners)
            whole = counted.value if isinstance(counted, Doubt) else _with_advance(counted, [])
            return replace(whole, setup=(*first, t.Assign(t.Name(variable), loop.start)))
    raise Unfit


def count_down(condition: E, place: E | None = None) -> t.While:
    """`while t > 0, decrement t`, over a block."""
    if isinstance(condition, t.Binary) and place in (None, condition.left):
        return t.While(replace(condition, left=t.Unary("x--", condition.left)))
    if condition != place:
        raise Unfit
    return t.While(t.Unary("x--", condition))


def three_part(setup: Block | None, condition: E | None, advance: Block | None) -> t.Loop:
    """Without a word on how to advance, the first counter goes up, or down towards its limit."""
    if advance is None and setup and isinstance(setup[0], t.Assign) and condition:
        counter = setup[0].target
        falls = any(
            isinstance(node, t.Binary) and node.operator in (">", ">=") and node.left == counter
            for node in t.descend(condition)
        )
        advance = (t.Evaluate(t.Unary("x--" if falls else "x++", counter)),)
    return t.Loop(setup or (), condition, advance or ())


def c_loop(setup: Block | None, condition: E | None, advance: Block | None) -> t.Loop:
    return t.Loop(setup or (), condition, advance or ())


def endless_count(setup: Block, advance: Block | None) -> t.Loop:
    first = setup[0]
    if not isinstance(first, t.Assign):
        raise Unfit
    return t.Loop(setup, None, advance or (step_up(first.target, None),))


def iterating(name: str, collection: E) -> t.Loop:
    """`move it through s`, with an iterator."""
    first, end = (t.Builtin(place, (collection,)) for place in ("begin", "end"))
    at = t.Name(name)
    return t.Loop((t.Assign(at, first),), t.Binary("!=", at, end), (step_up(at, None),))


def three_part_until(setup: Block, condition: E, advance: Block | None) -> t.Loop:
    """`for i = 0 until i + m <= n` gives the counter's limit, which holds from the start."""
    match setup[0], condition:
        case t.Assign(counter, t.Number("0" | "1")), t.Binary("<" | "<=", left, limit):
            if counter in t.descend(left) and not isinstance(limit, t.Number | t.Unary):
                return three_part(setup, condition, advance)
    return three_part(setup, conditions.opposite(condition), advance)


def two_part(condition: E, advance: Block) -> t.Loop:
    return t.Loop((), condition, advance)


def stepped_while(step: t.Action, condition: E) -> t.Loop:
    return two_part(condition, (step,))


def setup(*parts: Any) -> Block:
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return tuple(t.Assign(t.Name(name), value) for name, value in pairs)


def test(condition: E) -> E:
    """A loop's test, which a bare value is not: `for i = 0 to n` has a limit."""
    condition = bare(condition)
    logical = ("==", "!=", "<", "<=", ">", ">=", "and", "or")
    if not isinstance(condition, t.Binary | t.Unary) or condition.operator not in (*logical, "not"):
        raise Unfit
    return condition


def for_test(condition: E) -> Doubt:
    """After `for`, `i = 1` is where the counter starts or ends, and hardly a test."""
    match condition:
        case t.Binary("==", t.Name()):
            return Doubt(condition, 8)
    return Doubt(condition, 0)


def step_up(place: E, amount: E | None) -> t.Action:
    return statements.add(place, amount) if amount else statements.increment((place,))


def step_down(place: E, amount: E | None) -> t.Action:
    return statements.subtract(place, amount) if amount else statements.decrement((place,))


def step_to(place: E, value: E) -> t.Action | Doubt:
    """`i = i + 2` is surely a step, and no test."""
    match value:
        case t.Binary("+" | "-" as sign, left, amount) if left == place:
            return Doubt(t.Assign(place, amount, sign), -2)
    return t.Assign(place, value)


def counter(*parts: Any) -> str:
    return str(parts[-1])


def span(start: E, stop: E) -> t.For:
    return t.For("", start, stop)


def span_named(start: E, _variable: str, stop: E) -> t.For:
    return span(start, stop)


def span_inclusive(start: E, stop: E) -> t.For:
    return t.For("", start, stop, inclusive=True)


def span_exclusive(start: E, stop: E) -> t.For:
    return t.For("", start, stop, inclusive=False)


def span_down(start: E, stop: E) -> t.For:
    return t.For("", start, stop, inclusive=True, down=True)


def ends_manner(inclusive: bool) -> Manner:
    return {"inclusive": inclusive}


def step_manner(step: E) -> Manner:
    step = bare(step)
    if isinstance(step, t.Unary) and step.operator == "-":
        return down_step_manner(step.operand)
    return {"step": None if step == ONE else step}


def down_step_manner(step: E) -> Manner:
    return {"step": None if step == ONE else step, "down": True}


def down_manner() -> Manner:
    return {"down": True}


def stepping_manner(action: t.Action) -> Manner:
    return {"advance": action}


def counting(variable: str, loop: t.For, manners: tuple[Manner, ...] = ()) -> Any:
    said: Manner = {}
    others: list[t.Action] = []
    for manner in manners:
        match manner.get("advance"):
            case None:
                said |= manner
            case t.Evaluate(t.Unary(sign, t.Name(name))) if name == variable:
                said |= down_manner() if "-" in sign else {"step": None}
            case t.Assign(t.Name(name), step, "+" | "-" as sign) if name == variable:
                said |= down_step_manner(step) if sign == "-" else step_manner(step)
            case action:
                others.append(action)
    loop = replace(loop, variable=variable, **said)
    return Doubt(_with_advance(loop, others), 3) if others else loop


def _with_advance(loop: t.For, others: list[t.Action]) -> t.Loop:
    name = t.Name(loop.variable)
    if not any(isinstance(action, t.Assign) and action.target == name for action in others):
        others.insert(0, (step_down if loop.down else step_up)(name, loop.step))
    inclusive = loop.start != ZERO if loop.inclusive is None else loop.inclusive
    test = t.Binary((">" if loop.down else "<") + "=" * inclusive, name, loop.stop)
    return t.Loop((t.Assign(name, loop.start),), test, tuple(others))


def counting_between(variable: str, start: E, stop: E, manners: tuple[Manner, ...] = ()) -> Any:
    return counting(variable, span_inclusive(start, stop), manners)


def counting_below(variable: str, start: E, stop: E) -> Any:
    return counting(variable, span_exclusive(start, stop))


def stepping_by_example(terms: tuple[E, ...], stop: E) -> t.For:
    """`1, 3, ..., n` or `i, 2i, 3i, ..., n`: each term is one step from the one before."""
    steps = {_step_between(*pair) for pair in itertools.pairwise(terms)}
    if len(steps) > 1 or None in steps or ZERO in steps:
        raise Unfit
    return replace(span_inclusive(terms[0], stop), **step_manner(steps.pop() or ONE))


def _step_between(first: E, second: E) -> E | None:
    before, after = _as_sum(first), _as_sum(second)
    changes = {term: after[term] - before[term] for term in {*before, *after}}
    changed = [(term, count) for term, count in changes.items() if count]
    if len(changed) != 1:
        return None
    (term, count), size = changed[0], t.Number(str(abs(changed[0][1])))
    step = size if term == ONE else term if size == ONE else t.Binary("*", size, term)
    return step if count > 0 else t.Unary("-", step)


def _as_sum(value: E, factor: int = 1) -> Counter[E]:
    """How many times it holds each term."""
    found: Counter[E] = Counter()
    match bare(value):
        case t.Number(text) if text.isdecimal():
            found[ONE] = factor * int(text)
        case t.Binary("*", t.Number(text), term) if text.isdecimal():
            found.update(_as_sum(term, factor * int(text)))
        case t.Binary("+" | "-" as sign, left, right):
            found.update(_as_sum(left, factor))
            found.update(_as_sum(right, factor if sign == "+" else -factor))
        case t.Unary("-", term):
            found.update(_as_sum(term, -factor))
        case term:
            found[term] = factor
    return found


def counting_unnamed(loop: t.For, manners: tuple[Manner, ...] = ()) -> Any:
    return counting("i", loop, manners)


def counting_by(variable: str, step: E, loop: t.For, manners: tuple[Manner, ...] = ()) -> Any:
    return counting(variable, loop, (step_manner(step), *manners))


def counting_while(variable: str, loop: t.For, also: E, manners: tuple[Manner, ...] = ()) -> t.Loop:
    """`for i = 1 to n while c`."""
    counted = counting(variable, loop, manners)
    return counted_while(counted.value if isinstance(counted, Doubt) else counted, also)


def counted_while(loop: t.For | t.Loop, also: E) -> t.Loop:
    whole = loop if isinstance(loop, t.Loop) else _with_advance(loop, [])
    return replace(whole, condition=t.Binary("and", whole.condition or also, also))


def counting_numbers(loop: t.For, manners: tuple[Manner, ...] = ()) -> Any:
    return counting("number", loop, manners)


def counting_down(variable: str, loop: t.For, manners: tuple[Manner, ...] = ()) -> Any:
    return counting(variable, loop, (*manners, down_manner(), ends_manner(True)))


def counting_named_last(loop: t.For, *rest: Any) -> Any:
    return counting(rest[-1], loop, *rest[:-1])


def counting_by_two(parity: str, variable: str | None, loop: t.For) -> t.For:
    if not isinstance(loop.start, t.Number) or not loop.start.text.isdigit() or loop.down:
        raise Unfit
    start = int(loop.start.text)
    start += (start + (parity == "odd")) % 2
    first = t.Number(str(start))
    return replace(loop, variable=variable or "number", start=first, step=TWO, inclusive=True)


def for_each_position(variable: str, collection: E) -> Doubt:
    return Doubt(t.For(variable, ZERO, t.Builtin("length", (collection,)), inclusive=False), -1)


def for_each_line(variable: str | None) -> Doubt:
    return Doubt(t.While(t.Builtin("read_line", (t.Name(variable or "line"),))), -1)


def for_each_input(variable: str) -> t.While:
    return while_reading((t.Name(variable),))


def repeat_count(count: E, *_noun: str) -> t.Repeat:
    return repeat(count)


def for_each(variable: str, collection: E) -> Any:
    if isinstance(collection, t.Call) and collection.name.lower() == "range":
        limits = collection.arguments
        if not 1 <= len(limits) <= 3:
            raise Unfit
        loop = span_exclusive(*((ZERO, *limits) if len(limits) == 1 else limits[:2]))
        return counting(variable, loop, tuple(map(step_manner, limits[2:])))
    return t.ForEach(variable, collection)


def for_each_typed(_type: Any, variable: str, collection: E) -> Any:
    return for_each(variable, collection)


def for_each_digit(variable: str | None, number: E) -> Doubt:
    return Doubt(t.ForEach(variable or "digit", t.Builtin("digits", (number,))), -1)


def for_each_reversed(variable: str, collection: E) -> Doubt:
    return Doubt(t.ForEach(variable, t.Builtin("reversed", (collection,))), -1)


def for_each_entry(key: str, value: str, collection: E) -> t.ForEach:
    """`for each key and value in m`: the block starts by looking the value up."""
    lookup = t.Assign(t.Name(value), t.Index(collection, t.Name(key)))
    return t.ForEach(key, collection, (lookup,))
