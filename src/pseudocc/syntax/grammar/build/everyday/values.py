"""Builders for everyday/values.lark."""

from functools import partial

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build import expressions as x
from pseudocc.syntax.grammar.build.expressions import E
from pseudocc.syntax.grammar.chart import Doubt, Unfit

_SIGNS = {
    "underscore": "_", "comma": ",", "hyphen": "-", "dash": "-", "asterisk": "*", "star": "*",
    "colon": ":", "semicolon": ";", "dot": ".", "period": ".", "full": ".", "question": "?",
    "exclamation": "!", "slash": "/",
}  # fmt: skip
"""By the first word of their names."""


def power_named(base: E, exponent: str) -> E:
    return x.power(base, t.Name(exponent))


def more_than(amount: E, value: E) -> E:
    return t.Binary("+", value, amount)


def less_than(amount: E, value: E) -> E:
    return x.minus(value, amount)


def changed_by_percent(value: E, operator: str, percent: str) -> E:
    return t.Binary(operator, value, x.percent(percent, value))


def root_of_squares(value: E) -> Doubt:
    """`the square root of a squared plus b squared` takes in both."""
    match value:
        case t.Binary("+" | "-", t.Binary("*", a, b), t.Binary("*", p, q)) if (a, p) == (b, q):
            return Doubt(t.Builtin("sqrt", (value,)), -1)
    raise Unfit


def juxtaposed_factors(first: E, second: E) -> E:
    return x.multiplied(t.Group(first), t.Group(second))


def divided_sum(*parts: E) -> Doubt:
    """`the sum of a and b divided by 2` divides the whole sum."""
    return Doubt(x.divided(t.Group(x.sum_of(parts[:-1])), parts[-1]), -1)


def all_but(count: E, text: E) -> E:
    return x.minus(t.Builtin("length", (text,)), count)


def sum_over(counter: str, low: E, high: E, term: E) -> Doubt:
    """The sigma of `a[i]`, from `i = low` to `high`."""
    if not isinstance(term, t.Index) or term.index != t.Name(counter):
        raise Unfit
    return Doubt(t.Builtin("sum", (t.Builtin("slice", (term.base, low, x.bare(high))),)), -4)


def scaled_sum(factor: E, total: E) -> E:
    return x.multiplied(t.Group(factor), total)


def named_sign(words: str | tuple[str, ...]) -> t.Text:
    return t.Text(_SIGNS[words if isinstance(words, str) else words[0]], "'")


def integer_of_width(bits: str) -> t.Type:
    if bits not in ("32", "64"):
        raise Unfit
    return t.Type("long" if bits == "64" else "integer")


def itself() -> E:
    return t.ITSELF


def own_square() -> E:
    return x.square(t.ITSELF)


def own_half() -> E:
    return x.half(t.ITSELF)


def own_reverse() -> E:
    return t.Builtin("reversed", (t.ITSELF,))


def own_length() -> E:
    return t.Builtin("length", (t.ITSELF,))


def own_last_digit() -> E:
    return x.last_digit(t.ITSELF)


def own_negative() -> E:
    return x.negative(t.ITSELF)


def concatenated(*parts: E) -> E:
    return x.sum_of(parts)


def percent_in_words(share: t.Number, whole: E) -> E:
    return x.percent(share.text, whole)


def _of_quotient(name: str, value: E) -> Doubt:
    """`the floor of (a + b) / 2` rounds the quotient."""
    if not isinstance(value, t.Binary) or value.operator != "/":
        raise Unfit
    return Doubt(t.Builtin(name, (value,)), -1)


floor_of_quotient = partial(_of_quotient, "floor")
ceiling_of_quotient = partial(_of_quotient, "ceil")


def spelt_out(left: E, operator: str, right: E) -> E:
    """`the difference a - b`."""
    return t.Binary(operator, left, right)


def third(value: E) -> E:
    return x.divided(value, t.Number("3"))


def quarter(value: E) -> E:
    return x.divided(value, t.Number("4"))


def first_digit(value: E) -> Doubt:
    return Doubt(t.Builtin("first", (t.Builtin("digits", (value,)),)), -1)


def without_last_digit(value: E) -> E:
    return x.quotient(value, x.TEN)


def without_first(text: E) -> E:
    return x.last_characters(all_but(x.ONE, text), text)


def without_last(text: E) -> E:
    return x.first_characters(all_but(x.ONE, text), text)


def as_number(text: E) -> Doubt:
    return Doubt(t.Cast(t.Type("number"), text), -2)


def as_text(value: E) -> E:
    return t.Cast(t.Type("string"), value)


def shifted_letter(letter: t.Text, operator: str, distance: E) -> Doubt:
    """`the character 'A' + n`."""
    return Doubt(character_of(t.Binary(operator, t.Builtin("code", (letter,)), distance)), -1)


def character_of(code: E) -> E:
    return t.Call("CHR", (x.bare(code),))
