"""Builders for everyday/containers.lark."""

from functools import partial
from itertools import takewhile
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import expressions as x
from pseudocc.syntax.grammar.build import statements, types, variables
from pseudocc.syntax.grammar.build.everyday.values import all_but
from pseudocc.syntax.grammar.build.expressions import E
from pseudocc.syntax.grammar.chart import Doubt, Unfit

_OPEN = t.Type("unknown")
_NOUNS = {"words": t.Type("string"), "names": t.Type("string"), "letters": t.Type("char")}
_SCALARS = ("integer", "long", "real", "char", "boolean", "string", "list")


def replace_all(old: E, new: E, place: E) -> t.Action:
    if not all(isinstance(part, t.Text) or part == t.Constant("space") for part in (old, new)):
        raise Unfit
    return t.Assign(place, t.Builtin("replaced", (place, old, new)))


def replace_within(old: E, place: E, new: E) -> t.Action:
    return replace_all(old, new, place)


def remove_all(old: E, place: E) -> t.Action:
    return replace_all(old, t.Text(""), place)


def remove_spaces(place: E) -> t.Action:
    return remove_all(t.Text(" "), place)


def swap_ends(items: E) -> E:
    return t.Builtin("swap", (t.Builtin("first", (items,)), t.Builtin("last", (items,))))


def remove_largest(items: E) -> E:
    return t.Builtin("remove", (items, t.Builtin("max", (items,))))


def remove_smallest(items: E) -> E:
    return t.Builtin("remove", (items, t.Builtin("min", (items,))))


def indexed_from(low: E, high: E) -> tuple[t.Dimension, ...]:
    return (t.Dimension(None, low, high),)


def drop_first_characters(count: E, text: E) -> Doubt:
    return Doubt(t.Assign(text, x.last_characters(all_but(count, text), text)), -2)


def drop_last_characters(count: E, text: E) -> Doubt:
    return Doubt(t.Assign(text, x.first_characters(all_but(count, text), text)), -2)


def how_many(collection: E) -> Doubt:
    return Doubt(t.Builtin("length", (collection,)), -4)


def how_often(value: E, collection: E) -> Doubt:
    return Doubt(t.Builtin("count", (collection, value)), -4)


def remove_duplicates(items: E) -> Doubt:
    return Doubt(t.Assign(items, t.Builtin("distinct", (items,))), -2)


def unnamed_container(word: str) -> Doubt:
    """After `create an empty stack`, it is `the stack`."""
    return Doubt(t.Assign(t.Name(word), t.New(t.Type(word))), -4)


def second_smallest(items: E) -> E:
    return t.Builtin("second", (t.Builtin("sorted", (items,)),))


def second_largest(items: E) -> E:
    return t.Builtin("second", (t.Builtin("reversed", (t.Builtin("sorted", (items,)),)),))


def distinct_count(items: E) -> Doubt:
    return how_many(t.Builtin("distinct", (items,)))


def _rotated(text: E, moved: E, kept: E) -> Doubt:
    parts = x.last_characters(kept, text), x.first_characters(moved, text)
    return Doubt(t.Assign(text, t.Binary("+", *parts)), -4)


def rotate_left(text: E) -> Doubt:
    return _rotated(text, x.ONE, all_but(x.ONE, text))


def rotate_right(text: E) -> Doubt:
    return _rotated(text, all_but(x.ONE, text), x.ONE)


def spaces_in(text: E) -> Doubt:
    return Doubt(t.Builtin("count", (text, t.Text(" ", "'"))), -4)


def declared_counted(*parts: Any) -> Doubt:
    """`declare an array v of n integers`."""
    qualifiers = tuple(takewhile(lambda part: isinstance(part, str), parts))
    holder, name, sizes, element, *clauses = parts[len(qualifiers) :]
    type_ = types.container_sized_first(holder, sizes, element)
    found = variables.declared(types.kind(*qualifiers, type_), (t.Variable(name),), *clauses)
    return Doubt(found.value, found.cost - 2)


def declared_sized_last(*parts: Any) -> Doubt:
    """`declare a matrix M of integers with n rows and m columns`."""
    *before, element, sizes, fill = parts
    clauses = (variables.value_clause(fill),) if fill else ()
    return declared_counted(*before, sizes, element, clauses)


