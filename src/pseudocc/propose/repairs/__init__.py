"""Small changes to a reading: `mends` rid it of a fault, and `slips` undo a writer's mistake."""

from collections.abc import Iterator

from pseudocc.propose.repairs import control, declarations, printing, values
from pseudocc.propose.repairs.edits import Line, Repair
from pseudocc.propose.repairs.mends import mends

__all__ = ["Line", "Repair", "mends", "slips"]


def slips(line: Line) -> Iterator[Repair]:
    """For what writers get wrong, or leave unsaid, in a line that has no fault."""
    for family in (control, values, declarations, printing):
        yield from family.slips(line)
