"""Builders for everyday/input_output.lark."""

from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import expressions as x
from pseudocc.syntax.grammar.build import input_output
from pseudocc.syntax.grammar.build.expressions import E
from pseudocc.syntax.grammar.build.statements import flatten
from pseudocc.syntax.grammar.chart import Doubt, Unfit

_LINES = t.Type("string")


def read_listed(_noun: str, targets: tuple[E, ...]) -> t.Action:
    """`enter three marks: a, b, c`."""
    return t.Read(targets)


def read_the_many(count: E, type_: t.Type, *rest: object) -> Doubt:
    return Doubt(input_output.read_many(count, type_, *rest), -2)


def read_qualified(type_: t.Type, targets: tuple[E, ...]) -> Doubt:
    """`read a positive integer n`. The adjective describes the input, and asks for no test."""
    return Doubt(input_output.read_typed(type_, targets), -8)


def print_range(first: E, last: E) -> Doubt:
    counter = t.Name("each_number")
    loop = t.For(counter.text, first, last, inclusive=True, inline=(t.Print((counter,)),))
    return Doubt(loop, -2)


def read_apposed(description: str, name: str) -> Doubt:
    """`read the number of students, n` reads one value."""
    if len(name) > 1 or len(description) < 3:
        raise Unfit
    return Doubt(t.Read((t.Name(name),)), -1)


def read_both(first: E, second: E) -> Doubt:
    """`read the price, q`, where the program goes on to use both."""
    return Doubt(t.Read((first, second)), -1)


def read_many_called(_holder: t.Type, count: E, type_: t.Type, name: str) -> Doubt:
    return Doubt(input_output.read_many(count, type_, t.Name(name)), -4)


def read_amount(unit: str) -> Doubt:
    """`ask for a number of seconds`."""
    return Doubt(t.Read((t.Name(unit),)), -4)


def read_described_into(_description: str, name: str) -> t.Action:
    return t.Read((t.Name(name),))


def line_type() -> t.Type:
    return _LINES


def read_one_more(type_: t.Type, place: E) -> Doubt:
    """`read the first number into best`."""
    return Doubt(input_output.read_typed(type_, (place,)), -2)


def read_these(type_: t.Type, targets: tuple[E, ...]) -> Doubt:
    return Doubt(input_output.read_typed(type_, targets), -1)


def read_then_typed(targets: tuple[E, ...], type_: t.Type, name: str) -> Doubt:
    """`read n and the string s`."""
    declared = t.Declare((t.Variable(name, type_),))
    return Doubt((declared, t.Read((*targets, t.Name(name)))), -1)


def read_then_many(targets: tuple[E, ...], *parts: Any) -> Doubt:
    """`read n and then a list a of n integers`."""
    return Doubt((t.Read(targets), *flatten(input_output.read_many_last(*parts))), -1)


def read_plural(noun: str, *targets: E) -> Doubt:
    """`read the sides a, b and c`."""
    if not noun.lower().endswith("s"):
        raise Unfit
    return Doubt(t.Read(targets), -2)


def explained_name(name: str, description: str) -> t.Name:
    """`n, the number of items`. A longer name may be the first of two values."""
    if len(name) > 1 and "_of_" not in description:
        raise Unfit
    return t.Name(name)


def read_explained(*parts: t.Type | t.Name) -> Doubt:
    return Doubt(t.Read(tuple(part for part in parts if isinstance(part, t.Name))), -2)


def read_passive(place: E) -> Doubt:
    return Doubt(t.Read((place,)), -1)


def input_value(type_: t.Type) -> Doubt:
    """`the next number`. Only a line differs from what the variable's own type would read."""
    if type_ is _LINES:
        raise Unfit
    return Doubt(t.Builtin("input"), -1)


def read_counted(count: E, type_: t.Type, place: E) -> Doubt:
    if type_ is _LINES:
        return read_lines(count, place)
    return read_the_many(count, type_, place)


def read_things(count: E, plural: str, place: E) -> t.Action:
    """`read n heights into h`."""
    if not plural.endswith("s"):
        raise Unfit
    return input_output.read_many(count, t.Type("number"), place)


def read_as_list(place: E, _holder: t.Type, count: E, type_: t.Type) -> Doubt:
    return read_into_list(place, count, type_)


def read_into_list(place: E, count: E, type_: t.Type) -> Doubt:
    return read_the_many(count, type_, place)


def read_grid(_holder: t.Type, name: str, *parts: Any) -> Doubt:
    *element, rows, columns = parts
    grid = t.Type("array", tuple(element), (t.Dimension(rows), t.Dimension(columns)))
    return Doubt(t.Sequence((t.Assign(t.Name(name), t.New(grid)), t.Read((t.Name(name),)))), -4)


def read_grid_sized_first(rows: E, columns: E, holder: t.Type, *parts: Any) -> Doubt:
    return read_grid(holder, parts[-1], *parts[:-1], rows, columns)


def read_lines(count: E, place: E) -> Doubt:
    empty, item, keep = input_output.collecting(_LINES, place)
    return Doubt(t.Sequence((empty, t.Repeat(count, (t.Read((item,), None, True), keep)))), -2)


def read_the_rest(type_: t.Type, place: E) -> Doubt:
    empty, item, keep = input_output.collecting(type_, place)
    reading = t.Builtin("read_line" if type_ is _LINES else "read", (item,))
    return Doubt(t.Sequence((empty, t.While(reading, (keep,)))), -3)


def stars(count: E) -> Doubt:
    return Doubt(x.multiplied(t.Text("*"), count), -1)


def one_space() -> t.Text:
    return t.Text(" ")


def comma_and_space() -> t.Text:
    return t.Text(", ")


def parted(separator: t.Text) -> Doubt:
    """`print a with "x"` may also print two things, unless the text is only a mark."""
    is_mark = not separator.value.strip(" ,;-")
    return Doubt(input_output.separated(separator), -2 if is_mark else 4)


def tightly_parted() -> Doubt:
    return Doubt(input_output.separated(t.Text(",")), -5)


def unparted() -> Doubt:
    return parted(t.Text(""))
