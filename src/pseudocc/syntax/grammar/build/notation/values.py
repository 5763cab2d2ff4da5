"""Comprehensions, folds and slices."""

from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ONE, ZERO, E, bare, minus
from pseudocc.syntax.grammar.chart import Doubt, Unfit

Heads = tuple[t.Header, ...]
_FOLDS = {"maximum": "max", "minimum": "min"}
_FOLDS |= {word: word for word in "max min sum product count argmin argmax any all".split()}
_FOLDS |= {"prod": "product"}


def gathered(item: E, heads: Heads) -> t.Gather:
    return t.Gather(item, heads)


def gathered_set(items: t.Gather) -> t.Gather:
    return replace(items, into=t.Type("set"))


def _member(head: t.Header) -> E:
    """What a loop visits."""
    if isinstance(head, t.For | t.ForEach):
        return t.Name(head.variable)
    raise Unfit


def selected(head: t.Header, condition: E) -> t.Gather:
    return t.Gather(_member(head), (head, t.If(bare(condition))))


def all_members(heads: Heads) -> t.Gather:
    return t.Gather(_member(heads[0]), heads)


def called_on(callee: str, items: t.Gather) -> E:
    fold = _FOLDS.get(callee.lower())
    return replace(items, fold=fold) if fold else t.Call(callee, (items,))


def folded(word: str, item: E, heads: Heads) -> t.Gather:
    return t.Gather(bare(item), heads, _FOLDS[word])


def folded_last(word: str, heads: Heads, item: E) -> t.Gather:
    return folded(word, item, heads)


def counted(heads: Heads) -> t.Gather:
    if not isinstance(heads[-1], t.If):
        raise Unfit  # `count of c in word` counts one value.
    return t.Gather(ONE, heads, "sum")


def least_at(*_: str) -> str:
    return "argmin"


def most_at(*_: str) -> str:
    return "argmax"


def best_member(*parts: Any) -> t.Gather:
    """`the vertex u in Q with minimum dist[u]`. Unnamed, it is what the measure is indexed by."""
    name, items, fold, measure = parts[-4:]
    match measure:
        case t.Index(_, t.Name(inner)) | t.Member(t.Name(inner), _, None):
            name = inner
    if name is None or t.Name(name) not in t.descend(measure):
        raise Unfit
    return t.Gather(measure, (t.ForEach(name, items),), fold)


def least_member(*parts: Any) -> t.Gather:
    return best_member(*parts[-3:-1], "argmin", parts[-1])


def exists(heads: Heads) -> t.Gather:
    return t.Gather(t.Constant("true"), heads, "any")


def exists_none(heads: Heads) -> E:
    return t.Unary("not", exists(heads))


def holds_for_all(heads: Heads, condition: E) -> t.Gather:
    return t.Gather(condition, heads, "all")


def subset(part: E, whole: E) -> E:
    return t.Builtin("empty", (t.Binary("without", part, whole),))


def entries_of(table: E) -> Doubt:
    visit = t.ForEach("each", t.Builtin("entries", (table,)))
    return Doubt(t.Gather(t.Name("each"), (visit,)), -1)


def listed_entries(_names: tuple[str, ...], table: E) -> Doubt:
    return entries_of(table)


def keys_of(table: E) -> E:
    return t.Call("keys", (table,))


def logarithm_of(word: str, value: E) -> E:
    if isinstance(value, t.Group | t.ListOf) or any(type(x) is t.Group for x in t.descend(value)):
        raise Unfit  # That is a call, or an element.
    return t.Call(word, (value,))


def bit_of(place: E, number: E) -> E:
    return t.Group(t.Binary("&", t.Group(t.Binary(">>", number, place)), ONE))


def floor_times(value: E, factor: E) -> E:
    return t.Binary("*", t.Builtin("floor", (value,)), factor)


def conditional_store(condition: E, then: E, place: E, value: E) -> E:
    return t.Conditional(condition, then, t.Assign(place, value))


def line_of(type_: t.Type) -> t.Gather:
    words = t.Builtin("split", (t.Cast(t.Type("string"), t.Builtin("input")),))
    return t.Gather(t.Cast(type_, t.Name("word")), (t.ForEach("word", words),))


def subscripted(name: str, index: E) -> E:
    """`a_{k - 1}`."""
    if not name.endswith("_") or len(name) < 2:
        raise Unfit
    return t.Index(t.Name(name[:-1]), index)


def slice_until(items: E, past: E) -> E:
    if isinstance(past, t.Unary):
        past = minus(t.Builtin("length", (items,)), past.operand)
    return t.Builtin("part", (items, ZERO, past))


def slice_from(items: E, first: E) -> E:
    length = t.Builtin("length", (items,))
    first = minus(length, first.operand) if isinstance(first, t.Unary) else first
    return t.Builtin("part", (items, first, length))


def slice_backwards(items: E, step: str) -> E:
    if step != "1":
        raise Unfit
    return t.Builtin("reversed", (items,))
