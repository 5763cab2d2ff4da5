"""The one way to say that the text leaves something open."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pseudocc.diagnostics import Span
from pseudocc.frozen import frozen

Answers = tuple[tuple[str, str], ...]
"""Keys of choices, each with the option to take."""


@frozen
class Choice:
    key: str
    span: Span
    about: str
    options: Mapping[str, float]
    """Each with its cost: how far its log-probability is below that of the first, the usual one."""

    @property
    def usual(self) -> str:
        return next(iter(self.options))


@dataclass
class Chooser:
    """Takes the usual option of each choice that has no answer, and remembers those it met."""

    answers: Mapping[str, str] = field(default_factory=dict)
    met: dict[str, Choice] = field(default_factory=dict)

    def choose(self, key: str, span: Span, about: str, options: Mapping[str, float]) -> str:
        if len(options) == 1:
            return next(iter(options))
        choice = self.met.setdefault(key, Choice(key, span, about, options))
        answer = self.answers.get(key, "")
        return answer if answer in choice.options else choice.usual


def in_order(*options: object) -> dict[str, float]:
    """Options, each less likely than the one before."""
    names = dict.fromkeys(map(str, options))
    return {name: rank and rank + 0.5 for rank, name in enumerate(names)}
