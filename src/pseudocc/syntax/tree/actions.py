"""Statements."""

from pseudocc.frozen import frozen
from pseudocc.syntax.tree.values import Assign, Expression, ListOf, Name, Type


@frozen
class Evaluate:
    """An expression for its effect: a call, `x++`, or a Builtin such as `sort`."""

    expression: "Expression"


@frozen
class Variable:
    """A declared variable, a parameter, or a record's field."""

    name: str
    type: Type | None = None
    value: "Expression | None" = None
    """Its first value. On a container with a size, a single value fills it."""
    passing: str = ""
    """For a parameter: `value`, `reference`, a `view` that changes nothing, or `carried` if only
    an earlier one says `BYREF`."""


@frozen
class Declare:
    """Variables, each with its own whole type."""

    variables: tuple[Variable, ...]
    constant: bool = False
    is_global: bool = False
    is_private: bool = False


@frozen
class Read:
    """Input into each target. `x = input("?")` is an Assign of a Call, not a Read."""

    targets: "tuple[Expression, ...]"
    prompt: "Expression | None" = None
    whole_line: bool = False
    skips_blanks: bool = False
    """Whether a line is looked for only after all white space, as by `getline(cin >> ws, s)`."""
    kinds: tuple[str, ...] = ()
    """From the reader, for each target: any `value`, or text that is a `word` or a `line`."""


@frozen
class Print:
    """Output. `newline` and `separator` are None unless the text speaks of them."""

    items: "tuple[Expression, ...]"
    newline: bool | None = None
    separator: str | None = None
    decimals: "Expression | None" = None


@frozen
class If:
    """`if`, or `else if` when `chained`. Like all headers, `inline` holds a one-line body."""

    condition: "Expression"
    inline: "tuple[Action, ...]" = ()
    chained: bool = False


@frozen
class Else:
    """`else`, the next sibling of its If."""

    inline: "tuple[Action, ...]" = ()


@frozen
class While:
    """A test-first loop. `until c` arrives as `not c`, and an endless loop as `true`."""

    condition: "Expression"
    inline: "tuple[Action, ...]" = ()


@frozen
class Do:
    """The head of a test-last loop. Its next sibling is a Tail; without one it is endless."""

    inline: "tuple[Action, ...]" = ()


@frozen
class Tail:
    """The test of a Do: `until condition`, or `while condition`."""

    condition: "Expression"
    until: bool = True


@frozen
class For:
    """A counting loop. `inclusive` is None if the text does not say.

    `down` says that the text counts down (`downto`, `step -2`); `step` has then lost its sign.
    """

    variable: str
    start: "Expression"
    stop: "Expression"
    step: "Expression | None" = None
    inclusive: bool | None = None
    down: bool = False
    inline: "tuple[Action, ...]" = ()
    declares: Type | None = None
    """Once the reading is settled: the counter's type, if it is the loop's own."""
    live: bool = False
    """Whether its end is worked out again in each round, as in C."""


@frozen
class Loop:
    """A loop in three parts, as in C. Any of them may be missing."""

    setup: "tuple[Action, ...]"
    condition: "Expression | None"
    advance: "tuple[Action, ...]"
    inline: "tuple[Action, ...]" = ()


@frozen
class ForEach:
    """A loop over the elements of a collection or the characters of a string."""

    variable: str
    collection: "Expression"
    inline: "tuple[Action, ...]" = ()
    aliases: bool = False


@frozen
class Repeat:
    """`repeat count times`."""

    count: "Expression"
    inline: "tuple[Action, ...]" = ()


@frozen
class Switch:
    """A multi-way selection, with one child for each Case. Cases do not fall through."""

    subject: "Expression"


@frozen
class Case:
    """Taken if the subject equals a value or passes a test; the default has no `values`.

    A value may be `Builtin("range", (low, high))`, or a condition on `Builtin("subject")`.
    """

    values: "tuple[Expression, ...]"
    inline: "tuple[Action, ...]" = ()


@frozen
class Function:
    """A function's header. `result` is None if it is not given, and `void` for a procedure.

    In an outline, a method stands after its class, and is named after it: `Pet.feed`."""

    name: str
    parameters: tuple[Variable, ...] = ()
    result: Type | None = None
    inline: "tuple[Action, ...]" = ()
    is_private: bool = False


@frozen
class Record:
    """A record type. Its fields are `fields`, or the Declare statements of its block."""

    name: str
    fields: tuple[Variable, ...] = ()


@frozen
class Class(Record):
    """A record with methods, whose values are shared and not copied."""

    parent: str = ""


@frozen
class Alias:
    """`TYPE Link = ^Node`."""

    name: str
    type: Type


@frozen
class Enumeration:
    """`TYPE Season = (Spring, Summer)`."""

    name: str
    members: tuple[str, ...]


@frozen
class Return:
    """Leaves a function, or at top level the program."""

    value: "Expression | None" = None


@frozen
class Jump:
    """`break`, `continue`, `stop` (the program), `pass` (nothing), or `goto` with a label."""

    kind: str
    label: str = ""


@frozen
class Label:
    """A line that is only a label. A numbered step has its label in `Statement.label`."""

    name: str


@frozen
class Sequence:
    """Several statements on one line, among them `if c then x else y` as an If and an Else."""

    actions: "tuple[Action, ...]"
    is_scope: bool = False
    """Whether what it declares ends with it."""


@frozen
class Opaque:
    """A line of C++ that does not lift. All that is known of it is its names and its shape."""

    code: str
    declared: tuple[Variable, ...] = ()
    inner: tuple[Variable, ...] = ()
    """What only its block sees."""
    uses: "tuple[Name, ...]" = ()
    role: str = "other"
    """`if`, `do`, `loop`, `function`, `declaration` or `other`."""
    is_else: bool = False
    is_header: bool = False


Header = If | Else | While | Do | For | Loop | ForEach | Repeat | Case | Function
Action = (
    Header | Assign | Evaluate | Declare | Read | Print | Tail | Switch | Record | Enumeration
    | Return | Jump | Label | Sequence | Opaque | Alias
)  # fmt: skip


def awaits_body(action: Action) -> bool:
    """Whether it is a header that has none of its own statements yet.

    A loop over tuples starts by taking each apart, and one header may stand for several.
    """
    if not isinstance(action, Header):
        return False
    match action.inline[-1:]:
        case (Assign(ListOf(), Name(whole)),):
            return isinstance(action, ForEach) and action.variable == whole
    return not action.inline or awaits_body(action.inline[-1])
