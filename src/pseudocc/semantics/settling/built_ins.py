"""The forms of pseudocode's built-in routines, as operations of the table."""

from functools import reduce
from typing import TYPE_CHECKING

from pseudocc.ir import types as d
from pseudocc.semantics.loop_ends import starts_at_one
from pseudocc.semantics.model import Step
from pseudocc.semantics.names.cpp_idioms import idiom
from pseudocc.semantics.ranges import usually_takes_end_in
from pseudocc.semantics.settling.context import UnsettledError
from pseudocc.semantics.trees import (
    ONE,
    ZERO,
    bare,
    constant,
    difference,
    extent,
    parts_of,
    shifted,
    split_offset,
)
from pseudocc.syntax import tree as t

if TYPE_CHECKING:
    from pseudocc.semantics.settling.expressions import Settler

Arguments = tuple[t.Expression, ...]
_SYNONYMS = {"push": "append", "enqueue": "append", "add_item": "append", "keys": "elements"}
_SYNONYMS |= {"include": "append"}
_ON_HEAPS = {"push_least": "append", "pop_least": "pop", "pop_greatest": "pop"}
_ON_A_RANGE = ("sort", "sort_descending", "reverse", "max", "min", "sum", "count")
_LONG = t.Type("long")


def settled(c: "Settler", node: t.Builtin) -> t.Expression:
    name = _SYNONYMS.get(node.name, node.name)
    if name in ("floor", "ceil", "round") and len(node.arguments) == 1:
        return _rounded(c, name, node.arguments[0])
    if name == "input":
        asked = tuple(map(c.value, node.arguments[:1] if c.prompts else ()))
        is_silent = asked in ((), (t.Text(""),))
        return t.Builtin(name) if is_silent else t.Builtin("prompted", (*asked, t.Builtin(name)))
    arguments = tuple(map(c.value, node.arguments))
    found = _on_numbers(c, name, arguments) or (arguments and _on_items(c, name, arguments))
    return found or t.Builtin(name, arguments)


def _rounded(c: "Settler", name: str, node: t.Expression) -> t.Expression:
    if not c.dialect.infers:
        return t.Builtin(name, (c.value(node),))
    if name != "round" and (quotient := c.whole_quotient(node)):
        is_exact = not c.dialect.knows_cpp or c.choose(name, "exact", as_in_C=1.0) == "exact"
        return t.Builtin(f"div_{name}", (quotient.left, quotient.right)) if is_exact else quotient
    value = c.value(node)
    return value if c.type(value).is_integer else t.Cast(_LONG, t.Builtin(name, (value,)))


def _on_numbers(c: "Settler", name: str, arguments: Arguments) -> t.Expression | None:
    match name, arguments:
        case "round", (_, _):
            return t.Builtin("round_to", arguments)
        case "average", (_, _, *_):
            total = reduce(lambda left, right: t.Binary("+", left, right), arguments)
            return t.Binary("/", total, t.Number(f"{len(arguments)}.0"))
        case "random", _ if any(c.type(end).kind == "real" for end in arguments):
            return t.Builtin("random_real", arguments)
        case "random_real", () | (_,):
            return t.Builtin(name, (ZERO, *(arguments or (ONE,))))
        case "code", (letter,):
            is_letter = c.type(letter).kind == "char"
            return t.Cast(
                t.Type("integer", spelling="int"), letter if is_letter else _letter(letter)
            )
        case "character", (code,):
            return _letter(code)
        case "reversed" | "sorted", (number,) if c.type(number).is_integer:
            return t.Cast(_LONG, t.Builtin(name, arguments))
        case "read", (target,) if c.type(target).kind == "string" and not c.reads_words():
            return t.Builtin("read_line", arguments)
    return None


def _letter(value: t.Expression) -> t.Expression:
    return t.Cast(t.Type("char"), value)


