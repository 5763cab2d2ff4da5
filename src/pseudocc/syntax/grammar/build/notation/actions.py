"""Statements that make, read, take and sort containers."""

import re
from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import blocks, conditions, input_output, types
from pseudocc.syntax.grammar.build.expressions import ONE, ZERO, E, bare, minus
from pseudocc.syntax.grammar.build.notation.stretches import stretched
from pseudocc.syntax.grammar.chart import Doubt, Unfit

_PARTS = ("first", "second", "third")


def assign_parts(places: tuple[E, ...], value: E) -> t.Action:
    if len(places) < 2 or (isinstance(value, t.Builtin) and value.name == "pair"):
        raise Unfit
    return t.Assign(t.ListOf(places), value)


def keep_least(place: E, value: E) -> t.Action:
    return t.Assign(place, t.Builtin("min", (place, value)))


def keep_greatest(place: E, value: E) -> t.Action:
    return t.Assign(place, t.Builtin("max", (place, value)))


def let_remainder(left: E, right: E, name: str) -> Doubt:
    return Doubt(t.Assign(t.Name(name), t.Binary("mod", left, right)), -2)


def let_both(quotient: str, remainder: str, left: E, right: E) -> t.Action:
    both = (t.Binary("div", left, right), t.Binary("mod", left, right))
    return t.Assign(t.ListOf((t.Name(quotient), t.Name(remainder))), t.ListOf(both))


def assign_made(name: str, value: E) -> Doubt:
    return Doubt(t.Assign(t.Name(name), value), 1)


def formula(header: t.Function, value: E) -> t.Action:
    """`function f(x) = x^2`."""
    names = tuple(each.name for each in header.parameters)
    if not names or header.result or header.name in names:  # `create x with x = 1`
        raise Unfit
    return assign_call(header.name, names, value)


def assign_call(name: str, arguments: tuple[str, ...], value: E) -> t.Action:
    return t.Assign(t.Call(name, tuple(map(t.Name, arguments))), value)


def adjacency(*_: Any) -> E:
    return t.New(t.Type("map", (t.Type("unknown"), t.Type("list"))))


def return_parts(_places: tuple[E, ...], value: E) -> t.Action:
    return t.Return(value)


def assign_fresh(name: str, type_: t.Type) -> t.Action:
    return t.Assign(t.Name(name), types.fresh(type_, None, None))


def fresh_into(type_: t.Type, place: E) -> t.Action:
    if not isinstance(place, t.Index):
        raise Unfit
    return t.Assign(place, types.fresh(type_, None, None))


def fresh_described(holder: t.Type, name: str) -> t.Action:
    """`create vertex set Q`."""
    return t.Assign(t.Name(name), container_called(holder))


def new_node() -> E:
    return t.Builtin("new_object")


def assign_object(*names: str | None) -> t.Action:
    given = [name for name in names if name]
    if len(given) != 1:
        raise Unfit
    return t.Assign(t.Name(given[0]), new_node())


def assign_object_last(name: str) -> t.Action:
    return assign_object(name)


def of_empties(*parts: Any) -> E:
    """`array of n + 1 empty lists`."""
    sizes, inner = parts[-2:]
    return t.New(t.Type("array", dimensions=sizes), types.fresh(inner, None, None))


def filled_sizes_first(sizes: types.Dimensions, holder: t.Type, fill: E) -> E:
    return types.filled(holder, sizes, fill)


def zeros_called(sizes: tuple[E, ...]) -> E:
    return types.filled(t.Type("array"), types.dimensions(*sizes), ZERO)


def min_heap(*_words: str) -> t.Type:
    return t.Type("priority_queue", spelling="min")


def max_heap(*_words: str) -> t.Type:
    return t.Type("priority_queue")


def container_called(holder: t.Type) -> E:
    if holder.name in ("array", "pair"):
        raise Unfit
    return t.New(holder)


def holding(holder: t.Type, items: E) -> E:
    """`queue([s])`, `set(a)`, or `min-heap with (0, s)`, which holds that one tuple."""
    if holder.name in ("array", "map", "pair") or isinstance(items, t.Number):
        raise Unfit
    if isinstance(items, t.Gather) and not items.fold:
        return replace(items, into=holder)
    if isinstance(items, t.Builtin) and items.name == "pair":
        items = t.ListOf((items,))
    return t.Gather(t.Name("each"), (t.ForEach("each", items),), into=holder)


def take_least(items: E) -> E:
    return t.Call("extract_min", (items,))


def take_greatest(items: E) -> E:
    return t.Call("extract_max", (items,))


def read_stretch_typed(*parts: Any) -> t.Action:
    place, type_ = parts[-2:]
    return t.Read((t.Cast(type_, place),))


def read_stretch(_holder: t.Type, place: E) -> t.Action:
    return t.Read((place,))


def read_letters(*names: str) -> Doubt:
    """In `read a b c`, the first is no article."""
    if not re.fullmatch(r"[b-z]\d?", names[0]):
        raise Unfit
    return Doubt(t.Read(input_output.listed_names("a", *names)), -1)


def read_tuples(count: E, names: tuple[str, ...], place: E) -> t.Action:
    parts = tuple(map(t.Name, names))
    keep = t.Evaluate(t.Builtin("append", (place, t.Builtin("pair", parts))))
    empty = t.Assign(place, t.New(t.Type("list")))
    return t.Sequence((empty, t.Repeat(count, (t.Read(parts), keep))))


def read_table(rows: E, columns: E, _holder: t.Type, name: str, first: str) -> t.Action:
    if first not in ("0", "1"):
        raise Unfit
    ends = [(ONE, size) if first == "1" else (ZERO, minus(size, ONE)) for size in (rows, columns)]
    return t.Read((stretched(name, tuple(ends)),))


def read_many_into(place: E, count: E, type_: t.Type) -> t.Action:
    return input_output.read_many(count, type_, place)


def part_at(whole: E, place: int) -> E:
    return t.Builtin("unpacked", (whole, t.Number(str(place))))


def key_function(name: str, value: E) -> E:
    return t.Builtin("key", (value, t.Name(name)))


def key_alone(value: E) -> E:
    if isinstance(value, t.Call) and value.name == "key":
        raise Unfit
    return t.Builtin("key", (value,))


def key_part(word: str) -> Doubt:
    item = t.Name("each")
    return Doubt(key_function(item.text, part_at(item, _PARTS.index(word))), -1)


def sorting_key(key: E) -> E:
    return key


def sorting_down() -> E:
    return t.Builtin("downwards")


def sort_by(items: E, key: E, down: bool | None) -> E:
    return t.Call("sort", (items, key, *[sorting_down()] * bool(down)))


def sort_directed_by(items: E, down: bool, key: E) -> E:
    return sort_by(items, key, down)


def fail_with(message: E) -> t.Action:
    return stop_with(message)


def stop_with(answer: E) -> t.Action:
    return t.Sequence((t.Print((answer,)), t.Jump("stop")))


def equals(left: E, right: E) -> E:
    return t.Binary("==", left, right)


def asked(condition: E, block: blocks.Block, rest: blocks.Block = ()) -> blocks.Block:
    return blocks.inline(blocks.if_head(condition), block) + rest


def asked_no(condition: E, block: blocks.Block) -> blocks.Block:
    return asked(conditions.opposite(bare(condition)), block)
