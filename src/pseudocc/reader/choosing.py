"""Reading a program line by line: ranking the network's guesses, and saying how sure each is."""

import ast
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from pseudocc.reader.accounting import COSTS, Evidence, set_names, used_names
from pseudocc.reader.answers import Nesting, rows_of
from pseudocc.reader.conversation import Beam, Guess
from pseudocc.reader.dictating import dictated
from pseudocc.reader.indentation import Indentation
from pseudocc.reader.lifting.trees import UnliftableError
from pseudocc.reader.lifting.values import Lifter
from pseudocc.reader.meanings import Meaning, meaning_of
from pseudocc.reader.outline import Rows, functions_in, reading_of
from pseudocc.reader.turns import question
from pseudocc.syntax import tree as t
from pseudocc.syntax.text.line import Line

USUAL, WIDE = Beam(3, 3.0), Beam(8, 7.0)
_MISPLACED = 5.0
_WORTH_WIDENING = 2.0
_AGREES = math.log(0.5)
"""The network need not guess if it gives the grammar's reading this."""
_TRUST, _TRUST_IF_ALL_READ = 2.0, 6.0
"""Added to the log-probability of the grammar's reading; more, the more lines it has read."""
_IF_UNUSED = 0.5
_PLAUSIBLE = 0.15
_UNSEEN_RIVALS = 0.5
"""The share of the probability outside the beam that is taken to mean something else."""


class Asker(Protocol):
    def ask(self, question: str) -> bool: ...
    def guesses(self, beam: Beam) -> list[Guess]: ...
    def likeliest(self, answers: Sequence[str]) -> Guess: ...
    def settle(self, guess: Guess) -> None: ...


@dataclass(frozen=True)
class Option:
    guess: Guess
    rows: Rows
    reading: t.Action
    nesting: Nesting
    cost: float
    meaning: Meaning

    @property
    def weight(self) -> float:
        return math.exp(self.guess.score - self.cost)


@dataclass(frozen=True)
class Heard:
    """A line, its possible meanings with the likeliest first, and the chance that it is right."""

    line: Line
    options: tuple[Option, ...]
    sureness: float
    rivals: int = 0
    """How many of the other meanings are so likely that tests may choose them as faithful."""


