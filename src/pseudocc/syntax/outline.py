"""A program as its writer laid it out: statements in blocks, each with the grammar's readings."""

from collections.abc import Iterator

from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.dialects import Dialect
from pseudocc.frozen import frozen, unique
from pseudocc.syntax.tree import Action, Function, Node, descend


@unique
class Statement:
    """One statement. It equals only itself, so that it can key what is learnt about it."""

    text: str
    """The words without step numbers, comments or markup, with plain quotes and operators."""
    span: Span
    body: "tuple[Statement, ...] | None" = None
    """The block that it opens, which may be empty; None if it opens none."""
    readings: tuple[Action, ...] = ()
    """What the grammar makes of it, likeliest first."""
    comments: tuple[str, ...] = ()
    """The writer's comments above it and at its end."""
    given: str | None = None
    """C++ that is not to be translated: the gold rows of the SPoC protocol."""
    label: str | None = None
    """Its step number or label, if a `goto` names it."""
    sureness: float | None = None
    """If the readings are the reader's, the chance that the first is right."""
    strain: float = 0
    """What the grammar's first reading cost it: near 0 for a plain wording."""

    @property
    def reading(self) -> Action | None:
        """The likeliest."""
        return self.readings[0] if self.readings else None


@frozen
class Outline:
    """The top-level statements of a file, and the notation that it is written in."""

    statements: tuple[Statement, ...]
    dialect: Dialect
    title: tuple[str, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    slips: tuple[Diagnostic, ...] = ()
    """Those of the diagnostics that are about the writer's logic, not about how a line is read."""
    doubts: tuple[Diagnostic, ...] = ()
    """The reader's, which passing tests settle."""

    def walk(self) -> Iterator[Statement]:
        """Every statement, in the order of the file."""
        return walk(self.statements)


def walk(statements: tuple[Statement, ...]) -> Iterator[Statement]:
    """The statements and all that their blocks hold, in the order of the file."""
    for statement in statements:
        yield statement
        yield from walk(statement.body or ())


def nodes_in(statements: tuple[Statement, ...]) -> Iterator[Node]:
    """Those of the likeliest readings, in blocks too."""
    return (node for each in walk(statements) if each.reading for node in descend(each.reading))


def is_function(statement: Statement) -> bool:
    """Whether its likeliest reading defines a function."""
    first = statement.reading
    return isinstance(first, Function) and (statement.body is not None or bool(first.inline))
