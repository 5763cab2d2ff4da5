"""What a task hands to the trainer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

TURN = "\x1e"
"""For the setup `llama`, this divides a source and its target into turns that alternate."""


@dataclass(frozen=True, slots=True)
class Pair:
    """An example. Within its pool it is drawn in proportion to its weight."""

    source: str
    target: str
    weight: float = 1.0


@dataclass(frozen=True)
class TaskData:
    """Named pools of training pairs, and all else that a task wants its models to have."""

    pools: Mapping[str, Sequence[Pair]]
    validation: Sequence[Pair] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    """Text files, by name, to keep in the model's folder and in its exports."""
    tokens: Sequence[str] = ()
    """Tokens that the vocabulary must hold whole, however rare they are."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """JSON values that inference needs, kept in `pseudocc.json`."""
    keep: Literal["start", "end"] = "start"
    """Which part of a source survives when it is too long."""


TaskLoader = Callable[[Mapping[str, Any]], TaskData]
"""Reads a task's data, given the recipe's `[task]` table without its `name`."""
