"""Expressions and statements. Nothing in them is implicit, and nothing depends on a dialect.

Nodes compare by what they mean: spans and the writer's spelling of a number don't count.
Operands are evaluated from left to right. Storing or passing a container by value copies it.
"""

from dataclasses import field
from typing import Literal as OneOf
from typing import TypeGuard

from pseudocc.diagnostics import Span
from pseudocc.frozen import frozen
from pseudocc.ir.types import BOOLEAN, INT, SIZE, STRING, DataType

NOWHERE = Span(0)
THIS, CONSTRUCTOR, POINTED = "this", "new", "value"
"""The names of a method's first parameter, of a constructor, and of a pointer's one field."""


@frozen
class Symbol:
    """A variable or a function. No two that are in scope at once have the same name and depth."""

    name: str
    type: DataType
    depth: int = 0
    """The number of blocks around its declaration."""
    is_ours: bool = field(default=False, compare=False)
    """Whether the compiler made it up, as it does the counter of `repeat 5 times`."""
    sizes: "tuple[Expression, ...]" = field(default=(), compare=False)
    """Those that an array was declared with; for a function, its parameters' defaults."""


@frozen
class Node:
    span: Span = field(default=NOWHERE, compare=False, repr=False, kw_only=True)


@frozen
class Expression(Node):
    type: DataType


@frozen
class Literal(Expression):
    """A number, a truth, a text, or an enumeration's member by its name."""

    value: int | float | str
    text: str = field(default="", compare=False)
    """A number as it was written: `1e9`, `0xff`."""


@frozen
class Variable(Expression):
    symbol: Symbol


@frozen
class Op(Expression):
    """An operation of `operations.OPERATIONS`, by its name."""

    name: str
    operands: tuple[Expression, ...] = ()


@frozen
class Convert(Expression):
    """Among numbers, truths and letters (by their codes); from text to a number; and from an
    integer or a letter to text. A real loses its fraction toward zero."""

    operand: Expression
    is_written: bool = field(default=False, compare=False)
    """Whether the text asks for it, rather than the types around it."""


@frozen
class Index(Expression):
    """The first element has the index `origin`. A map has none, and gains a key that it lacks."""

    base: Expression
    index: Expression
    origin: Expression | None = None
    grows: bool = False
    """Whether the list is first made long enough."""


@frozen
class Field(Expression):
    """Of a record; or of a pair, whose fields are named `0`, `1` and so on. The fields of an
    object, and what a pointer leads to, are shared by all who refer to them."""

    base: Expression
    name: str


@frozen
class Call(Expression):
    """A method gets its object first, and that object's class may override it. A constructor that
    is given a `Build` sets that new object up, and gives it."""

    function: Symbol
    arguments: tuple[Expression, ...] = ()
    is_super: bool = False
    """Whether just this method runs, overridden or not."""


@frozen
class Build(Expression):
    """A container, a pair or a record that holds these items. A map's items are pairs.
    With no items, also a new object."""

    items: tuple[Expression, ...] = ()


@frozen
class New(Expression):
    """A container with these sizes, outermost first, full of `fill` or of zeros.
    With no sizes, any type's zero: an object or a pointer is then null."""

    sizes: tuple[Expression, ...] = ()
    fill: Expression | None = None


@frozen
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@frozen
class Store(Expression):
    """Its value is what was stored. With an `operation`, that is applied to the target's value and
    `value`, and the result is converted back to the target's type."""

    target: Expression
    value: Expression
    operation: str = ""
    gives_old: bool = False
    """Whether its value is the target's before the change, as in `x++`."""


@frozen
class Native(Expression):
    """A piece of C++ that the table of operations lacks. Other targets refuse it."""

    form: OneOf["call", "method", "field", "arrow", "infix", "prefix", "index", "cast", "verbatim"]
    name: str
    operands: tuple[Expression, ...] = ()


@frozen
class Statement(Node):
    pass


Body = tuple[Statement, ...]


@frozen
class Hole(Statement):
    """In the statements of one line, where the lines of its block will go."""


@frozen
class Declare(Statement):
    """With no value, the variable starts at zero or empty."""

    symbol: Symbol
    value: Expression | None = None
    is_constant: bool = False


@frozen
class Evaluate(Statement):
    expression: Expression


@frozen
class Unpack(Statement):
    """Stores the parts of a pair, or the first elements of a list, which is worked out once."""

    targets: tuple[Expression, ...]
    value: Expression


Unit = OneOf["word", "line", "rest", "next"]
"""A `word` is the next value; a letter takes one letter, and a container one value for each of its
elements. A `line` is what follows the last value on its line or, if nothing does, the next line;
it has no CR. C++'s `getline` gives the `rest`, even if that is empty, or the `next` with text."""


