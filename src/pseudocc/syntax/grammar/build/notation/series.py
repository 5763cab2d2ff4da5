"""A series that is shown by its first terms and its last: `1, 3, ..., n` or `1, 4, ..., n^2`."""

import operator
from itertools import pairwise
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import loops
from pseudocc.syntax.grammar.build.expressions import ONE, TWO, ZERO, E, bare

Run = t.For | t.ForEach | t.Loop
_EACH = t.Name("each")
"""The variable of a run that has not yet been given its own."""
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "^": operator.pow}


def series(start: E, stop: E) -> t.For:
    """`n, ..., 2` counts down."""
    falls = stop in (ZERO, ONE, TWO) and any(type(x) is t.Name for x in t.descend(start))
    is_negative = isinstance(start, t.Unary)
    return (loops.span_down if falls and not is_negative else loops.span_inclusive)(start, stop)


def progression(*terms: E) -> Run:
    """By the formula of its last term if the first ones fit it, or in equal ratios or steps."""
    *first, last = terms
    values = [value for term in first if (value := _value(term)) is not None]
    is_open = len(values) == len(first) and any(b - a != 1 for a, b in pairwise(values))
    found = (_by_formula(values, last) or _by_ratio(values, last)) if is_open else None
    return found or loops.stepping_by_example(tuple(first), last)


def _by_formula(values: list[int], last: E) -> t.ForEach | None:
    names = {node for node in t.descend(last) if isinstance(node, t.Name)}
    if len(names) != 1 or not any(getattr(x, "operator", "") == "^" for x in t.descend(last)):
        return None
    formula = t.rewrite(last, lambda node: _EACH if node in names else node)
    for start in range(3):
        if all(_value(formula, start + at) == value for at, value in enumerate(values)):
            places = t.For(_EACH.text, t.Number(str(start)), names.pop(), inclusive=True)
            return t.ForEach("", t.Gather(formula, (places,)))
    return None


def _by_ratio(values: list[int], last: E) -> t.Loop | None:
    ratio = values[1] // values[0] if values[2:] and values[0] > 0 else 0
    if ratio < 2 or any(a * ratio != b for a, b in pairwise(values)):
        return None
    start, growth = t.Number(str(values[0])), t.Assign(_EACH, t.Number(str(ratio)), "*")
    return t.Loop((t.Assign(_EACH, start),), t.Binary("<=", _EACH, last), (growth,))


def _value(term: E, each: int | None = None) -> int | None:
    match bare(term):
        case t.Number(text) if text.isdecimal() and len(text) < 19:
            return int(text)
        case t.Name("each"):
            return each
        case t.Binary(sign, left, right) if sign in _ARITHMETIC:
            a, b = _value(left, each), _value(right, each)
            if (
                a is not None
                and b is not None
                and (sign != "^" or (0 <= b < 64 and abs(a) < 2**63))
            ):
                return _ARITHMETIC[sign](a, b)
    return None


def over_run(variable: str, run: Run) -> Any:
    if isinstance(run, t.Loop):
        return t.rewrite(run, lambda node: t.Name(variable) if node == _EACH else node)
    if isinstance(run, t.ForEach):
        return t.ForEach(variable, run.collection)
    return loops.counting(variable, run)


def counting_up_to(variable: str, *terms: E) -> Any:
    return over_run(variable, progression(*terms))


def whole_run(run: Run) -> t.Gather:
    return t.Gather(_EACH, (over_run(_EACH.text, run),))
