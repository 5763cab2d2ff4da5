"""Expressions and types."""

from dataclasses import field
from typing import TYPE_CHECKING

from pseudocc.frozen import frozen

if TYPE_CHECKING:
    from pseudocc.syntax.tree.actions import Header


@frozen
class Name:
    """A variable. A phrase (`hours worked`) or a hyphenated name has its words joined by `_`."""

    text: str
    is_spare: bool = field(default=False, compare=False, repr=False)
    """Whether the reading made it up, as that of `a, b = b, a + b` does `next_b`."""


@frozen
class Number:
    """A number without a sign: `12`, `0.5`, `1e9`, `1LL`, `0xff`."""

    text: str


@frozen
class Text:
    """What stands between quotes, backslashes as written. `quote` is empty for bare words."""

    value: str
    quote: str = '"'


@frozen
class Constant:
    """`true`, `false`, `null`, `infinity`, `newline` or `space`."""

    name: str


@frozen
class Group:
    """The writer's own parentheses. Any other nesting is in the shape of the tree alone."""

    inner: "Expression"


@frozen
class Unary:
    """`-`, `+`, `not`, `~`, and C's `*` and `&`; `++x`, `--x`, `x++` and `x--` are spelt so."""

    operator: str
    operand: "Expression"


@frozen
class Binary:
    """`+ - * / div mod ** ^ & | xor << >> == != < <= > >= and or`.

    `**` is surely a power and `xor` surely not. The style says what `/`, `^` and `&` mean.
    Ranges, chains, `divisible by` and `is even` arrive spelt out in these operators.
    """

    operator: str
    left: "Expression"
    right: "Expression"


@frozen
class Conditional:
    """`a if c else b`."""

    condition: "Expression"
    then: "Expression"
    otherwise: "Expression"


@frozen
class Index:
    """`base[index]`. `A[i, j]` arrives as `A[i][j]`."""

    base: "Expression"
    index: "Expression"


@frozen
class Member:
    """`base.name`, or `base.name(arguments)`, as written; `base->name` if `arrow`."""

    base: "Expression"
    name: str
    arguments: "tuple[Expression, ...] | None" = None
    arrow: bool = False


@frozen
class Call:
    """`name(arguments)` as written: the user's function, or a built-in of some style."""

    name: str
    arguments: "tuple[Expression, ...]" = ()


@frozen
class Builtin:
    """An operation said in words or signs, under its name in `phrases.PHRASES`."""

    name: str
    arguments: "tuple[Expression, ...]" = ()


@frozen
class ListOf:
    """`[1, 2, 3]` or `{1, 2, 3}`."""

    items: "tuple[Expression, ...]" = ()


@frozen
class Type:
    """A type, as far as the text gives it.

    `name` is `integer`, `long`, `real`, `char`, `boolean`, `string`, `void`, `number` (integer
    or real), `unknown`; one of the containers `array`, `list`, `set`, `multiset`, `map`, `pair`,
    `stack`, `queue`, `deque`, `priority_queue`, `pointer`, `iterator`, whose `parts` may be
    missing; or any other name as written, such as a record's. `spelling` keeps C's words where
    they say more than `name` does: `unsigned long long`, `float`, `unordered_map`; or it is `min`,
    for a priority queue that gives its smallest element first; or `c`, for an array of C's.
    `native` is a type of C++'s library that has only its `spelling`. Exam boards add `<date>`,
    `<address>` (their pointer), `<file>` spelt as its mode, and `<object>` spelt as its classes.
    """

    name: str
    parts: "tuple[Type, ...]" = ()
    dimensions: "tuple[Dimension, ...]" = ()
    """An array's or list's sizes, outermost first; `parts[0]` is then the innermost element."""
    spelling: str = ""


@frozen
class Dimension:
    """A `size`, or inclusive bounds as in `[1:n]`, or neither."""

    size: "Expression | None" = None
    low: "Expression | None" = None
    high: "Expression | None" = None
    is_loose: bool = False
    """Whether the bounds only say what is filled, as in `d[1..n] = 0`, and forbid nothing."""


@frozen
class Cast:
    """`x as an integer`, `(int) x`."""

    type: Type
    operand: "Expression"


@frozen
class New:
    """A fresh container or record: `empty list`, `array of n integers`, `new Stack()`."""

    type: Type
    fill: "Expression | None" = None


@frozen
class Gather:
    """A comprehension: `item` for each round of the loops and tests in `heads`, outermost first.

    With no `fold` it is a list of them, or a container of the type `into`. A fold is `sum`,
    `product`, `count`, `min`, `max`, `argmin`, `argmax`, `any` or `all`.
    `syntax/notation/` spells it out as loops, so the later stages meet none.
    """

    item: "Expression"
    heads: "tuple[Header, ...]"
    fold: str = ""
    into: Type | None = None


@frozen
class Verbatim:
    """An expression of C++ that does not lift, such as `greater<int>()`."""

    code: str


@frozen
class Assign:
    """`target = value`, or `target += value` if `operator` is `+`. It may be an expression."""

    target: "Expression"
    value: "Expression"
    operator: str = ""


Expression = (
    Name | Number | Text | Constant | Group | Unary | Binary | Conditional | Index | Member
    | Call | Builtin | ListOf | Cast | New | Assign | Gather | Verbatim
)  # fmt: skip