@frozen
class Read(Statement):
    targets: tuple[Expression, ...]
    unit: Unit = "word"
    site: int | None = None
    """With a site, input that is missing or of the wrong kind is reported there."""


@frozen
class Print(Statement):
    """Writes each text as soon as it is worked out, and nothing between or after them."""

    items: tuple[Expression, ...]


@frozen
class Branch(Node):
    """The last may have no condition."""

    condition: Expression | None
    body: Body


@frozen
class Select(Statement):
    """Runs the first branch whose condition holds."""

    branches: tuple[Branch, ...]
    continues: bool = False
    """Whether it is an `else` whose `if` is on another line, and not yet joined to it."""


@frozen
class While(Statement):
    condition: Expression
    body: Body


@frozen
class Tail(Statement):
    """A DoWhile goes on as long as this holds. On a line of its own, it is joined to its loop."""

    condition: Expression


@frozen
class DoWhile(Statement):
    body: Body
    tail: Tail | None = None


@frozen
class For(Statement):
    """Adds `step` to the counter or, going `down`, takes it away. The bounds and the step are
    worked out once, unless they are `live`. `by_sign` goes down if the step is negative."""

    counter: Variable
    start: Expression
    stop: Expression
    step: Expression
    body: Body
    inclusive: bool = True
    direction: OneOf["up", "down", "by_sign"] = "up"
    declares: bool = True
    """Whether the counter is the loop's own. If not, it ends on the first value out of range."""
    live: bool = False
    places: int | None = None
    """The decimal places to which the counter is rounded at each step."""


@frozen
class Loop(Statement):
    """A loop in three parts, as in C."""

    setup: Body
    condition: Expression | None
    advance: tuple[Expression, ...]
    body: Body


@frozen
class ForEach(Statement):
    """Visits the elements that the collection had at the start; a set's in rising order."""

    symbol: Symbol
    collection: Expression
    body: Body
    aliases: bool = False
    """Whether a change to the variable is a change to the element."""


@frozen
class Block(Statement):
    """A scope of its own."""

    body: Body


@frozen
class Return(Statement):
    value: Expression | None = None


@frozen
class Jump(Statement):
    """`stop` ends the program. A `goto` names a label of its own function."""

    kind: OneOf["break", "continue", "stop", "goto"]
    label: str = ""


@frozen
class Label(Statement):
    name: str


@frozen
class Parameter(Node):
    """A `view` is a reference through which nothing is changed."""

    symbol: Symbol
    passing: OneOf["value", "reference", "view"] = "value"
    default: Expression | None = None


@frozen
class Function(Statement):
    """The function named `main` is the program. A method is named after its class: `Pet.feed`."""

    symbol: Symbol
    parameters: tuple[Parameter, ...]
    body: Body

    @property
    def result(self) -> DataType:
        return self.symbol.type.element


@frozen
class Record(Statement):
    name: str
    fields: tuple[Declare, ...]


@frozen
class Class(Record):
    """It has its parent's fields beside these. Its methods are functions of the program."""

    parent: str = ""
    private: tuple[str, ...] = ()


@frozen
class Enumeration(Statement):
    name: str
    members: tuple[str, ...]


@frozen
class Opaque(Statement):
    """A line of C++ that stays as it is: a pin, or a guess that does not lift."""

    code: str
    declares: tuple[Symbol, ...] = ()
    uses: tuple[Symbol, ...] = ()
    body: Body | None = None
    is_function: bool = False


@frozen
class Remark(Statement):
    """A line that does nothing, kept so that its text can stand in the output."""


@frozen
class Program:
    """Types, shared variables and functions, in that order."""

    statements: Body
    counts_letters: bool = True
    """Whether lengths and positions in text are in letters, or else in bytes."""
    may_be_batch: bool = False
    """Whether its output may wait until the end, if it asks no questions."""
    cuts_pieces_short: bool = True
    """Whether a `substring` or a `right` may ask for more than there is, even under the checks."""

    @property
    def functions(self) -> dict[str, Function]:
        return {s.symbol.name: s for s in self.statements if isinstance(s, Function)}


MAIN = Symbol("main", DataType("function", (INT,)))
TRUE, FALSE = Literal(BOOLEAN, True), Literal(BOOLEAN, False)
LOOPS = (While, DoWhile, For, Loop, ForEach)


def variable(symbol: Symbol) -> Variable:
    return Variable(symbol.type, symbol)


def text(value: str) -> Literal:
    return Literal(STRING, value)


def truth(name: str, *operands: Expression) -> Op:
    return Op(BOOLEAN, name, operands)


def length(items: Expression) -> Op:
    return Op(SIZE, "length", (items,))


def is_op(node: Node | None, *names: str) -> TypeGuard[Op]:
    return isinstance(node, Op) and node.name in names
