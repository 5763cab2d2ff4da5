"""Keeping the model a few lines ahead of the planner, so that each has a core of its own."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice

from pseudocc.ir.scope import Scope
from pseudocc.propose.ensemble import Ensemble
from pseudocc.semantics.lowering import Lowered, implied
from pseudocc.semantics.model import Program
from pseudocc.syntax.lines.vocabulary import definitions
from pseudocc.syntax.outline import Statement

_LINES_AHEAD = 16


def foresight(program: Program, ensemble: Ensemble, scope: Scope) -> Iterator[None]:
    """To be advanced once for each line that is planned.

    The model sees a line's scope, which depends on the choices before it. So this takes the
    grammar's word for those. Where that is wrong, some of the model's work is wasted.
    """

    def lines(statements: Sequence[Statement], scope: Scope) -> Iterator[None]:
        for statement in statements:
            scope, line = implied.before(program, statement, scope)[1], Lowered()
            ensemble.expect(statement, scope)
            yield
            names = (name for each in statement.readings[:1] for name, _ in definitions(each))
            if statement.body or not all(name in scope for name in names):
                line = next((each.line for each in ensemble.readings(statement, scope)), line)
            yield from lines(statement.body or (), line.inside(scope))
            scope = scope.declare(line.declared)

    if (os.cpu_count() or 1) < 2:
        return iter(())
    return islice(lines(program.outline.statements, scope.enter()), _LINES_AHEAD, None)
