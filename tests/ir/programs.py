"""Short ways from pseudocode, or from lines of C++, to the IR."""

from textwrap import dedent

from pseudocc import api, syntax
from pseudocc.ir.scope import Scope
from pseudocc.options import Options
from pseudocc.propose.lifted import in_cpp
from pseudocc.search.assembling import Assembler

_GRAMMAR_ALONE = Options(without=frozenset({"model", "repairs"}))


def program_of(text, style=None):
    """The first answer, from the grammar alone."""
    planner = api.planner_for(syntax.read(dedent(text).strip("\n"), style), _GRAMMAR_ALONE)
    plan = planner.best()
    assert not plan.gaps, [statement.text for statement in plan.gaps]
    return Assembler(planner).program(plan)


def scope_after(declarations):
    return Scope().declare(in_cpp(declarations, Scope()).declared)
