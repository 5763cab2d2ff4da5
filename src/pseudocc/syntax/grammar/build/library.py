"""Builders for the wordings of statements.lark that spell out C's library calls and idioms."""

from dataclasses import replace

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ONE, ZERO, E
from pseudocc.syntax.grammar.chart import Unfit


def set_bytes(*parts: E) -> E:
    """`set n bytes at a to 0`, or `set bytes from a to size of a to 0`."""
    first, second, value = parts if len(parts) == 3 else (parts[0], *parts)
    size = t.Call("sizeof", (first,)) if first == second else first
    return t.Call("memset", (second, value, size))


def copy_string(source: E, destination: E) -> E:
    return t.Call("strcpy", (destination, source))


def sort_with(start: E, stop: E, comparison: str | None) -> E:
    if isinstance(stop, t.Name | t.Builtin) and comparison is None:
        raise Unfit
    return t.Call("sort", (start, stop, *([t.Name(comparison)] if comparison else [])))


def sort_first_with(count: E, array: E, comparison: str) -> E:
    return sort_with(array, t.Binary("+", array, count), comparison)


def sort_in_order(stretch: tuple[E, ...], comparison: str) -> E:
    return t.Builtin("sort", (*stretch, t.Name(comparison)))


def shift_right(place: E, places: E | None) -> t.Action:
    return t.Assign(place, places or ONE, ">>")


def shift_left(place: E, places: E | None) -> t.Action:
    return t.Assign(place, places or ONE, "<<")


def set_precision(digits: E) -> t.Action:
    return t.Evaluate(t.Member(t.Name("cout"), "precision", (digits,)))


def function_named(*words: str) -> str:
    """`arc cosine` is `acos`, and `depth first search` is `dfs`."""
    if words[-1] == "search":
        return "".join(word[0] for word in words)
    return "acos" if words[0].startswith("arc") else words[-1][:3]


def erase_some(count: E, position: E, text: E) -> E:
    return t.Member(text, "erase", (position, count))


def read_positions(array: E, loop: t.For, inclusive: bool | None = None) -> t.Action:
    """`read a from 1 to n`, or `read a[i] from 1 to n`."""
    if isinstance(array, t.Index) and isinstance(array.index, t.Name):
        variable, item = array.index.text, array
    else:
        variable, item = "i", t.Index(array, t.Name("i"))
    ends = loop.inclusive if inclusive is None else inclusive
    return replace(loop, variable=variable, inclusive=ends, inline=(t.Read((item,)),))


def read_from_position(count: E, array: E, first: E) -> t.Action:
    if first not in (ZERO, ONE):
        raise Unfit
    return read_positions(array, t.For("", first, count), first == ONE)


def print_first(count: E, array: E) -> t.Action:
    each = t.Print((t.Index(array, t.Name("i")),))
    return t.For("i", ZERO, count, inclusive=False, inline=(each,))


def sign_as_text(sign: str) -> E:
    return t.Text(sign, "'")


def leading_sort(array: E, count: E) -> E:
    return t.Builtin("sort", (array, ZERO, count))


def make_absolute(place: E) -> t.Action:
    return t.Assign(place, t.Builtin("abs", (place,)))


def fill_first(count: E, array: E, value: E) -> t.Action:
    each = t.Assign(t.Index(array, t.Name("i")), value)
    return t.For("i", ZERO, count, inclusive=False, inline=(each,))


def sort_down(stretch: tuple[E, ...], *_comparison: object) -> E:
    return t.Builtin("sort_descending", stretch)
