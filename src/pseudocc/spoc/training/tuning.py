"""Fitting the ranker's weights to the development split."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pseudocc import api
from pseudocc.propose import ranking
from pseudocc.propose.ensemble import QUICK, THOROUGH
from pseudocc.propose.lifted import in_cpp
from pseudocc.propose.pool import Entry
from pseudocc.semantics.lowering import Lowered
from pseudocc.spoc.dataset import Program
from pseudocc.spoc.protocols import INTEGERS_AS_WRITTEN, outline_of
from pseudocc.spoc.training.examples import whole_statement
from pseudocc.syntax.outline import Statement

_EVERY_REPAIR = THOROUGH._replace(reach=20.0)
_EASY_LINES_KEPT = 0.15
_PULL_TO_PRIOR = 0.3
_STEPS, _RATE = 400, 0.08


@dataclass(frozen=True)
class Lesson:
    """A line's candidates in its gold context, and how many such lines it stands for."""

    text: str
    gold: Lowered
    entries: list[Entry]
    weight: float

    @property
    def right(self) -> list[bool]:
        return [entry.candidate.line.meaning == self.gold.meaning for entry in self.entries]


def lessons(
    programs: Sequence[Program], options: api.Options, repairs: bool = True
) -> Iterator[Lesson]:
    """Most lines are easy and teach little, so only a sample of those is looked at closely.

    Without `repairs`, each line has only the candidates of a first answer.
    """
    rng = random.Random(0)
    seen = set()
    for program in programs:
        outline = outline_of(program)
        planner = api.planner_for(outline, options)
        gold: dict[Statement, str] = {
            each: whole_statement(program.rows[each.span.line - 1].code)
            for each in outline.walk()
            if each.given is None
        }
        planner.pins = {**planner.pins, **gold}
        steps = planner.best(INTEGERS_AS_WRITTEN).steps
        ensemble = planner.version(INTEGERS_AS_WRITTEN).ensemble
        for statement, code in gold.items():
            if (key := (statement.text, code, program.probid)) in seen:
                continue
            seen.add(key)
            scope, place = steps[statement].scope, steps[statement].place
            line = in_cpp(code, scope)
            quick = ensemble.entries(statement, scope, place, QUICK)
            is_easy = bool(quick) and quick[0].candidate.line.meaning == line.meaning
            if not repairs:
                yield Lesson(statement.text, line, quick, 1)
            elif not is_easy or rng.random() < _EASY_LINES_KEPT:
                entries = ensemble.entries(statement, scope, place, _EVERY_REPAIR)
                yield Lesson(statement.text, line, entries, 1 / _EASY_LINES_KEPT if is_easy else 1)


def fit(
    taught: Sequence[Lesson], prior: Mapping[str, float], repairs: bool = True
) -> dict[str, float]:
    """The weights under which the gold lines are likeliest, held near `prior` by a penalty.

    Without `repairs`, theirs stay as they are.
    """
    paths, line_of, is_right = [], [], []
    for number, lesson in enumerate(taught):
        right = lesson.right
        ways = [(p, hit) for e, hit in zip(lesson.entries, right, strict=True) for p in e.paths]
        for path, hit in [*ways, ({ranking.NONE_OF_THESE: 1}, not any(right))]:
            paths.append(path)
            line_of.append(number)
            is_right.append(hit)
    names = sorted({name for path in paths for name in path} | set(prior))
    column_of = {name: column for column, name in enumerate(names)}
    cells = [
        (row, column_of[n], value) for row, path in enumerate(paths) for n, value in path.items()
    ]
    rows, columns = (np.array([cell[axis] for cell in cells]) for axis in (0, 1))
    values = np.array([cell[2] for cell in cells], dtype=float)
    line, hits = np.array(line_of), np.array(is_right)
    counts = np.array([lesson.weight for lesson in taught])[line]
    start = np.array([prior.get(name, ranking.UNTUNED_WEIGHT) for name in names])

    is_repair = np.array([name not in ranking.PROPOSER_FEATURES for name in names])
    is_free = np.array([repairs or name in ranking.FIRST_ANSWER_FEATURES for name in names])

    def gradient(weights: np.ndarray) -> np.ndarray:
        odds = np.exp(np.bincount(rows, values * weights[columns], len(paths)).clip(-300, 50))
        expected = odds / np.bincount(line, odds)[line]
        observed = odds * hits / np.bincount(line, odds * hits)[line]
        excess = (counts * (expected - observed))[rows]
        return np.bincount(columns, values * excess, len(names)) + _PULL_TO_PRIOR * (
            weights - start
        )

    weights, mean, square = start.copy(), np.zeros_like(start), np.zeros_like(start)
    for step in range(1, _STEPS + 1):  # Adam, with a cosine schedule.
        slope = gradient(weights) * is_free
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        rate = _RATE * (1 + math.cos(math.pi * step / _STEPS)) / 2
        weights -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
        weights = np.where(is_repair, np.minimum(weights, 0), weights)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}
