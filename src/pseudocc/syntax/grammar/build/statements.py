"""Builders for statements.lark."""

from collections.abc import Iterable
from itertools import combinations

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import expressions as x
from pseudocc.syntax.grammar.build.expressions import E
from pseudocc.syntax.grammar.chart import Doubt, Unfit

Values = tuple[E, ...]
_STEPS = ("++x", "--x", "x++", "x--")


def sequence(actions: Iterable[t.Action]) -> t.Action:
    """The actions as one."""
    flat = tuple(part for action in actions for part in flatten(action))
    return flat[0] if len(flat) == 1 else t.Sequence(flat)


def flatten(action: t.Action) -> tuple[t.Action, ...]:
    return action.actions if isinstance(action, t.Sequence) else (action,)


def _several(places: Values) -> Values:
    if len(places) < 2:
        raise Unfit
    return places


def _update(places: Values, operator: str, value: E) -> t.Action:
    return sequence(t.Assign(place, value, operator) for place in places)


def _pairs(operator: str, parts: Values) -> t.Action:
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return sequence(t.Assign(place, value, operator) for place, value in pairs)


def assign_each(places: Values, value: E) -> t.Action:
    return _update(_several(places), "", value)


def assign_comparison(place: E, left: E, right: E) -> t.Action:
    return t.Assign(place, t.Binary("==", left, right))


def repeated_item(item: E, count: E) -> Doubt:
    """`[0] * n`."""
    return Doubt(t.New(t.Type("list", dimensions=(t.Dimension(x.bare(count)),)), item), -1)


def assign_zero(places: Values) -> t.Action:
    return _update(places, "", x.ZERO)


def assign_together(places: Values, values: Values) -> t.Action:
    """`a, b = b, a + b`: all the values and places are worked out before any is stored."""
    if len(values) == 1 and isinstance(values[0], t.Call) and len(places) > 1:
        return t.Assign(t.ListOf(places), values[0])
    if len(values) == 1:
        return assign_each(places, values[0])
    if len(places) != len(values):
        raise Unfit
    if places == values[::-1] and len(places) == 2:
        return t.Evaluate(t.Builtin("swap", places))
    if any(_leads_to(earlier, later) for earlier, later in combinations(places, 2)):
        return t.Assign(t.ListOf(places), t.Builtin("pair", values))
    saved: list[t.Action] = []
    stored: list[t.Action] = []
    for at, (place, value) in enumerate(zip(places, values, strict=True)):
        changed = [node for earlier in places[:at] for node in t.descend(earlier)]
        if any(isinstance(node, t.Name) and node in changed for node in t.descend(value)):
            names = (node.text for node in t.descend(place) if isinstance(node, t.Name))
            spare = t.Name("_".join(("next", *names, *[str(at)] * (at > 1))), is_spare=True)
            saved.append(t.Assign(spare, value))
            value = spare
        stored.append(t.Assign(place, value))
    return sequence(saved + stored)


def _leads_to(stored: E, place: E) -> bool:
    """Whether a store may change where the place is, as one into `i` does for `A[i]`."""
    whole = stored
    while isinstance(whole, t.Index):
        whole = whole.base
    while isinstance(place, t.Index | t.Member):
        if whole in t.descend(place.index) if isinstance(place, t.Index) else place.base == stored:
            return True
        place = place.base
    return False


def named_result(name: str, operands: Values) -> t.Action:
    """`calculate the sum of a and b` sets `sum`."""
    values = {
        "sum": x.sum_of(operands),
        "total": x.sum_of(operands),
        "product": x.product_of(operands),
        "difference": x.minus(*operands[:2]),
        "average": t.Builtin("average", operands),
        "maximum": t.Builtin("max", operands),
        "minimum": t.Builtin("min", operands),
    }
    if name.lower() not in values:
        raise Unfit
    return t.Assign(t.Name(name), values[name.lower()])


def assign_split(text: E, place: E) -> t.Action:
    return t.Assign(place, t.Builtin("split", (text,)))


def divide_wholly(place: E, value: E) -> t.Action:
    return t.Assign(place, value, "div")


def assign_pairs(*parts: E) -> t.Action:
    return _pairs("", parts)


def add_pairs(*parts: E) -> t.Action:
    return _pairs("+", parts)


def subtract_pairs(*parts: E) -> t.Action:
    return _pairs("-", parts)


def assign_sum(operands: Values, place: E) -> t.Action:
    return t.Assign(place, x.sum_of(operands))


def assign_sum_of_two(first: E, second: E, place: E) -> t.Action:
    return assign_sum((second, first), place)


def assign_product(first: E, second: E, place: E) -> t.Action:
    return t.Assign(place, t.Binary("*", first, second))


def assign_quotient(first: E, second: E, place: E) -> t.Action:
    return t.Assign(place, t.Binary("/", first, second))


def assign_difference(second: E, first: E, place: E) -> t.Action:
    return t.Assign(place, t.Binary("-", first, second))


def increment(places: Values) -> t.Action:
    return sequence(t.Evaluate(t.Unary("x++", place)) for place in places)


def decrement(places: Values) -> t.Action:
    return sequence(t.Evaluate(t.Unary("x--", place)) for place in places)


def add_to_each(places: Values, value: E) -> t.Action:
    return _update(places, "+", value)


def subtract_from_each(places: Values, value: E) -> t.Action:
    return _update(places, "-", value)


