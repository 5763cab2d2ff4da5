"""What the passes need to know of a program, and how they change it."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, TypeVar

from pseudocc.diagnostics import Diagnostic
from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.statements import sequence
from pseudocc.syntax.lines.vocabulary import definitions
from pseudocc.syntax.outline import Outline, Statement, is_function


class NotationError(Exception):
    """A line's shorthand cannot be spelt out. The arguments are the message and the hint."""


class Place(NamedTuple):
    """A statement that has a reading, the likeliest one's nodes, and the statements around it."""

    statement: Statement
    nodes: tuple[t.Node, ...]
    around: tuple[Statement, ...]

    @property
    def routine(self) -> Statement | None:
        return next(filter(is_function, (*self.around, self.statement)), None)

    @property
    def header(self) -> t.Function | None:
        first = self.routine.readings[0] if self.routine else None
        return first if isinstance(first, t.Function) else None


N = TypeVar("N")
Change = Callable[[Place, t.Action], t.Action | Statement]


@dataclass(eq=False)
class Survey:
    outline: Outline

    @cached_property
    def places(self) -> dict[Statement, Place]:
        return {place.statement: place for place in _places(self.outline.statements, ())}

    @cached_property
    def nodes(self) -> list[t.Node]:
        return [node for place in self.places.values() for node in place.nodes]

    def all(self, kind: type[N]) -> list[N]:
        return [node for node in self.nodes if isinstance(node, kind)]

    @cached_property
    def stored(self) -> list[t.Expression]:
        """The places that get a value, once for each time that they do."""
        return [place for node in self.nodes for place in stored_in(node)]

    @cached_property
    def top(self) -> list[Place]:
        """Outside functions."""
        return [place for place in self.places.values() if place.routine is None]

    @cached_property
    def defined(self) -> set[str]:
        return {name for each in self.places for name, _ in definitions(each.readings[0])}

    @cached_property
    def declared(self) -> set[str]:
        """Parameters too."""
        return {node.name for node in self.nodes if isinstance(node, t.Variable)}

    @cached_property
    def functions(self) -> dict[str, t.Function]:
        return {node.name.lower(): node for node in self.nodes if isinstance(node, t.Function)}

    @cached_property
    def passed(self) -> list[tuple[t.Expression, t.Name]]:
        """Each argument of the program's own functions, with its parameter."""
        return [
            (given, t.Name(parameter.name))
            for call in self.nodes
            if isinstance(call, t.Call) and (header := self.functions.get(call.name.lower()))
            for given, parameter in zip(call.arguments, header.parameters, strict=False)
        ]

    @property
    def is_informal(self) -> bool:
        """Whether the writer may lean on a book's habits, as one of an exam's language may not."""
        return not self.outline.dialect.declares and self.outline.dialect.logic != "operators"

    @cached_property
    def indexed(self) -> set[str]:
        parts = (subscripted(node) for node in self.nodes if not isinstance(node, t.Name))
        return {part[0] for part in parts if part}

    @cached_property
    def _taken(self) -> set[str]:
        names = (node.text for node in self.nodes if isinstance(node, t.Name))
        return {plain_name(name) for name in (*names, *self.defined)}

    def fresh(self, name: str) -> t.Name:
        """A name that is nobody's, whatever the case and the word breaks."""
        names = (f"{name}{number if number > 1 else ''}" for number in count(1))
        found = next(each for each in names if plain_name(each) not in self._taken)
        self._taken.add(plain_name(found))
        return t.Name(found)

    def changed(self, change: Change, *notes: Diagnostic) -> Outline:
        """A line whose likeliest reading changes keeps that one alone."""
        errors: list[Diagnostic] = []

        def visit(statement: Statement) -> Statement:
            place, new = self.places.get(statement), statement
            try:
                found = change(place, statement.readings[0]) if place else None
            except NotationError as error:
                errors.append(Diagnostic("error", error.args[0], statement.span, error.args[1]))
                new, found = replace(statement, readings=()), None
            if isinstance(found, Statement):
                new = found
            elif found is not None and found is not statement.readings[0]:
                new = replace(statement, readings=(found,))
            body = new.body and block(new.body)
            return new if body is new.body else replace(new, body=body)

        def block(statements: tuple[Statement, ...]) -> tuple[Statement, ...]:
            found = tuple(map(visit, statements))
            return statements if found == statements else found

        outline, statements = self.outline, block(self.outline.statements)
        if statements is outline.statements:
            return outline
        diagnostics = (*outline.diagnostics, *notes, *errors)
        return replace(outline, statements=statements, diagnostics=diagnostics)

    def rewritten(self, change: Callable[[Any], Any]) -> Outline:
        return self.changed(lambda _, reading: t.rewrite(reading, change, {}))


def _places(statements: tuple[Statement, ...], around: tuple[Statement, ...]) -> Iterator[Place]:
    for each in statements:
        if each.readings:
            yield Place(each, tuple(t.descend(each.readings[0])), around)
        yield from _places(each.body or (), (*around, each))


def plain_name(name: str) -> str:
    """Case and word breaks don't count."""
    return name.casefold().replace("_", "")


Subscript = t.Expression | tuple[t.Expression, t.Expression]


def subscripted(node: t.Node) -> tuple[str, tuple[Subscript, ...]] | None:
    """A name with its indices. That of a slice is its two ends."""
    match node:
        case t.Name(name):
            return name, ()
        case t.Index(base, index) if found := subscripted(base):
            return found[0], (*found[1], index)
        case t.Builtin("slice", (base, low, high)) if found := subscripted(base):
            return found[0], (*found[1], (low, high))
    return None


def name_in(place: t.Node) -> str:
    return (subscripted(place) or ("",))[0]


def stored_in(node: t.Node) -> tuple[t.Expression, ...]:
    """The places that the node itself gives a value."""
    match node:
        case t.Assign(t.ListOf(targets)) | t.Read(targets):
            return tuple(each.operand if isinstance(each, t.Cast) else each for each in targets)
        case t.Assign(target) | t.Unary("x++" | "x--" | "++x" | "--x", target):
            return (target,)
    return ()


def each_action(action: t.Action, change: Callable[[t.Action], list[t.Action]]) -> t.Action:
    """The line with each of its statements, innermost first, replaced by any number."""

    def several(actions: tuple[t.Action, ...]) -> tuple[t.Action, ...]:
        found = tuple(new for old in actions for new in one(old))
        is_same = len(found) == len(actions) and all(map(operator.is_, found, actions))
        return actions if is_same else found

    def one(action: t.Action) -> list[t.Action]:
        if isinstance(action, t.Sequence):
            inner = several(action.actions)
            return [action] if inner is action.actions else list(inner)
        if isinstance(action, t.Header) and (inner := several(action.inline)) is not action.inline:
            action = replace(action, inline=inner)
        return change(action)

    found = one(action)
    return action if len(found) == 1 and found[0] is action else sequence(found)
