"""Builders for everyday/changes.lark."""

from functools import partial

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import expressions as x
from pseudocc.syntax.grammar.build import statements
from pseudocc.syntax.grammar.build.expressions import E
from pseudocc.syntax.grammar.chart import Doubt, Unfit

_SUMMARIES = {"total": "sum", "mean": "average", "maximum": "max", "minimum": "min"}


def add_several(values: tuple[E, ...], place: E) -> t.Action:
    return statements.add(place, x.sum_of(values))


def subtract_from_several(value: E, *places: E) -> t.Action:
    return statements.subtract_from_each(places, value)


def assign_remainder(value: E, divisor: E, place: E) -> Doubt:
    return Doubt(t.Assign(place, x.remainder(value, divisor)), -1)


def assign_whole_quotient(value: E, divisor: E, place: E) -> Doubt:
    return Doubt(t.Assign(place, x.quotient(value, divisor)), -1)


def named_summary(word: str, collection: E) -> t.Action:
    """`calculate the average of marks` sets `average`."""
    return t.Assign(t.Name(word), t.Builtin(_SUMMARIES.get(word, word), (collection,)))


def by_formula(place: E, value: E) -> Doubt:
    return Doubt(t.Assign(place, value), -2)


def copy_in_turn(*parts: E) -> t.Action:
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return statements.sequence(t.Assign(place, value) for value, place in pairs)


def triple(place: E) -> t.Action:
    return statements.multiply_by(place, t.Number("3"))


def _change(operator: str, value: E) -> tuple[str, E]:
    return operator, value


change_by_adding = partial(_change, "+")


change_by_subtracting = partial(_change, "-")


change_by_multiplying = partial(_change, "*")


change_by_dividing = partial(_change, "/")


def further_change(block: tuple[t.Action, ...], change: tuple[str, E]) -> tuple[t.Action, ...]:
    last = block[-1]
    if not isinstance(last, t.Assign):
        raise Unfit
    return (*block, t.Assign(last.target, change[1], change[0]))


def keep_outcome(value: E, place: E) -> Doubt:
    return Doubt(t.Assign(place, value), -3)


def keep_in_new(value: E, name: str) -> Doubt:
    return keep_outcome(value, t.Name(name))


def add_outcome(value: E, place: E) -> Doubt:
    """`square x and add it to total` leaves x as it is."""
    return Doubt(t.Assign(place, value, "+"), -3)


def subtract_outcome(value: E, place: E) -> Doubt:
    return Doubt(t.Assign(place, value, "-"), -3)


def print_outcome(value: E) -> Doubt:
    return Doubt(t.Print((value,)), -3)


def restated_formula(_subject: E, place: E, value: E) -> Doubt:
    """`find the area using the formula: a = w * h`."""
    return Doubt(t.Assign(place, value), -4)


def add_a_unit(noun: str, place: E) -> Doubt:
    """`add a year to years`."""
    if not isinstance(place, t.Name) or place.text.lower() != f"{noun.lower()}s":
        raise Unfit
    return Doubt(t.Assign(place, x.ONE, "+"), -2)


def count_one(place: E) -> Doubt:
    return Doubt(t.Assign(place, x.ONE, "+"), -4)


def discount(percent: str, place: E) -> Doubt:
    return statements.lower_by_percent(place, percent)


def assign_both(places: tuple[E, ...], value: E) -> Doubt:
    return Doubt(statements.assign_each(places, value), -2)


def unpack(places: tuple[E, ...], call: E) -> t.Action:
    """`(low, high) = bounds(a)`."""
    if not isinstance(call, t.Call):
        raise Unfit
    return statements.assign_together(places, (call,))


def assign_likely(name: str, value: E) -> Doubt:
    return keep_in_new(value, name)


def double_known(place: E) -> Doubt:
    """A variable that has a value is not being declared."""
    return Doubt(statements.double(place), -1)


def rise(place: E, amount: E | None) -> t.Action:
    return statements.add(place, amount or x.ONE)


def fall(place: E, amount: E | None) -> t.Action:
    return statements.subtract(place, amount or x.ONE)


def raise_to_power(place: E, exponent: E) -> t.Action:
    return t.Assign(place, x.power(place, exponent))


def drop_last_digit(place: E, divisor: str = "10") -> Doubt:
    if divisor != "10":
        raise Unfit
    return Doubt(statements.drop_digit(place), -1)
