"""The settings of a translation."""

import os
from collections.abc import Mapping
from typing import get_args

from pseudocc.diagnostics import InputError
from pseudocc.frozen import frozen
from pseudocc.judge import Limits
from pseudocc.translation import Target

PARTS = frozenset({"grammar", "repairs", "verdicts", "model"})
"""What an ablation can do without."""
READER_OFF, READER_VARIABLE = "off", "PSEUDOCC_READER"


@frozen
class Options:
    """See `pseudocc.translate`."""

    budget: int = 100
    compare: str = "tokens"
    tolerance: float | None = None
    strict: bool = False
    comments: bool = True
    prompts: bool = True
    model: str | os.PathLike[str] | None = None
    pins: Mapping[int, str] | None = None
    check: bool = True
    limits: Limits | None = None
    to: Target = "cpp"
    reader: str | os.PathLike[str] | None = None
    without: frozenset[str] = frozenset()
    steps_to_run: int | None = None
    """Says that the program is about to run with its checks, and with so many steps traced."""
    lines: bool = True

    @property
    def reader_folder(self) -> str | os.PathLike[str] | None:
        """None for the built-in one."""
        return self.reader or os.environ.get(READER_VARIABLE) or None

    def __post_init__(self) -> None:
        if not isinstance(self.budget, int) or self.budget < 1:
            raise InputError(f"the budget must be a whole number from 1 up, not {self.budget!r}")
        if self.to not in get_args(Target):
            hint = f"Choose from: {', '.join(get_args(Target))}."
            raise InputError(f'there is no language "{self.to}"', hint=hint)