def _on_items(c: "Settler", name: str, arguments: Arguments) -> t.Expression | None:
    items, *rest = arguments
    type_ = c.type(items)
    origin = c.lowerer.origin(items, type_)
    match name, rest:
        case _ if name in _ON_HEAPS:
            is_least = name.endswith("least")
            if type_.kind != "priority_queue" or (type_.spelling == "min") != is_least:
                raise UnsettledError
            return t.Builtin(_ON_HEAPS[name], arguments)
        case "abs", [] if type_.is_container and c.dialect.converts_freely:
            return t.Builtin("length", arguments)
        case "entries", []:
            return items
        case "substring", [start, *length]:
            return _on_items(c, "substr", (items, difference(start, origin), *length))
        case "substr", [start, t.Number("1")] if c.dialect.converts_freely:
            return t.Index(items, shifted(start, constant(origin) or 0))
        case "substr", _:
            return t.Builtin(name, arguments)
        case "slice", [low, high] if c.dialect.knows_cpp and type_.kind == "string":
            is_length = _looks_like_length(items, low, high) and "substr" in c.statement.text
            if c.choose_between("its end", "a position", "a length", 1.0, is_length) == "a length":
                return t.Builtin("substr", (items, difference(low, origin), high))
            return t.Builtin("part", (items, difference(low, origin), difference(high, origin, 1)))
        case "slice", [low, high]:
            past = difference(high, origin, 1)
            if c.dialect.is_from_books and type_.kind == "list" and ".." in c.statement.text:
                past = t.Builtin("offset", (shifted(high, 1), origin))  # So it gets checked.
            return t.Builtin("part", (items, difference(low, origin), past))
        case "split", [] | [t.Text(" ")]:
            return t.Builtin("words", (items,))
        case "sorted", [] if type_.kind in ("map", *d.SETS):
            return t.Builtin("elements", (items,))  # It keeps itself in order.
        case "first" | "second", [] if type_.is_native and isinstance(items, t.Name):
            return t.Member(items, name, None, arrow=True)
        case "second", [] if type_.kind != "pair" and not type_.is_native:
            return t.Index(items, shifted(origin, 1))
        case "first", [] if c.dialect.knows_cpp and type_.kind in ("array", "list", "string"):
            return t.Index(items, origin)
        case "max" | "min" | "sum" | "average", [] if type_.kind == "map":
            values = (t.Builtin("values", (items,)),)
            return _on_items(c, name, values) or t.Builtin(name, values)
        case "average", []:
            total = t.Cast(t.Type("real"), t.Builtin("sum", (_used_part(c, items),)))
            return t.Binary("/", total, t.Builtin("length", (items,)))
        case "contains", [t.Name() | t.Index() as value] if isinstance(items, t.ListOf):
            tests = [t.Binary("==", value, option) for option in items.items]
            if 0 < len(tests) <= 5:
                return reduce(lambda left, right: t.Binary("or", left, right), tests)
        case "remove_at", [_] if type_.kind in (*d.SETS, "map"):
            return t.Builtin("remove", arguments)
        case "remove" | "remove_at", [place] if c.type(place).is_native:
            return t.Member(items, "erase", (place,))
        case "insert", [place, _] if c.type(place).is_native:
            meant = idiom(t.Member(items, name, tuple(rest)))
            return meant if isinstance(meant, t.Expression) else None
        case "clear", [] if type_.kind == "array":
            return t.Builtin("fill", (items, ZERO))
        case "length", [] if not c.dialect.infers:
            is_signed = c.choose("the length", "unsigned", signed=3.0) == "signed"
            size = t.Builtin(name, arguments)
            return t.Cast(t.Type("integer", spelling="int"), size) if is_signed else size
        case "sort", [order] | [_, _, order]:
            if not c.dialect.knows_cpp or c.type(order).kind != "function":
                raise UnsettledError
            part = _part(c, items, origin, rest[0], rest[1]) if rest[1:] else _used_part(c, items)
            return sorted_with(part, order)
        case "sort" | "sort_descending" | "reverse", [first, past]:
            return t.Builtin(name, (_part(c, items, origin, first, past),))
        case _, [] | [_] if name in _ON_A_RANGE and type_.kind in ("array", "list"):
            if len(rest) == (name == "count"):
                return t.Builtin(name, (_used_part(c, items), *rest))
    return None


