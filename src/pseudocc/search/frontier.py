"""The programs to try next, likeliest first, given the verdicts so far."""

import heapq
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from pseudocc.judge import TestCase, Verdict
from pseudocc.propose.ensemble import THOROUGH, Effort
from pseudocc.search.edits import Edit, edits_of
from pseudocc.search.evidence import Evidence, adjustment
from pseudocc.search.literals import Spellings
from pseudocc.search.plan import Plan
from pseudocc.search.planner import Planner

# What a tried program's verdict adds to the cost of all programs that build on it.
_NO_EFFECT = 3.5
_WORSE = 2.5
_OTHER_ERROR = 7.0
_SHARE_OF_COST_IF_BETTER = 0.3
_PER_GAIN = 4.0
_GAIN_THAT_COUNTS = 0.04
_WAS_USELESS_ELSEWHERE = 2.0


@dataclass(eq=False)
class Attempt:
    """A program that is one edit from an earlier one."""

    plan: Plan
    cost: float = 0.0
    parent: "Attempt | None" = None
    edit: Edit | None = None
    evidence: Evidence | None = None
    untried: list[tuple[float, Edit]] | None = field(default=None, repr=False)
    """Its own edits, likeliest last; worked out when it first comes up."""


class Frontier:
    def __init__(
        self, planner: Planner, tests: Sequence[TestCase], strict: bool, learns: bool = True
    ) -> None:
        self._planner = planner
        self._strict = strict
        self._learns = learns
        self._spellings = Spellings(tests) if learns and not strict else None
        self._effort = THOROUGH
        self._tried: list[Attempt] = []
        self._heap: list[tuple[float, int, Attempt]] = []
        self._order = itertools.count()
        self._seen: set[int] = set()
        self._behaviours: set[int] = set()
        self._useless: set[object] = set()

    def record(self, attempt: Attempt, evidence: Evidence) -> None:
        """Takes in a verdict, and offers the programs that build on this one."""
        attempt.evidence = evidence
        self._seen.add(attempt.plan.key)
        if self._learns and attempt.parent and attempt.edit:
            attempt.cost = self._revised_cost(attempt, attempt.parent, attempt.edit, evidence)
        self._behaviours.add(evidence.behaviour)
        self._tried.append(attempt)
        self._push(attempt.cost, attempt)

    def look_harder(self, effort: Effort) -> None:
        self._effort = effort
        self._heap.clear()
        for attempt in self._tried:
            attempt.untried = None
            self._push(attempt.cost, attempt)

    def take(self, count: int) -> list[Attempt]:
        taken: list[Attempt] = []
        while self._heap and len(taken) < count:
            _, _, parent = heapq.heappop(self._heap)
            if parent.untried is None:
                parent.untried = self._edits(parent)
            elif attempt := self._apply(parent, *parent.untried.pop()):
                taken.append(attempt)
            if parent.untried:
                self._push(parent.cost + parent.untried[-1][0], parent)
        return taken

    def _push(self, cost: float, attempt: Attempt) -> None:
        heapq.heappush(self._heap, (cost, next(self._order), attempt))

    def _edits(self, attempt: Attempt) -> list[tuple[float, Edit]]:
        plan, evidence = attempt.plan, attempt.evidence
        options = self._planner.options(plan, self._effort)
        version = self._planner.version(plan.answers)
        edits = edits_of(plan, options, version.program.chooser.met.values(), self._strict)
        edits += self._spellings.edits(plan, version) if self._spellings else ()
        costs = [edit.cost for edit in edits]
        if self._learns and evidence:
            costs = [
                edit.cost
                + adjustment(edit, plan, evidence)
                + _WAS_USELESS_ELSEWHERE * (edit.key in self._useless)
                for edit in edits
            ]
        return sorted(zip(costs, edits, strict=True), key=lambda pair: pair[0])[::-1]

    def _apply(self, parent: Attempt, cost: float, edit: Edit) -> Attempt | None:
        if edit.answers is not None:
            plan = self._planner.best(edit.answers)
        else:
            plan = self._planner.revise(parent.plan, edit.picks)
        key = plan.key
        if key in self._seen or len(plan.gaps) > len(parent.plan.gaps):
            return None
        if self._strict and plan.departs:
            return None
        self._seen.add(key)
        return Attempt(plan, parent.cost + max(cost, edit.cost / 2), parent, edit)

    def _revised_cost(
        self, attempt: Attempt, parent: Attempt, edit: Edit, evidence: Evidence
    ) -> float:
        assert parent.evidence is not None
        gain = evidence.fitness - parent.evidence.fitness
        if evidence.behaviour in self._behaviours:
            if evidence.behaviour == parent.evidence.behaviour:
                self._useless.add(edit.key)
            return attempt.cost + _NO_EFFECT
        if gain > _GAIN_THAT_COUNTS:
            own = attempt.cost - parent.cost
            repaired = 3.0 * (parent.evidence.verdict is Verdict.COMPILE_ERROR)
            return parent.cost + _SHARE_OF_COST_IF_BETTER * own - _PER_GAIN * gain - repaired
        if evidence.verdict is Verdict.COMPILE_ERROR:
            self._useless.add(edit.key)
            return attempt.cost + _OTHER_ERROR
        return attempt.cost + (_WORSE if gain < -_GAIN_THAT_COUNTS else 0.0)
