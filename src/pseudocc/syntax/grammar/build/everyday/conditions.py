"""Builders for everyday/conditions.lark."""

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import conditions as c
from pseudocc.syntax.grammar.build import expressions as x
from pseudocc.syntax.grammar.build.expressions import E
from pseudocc.syntax.grammar.chart import Doubt, Unfit

_LIKELIEST = {">": "max", ">=": "max", "<": "min", "<=": "min"}
"""The element that passes such a comparison, if any does."""


def apply_to_none(*parts: E) -> Doubt:
    return Doubt(c.apply_to_all(parts[:-1], c.opposite(parts[-1])), -2)


def shared_by_any(*parts: E) -> Doubt:
    """`a or b is 0`, where `a` is no flag."""
    return Doubt(c.apply_to_any(*parts), -1)


def shared_by_all(*parts: E) -> Doubt:
    return Doubt(c.apply_to_all(parts[:-1], parts[-1]), -1)


def unequal_to(value: E) -> E:
    return c.compare("!=", value)


def compare_with_either(operator: str, first: E, second: E) -> E:
    return t.Binary("or", c.compare(operator, first), c.compare(operator, second))


def exact_division(value: E) -> E:
    return t.Binary("==", x.as_remainder(value), x.ZERO)


def has_length(operator: str | None, count: E) -> Doubt:
    return Doubt(t.Binary(operator or "==", t.Builtin("length", (c.SUBJECT,)), count), -1)


def has_digits(operator: str | None, count: E) -> Doubt:
    digits = t.Builtin("length", (t.Builtin("digits", (c.SUBJECT,)),))
    return Doubt(t.Binary(operator or "==", digits, count), -1)


def has_nothing() -> Doubt:
    return Doubt(c.is_empty(), -2)


def nothing_in(collection: E) -> Doubt:
    return Doubt(c.apply(collection, c.is_empty()), -2)


def something_in(collection: E) -> Doubt:
    return Doubt(c.apply(collection, c.not_empty()), -2)


def has_any_digits() -> Doubt:
    return Doubt(c.nonzero(), -2)


def _lengths(operator: str, first: E, second: E) -> Doubt:
    left, right = (t.Builtin("length", (side,)) for side in (first, second))
    return Doubt(t.Binary(operator, left, right), -2)


def same_length(first: E, second: E) -> Doubt:
    return _lengths("==", first, second)


def different_length(first: E, second: E) -> Doubt:
    return _lengths("!=", first, second)


def as_long_as(other: E) -> Doubt:
    return same_length(c.SUBJECT, other)


def _some(items: E, predicate: E) -> E:
    match predicate:
        case t.Binary("==", c.SUBJECT, value):
            return t.Builtin("contains", (items, value))
        case t.Binary("!=", c.SUBJECT, value):
            return t.Binary("<", t.Builtin("count", (items, value)), t.Builtin("length", (items,)))
        case t.Binary(operator, c.SUBJECT, value) if operator in _LIKELIEST:
            test = t.Binary(operator, t.Builtin(_LIKELIEST[operator], (items,)), value)
            return t.Group(t.Binary("and", c.apply(items, c.not_empty()), test))
    raise Unfit


def for_some(items: E, predicate: E) -> Doubt:
    return Doubt(_some(items, predicate), -4)


def for_none(items: E, predicate: E) -> Doubt:
    return Doubt(t.Unary("not", _some(items, predicate)), -4)


def for_all(items: E, predicate: E) -> Doubt:
    return for_none(items, c.opposite(predicate))


def some_left(amount: E) -> E:
    return t.Binary(">", amount, x.ZERO)


def near(distance: E, other: E) -> E:
    return c.between(x.minus(other, distance), x.sum_of((other, distance)), True)


def does_not_divide(divisor: E, value: E) -> E:
    return c.opposite(c.divides(divisor, value))


def indivisible(divisor: E) -> E:
    return c.opposite(c.divisible(divisor))


def compare_lengths(operator: str, other: E) -> Doubt:
    if isinstance(other, t.Number):
        return has_length(operator, other)
    return Doubt(_lengths(operator, c.SUBJECT, other).value, -4)


def once() -> E:
    return x.ONE


def two_times() -> E:
    return x.TWO


def appears(operator: str | None, times: E, items: E) -> E:
    return t.Binary(operator or "==", t.Builtin("count", (items, c.SUBJECT)), times)
