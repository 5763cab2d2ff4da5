"""Finds what `it`, `itself` and `them` stand for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeGuard

from pseudocc.diagnostics import Diagnostic
from pseudocc.dialects import Dialect
from pseudocc.syntax import tree as t
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.wording import worded

_IT = t.Name("it")
_SWAP_THEM = t.Builtin("swap")
_ORDERS = ("<", ">", "<=", ">=")


def resolve(entries: list[Entry], dialect: Dialect) -> Iterator[Diagnostic]:
    """`it` is the variable last read, set, printed, looped over or tested. `them` are the two last
    compared, and `itself` is what the line changes or tests."""
    everyday = dialect.wordings == "everyday"
    spoken: list[t.Expression] = []
    compared: tuple[t.Expression, ...] = ()
    for entry in entries:
        known = entry.parse.known
        is_pronoun = known is not None and "it" not in known.names
        entry.readings = tuple(map(_without_itself, entry.readings))
        targets = {n.target for r in entry.readings[:1] for n in t.descend(r) if _takes_it(n)}
        for node in _as_told(entry.readings[0]) if entry.readings else ():
            match node:
                case t.Name("it") if is_pronoun and (meant := _last(spoken, targets)):
                    entry.readings = substitute(entry.readings, _IT, meant)
                    message = f'"it" is read as {worded(meant)}'
                    yield Diagnostic("warning", message, entry.span, "Name the variable.")
                    is_pronoun = False
                    spoken.append(meant)
                case t.Name("it") if is_pronoun and everyday:
                    message = 'nothing before this line says what "it" is'
                    yield Diagnostic("warning", message, entry.span, "Name the variable.")
                    is_pronoun = False
                case t.Assign(_, value) if value == _IT:
                    pass  # After `add it to total`, it is still what was added.
                case t.Builtin("swap", ()):
                    swap = t.Builtin("swap", compared)
                    entry.readings = substitute(entry.readings, _SWAP_THEM, swap) * bool(compared)
                    if compared:
                        message = f'"them" is read as {" and ".join(map(worded, compared))}'
                        yield Diagnostic("warning", message, entry.span, "Name the two.")
                case t.Read((*_, t.Name(name))) | t.Assign(t.Name(name)) if name != "it":
                    spoken.append(t.Name(name))
                case t.Read((t.Index() as element,)) if not everyday:
                    spoken.append(element)
                case t.Declare((t.Variable(name),)) if name != "it":
                    spoken.append(t.Name(name))
                case t.Print((*_, t.Name(name))) if _is_variable(name, entry):
                    spoken.append(t.Name(name))
                case t.Builtin("sort" | "sort_descending" | "reverse", (t.Name(name), *_)):
                    if name != "it" and everyday:
                        spoken.append(t.Name(name))
                case t.For(name) | t.ForEach(name):
                    spoken.append(t.Name(name))
                case t.If(condition) | t.While(condition):
                    first = next((n for n in t.descend(condition) if isinstance(n, t.Name)), _IT)
                    spoken += [first] if first != _IT and everyday else []
                    if isinstance(condition, t.Binary) and condition.operator in _ORDERS:
                        compared = (condition.left, condition.right)


def _takes_it(node: t.Node) -> TypeGuard[t.Assign]:
    return isinstance(node, t.Assign) and node.value == _IT


def _last(spoken: list[t.Expression], targets: set[t.Expression]) -> t.Expression | None:
    """In `add it to total`, it is not total."""
    return next((name for name in reversed(spoken) if name not in targets), None)


def _is_variable(name: str, entry: Entry) -> bool:
    known = entry.parse.known
    return name != "it" and (known is None or name.lower() in known.names)


def _as_told(node: t.Node) -> Iterator[t.Node]:
    """Parents first, but an assignment after its value: in `add it to total`, it is not total."""
    if not isinstance(node, t.Assign):
        yield node
    for value in vars(node).values():
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, t.Node):
                yield from _as_told(part)
    if isinstance(node, t.Assign):
        yield node


def _without_itself(reading: t.Action) -> t.Action:
    for node in list(t.descend(reading)):
        match node:
            case t.Assign(owner, value) | t.Binary("==" | "!=", t.Name() as owner, value):
                if t.ITSELF in t.descend(value):
                    reading = substitute(reading, node, substitute(node, t.ITSELF, owner))
    return substitute(reading, t.ITSELF, _IT) if t.ITSELF in t.descend(reading) else reading


def substitute(node: Any, old: t.Node, new: t.Node) -> Any:
    """A tree, or a tuple of trees, with every `old` replaced."""
    if node == old:
        return new
    if isinstance(node, tuple):
        return tuple(substitute(part, old, new) for part in node)
    if isinstance(node, t.Node):
        return replace(node, **{key: substitute(v, old, new) for key, v in vars(node).items()})
    return node
