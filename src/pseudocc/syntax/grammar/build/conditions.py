"""Builders for conditions.lark. A predicate has SUBJECT where its subject goes."""

from collections.abc import Iterable
from functools import reduce
from itertools import pairwise
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import TWO, ZERO, E
from pseudocc.syntax.grammar.chart import Doubt, Unfit

SUBJECT = t.Builtin("subject")
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_LITERALS = (t.Number, t.Text)


def _join(operator: str, tests: Iterable[E]) -> E:
    return reduce(lambda left, right: t.Binary(operator, left, right), tests)


def _logical(operator: str, left: E, right: E) -> Doubt:
    """A literal is no condition: `c is 'a' or 'e'` leaves its second `c is` out."""
    odd = isinstance(left, _LITERALS) + isinstance(right, _LITERALS)
    return Doubt(t.Binary(operator, left, right), 6 * odd)


def both(left: E, right: E) -> Doubt:
    return _logical("and", left, right)


def either(left: E, right: E) -> Doubt:
    return _logical("or", left, right)


def neither(left: E, right: E) -> E:
    return t.Binary("and", opposite(left), opposite(right))


def negate(test: E) -> E:
    return t.Unary("not", test)


def opposite(test: E) -> E:
    """`not test`, as plainly as it can be put."""
    if isinstance(test, t.Binary) and test.operator in _OPPOSITE:
        return t.Binary(_OPPOSITE[test.operator], test.left, test.right)
    if isinstance(test, t.Unary) and test.operator == "not":
        return test.operand
    return t.Unary("not", test)


def apply(subject: E, predicate: E) -> E:
    match predicate:
        case t.Builtin("subject"):
            return subject
        case t.Binary("and" | "or" as operator, left, right):
            return t.Binary(operator, apply(subject, left), apply(subject, right))
        case t.Binary(operator, left, t.Builtin("reversed") as right):
            return t.Binary(operator, apply(subject, left), apply(subject, right))
        case t.Binary(operator, left, right):
            return t.Binary(operator, apply(subject, left), right)
        case t.Unary(operator, operand):
            return t.Unary(operator, apply(subject, operand))
        case t.Builtin(name, arguments):
            return t.Builtin(name, tuple(apply(subject, part) for part in arguments))
    return predicate


def apply_to_all(subjects: tuple[E, ...], predicate: E) -> E:
    return _join("and", (apply(subject, predicate) for subject in subjects))


def apply_to_any(*parts: E) -> E:
    return _join("or", (apply(subject, parts[-1]) for subject in parts[:-1]))


def absent(value: E, collection: E) -> E:
    return apply(value, outside(collection))


def chain(*parts: Any) -> E:
    steps = range(1, len(parts), 2)
    return _join("and", (t.Binary(parts[at], parts[at - 1], parts[at + 1]) for at in steps))


def all_equal(subjects: tuple[E, ...]) -> E:
    return _join("and", (t.Binary("==", a, b) for a, b in pairwise(subjects)))


def unequal(subjects: tuple[E, ...]) -> E:
    if len(subjects) != 2:
        raise Unfit
    return t.Binary("!=", *subjects)


def apply_after_decrement(place: E, predicate: E) -> E:
    return apply(t.Unary("x--", place), predicate)


def comparison(operator: str, value: E) -> Doubt:
    """`is true` likelier asks whether its subject holds than compares it."""
    return Doubt(compare(operator, value), int(value in (t.Constant("true"), t.Constant("false"))))


def compare(operator: str, value: E) -> E:
    return t.Binary(operator, SUBJECT, value)


def equal_to(value: E) -> E:
    return compare("==", value)


def compare_with_sign(operator: str, sign: str) -> E:
    return compare(operator, t.Text(sign, "'"))


def compare_with_literals(operator: str, *values: E) -> E:
    """`is 1 or 2` is true for either, and `is not 1 or 2` for neither."""
    return _join("or" if operator == "==" else "and", (compare(operator, v) for v in values))


def compare_with_both(operator: str, first: E, second: E) -> E:
    return t.Binary("and", compare(operator, first), compare(operator, second))


def one_of(*values: E) -> E:
    return compare_with_literals("==", *values)


def none_of(*values: E) -> E:
    return compare_with_literals("!=", *values)


def holds() -> E:
    return SUBJECT


def fails() -> E:
    return negate(SUBJECT)


def has(value: E) -> E:
    return t.Builtin("contains", (SUBJECT, value))


def lacks(value: E) -> E:
    return negate(has(value))


def within(collection: E) -> E:
    if isinstance(collection, t.ListOf) and collection.items:
        return one_of(*collection.items)
    return t.Builtin("contains", (collection, SUBJECT))


def outside(collection: E) -> E:
    return negate(within(collection))


def is_empty() -> E:
    return t.Builtin("empty", (SUBJECT,))


def not_empty() -> E:
    return negate(is_empty())


def consonant() -> E:
    letter, vowel = (t.Builtin(name, (SUBJECT,)) for name in ("is_letter", "is_vowel"))
    return t.Binary("and", letter, negate(vowel))


def alphanumeric() -> E:
    return _join("or", (t.Builtin(name, (SUBJECT,)) for name in ("is_letter", "is_digit")))


def divisible(divisor: E) -> E:
    return t.Binary("==", t.Binary("mod", SUBJECT, divisor), ZERO)


def divisible_by_all(*divisors: E) -> E:
    return _join("and", map(divisible, divisors))


def divisible_by_any(*divisors: E) -> E:
    return _join("or", map(divisible, divisors))


def divisible_but_not(first: E, second: E) -> E:
    if second == ZERO:  # `a multiple of 5 and not 0`
        return t.Binary("and", divisible(first), nonzero())
    return t.Binary("and", divisible(first), opposite(divisible(second)))


def starting(text: E) -> E:
    return t.Builtin("starts_with", (SUBJECT, text))


def ending(text: E) -> E:
    return t.Builtin("ends_with", (SUBJECT, text))


def palindrome() -> E:
    return equal_to(t.Builtin("reversed", (SUBJECT,)))


def congruent(left: E, operator: str, right: E, modulus: E) -> E:
    """`a ≡ b (mod m)`."""
    difference = left if right == ZERO else t.Binary("-", left, right)
    return t.Binary(operator, t.Binary("mod", difference, modulus), ZERO)


def divides(divisor: E, value: E) -> E:
    return apply(value, divisible(divisor))


def even() -> E:
    return divisible(TWO)


def odd() -> E:
    return opposite(even())


def positive() -> E:
    return compare(">", ZERO)


def is_negative() -> E:
    return compare("<", ZERO)


def nonzero() -> E:
    return compare("!=", ZERO)


def nonnegative() -> E:
    return compare(">=", ZERO)


def at_least(value: E) -> E:
    return compare(">=", value)


def at_most(value: E) -> E:
    return compare("<=", value)


def between(low: E, high: E, inclusive: bool | None) -> E:
    if inclusive is False:
        return strictly_between(low, high)
    return t.Binary("and", at_least(low), at_most(high))


def strictly_between(low: E, high: E) -> E:
    return t.Binary("and", compare(">", low), compare("<", high))


def beyond(low: E, high: E) -> E:
    return t.Binary("or", compare("<", low), compare(">", high))


def leaves(remainder: E, divisor: E) -> E:
    return t.Binary("==", t.Binary("mod", SUBJECT, divisor), remainder)


def no_more_input() -> E:
    return negate(t.Builtin("more_input"))