def declared_ranked(*parts: Any) -> Doubt:
    """The sizes already tell how many dimensions a `2D array` has."""
    return declared_sized_last(*(part for part in parts if not isinstance(part, int)))


def declared_several(*parts: Any) -> Doubt:
    """`create two empty queues, a and b`."""
    return variables.declared_as(parts[-2], tuple(map(t.Variable, parts[-1])))


def declared_zeros(*parts: Any) -> Doubt:
    given = parts[:-1] if isinstance(parts[-1], str) else parts
    return declared_counted(*given, t.Type("number"), (variables.value_clause(x.ZERO),))


def declared_map(*parts: Any) -> Doubt:
    holder, name, key, value = parts[-4:]
    if holder.name != "map":
        raise Unfit
    # In `a map from words to counts`, the nouns only describe.
    known = [it if it.name in _SCALARS else _NOUNS.get(it.name, _OPEN) for it in (key, value)]
    return Doubt(variables.declared_container(holder, (name,), *known).value, -4)


def one() -> E:
    return x.ONE


def ones(holder: t.Type, sizes: types.Dimensions) -> Doubt:
    return Doubt(types.filled(holder, sizes, x.ONE), -2)


def copies(*parts: Any) -> Doubt:
    count, value = parts[-2:]
    return Doubt(types.filled(t.Type("list"), types.dimensions(count), value), -2)


def keep_fresh(value: E, name: str) -> Doubt:
    """`create an n by m grid of zeros called g`."""
    return Doubt(t.Assign(t.Name(name), value), 1)


def list_of_one(value: E) -> Doubt:
    return Doubt(value if isinstance(value, t.ListOf) else t.ListOf((value,)), -2)


def _likely(name: str, items: E) -> Doubt:
    return Doubt(t.Builtin(name, (items,)), -4)


first_of = partial(_likely, "first")
last_of = partial(_likely, "last")
top_of = partial(_likely, "top")
dequeue_from = partial(_likely, "dequeue")
pop_from = partial(_likely, "pop")


def capitalise(letter: E) -> t.Action:
    """Of a whole word it could mean the first letter or all, so that is left to the writer."""
    if isinstance(letter, t.Name) and letter.text not in ("c", "ch", "char", "character", "letter"):
        raise Unfit
    return statements.make_upper(letter)


def comma() -> t.Text:
    return t.Text(",")


def split_into(text: E, mark: E, place: E) -> t.Action:
    return t.Assign(place, t.Builtin("split", (text, mark)))


def split_into_words(text: E, place: E) -> Doubt:
    return Doubt(statements.assign_split(text, place), -2)


def joined_with(items: E, mark: t.Text) -> Doubt:
    """With any other text, `s joined with "!"` adds to s."""
    if mark.value.strip(" ,"):
        raise Unfit
    return Doubt(t.Builtin("linked", (items, mark)), -1)


def join_into(items: E, mark: E, place: E) -> t.Action:
    return t.Assign(place, t.Builtin("linked", (items, mark)))


def split_into_at(text: E, place: E, mark: E) -> t.Action:
    return split_into(text, mark, place)


def position_of_largest(items: E) -> Doubt:
    return Doubt(t.Builtin("find", (items, t.Builtin("max", (items,)))), -1)


def position_of_smallest(items: E) -> Doubt:
    return Doubt(t.Builtin("find", (items, t.Builtin("min", (items,)))), -1)


def looked_up(key: E, table: E) -> Doubt:
    return Doubt(t.Index(table, key), -2)


def store_under(value: E, key: E, table: E) -> Doubt:
    return Doubt(t.Assign(t.Index(table, key), value), -2)


def map_to(key: E, value: E, table: E) -> Doubt:
    return store_under(value, key, table)


def append_to_named(value: E, name: str) -> E:
    return t.Builtin("append", (t.Name(name), value))


def swap_positions(first: E, second: E, items: E) -> E:
    return t.Builtin("swap", (t.Index(items, first), t.Index(items, second)))


def pop_into(name: str, items: E) -> t.Action:
    return t.Assign(t.Name(name), t.Builtin("pop", (items,)))


def dequeue_into(name: str, items: E) -> Doubt:
    return Doubt(t.Assign(t.Name(name), t.Builtin("dequeue", (items,))), -1)
