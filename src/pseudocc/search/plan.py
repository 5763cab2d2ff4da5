"""A whole program as a candidate for each statement."""

from collections.abc import Mapping
from dataclasses import field
from typing import NamedTuple

from pseudocc.frozen import unique
from pseudocc.ir import nodes as ir
from pseudocc.ir.scope import Scope
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.place import Place
from pseudocc.semantics.choices import Answers
from pseudocc.semantics.lowering import Lowered
from pseudocc.syntax.outline import Statement


class Step(NamedTuple):
    """A statement's candidate, and what that means where it stands. It has none if nothing fits."""

    candidate: Candidate | None
    line: Lowered
    scope: Scope
    place: Place
    before: ir.Body
    """Inferred declarations, and its label."""


@unique
class Plan:
    """`edits` are the candidates that the search chose in place of the best ones."""

    steps: Mapping[Statement, Step]
    answers: Answers = ()
    """To the choices that the analysis met."""
    edits: Mapping[Statement, Candidate] = field(default_factory=dict)

    @property
    def key(self) -> int:
        """Equal for plans that differ only in spelling."""
        return hash((self.answers, *(step.line.meaning for step in self.steps.values())))

    @property
    def gaps(self) -> list[Statement]:
        """The statements that nothing could translate."""
        return [statement for statement, step in self.steps.items() if step.candidate is None]

    @property
    def departures(self) -> dict[Statement, str]:
        """How it contradicts the pseudocode, from the first line down."""
        picks = ((statement, step.candidate) for statement, step in self.steps.items())
        return {statement: pick.departure for statement, pick in picks if pick and pick.contradicts}

    @property
    def departs(self) -> bool:
        return any(step.candidate and step.candidate.contradicts for step in self.steps.values())
