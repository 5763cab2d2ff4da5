"""Builders for the input and output of statements.lark."""

import re
from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import E, sum_of
from pseudocc.syntax.grammar.build.statements import Values
from pseudocc.syntax.grammar.chart import Doubt, Unfit

NEWLINE = t.Constant("newline")
_TESTS = ("==", "!=", "<", "<=", ">", ">=")
_NOT_BARE_WORDS = (t.Text, t.Constant)


def listed_names(*names: str) -> Values:
    return tuple(map(t.Name, names))


def read_into(targets: Values) -> t.Action:
    return t.Read(targets)


def read_each(*targets: E) -> t.Action:
    return t.Read(targets)


def read_prompted(prompt: E, targets: Values) -> t.Action:
    return t.Read(targets, prompt)


def read_prompted_last(targets: Values, prompt: E) -> t.Action:
    return t.Read(targets, prompt)


def read_line_into(target: E) -> t.Action:
    return t.Read((target,), whole_line=True)


def read_noun(name: str) -> t.Action:
    """`read a line`, `read a number`: the noun is the variable."""
    return t.Read((t.Name(name),), whole_line=name.lower() in ("line", "sentence"))


def read_whole(name: str) -> t.Action:
    return read_line_into(t.Name(name))


def read_typed(type_: t.Type, targets: Values) -> t.Action:
    """`read integers a and b` also declares them."""
    names = [target.text for target in targets if isinstance(target, t.Name)]
    if type_.name == "number" or not names:
        return t.Read(targets)
    declared = t.Declare(tuple(t.Variable(name, type_) for name in names))
    return t.Sequence((declared, t.Read(targets)))


def typed_input(type_: t.Type, names: tuple[str, ...]) -> tuple[t.Variable, ...]:
    return tuple(t.Variable(name, type_) for name in names)


def read_each_typed(*groups: tuple[t.Variable, ...]) -> t.Action:
    """`read string s and integer n`."""
    variables = tuple(variable for group in groups for variable in group)
    return t.Sequence((t.Declare(variables), t.Read(listed_names(*(v.name for v in variables)))))


def read_typed_last(*parts: Any) -> t.Action:
    targets, *type_ = parts
    return read_typed(type_[0], targets) if type_ else t.Read(targets)


def collecting(type_: t.Type, place: E) -> tuple[t.Assign, t.Name, t.Evaluate]:
    """What empties the list, the name of one value, and what appends that."""
    if not isinstance(place, t.Name):
        raise Unfit
    item = t.Name(f"{place.text}_item", is_spare=True)
    empty = t.Assign(place, t.New(t.Type("list", () if type_.name == "number" else (type_,))))
    return empty, item, t.Evaluate(t.Builtin("append", (place, item)))


def read_many(count: E, type_: t.Type, *rest: Any) -> t.Action:
    """`read n numbers into a`."""
    empty, item, keep = collecting(type_, rest[-1])
    return t.Sequence((empty, t.Repeat(count, (t.Read((item,)), keep))))


def read_many_last(_container: t.Type, name: str, count: E, type_: t.Type) -> t.Action:
    return read_many(count, type_, t.Name(name))


def read_many_unnamed(holder: t.Type, count: E, type_: t.Type) -> t.Action:
    """`read a list of n numbers` fills `list`."""
    return read_many(count, type_, t.Name(holder.name))


def read_range(*parts: Any) -> t.Action:
    """`read A[1..n]`."""
    name, low, high = parts[-3:]
    position = f"{name}_position"
    item = t.Index(t.Name(name), t.Name(position, is_spare=True))
    return t.For(position, low, high, inclusive=True, inline=(t.Read((item,)),))


def read_described(targets: Values, _description: t.Text) -> Doubt:
    """`read n (the number of terms)`."""
    return Doubt(t.Read(targets), -8)


def read_many_sized(container: t.Type, name: str, count: E) -> t.Action:
    return read_many_last(container, name, count, t.Type("number"))


def juxtaposed(items: Values, item: E) -> Doubt:
    """Items with nothing between them: one of the two must be text."""
    last = items[-1]
    if not isinstance(last, _NOT_BARE_WORDS) and not isinstance(item, _NOT_BARE_WORDS):
        raise Unfit
    if last == t.Name("a") and item == NEWLINE:
        raise Unfit  # It is the article.
    if isinstance(last, t.Text) and not last.quote and item != NEWLINE:
        if not isinstance(item, t.Name | t.Index):
            raise Unfit
        leads_in = last.value.lower().endswith((" is", " are", ":", "=", " was"))
        return Doubt((*items, item), -4 if leads_in else 2)
    return Doubt((*items, item), 2 * (isinstance(item, t.Text) and not item.quote))


def formatted(text: t.Text) -> Doubt:
    """`f"{a} and {b}"`, with a name in each pair of braces."""
    parts = re.split(r"\{(.*?)\}", text.value)
    if not all(name.isidentifier() for name in parts[1::2]):
        raise Unfit
    items = (t.Name(part) if at % 2 else t.Text(part) for at, part in enumerate(parts))
    return Doubt(sum_of(tuple(items)), -1)


def print_(items: Values | None = None, *manners: tuple[str, Any] | None) -> t.Print:
    items = tuple(items or ())
    said = dict(filter(None, manners))
    # Several values share a line anyway; a lone one shares it with the next print.
    if said.pop("one_line", False) and (not items[1:] or isinstance(items[-1], _NOT_BARE_WORDS)):
        said["newline"] = False
    if len(items) == 1 and isinstance(items[0], t.Group):
        items = (items[0].inner,)
    if items[-1:] == (NEWLINE,):
        items, said["newline"] = items[:-1], True
    return t.Print(items, **said)


def print_truths(items: Values) -> Doubt:
    """`OUTPUT a AND b` is one value. `OUTPUT "Sum" AND b` cannot be."""
    operands = [
        operand
        for item in items
        if isinstance(item, t.Unary | t.Binary) and item.operator in ("and", "or", "not")
        for operand in ((item.left, item.right) if isinstance(item, t.Binary) else (item.operand,))
    ]
    compares = any(isinstance(item, t.Binary) and item.operator in _TESTS for item in items)
    if not (operands or (compares and items[1:])) or any(
        isinstance(operand, t.Text) for operand in operands
    ):
        raise Unfit
    return Doubt(t.Print(items), -2)


def print_unended(items: Values) -> t.Print:
    return t.Print(items, newline=False)


def print_one(item: E) -> t.Print:
    return t.Print((item,))


def print_stream(*items: E) -> t.Print:
    return print_(items, ("newline", False))


def print_ending(items: Values, end: t.Text) -> t.Print:
    return t.Print((*items, end) if end.value else items, newline=False)


def print_elements(collection: E, *manners: tuple[str, Any] | None) -> t.Print:
    apart = [("separator", "\n") if said == ("newline", True) else said for said in manners]
    return print_((collection,), *(said for said in apart if said != ("one_line", True)))


def print_on(first: t.Print, second: t.Print) -> t.Print:
    """`print a print b` is one line of output."""
    items = first.items + (NEWLINE,) * bool(first.newline) + second.items
    return replace(first, items=items, newline=second.newline)


def decimals_manner(places: E) -> tuple[str, E]:
    return "decimals", places


def separated(separator: t.Text) -> tuple[str, str]:
    return "separator", separator.value
