"""Python's `for`, as a statement and in comprehensions."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pseudocc.reader.lifting.trees import INPUT, UnliftableError, appended, length, text
from pseudocc.semantics.trees import ONE, ZERO, constant, names_in, shifted, split_offset
from pseudocc.syntax import tree as t

if TYPE_CHECKING:
    from pseudocc.reader.lifting.values import Lifter

Comprehension = ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp


def header(c: "Lifter", target: ast.expr, source: ast.expr) -> t.Header:
    """Its `inline` holds what each round must do before the body."""
    match target, source:
        case ast.Name(name), ast.Call(ast.Name("range"), [_, *_] as bounds):
            return _counting(name, *c.values(bounds[:3]))
        case ast.Name(name), _:
            return t.ForEach(c.fresh("item").text if name == "_" else name, c.value(source))
        case ast.Tuple([ast.Name(key), value]), ast.Call(ast.Attribute(table, "items")):
            items = c.value(table)
            return t.ForEach(key, items, (_set(c, value, t.Index(items, t.Name(key))),))
        case ast.Tuple([ast.Name(at), value]), ast.Call(ast.Name("enumerate"), [of, *start]):
            items, first = c.value(of), constant(c.value(start[0])) if start else 0
            if first is not None:
                each = _set(c, value, t.Index(items, shifted(t.Name(at), -first)))
                ends = shifted(ZERO, first), shifted(length(items), first)
                return t.For(at, *ends, None, False, inline=(each,))
        case ast.Tuple(names), ast.Call(ast.Name("zip"), [_, _, *_] as sources):
            lists, place = c.values(sources), c.fresh("place")
            setting = (_set(c, n, t.Index(a, place)) for n, a in zip(names, lists, strict=False))
            shortest = t.Builtin("min", tuple(map(length, lists)))
            return t.For(place.text, ZERO, shortest, None, False, inline=tuple(setting))
        case ast.Tuple(), _:
            item = c.fresh("item")
            return t.ForEach(item.text, c.value(source), (_set(c, target, item),))
    raise UnliftableError(source)


def _set(c: "Lifter", target: ast.expr, value: t.Expression) -> t.Action:
    if isinstance(target, ast.Tuple):
        return t.Assign(t.ListOf(c.values(target.elts)), value)
    return t.Assign(c.value(target), value)


def _counting(name: str, *bounds: t.Expression) -> t.Header:
    if name == "_" and len(bounds) == 1:
        return t.Repeat(bounds[0])
    start, past, step = (*[ZERO] * (len(bounds) == 1), *bounds, ONE)[:3]
    down = isinstance(step, t.Unary) and step.operator == "-"
    step = step.operand if isinstance(step, t.Unary) and down else step
    core, offset = split_offset(past)
    # `range(1, n + 1)` is said as "from 1 to n".
    inclusive = (offset < 0 or core is None) if down else offset > 0 and start != ZERO
    stop = shifted(past, 1 if down else -1) if inclusive else past
    name = "turn" if name == "_" else name
    return t.For(name, start, stop, None if step == ONE else step, inclusive, down)


def filled(item: t.Expression, size: t.Expression) -> t.New:
    """`[item] * size`."""
    if isinstance(item, t.New) and item.type.dimensions:
        sizes = (t.Dimension(size), *item.type.dimensions)
        return t.New(replace(item.type, dimensions=sizes), item.fill)
    return t.New(t.Type("list", (), (t.Dimension(size),)), item)


def as_set(c: "Lifter", items: t.Expression) -> t.Expression:
    found, item = c.fresh("different"), c.fresh("item")
    c.before += [t.Assign(found, t.New(t.Type("set")))]
    c.before += [t.ForEach(item.text, items, (appended(found, item),))]
    return found


def every(c: "Lifter", items: t.Expression, step: int) -> t.Expression:
    """`items[::step]`, of a list or a text."""
    whole, found, place = c.fresh("whole"), c.fresh("picked"), c.fresh("place")
    pick = t.Assign(found, t.Builtin("part", (whole, place, shifted(place, 1))), "+")
    c.before += [t.Assign(whole, items), t.Assign(found, t.Builtin("part", (whole, ZERO, ZERO)))]
    c.before += [t.For(place.text, ZERO, length(whole), shifted(ZERO, step), False, inline=(pick,))]
    return found


def collected(c: "Lifter", node: Comprehension, into: t.Name | None = None) -> t.Expression:
    match node:
        case ast.ListComp(item, [ast.comprehension(ast.Name("_") as unused, source, [])]):
            is_same = not any(isinstance(part, ast.Call) for part in ast.walk(item))
            if is_same and isinstance(loop := header(c, unused, source), t.Repeat):
                return filled(c.value(item), loop.count)
    found = into or c.fresh("items")
    empty = {ast.SetComp: t.New(t.Type("set")), ast.DictComp: t.New(t.Type("map"))}
    c.before.append(t.Assign(found, empty.get(type(node), t.ListOf())))
    add_each(c, node, found)
    return found


def add_each(c: "Lifter", node: Comprehension, items: t.Expression) -> None:
    def add() -> list[t.Action]:
        if isinstance(node, ast.DictComp):
            return [t.Assign(t.Index(items, c.value(node.key)), c.value(node.value))]
        return stored(c, c.value(node.elt), items)

    for_each(c, node.generators, add)


def stored(c: "Lifter", value: t.Expression, items: t.Expression) -> list[t.Action]:
    """Appends. What is read goes through a variable, which gives it the type of the elements."""
    if value not in (INPUT, text(INPUT)):
        return [appended(items, value)]
    item = c.fresh(f"{next(iter(names_in(items)), 'next')}_item")
    return [t.Read((item,), kinds=("value" if value == INPUT else "word",)), appended(items, item)]


def for_each(
    c: "Lifter", generators: Sequence[ast.comprehension], body: Callable[[], list[t.Action]]
) -> None:
    """Adds to `c.before` the loops of a comprehension, around what `body` makes."""
    if not generators:
        actions = body()
        c.before += actions
        return
    first, *others = generators
    loop = header(c, first.target, first.iter)
    tests = [c.apart(test) for test in first.ifs]
    outside, c.before = c.before, []
    for_each(c, others, body)
    inside, c.before = tuple(c.before), outside
    for needs, test in reversed(tests):
        inside = (*needs, t.If(test, inside))
    c.before.append(replace(loop, inline=(*loop.inline, *inside)))
