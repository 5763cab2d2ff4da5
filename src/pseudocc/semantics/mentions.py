"""What a statement does with each name that it mentions."""

from collections.abc import Iterator
from typing import Literal

from pseudocc.ir.operations import OPERATIONS
from pseudocc.semantics.trees import bare, children
from pseudocc.syntax import tree as t

Role = Literal["use", "set", "change", "declare", "loop"]
"""`set` replaces the whole value, `change` a part of it; `loop` makes it a loop's variable."""
Mention = tuple[str, Role]

ADDING = frozenset("append push enqueue add_item prepend insert include push_least".split())
TAKING = frozenset({"pop", "dequeue", "get_next", "pop_least", "pop_greatest"})
CHANGING = ADDING | TAKING | {name for name, each in OPERATIONS.items() if each.effect == "changes"}
_PARTS = ("first", "second", "last", "top", "slice", "part", "leading")
STEPPING = frozenset({"++x", "--x", "x++", "x--"})


def mentions(node: t.Node) -> Iterator[Mention]:
    """The names in a node, in the order of evaluation. One-line bodies are left out."""
    match node:
        case t.Name(text):
            yield text, "use"
        case t.Number() | t.Text():
            pass
        case t.Assign(target, value, operator):
            yield from mentions(value)
            if operator:
                yield from mentions(target)
            yield from _written(target, "set")
        case t.Unary(operator, operand) if operator in STEPPING:
            yield from mentions(operand)
            yield from _written(operand, "set")
        case t.Read(targets) | t.Builtin("read" | "read_line", targets):
            if isinstance(node, t.Read) and node.prompt:
                yield from mentions(node.prompt)
            for target in targets:
                yield from _written(target, "set")
        case t.Builtin("pointer_to", (place,)):
            yield from _written(place, "change")
        case t.Builtin("swap", arguments):
            for argument in arguments:
                yield from mentions(argument)
                yield from _written(argument, "change")
        case t.Builtin(name, (collection, *rest)) if name in CHANGING:
            for argument in rest if name in ADDING or name == "fill" else node.arguments:
                yield from mentions(argument)
            yield from _written(collection, "change")
        case _:
            for child in children(node):
                yield from mentions(child)
            if isinstance(node, t.For | t.ForEach):
                yield node.variable, "loop"
            elif isinstance(node, t.Opaque):  # It may do anything to what it names.
                yield from ((name.text, "change") for name in node.uses)
            elif isinstance(node, t.Variable):
                yield node.name, "declare"
                if node.value is not None:
                    yield node.name, "set"


def _written(target: t.Expression, role: Role) -> Iterator[Mention]:
    match bare(target):
        case t.Name(text):
            yield text, role
        case t.Index(base, index):
            yield from mentions(index)
            yield from _written(base, "change")
        case t.Member(base, _, None):
            yield from _written(base, "change")
        case t.Builtin(name, (base, *rest)) if name in _PARTS:
            for argument in rest:
                yield from mentions(argument)
            yield from _written(base, "change")
        case t.ListOf(items):
            for item in items:
                yield from _written(item, role)
        case other:
            yield from mentions(other)
