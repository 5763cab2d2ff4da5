"""Which prints may come straight after which, when the program runs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pseudocc.semantics.model import Program
from pseudocc.semantics.names.symbols import LOOPS
from pseudocc.semantics.trees import parts_of
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement


class Output(NamedTuple):
    statement: Statement
    action: t.Print


Next = frozenset[Output | None]
"""None stands for the end of the program."""
_END: Next = frozenset({None})
_ROUNDS = 3


class _Node(NamedTuple):
    statement: Statement
    action: t.Action
    body: "Sequence[_Node]"


class _Exits(NamedTuple):
    """What is printed next after each kind of jump."""

    returning: Next = _END
    breaking: Next = _END
    continuing: Next = _END


def next_outputs(program: Program) -> dict[Output, Next]:
    nodes, walk = list(_of_block(program, program.outline.statements)), _Walk()
    for _ in range(_ROUNDS):  # Each carries what is known round one more loop or call.
        walk.block(nodes, _END, _Exits())
    return walk.following


def _of_block(program: Program, statements: Sequence[Statement]) -> Iterator[_Node]:
    for statement in statements:
        body = list(_of_block(program, statement.body or ()))
        if readings := program.readings[statement]:
            yield from _of_actions(statement, readings[:1], body)
        elif statement.given and statement.given.startswith("return"):
            yield _Node(statement, t.Return(), ())
        else:
            yield from body


def _of_actions(line: Statement, actions: Sequence[t.Action], body: list[_Node]) -> Iterator[_Node]:
    """The block under the line belongs to its last action."""
    for at, action in enumerate(actions, start=1):
        below = body if at == len(actions) else []
        if isinstance(action, t.Sequence):
            yield from _of_actions(line, action.actions, below)
        else:
            inline = getattr(action, "inline", ())
            yield _Node(line, action, list(_of_actions(line, inline, below)) if inline else below)


class _Walk:
    """Goes backwards, so that each step is given what is printed first after it."""

    def __init__(self) -> None:
        self.following: dict[Output, Next] = {}
        self._first: dict[object, Next] = {}
        """In each loop, by its line, and in each function, by its name."""
        self._after_calls: dict[str, Next] = {}

    def block(self, nodes: Sequence[_Node], after: Next, exits: _Exits) -> Next:
        after_chain, in_chain = after, False
        for node in reversed(nodes):
            action = node.action
            if isinstance(action, t.If | t.Else):
                after_chain = after_chain if in_chain else after
                taken = self.block(node.body, after_chain, exits)
                after = taken if isinstance(action, t.Else) else taken | after
                in_chain = isinstance(action, t.Else) or action.chained
            else:
                after, in_chain = self._step(node, after, exits), False
        return after

    def _step(self, node: _Node, after: Next, exits: _Exits) -> Next:
        statement, action, body = node
        match action:
            case t.Function(name):
                back = _END if name == "main" else self._after_calls.get(name, frozenset())
                self._first[name] = self.block(body, back, _Exits(back))
                return after
            case t.Print():
                output = Output(statement, action)
                self.following[output] = self.following.get(output, frozenset()) | after
                return frozenset({output})
            case t.Return():
                after = exits.returning
            case t.Jump(kind):
                jumps = {"break": exits.breaking, "continue": exits.continuing, "stop": _END}
                return jumps.get(kind, after)
            case _ if isinstance(action, LOOPS):
                again = after | self._first.get(statement, frozenset())
                inner = self.block(body, again, _Exits(exits.returning, after, again))
                self._first[statement] = inner
                return inner | after
            case _:
                after = self.block(body, after, exits)
        for call in (part for part in parts_of(action) if isinstance(part, t.Call)):
            self._after_calls[call.name] = self._after_calls.get(call.name, frozenset()) | after
            after |= self._first.get(call.name, frozenset()) - self._after_calls[call.name]
        return after
