"""The heads of loops: ranges and tuples."""

from dataclasses import replace
from functools import reduce
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import blocks, loops
from pseudocc.syntax.grammar.build.expressions import ONE, ZERO, E, bare
from pseudocc.syntax.grammar.build.notation.values import Heads
from pseudocc.syntax.grammar.chart import Doubt, Unfit


def named_loop(head: Any) -> t.Header:
    if not isinstance(head, t.For | t.ForEach):
        raise Unfit
    return head


def filtered(heads: Heads, condition: E) -> Heads:
    return (*heads, t.If(bare(condition)))


def bounded(low: E, lower: str, name: str, upper: str, high: E) -> t.For:
    """`1 <= i < n`."""
    first = _whole(low, "ceil") if lower == "<=" else t.Binary("+", _whole(low, "floor"), ONE)
    return t.For(
        name, first, _whole(high, "floor" if upper == "<=" else "ceil"), None, upper == "<="
    )


def _whole(end: E, rounding: str) -> E:
    """An end such as `n/2` or `√n` is rounded the way that keeps the same whole numbers inside."""
    parts = (getattr(node, "operator", getattr(node, "name", "")) for node in t.descend(end))
    return t.Builtin(rounding, (bare(end),)) if {"/", "sqrt"} & set(parts) else end


def counting_by_colons(variable: str, start: E, step: E | None, stop: E) -> Any:
    """`i = n : -1 : 1`."""
    manners = (loops.step_manner(step),) if step else ()
    return loops.counting(variable, loops.span_inclusive(start, stop), manners)


def counting_described(_noun: str, variable: str, loop: t.For) -> Any:
    return loops.counting(variable, loop)


def counting_range(variable: str, count: E) -> Any:
    if isinstance(count, t.Group) or (isinstance(count, t.Builtin) and count.name == "pair"):
        raise Unfit  # That is a call of `range`.
    return loops.counting_below(variable, ZERO, count)


def nested(*heads: t.Header) -> t.Header:
    counters = [head.variable for head in heads if isinstance(head, t.For) and head.variable]
    if len(set(counters)) < len(counters):
        raise Unfit
    return reduce(lambda outer, inner: blocks.with_body(outer, (inner,)), heads)


def each_counting(*parts: Any) -> t.Header:
    """`for all i, j in 1..n`."""
    *names, loop = parts
    return nested(*(replace(loop, variable=name) for name in names))


def loop_if(head: t.Header, condition: E) -> t.Header:
    return nested(head, t.If(bare(condition)))


def in_rising_order(head: Any) -> t.ForEach:
    if not isinstance(head, t.ForEach) or head.inline:
        raise Unfit
    return replace(head, collection=t.Builtin("sorted", (head.collection,)))


def repeat_bare(count: E) -> t.Repeat:
    if not isinstance(count, t.Name | t.Number) or count == t.Name("this"):
        raise Unfit
    return t.Repeat(count)


def each_test() -> t.Repeat:
    return t.Repeat(t.Name("t"))


def each_query() -> t.Repeat:
    return t.Repeat(t.Name("q"))


def for_each_tuple(*parts: Any) -> Doubt:
    """The loop visits the whole, and its block starts by taking that apart."""
    names, items = parts[-2:]
    if isinstance(items, t.Member) and items.name in ("items", "entries"):
        items = items.base
    whole = "_".join((*(name.strip("_") or "any" for name in names), "tuple"))
    parted = t.Assign(t.ListOf(tuple(map(t.Name, names))), t.Name(whole))
    return Doubt(t.ForEach(whole, t.Builtin("entries", (items,)), (parted,)), -1)


def for_each_numbered(name: str, index: str, items: E) -> Doubt:
    return for_each_tuple((index, name), t.Call("enumerate", (items,)))
