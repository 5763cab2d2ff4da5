"""Which programs get the full limits, after the search's tight ones cut them short."""

from pseudocc.judge import Comparison, Limits, Outcome, Verdict
from pseudocc.search.frontier import Attempt

_CHANCES_AT_FIRST = 4
_TRIALS_FOR_ANOTHER_CHANCE = 25


class Patience:
    """Only the full limit tells a slow program from an endless one, so each gets it.

    But most variants of an endless program are endless too. Those share a few chances, and one is
    used up only by running out of the full limit. Nothing here depends on the budget.
    """

    def __init__(self, comparison: Comparison, limits: Limits) -> None:
        self._costly_seconds = min(limits.cpu_seconds, limits.wall_limit) / 2
        self._comparison = comparison
        self._endless: set[Attempt] = set()
        self._endless_edits: set[object] = set()
        self._chances_used = 0
        self.refused = 0
        """How many programs might have passed, had there been a chance left."""

    def might_pass(self, outcome: Outcome) -> bool:
        """Whether it has failed only on a limit that was tightened, and printed nothing wrong."""
        run = outcome.failure
        if run is None or run.verdict not in (Verdict.TIME_LIMIT, Verdict.OUTPUT_LIMIT):
            return False
        return self._comparison.may_go_on_to_match(run.output, run.test.expected)

    def grant(self, attempt: Attempt, trials: int) -> bool:
        chances = _CHANCES_AT_FIRST + trials // _TRIALS_FOR_ANOTHER_CHANCE
        granted = not self._is_variant_of_endless(attempt) or self._chances_used < chances
        self.refused += not granted
        return granted

    def note(self, attempt: Attempt, outcome: Outcome, *, had_full_limits: bool) -> None:
        if not outcome.runs or not outcome.runs[-1].verdict.is_limit:
            return
        if self._is_variant_of_endless(attempt):
            # The judge sees some loops to be endless at once, and those cost next to nothing.
            was_costly = outcome.runs[-1].cpu_seconds > self._costly_seconds
            self._chances_used += had_full_limits and was_costly
        elif not had_full_limits:
            return
        elif attempt.edit:
            self._endless_edits.add(attempt.edit.key)
        self._endless.add(attempt)

    def _is_variant_of_endless(self, attempt: Attempt) -> bool:
        repeats_edit = attempt.edit is not None and attempt.edit.key in self._endless_edits
        return repeats_edit or attempt.parent in self._endless