def sorted_with(items: t.Expression, order: t.Expression) -> t.Call:
    """C++'s `sort`, with a function that compares."""
    ends: list[t.Expression] = [t.Builtin(end, (items,)) for end in ("begin", "end")]
    if isinstance(items, t.Builtin) and items.name == "part":
        whole, *places = items.arguments
        ends = [t.Binary("+", t.Builtin("begin", (whole,)), place) for place in places]
    return t.Call("sort", (*ends, order))


def _looks_like_length(text: t.Expression, start: t.Expression, end: t.Expression) -> bool:
    """Whether "from start to end" tells of the two arguments of C++'s `substr`."""
    core, offset = split_offset(end)
    if start == ZERO:  # As with loops, `0 to n` leaves n out. Nobody takes the whole of a string.
        return core is not None and (offset >= 0 or t.Builtin("length", (text,)) in parts_of(core))
    taken = (x.right for x in parts_of(end) if isinstance(x, t.Binary) and x.operator == "-")
    first = split_offset(start)[0]
    return first is not None and (core is None or first in taken)


def _part(
    c: "Settler", items: t.Expression, origin: t.Expression, first: t.Expression, past: t.Expression
) -> t.Expression:
    if c.type(first).is_native or c.type(past).is_native or c.type(past).kind == "array":
        raise UnsettledError
    if (
        c.dialect.knows_cpp
        and c.choose("the last position", "left out", taken_in=2.0) != "left out"
    ):
        past = t.Binary("+", past, ONE)
    return t.Builtin("part", (items, difference(first, origin), difference(past, origin)))


def _used_part(c: "Settler", items: t.Expression) -> t.Expression:
    """A C++ programmer's array is often made larger than it has to be."""
    name = bare(items)
    if not c.dialect.knows_cpp or not isinstance(name, t.Name):
        return items
    steps, in_c = c.program.steps_about(name.text), c.type(items).kind == "array"
    size = _declared_size(steps, name)
    ends = _read_in(c, steps, name) if in_c or size else None
    ends = ends if in_c or ends != (ZERO, size) else None
    if ends and c.choose("the array", "as far as it was read", whole=2.5) != "whole":
        c.is_informed = True
        return t.Builtin("part", (items, *map(c.value, ends)))
    may_end_at_n = in_c and not c.dialect.infers and c.sees("n")
    if may_end_at_n and c.choose("the array's end", "n", whole=1.5) == "n":
        return t.Builtin("part", (items, ZERO, t.Name("n")))
    return t.Builtin("part", (items, ZERO, c.value(size))) if in_c and size else items


def _read_in(
    c: "Settler", steps: list[Step], array: t.Name
) -> tuple[t.Expression, t.Expression] | None:
    for step in steps:
        loop = step.loops[-1].action if step.loops else None
        for target in step.action.targets if isinstance(step.action, t.Read) else ():
            if target == array and c.type(array).element.kind == "char":
                return ZERO, t.Builtin("length", (array,))
            if isinstance(target, t.Builtin) and target.arguments[:1] == (array,):
                count = target.arguments[-1]
                return (
                    (ONE, shifted(count, 1))
                    if starts_at_one(c.program, array, count)
                    else (ZERO, count)
                )
            if isinstance(loop, t.For) and target == t.Index(array, t.Name(loop.variable)):
                past = shifted(loop.stop, usually_takes_end_in(c.program, loop))
                return None if loop.down else (loop.start, past)
    return None


def _declared_size(steps: list[Step], array: t.Name) -> t.Expression | None:
    for step in steps:
        for variable in step.action.variables if isinstance(step.action, t.Declare) else ():
            if variable.name == array.text and variable.type and variable.type.dimensions:
                return extent(variable.type.dimensions[0])
    return None
