"""Builders for expressions.lark."""

from functools import reduce
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.chart import Doubt, Unfit

E = t.Expression
ZERO, ONE, TWO, TEN = (t.Number(text) for text in ("0", "1", "2", "10"))
_NUMBER_WORDS = {
    word: value
    for value, word in enumerate("zero one two three four five six seven eight nine ten".split())
} | {"twenty": 20, "hundred": 100}
_COMPOUND = {"%": "mod", "^": "xor", "//": "div"}


def bare(value: E) -> E:
    """The value without the writer's parentheses around it."""
    return bare(value.inner) if isinstance(value, t.Group) else value


_OF_SEVERAL = ("max", "min", "gcd", "lcm")


def builtin(name: str, *children: Any) -> t.Builtin:
    parts = (part for c in children for part in (c if isinstance(c, tuple) else (c,)))
    return t.Builtin(name, tuple(bare(part) for part in parts if part is not None))


def listed(*children: Any) -> tuple[Any, ...]:
    return children


def appended(items: tuple[Any, ...], item: Any) -> tuple[Any, ...]:
    return (*items, item)


def joined(first: str, second: str) -> str:
    return first + second


def name(text: str) -> t.Name:
    return t.Name(text)


def number(text: str) -> t.Number:
    return t.Number(text)


def number_word(word: str) -> t.Number:
    return t.Number(str(_NUMBER_WORDS[word]))


def binary(left: E, operator: str, right: E) -> t.Binary | Doubt:
    """In `while (c) ++i`, the signs belong together."""
    is_doubled = isinstance(right, t.Unary) and right.operator == operator == "+"
    return (
        Doubt(t.Binary(operator, left, right), 6) if is_doubled else t.Binary(operator, left, right)
    )


def binary_operator_first(operator: str, left: E, right: E) -> t.Binary:
    return t.Binary(operator, left, right)


def first_characters(count: E, text: E) -> t.Call:
    return t.Call("LEFT", (text, count))


def last_characters(count: E, text: E) -> t.Call:
    return t.Call("RIGHT", (text, count))


def digit_count(value: E) -> Doubt:
    return Doubt(t.Builtin("length", (t.Builtin("digits", (value,)),)), -1)


def digit_value(character: E) -> t.Binary:
    return minus(t.Builtin("code", (character,)), t.Builtin("code", (t.Text("0", "'"),)))


def preincrement(operand: E) -> t.Unary:
    return t.Unary("++x", place(operand))


def unary(operator: str, operand: E) -> Doubt:
    """`--x` is likelier a step than two signs."""
    is_doubled = isinstance(operand, t.Unary) and operand.operator == operator == "-"
    return Doubt(t.Unary(operator, operand), 3 * is_doubled)


def negative(operand: E) -> t.Unary:
    return t.Unary("-", operand)


def address(text: str) -> t.Unary:
    return t.Unary("&", t.Name(text))


def dereference(operand: E) -> E:
    if isinstance(operand, t.Builtin) and operand.name == "top":
        return operand  # `the element at the top of s`
    return t.Unary("*", operand)


def postincrement(operand: E) -> t.Unary:
    return t.Unary("x++", place(operand))


def predecrement(operand: E) -> t.Unary:
    return t.Unary("--x", operand)


def postdecrement(operand: E) -> t.Unary:
    return t.Unary("x--", place(operand))


def times(coefficient: str, operand: E) -> t.Binary:
    return t.Binary("*", t.Number(coefficient), operand)


def caret(left: E, right: E) -> t.Binary:
    return t.Binary("^", left, right)


def power(left: E, right: E) -> t.Binary:
    return t.Binary("**", left, right)


def square(operand: E) -> t.Binary:
    return t.Binary("*", operand, operand)


def cube(operand: E) -> t.Binary:
    return t.Binary("*", square(operand), operand)


def half(operand: E) -> t.Binary:
    return t.Binary("/", operand, TWO)


def middle(collection: E) -> E:
    return t.Index(collection, quotient(t.Builtin("length", (collection,)), TWO))


def twice(operand: E) -> t.Binary:
    return t.Binary("*", TWO, operand)


def percent(text: str, operand: E | None = None) -> t.Binary:
    share = t.Number(text) if operand is None else t.Binary("*", operand, t.Number(text))
    return t.Binary("/", share, t.Number("100.0"))


def minus(left: E, right: E) -> t.Binary:
    return t.Binary("-", left, right)


def divided(left: E, right: E) -> t.Binary:
    return t.Binary("/", left, right)


def multiplied(left: E, right: E) -> t.Binary:
    return t.Binary("*", left, right)


def distance(left: E, right: E) -> t.Builtin:
    return t.Builtin("abs", (minus(left, right),))


def quotient(left: E, right: E) -> t.Binary:
    return t.Binary("div", left, right)


def quotient_rounded_up(left: E, right: E) -> t.Builtin:
    return builtin("ceil", divided(left, right))


def quotient_rounded_down(left: E, right: E) -> t.Builtin:
    return builtin("floor", divided(left, right))


def remainder(left: E, right: E) -> t.Binary:
    return t.Binary("mod", left, right)


def last_digit(operand: E) -> t.Binary:
    return remainder(operand, TEN)


def _division(value: E) -> tuple[E, E]:
    value = bare(value)
    if not isinstance(value, t.Binary) or value.operator not in ("/", "mod", "div"):
        raise Unfit
    return value.left, value.right


def as_remainder(value: E) -> t.Binary:
    return remainder(*_division(value))


def whole_division(value: E) -> t.Binary:
    return quotient(*_division(value))


def sum_of(operands: tuple[E, ...]) -> E:
    return reduce(lambda left, right: t.Binary("+", left, right), operands)


