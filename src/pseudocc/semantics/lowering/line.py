"""One line as IR, and what it does to the scope."""

from functools import cached_property
from typing import Literal, NamedTuple, get_args

from pseudocc.dialects import Dialect
from pseudocc.frozen import unique
from pseudocc.ir import nodes as ir
from pseudocc.ir.comparing import essence, meaning
from pseudocc.ir.scope import Scope
from pseudocc.ir.walking import walk
from pseudocc.semantics.lowering.context import Fault
from pseudocc.semantics.lowering.expressions import Lowerer
from pseudocc.semantics.lowering.statements import statements
from pseudocc.semantics.model import Program
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement

Role = Literal["if", "do", "function", "declaration", "other"]
_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}


class Shape(NamedTuple):
    """The part that a line plays among its neighbours. An `if` may be followed by an `else`."""

    role: Role = "other"
    is_else: bool = False
    is_header: bool = False
    is_loop_tail: bool = False


_PLAIN = Shape()


@unique
class Lowered:
    statements: ir.Body = ()
    faults: tuple[Fault, ...] = ()
    shape: Shape = _PLAIN
    declared: tuple[ir.Symbol, ...] = ()
    """What it leaves to the lines after it."""
    block: Scope | None = None
    """For a header: the names that only its block sees, and what that block is inside of."""

    def inside(self, scope: Scope) -> Scope:
        """The scope at the start of the line's block."""
        outer = scope.declare(self.declared)
        if (block := self.block) is None:
            return outer.enter()
        return Scope(block.names, outer, block.depth, block.function, block.in_loop)

    def has(self, *kinds: type[ir.Node]) -> bool:
        return not self._kinds.isdisjoint(kinds)

    @cached_property
    def _kinds(self) -> set[type[ir.Node]]:
        return set(map(type, walk(self.statements)))

    @cached_property
    def meaning(self) -> object:
        return meaning(self.statements)

    @cached_property
    def essence(self) -> object:
        return essence(self.statements)


def lower(
    program: Program,
    statement: Statement,
    reading: t.Action,
    scope: Scope,
    dialect: Dialect | None = None,
) -> Lowered:
    """With a `dialect`, the reading means what it does there, whatever the program's own."""
    c = Lowerer(program, statement, scope, dialect)
    try:
        found = statements(c, (reading,))
    except RecursionError:
        return Lowered(faults=(Fault("form"),))
    names = c.scope.names if c.scope is not scope else {}
    declared = tuple(x for name, x in names.items() if scope.names.get(name) is not x)
    block = c.block and _flattened(c.block, scope.depth)
    shape = _shape(reading, found, block is not None)
    return Lowered(found, tuple(dict.fromkeys(c.faults)), shape, declared, block)


def _flattened(block: Scope, depth: int) -> Scope:
    names: dict[str, ir.Symbol] = {}
    frame: Scope | None = block
    while frame is not None and frame.depth > depth:
        names = {**frame.names, **names}
        frame = frame.outer
    return Scope(names, None, block.depth, block.function, block.in_loop)


def _shape(reading: t.Action, found: ir.Body, is_header: bool) -> Shape:
    if isinstance(reading, t.Opaque):
        return Shape(_ROLES.get(reading.role, "other"), reading.is_else, is_header)
    if not found:
        return _PLAIN
    first, last = found[0], found[-1]
    is_else = isinstance(first, ir.Select) and first.continues
    # `while (x);` ends a `do`, if there is one.
    is_tail = isinstance(last, ir.Tail) or (isinstance(last, ir.While) and not last.body)
    return Shape(_role(last), is_else, is_header, is_tail)


def _role(last: ir.Statement) -> Role:
    if isinstance(last, ir.Select) and last.branches[-1].condition is not None:
        return "if"
    if isinstance(last, ir.DoWhile) and last.tail is None:
        return "do"
    if isinstance(last, ir.Function):
        return "function"
    return "declaration" if isinstance(last, ir.Declare) else "other"
