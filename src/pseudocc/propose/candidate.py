"""What every proposer returns: a settled reading of a line."""

from functools import cached_property
from typing import Literal

from pseudocc.dialects import Dialect
from pseudocc.frozen import unique
from pseudocc.ir import nodes as ir
from pseudocc.propose.departures import departure
from pseudocc.semantics.choices import Answers
from pseudocc.semantics.lowering import Lowered
from pseudocc.syntax import tree as t

Origin = Literal["model", "grammar", "repair", "given"]


@unique
class Candidate:
    reading: t.Action
    line: Lowered
    """In the scope that it was proposed for."""
    score: float = 0.0
    """A log-probability."""
    origin: Origin = "model"
    answers: Answers = ()
    """To the line's own choices, where they are not the usual ones."""
    contradicts: t.Action | None = None
    """What the line says, if no answers make it mean this. Only tests can then demand it."""
    hoisted: tuple[ir.Symbol, ...] = ()
    """Variables that it needs at the start of its function."""
    repairs: frozenset[str] = frozenset()
    """The repairs that lead to it from the line's best candidate."""
    is_guesswork: bool = False
    """Whether it took a repair that changes what the line names, to make it stand."""
    defined: bool = False
    """Whether the dialect's rules give the line this meaning, so that no model may outrank it."""
    is_undisputed: bool = False
    """Whether it is so far ahead that its rivals were not looked for."""
    is_informed: bool = False
    """Whether the rest of the program speaks for it."""
    dialect: Dialect | None = None
    """For C++ that is given, which keeps its meaning in a program of any dialect."""

    @property
    def departure(self) -> str:
        return departure(self.contradicts, self.reading) if self.contradicts else ""

    @cached_property
    def names(self) -> tuple[str, ...]:
        """All that its meaning may depend on."""
        found = (getattr(node, field, "") for node in t.descend(self.reading) for field in _NAMING)
        return tuple({name for name in found if name})


_NAMING = ("text", "name", "variable")
