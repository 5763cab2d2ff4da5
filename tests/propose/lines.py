"""One line of SPoC's dialect, among declarations."""

from pseudocc.diagnostics import Span
from pseudocc.dialects.catalogue import SPOC
from pseudocc.ir.scope import Scope
from pseudocc.propose.lifted import in_cpp
from pseudocc.semantics import analyse
from pseudocc.spoc.protocols import INTEGERS_AS_WRITTEN
from pseudocc.syntax import readings_of
from pseudocc.syntax.outline import Outline, Statement


def scope_of(declarations):
    return Scope().declare(in_cpp(declarations, Scope()).declared)


def analysed(text, opens=False):
    """The program that holds only this line, and the line's statement."""
    readings = readings_of(text, SPOC, opens) if text else ()
    statement = Statement(text, Span(1, text), () if opens else None, readings)
    return analyse(Outline((statement,), SPOC), INTEGERS_AS_WRITTEN), statement