class _Listener:
    def __init__(self, lines: Sequence[Line], asker: Asker, sure: Mapping[int, t.Action]) -> None:
        self._asker, self._sure = asker, sure
        self._trust = _TRUST + _TRUST_IF_ALL_READ * (len(sure) / max(1, len(lines))) ** 2
        self._lines = lines
        self._nesting, self._indentation = Nesting(), Indentation()
        self._names: set[str] = set()
        self._functions: set[str] = set()

    def hear(self, line: Line) -> Heard:
        if not line.text and line.label is None:
            return Heard(line, (self._nothing(),), 1.0)
        if not self._asker.ask(question(line.span.text)):
            return self._unheard(line)
        given = self._of_grammar(line)
        guesses, options = [each.guess for each in given], given
        for beam in () if given and given[0].guess.score > _AGREES else (USUAL, WIDE):
            found = [each.guess for each in given] + self._asker.guesses(beam)
            guesses = list({guess.text: guess for guess in found}.values())
            options = sorted(self._options(line, guesses), key=lambda option: -option.weight)
            if given or (options and options[0].cost < _WORTH_WIDENING):
                break
        if not options:
            self._asker.settle(Guess("", 0.0))
            return self._unheard(line)
        trusted = {each.meaning.says: self._trust for each in given}
        heard = _weighed(line, options, guesses, trusted)
        best = heard.options[0]
        self._asker.settle(best.guess)
        self._nesting = best.nesting
        self._indentation.note(_margin(line), best.rows)
        self._names.update(set_names([node for row in best.rows for node in ast.walk(row.node)]))
        self._functions |= functions_in(best.rows)
        return heard

    def _of_grammar(self, line: Line) -> list[Option]:
        """Its reading, if it has one that accounts for the line and fits the lines above."""
        reading = self._sure.get(line.span.line)
        if not (rows := reading and dictated(reading)):
            return []
        depths = range(len(self._nesting.words) + 1)
        texts = ("\n".join("    " * depth + row for row in rows) for depth in depths)
        placed = self._options(line, [Guess(text, 0.0) for text in texts])
        fitting = [each.guess.text for each in placed if each.cost < _WORTH_WIDENING]
        return list(self._options(line, [self._asker.likeliest(fitting)])) if fitting else []

    def _nothing(self) -> Option:
        return Option(Guess("", 0.0), (), t.Jump("pass"), self._nesting, 0.0, Meaning("", None))

    def _unheard(self, line: Line) -> Heard:
        if self._nesting.awaits_body:
            self._nesting = Nesting((*self._nesting.words, ""))
        return Heard(line, (), 0.0)

    def _options(self, line: Line, guesses: list[Guess]) -> Iterator[Option]:
        whole = "\n".join(each.span.text for each in self._lines)
        later = "\n".join(each.text for each in self._lines if each.span.line > line.span.line)
        evidence = Evidence(line.text, whole, later, self._names)
        for guess in guesses:
            rows = rows_of(guess.text)
            nesting = None if rows is None else self._nesting.after(rows)
            if rows is None or nesting is None:
                continue
            try:
                reading = reading_of(
                    rows, Lifter(self._names, self._functions | functions_in(rows))
                )
            except (UnliftableError, RecursionError):
                continue
            is_title = not rows and not self._nesting.words
            cost = 0.0 if is_title else sum(COSTS[fault] for fault in evidence.faults(rows))
            cost += _MISPLACED * self._indentation.disagrees(_margin(line), rows)
            yield Option(guess, rows, reading, nesting, cost, meaning_of(rows, self._names))


def hear(lines: Sequence[Line], asker: Asker, sure: Mapping[int, t.Action]) -> list[Heard]:
    """Each line is shown the lines before it, with the answers that were chosen for them.

    `sure` holds the grammar's readings, by their lines' numbers.
    """
    heard = list(map(_Listener(lines, asker, sure).hear, lines))
    used = {name for each in heard for name in used_names(_nodes(each))}
    return [
        replace(each, sureness=each.sureness * _IF_UNUSED) if _sets_in_vain(each, used) else each
        for each in heard
    ]


def _nodes(heard: Heard) -> list[ast.AST]:
    return [node for best in heard.options[:1] for row in best.rows for node in ast.walk(row.node)]


def _sets_in_vain(heard: Heard, used: set[str]) -> bool:
    """People seldom work out a value that they never use, so some line has been misread."""
    targets = (node.targets[0] for node in _nodes(heard) if isinstance(node, ast.Assign))
    return any(isinstance(each, ast.Name) and each.id not in used for each in targets)


def _weighed(
    line: Line, options: list[Option], guesses: list[Guess], trusted: Mapping[str, float]
) -> Heard:
    firsts: dict[Meaning, Option] = {}
    weights: dict[Meaning, float] = {}
    for option in options:
        firsts.setdefault(option.meaning, option)
        weight = option.weight * math.exp(trusted.get(option.meaning.says, 0.0))
        weights[option.meaning] = weights.get(option.meaning, 0.0) + weight
    ranked = sorted(weights, key=lambda meaning: -weights[meaning])
    unseen = max(0.0, 1 - sum(math.exp(guess.score) for guess in guesses))
    sureness = weights[ranked[0]] / (sum(weights.values()) + _UNSEEN_RIVALS * unseen + 1e-30)
    rivals = sum(weights[meaning] > _PLAUSIBLE * weights[ranked[0]] for meaning in ranked[1:])
    return Heard(line, tuple(firsts[meaning] for meaning in ranked), sureness, rivals)


def _margin(line: Line) -> int:
    return len(line.margin.expandtabs(4))
