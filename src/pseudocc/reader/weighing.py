"""A line's possible meanings, and how sure the likeliest is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pseudocc.reader.answers import Nesting, Rows
from pseudocc.reader.conversation import Guess
from pseudocc.reader.meanings import Meaning, Meanings
from pseudocc.syntax import tree as t
from pseudocc.syntax.text.line import Line

WORTH_KEEPING = 0.8
"""An answer this sure is offered again in a later pass, and is never overruled in silence."""
_PLAUSIBLE = 0.15
_FAULTY = 1.5
_UNSEEN_RIVALS = 0.5
"""The share of the probability outside the beam that is taken to mean something else."""


@dataclass(frozen=True)
class Option:
    guess: Guess
    rows: Rows
    reading: t.Action
    nesting: Nesting
    cost: float
    """Of all that it leaves out, makes up or contradicts."""
    oddness: float = 0.0
    """The part of the cost that is for its logic, which may be the writer's slip."""
    surprise: float = 0.0
    """Of the cues in the line's words."""
    bonus: float = 0.0
    """From the grammar's agreement, and from the other lines."""

    @property
    def score(self) -> float:
        return self.guess.score - self.cost - self.surprise + self.bonus

    @property
    def is_faulty(self) -> bool:
        return self.cost >= _FAULTY


@dataclass(frozen=True)
class Heard:
    """A line, its possible meanings with the likeliest first, and the chance that it is right."""

    line: Line
    options: tuple[Option, ...]
    sureness: float
    rivals: int = 0
    """How many of the other meanings are so likely that tests may choose them as faithful."""

    @property
    def rows(self) -> Rows:
        return self.options[0].rows if self.options else ()


@dataclass(frozen=True)
class Ballot:
    """All the answers that could stand for a line. `unseen` is the probability of all others."""

    line: Line
    options: Sequence[Option]
    unseen: float = 0.0

    def counted(self, meanings: Meanings, chosen: Option | None = None) -> Heard:
        """`chosen` comes first, whatever its share."""
        if not self.options:
            return Heard(self.line, (), 0.0)
        firsts = {meanings.of(chosen.rows): chosen} if chosen else {}
        weights: dict[Meaning, float] = dict.fromkeys(firsts, 0.0)
        for option in sorted(self.options, key=lambda each: -each.score):
            meaning = meanings.of(option.rows)
            firsts.setdefault(meaning, option)
            weights[meaning] = weights.get(meaning, 0.0) + math.exp(option.score)
        best, *others = sorted(weights, key=lambda m: (firsts[m] is not chosen, -weights[m]))
        sureness = weights[best] / (sum(weights.values()) + _UNSEEN_RIVALS * self.unseen + 1e-30)
        rivals = sum(weights[meaning] > _PLAUSIBLE * weights[best] for meaning in others)
        return Heard(self.line, tuple(firsts[m] for m in (best, *others)), sureness, rivals)