def add(place: E, value: E) -> t.Action:
    return t.Assign(place, value, "+")


def subtract(place: E, value: E) -> t.Action:
    return t.Assign(place, value, "-")


def raise_by_percent(place: E, percent: str) -> Doubt:
    return Doubt(add(place, x.percent(percent, place)), -1)


def lower_by_percent(place: E, percent: str) -> Doubt:
    return Doubt(subtract(place, x.percent(percent, place)), -1)


def remove_indexed(place: E) -> E:
    if not isinstance(place, t.Index):
        raise Unfit
    return t.Builtin("remove_at", (place.base, place.index))


def multiply_by(place: E, value: E) -> t.Action:
    return t.Assign(place, value, "*")


def divide_by(place: E, value: E) -> t.Action:
    return t.Assign(place, value, "/")


def reduce_by(place: E, value: E) -> t.Action:
    return t.Assign(place, value, "mod")


def double(place: E) -> t.Action:
    return multiply_by(place, x.TWO)


def halve(place: E) -> t.Action:
    return divide_by(place, x.TWO)


def halve_wholly(place: E) -> t.Action:
    return divide_wholly(place, x.TWO)


def square_in_place(place: E) -> t.Action:
    return multiply_by(place, place)


def drop_digit(place: E) -> t.Action:
    return t.Assign(place, x.TEN, "div")


def change_sign(place: E) -> t.Action:
    return t.Assign(place, t.Unary("-", place))


def toggle(place: E) -> t.Action:
    return t.Assign(place, t.Unary("not", place))


def make_upper(place: E) -> t.Action:
    return t.Assign(place, t.Builtin("upper", (place,)))


def make_lower(place: E) -> t.Action:
    return t.Assign(place, t.Builtin("lower", (place,)))


def convert(place: E, type_: t.Type) -> t.Action:
    return t.Assign(place, t.Cast(type_, place))


def round_in_place(place: E, decimals: E | None) -> t.Action:
    return t.Assign(place, x.rounded(place, decimals))


def round_down(place: E) -> t.Action:
    return t.Assign(place, t.Builtin("floor", (place,)))


def round_up(place: E) -> t.Action:
    return t.Assign(place, t.Builtin("ceil", (place,)))


def evaluate(value: E) -> t.Action:
    is_step = isinstance(value, t.Unary) and value.operator in _STEPS
    is_method = isinstance(value, t.Member) and value.arguments is not None
    if not (is_step or is_method or isinstance(value, t.Call)):
        raise Unfit
    return t.Evaluate(value)


def evaluate_step(operator: str, value: E) -> t.Action:
    return evaluate(t.Unary(operator, value))


def call_statement(value: E) -> t.Action:
    if isinstance(value, t.Member) and value.arguments is None and not value.arrow:
        return t.Evaluate(t.Member(value.base, value.name, ()))
    return evaluate(t.Call(value.text) if isinstance(value, t.Name) else value)


def call_named(name: str) -> t.Action:
    return t.Evaluate(t.Call(name))


def clear_each(*places: E) -> t.Action:
    return sequence(t.Evaluate(t.Builtin("clear", (place,))) for place in places)


def call_with(name: str, arguments: Values) -> t.Action:
    return t.Evaluate(x.call(name, arguments))


def call_method(name: str, base: E, arguments: Values) -> t.Action:
    return t.Evaluate(t.Member(base, name, arguments))


def effect(value: E) -> t.Action:
    return t.Evaluate(value)


def append_to_container(value: E, _container: t.Type, place: E) -> E:
    return t.Builtin("append", (place, value))


def insert_at(value: E, position: E, place: E) -> E:
    return t.Builtin("insert", (place, position, value))


def insert_into(value: E, place: E, position: E) -> E:
    return insert_at(value, position, place)


def leading(count: E, place: E) -> Values:
    return place, x.ZERO, count


def _stretch(start: E, stop: E) -> Values:
    """`a + 1, a + n` as a collection and two positions in it."""

    def split(pointer: E) -> tuple[E, E]:
        if isinstance(pointer, t.Binary) and pointer.operator in ("+", "-"):
            base, offset = split(pointer.left)
            if offset == x.ZERO and pointer.operator == "+":
                return base, pointer.right
            return base, t.Binary(pointer.operator, offset, pointer.right)
        return pointer, x.ZERO

    (base, low), (other, high) = split(start), split(stop)
    if isinstance(start, t.Builtin) and isinstance(stop, t.Builtin) and stop.name == "end":
        return start.arguments
    if isinstance(start, t.Member) and isinstance(stop, t.Member) and stop.name == "end":
        return (start.base,)
    if base != other:
        raise Unfit
    return base, low, high


def sort_between(start: E, stop: E) -> E:
    return t.Builtin("sort", _stretch(start, stop))


def reverse_between(start: E, stop: E) -> E:
    return t.Builtin("reverse", _stretch(start, stop))


def main_function() -> Doubt:
    return Doubt(t.Function("main"), -1)


def return_explained(value: E, *_: str) -> t.Action:
    """`return -1 to indicate failure`."""
    return t.Return(value)


def return_value(value: E | None) -> t.Action:
    return t.Return(value)


def tuple_of(*values: E) -> E:
    return t.Builtin("pair", values) if len(values) == 2 else t.ListOf(values)


def go_to(label: str) -> t.Action:
    return t.Jump("goto", label)


def label(name: str) -> t.Action:
    return t.Label(name)
