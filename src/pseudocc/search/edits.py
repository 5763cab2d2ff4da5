"""The ways in which a plan can be changed, each with how unlikely it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field

from pseudocc.frozen import unique
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.ensemble import LIKELIEST
from pseudocc.search.plan import Plan
from pseudocc.semantics.choices import Answers, Choice
from pseudocc.syntax.outline import Statement

Options = Mapping[Statement, Sequence[Candidate]]

# A writer who slips in one of these ways tends to do so on every line.
_HABITS = {
    "widened": 1.5,
    "enlarged": 3.5,
    "inclusive": 1.0,
    "exclusive": 1.0,
    "inclusive-against-text": 1.0,
    "exclusive-against-text": 1.0,
    "line-end-added": 0.5,
    "line-end-dropped": 0.5,
    "spaced": 0.0,
    "digit-character": 0.0,
    "letter-case": 0.5,
    "message": 0.5,
    "article": 0.0,
    "power": 0.0,
    "loop-shifted": 1.5,
    "real": 2.0,
}
_WHOLE_PROGRAM = ("widened", "enlarged")
_SAME_TEXT_COST = -0.2


@unique
class Edit:
    """Other candidates for some statements, or other answers to the analysis's choices."""

    cost: float
    picks: Mapping[Statement, Candidate] = field(default_factory=dict)
    answers: Answers | None = None
    habit: str = ""

    @property
    def key(self) -> object:
        return self.answers, tuple((each, pick.line.meaning) for each, pick in self.picks.items())


def edits_of(plan: Plan, options: Options, choices: Iterable[Choice], strict: bool) -> list[Edit]:
    """A cost is the drop in log-probability from the plan's own candidate."""
    singles = [
        (statement, candidate, max(current - candidate.score, 0.05))
        for statement, candidates in options.items()
        for current in [_current_score(plan, statement, candidates)]
        for candidate in candidates
        if candidate.line.meaning != plan.steps[statement].line.meaning
        and not (strict and candidate.contradicts)
    ]
    edits = [Edit(cost, {statement: candidate}) for statement, candidate, cost in singles]
    return [*edits, *_habits(singles), *_same_text(singles), *_other_answers(plan, choices)]


def _current_score(plan: Plan, statement: Statement, candidates: Sequence[Candidate]) -> float:
    """A line that was edited already competes from the best candidate again."""
    own = plan.steps[statement].line.meaning
    scores = (each.score for each in candidates if each.line.meaning == own)
    return max(next(scores, 0.0), candidates[0].score - 2) if candidates else 0.0


def _habits(singles: Sequence[tuple[Statement, Candidate, float]]) -> Iterator[Edit]:
    for habit, extra in {**_HABITS, LIKELIEST: -2.5}.items():
        picks: dict[Statement, Candidate] = {}
        costs = []
        for statement, candidate, cost in singles:
            if habit in candidate.repairs and statement not in picks:
                picks[statement] = candidate
                costs.append(cost)
        if len(picks) > 1 or (picks and habit in (*_WHOLE_PROGRAM, LIKELIEST)):
            cost = extra if habit in _WHOLE_PROGRAM else sum(costs) / len(costs) + extra
            yield Edit(cost, picks, habit=habit)


def _same_text(singles: Sequence[tuple[Statement, Candidate, float]]) -> Iterator[Edit]:
    """Lines that are worded alike mean the same."""
    groups: dict[tuple[str, object], dict[Statement, Candidate]] = defaultdict(dict)
    costs = {}
    for statement, candidate, cost in singles:
        groups[statement.text, candidate.line.meaning][statement] = candidate
        costs[statement.text, candidate.line.meaning] = cost
    for key, picks in groups.items():
        if len(picks) > 1:
            yield Edit(costs[key] + _SAME_TEXT_COST, picks)


def _other_answers(plan: Plan, choices: Iterable[Choice]) -> Iterator[Edit]:
    answered = dict(plan.answers)
    for choice in choices:
        for option, cost in choice.options.items() if choice.key not in answered else ():
            if option != choice.usual:
                yield Edit(cost, answers=tuple(sorted({**answered, choice.key: option}.items())))
