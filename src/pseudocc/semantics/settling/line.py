"""The ways to settle a reading, likeliest first."""

from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import NamedTuple

from pseudocc.ir.scope import Scope
from pseudocc.semantics.choices import Answers, Choice, Chooser
from pseudocc.semantics.model import Program
from pseudocc.semantics.settling.context import UnsettledError
from pseudocc.semantics.settling.expressions import Settler
from pseudocc.semantics.settling.statements import line
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement

_MOST_OTHERS = 7


class Settled(NamedTuple):
    reading: t.Action
    answers: Answers
    """Those that differ from the usual ones."""
    cost: float
    doubts: int
    is_informed: bool


def settlements(
    program: Program, statement: Statement, reading: t.Action, scope: Scope, prompts: bool = True
) -> Iterator[Settled]:
    """With the usual answers, and then with one or two others. `prompts` keeps the prompts."""
    pending: list[tuple[float, Answers]] = [(0.0, ())]
    for cost, answers in pending:
        chooser = Chooser(dict(answers))
        settler = Settler(program, statement, scope, chooser, prompts)
        try:
            settled = line(settler, reading)
        except (UnsettledError, RecursionError):
            continue
        yield Settled(settled, answers, cost, settler.doubts, settler.is_informed)
        if not answers and not settler.doubts:
            pending += _other_answers(chooser.met)


def _other_answers(met: Mapping[str, Choice]) -> list[tuple[float, Answers]]:
    others = [
        (sum(met[key].options[option] for key, option in answers), answers)
        for count in (1, 2)
        for keys in combinations(met, count)
        for answers in product(
            *([(key, each) for each in list(met[key].options)[1:]] for key in keys)
        )
    ]
    return sorted(others, key=lambda other: other[0])[:_MOST_OTHERS]