def product_of(operands: tuple[E, ...]) -> E:
    return reduce(lambda left, right: t.Binary("*", left, right), operands)


def rounded(value: E, decimals: E | None = None) -> t.Builtin:
    return builtin("round", value, None if decimals == ZERO else decimals)


def wide(value: E) -> Doubt:
    """Likeliest if it takes in a whole sum, unless that starts with brackets or holds a phrase."""
    if not isinstance(value, t.Binary):
        return Doubt(value, 1)
    leftmost: E = value
    phrases = 0
    while isinstance(leftmost, t.Binary):
        phrases += isinstance(leftmost.right, t.Builtin) and leftmost.right.name != "length"
        leftmost = leftmost.left
    return Doubt(value, 2 * (isinstance(leftmost, t.Group) + phrases))


def several(*operands: E) -> Doubt:
    """The last would take in a whole sum too, and brackets at its start don't cut that short."""
    texts = (each.value for each in operands if isinstance(each, t.Text))
    if t.Constant("newline") in operands or not {" ", "\\n"}.isdisjoint(texts):
        raise Unfit
    last = operands[-1]
    rivals = (x for x in _later_terms(last) if isinstance(x, t.Builtin) and x.name in _OF_SEVERAL)
    return Doubt(operands, 2 * len(list(rivals)) if isinstance(last, t.Binary) else 1)


def _later_terms(value: E) -> list[E]:
    return [*_later_terms(value.left), bare(value.right)] if isinstance(value, t.Binary) else []


def conditional(condition: E, then: E, otherwise: E) -> t.Conditional:
    return t.Conditional(condition, then, otherwise)


def conditional_value_first(then: E, condition: E, otherwise: E) -> t.Conditional:
    return t.Conditional(condition, then, otherwise)


def cast(type_: t.Type, operand: E) -> t.Cast:
    return t.Cast(type_, operand)


def cast_value_first(operand: E, type_: t.Type) -> t.Cast:
    return t.Cast(type_, operand)


def type_as_name(type_: t.Type) -> t.Name:
    return t.Name(type_.spelling or type_.name)


def group(inner: E) -> t.Group:
    return t.Group(inner)


def index(base: E, indices: tuple[E, ...] | E) -> E:
    if isinstance(base, t.Number | t.Constant):
        raise Unfit
    return reduce(t.Index, indices if isinstance(indices, tuple) else (indices,), base)


def index_one(base: E, position: E) -> E:
    return index(base, bare(position))


def half_open_slice(base: E, low: E, high: E) -> t.Builtin:
    return t.Builtin("slice", (base, low, minus(high, ONE)))


def substring_sized(text: E, length: E, start: E) -> t.Builtin:
    return builtin("substring", text, start, length)


def index_sum(base: E, left: E, operator: str, right: E) -> E:
    return index(base, t.Binary(operator, left, right))


def shifted_right(value: E, places: E = ONE) -> t.Binary:
    return t.Binary(">>", value, places)


def shifted_left(value: E, places: E = ONE) -> t.Binary:
    return t.Binary("<<", value, places)


def read_character() -> t.Call:
    return t.Call("getchar")


def call_bare(callee: str) -> t.Call:
    return t.Call(callee)


def ordinal(value: E) -> E:
    return value.items[0] if isinstance(value, t.ListOf) and value.items else bare(value)


def member(base: E, field: str) -> t.Member:
    if isinstance(base, t.Number):
        raise Unfit
    return t.Member(base, field)


def method(base: E, field: str, arguments: tuple[E, ...] | None) -> t.Member:
    return t.Member(base, field, arguments or ())


def arrow(base: E, field: str) -> t.Member:
    return t.Member(base, field, arrow=True)


def call(callee: str, arguments: tuple[E, ...] | None) -> t.Call:
    return t.Call(callee, tuple(map(bare, arguments or ())))


def worded_call(callee: str, arguments: tuple[E, ...]) -> Doubt:
    """`f of a + f of b` is a sum of two calls."""
    again = (x for x in _later_terms(arguments[-1]) if isinstance(x, t.Call) and x.name == callee)
    return Doubt(call(callee, arguments), 3 * len(list(again)))


def called(value: E) -> E:
    if not isinstance(value, t.Call | t.Member):
        raise Unfit
    return value


def size_of(text: str) -> t.Call:
    return t.Call("sizeof", (t.Name(text),))


def list_of(items: tuple[E, ...] | None) -> t.ListOf:
    return t.ListOf(items or ())


def place(value: E) -> Any:
    """The value, if something can be stored in it."""
    if isinstance(value, t.Index) and isinstance(value.base, t.ListOf):
        raise Unfit  # `read names[i][j]` does not read into `[i][j]`.
    if isinstance(value, t.Name | t.Index):
        return value
    if isinstance(value, t.Member) and value.arguments is None:
        return value
    if isinstance(value, t.Builtin) and value.name in ("first", "second", "last", "top", "pointed"):
        return value
    if isinstance(value, t.Unary) and value.operator == "*":
        return value
    raise Unfit


def target(value: E) -> Any:
    """A place, or what may be one: `A(i)` in notations that index with parentheses."""
    if isinstance(value, t.Call | t.Member) and value.arguments is not None:
        return Doubt(value, 4)
    return Doubt(place(bare(value)), 3 * isinstance(value, t.Group))


def compound(sign: str, _equals: str) -> str:
    return _COMPOUND.get(sign, sign)


def assign(destination: E, value: E) -> t.Assign:
    return t.Assign(destination, value)


def update(destination: E, operator: str, value: E) -> t.Assign:
    return t.Assign(destination, value, operator)
