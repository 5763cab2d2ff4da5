"""What the grammar makes of a line: expressions, types and statements that know nothing of C++.

Nodes are frozen, hashable, and compare by value. Names keep the writer's spelling and case.
"""

# ruff: noqa: F401

from typing import TypeVar

from pseudocc.frozen import once_for_each
from pseudocc.syntax.tree.actions import (
    Action,
    Alias,
    Case,
    Class,
    Declare,
    Do,
    Else,
    Enumeration,
    Evaluate,
    For,
    ForEach,
    Function,
    Header,
    If,
    Jump,
    Label,
    Loop,
    Opaque,
    Print,
    Read,
    Record,
    Repeat,
    Return,
    Sequence,
    Switch,
    Tail,
    Variable,
    While,
    awaits_body,
)
from pseudocc.syntax.tree.rewriting import rewrite, with_parts
from pseudocc.syntax.tree.values import (
    Assign,
    Binary,
    Builtin,
    Call,
    Cast,
    Conditional,
    Constant,
    Dimension,
    Expression,
    Gather,
    Group,
    Index,
    ListOf,
    Member,
    Name,
    New,
    Number,
    Text,
    Type,
    Unary,
    Verbatim,
)

Node = Expression | Action | Type | Dimension | Variable
N = TypeVar("N")
NULL, INFINITY = Constant("null"), Constant("infinity")
TRUE, FALSE = Constant("true"), Constant("false")
ITSELF = Name("itself")
"""What the line changes, until the reader has put that in its place."""
NAMED_CONSTANTS = {"inf": INFINITY, "oo": INFINITY, "infty": INFINITY, "undefined": NULL}
"""What these names mean in a program that does not define them."""


@once_for_each(most=20_000)
def descend(node: Node) -> tuple[Node, ...]:
    """The node and all the nodes in it, parents first."""
    found, pending = [], [node]
    while pending:
        found.append(node := pending.pop())
        for value in reversed(vars(node).values()):
            if isinstance(value, tuple):
                pending += [part for part in value[::-1] if hasattr(part, "__dataclass_fields__")]
            elif value and type(value) is not str and hasattr(value, "__dataclass_fields__"):
                pending.append(value)
    return tuple(found)


def all_in(node: Node, kind: type[N]) -> list[N]:
    return [part for part in descend(node) if isinstance(part, kind)]
