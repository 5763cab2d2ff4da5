"""Reading a program line by line: ranking the network's guesses, and saying how sure each is."""

import ast
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from pseudocc.reader.accounting import COSTS, Evidence, set_names
from pseudocc.reader.answers import Nesting, Row, rows_of
from pseudocc.reader.conversation import Beam, Guess
from pseudocc.reader.indentation import Indentation
from pseudocc.reader.lifting.trees import UnliftableError
from pseudocc.reader.lifting.values import Lifter
from pseudocc.reader.outline import Rows, functions_in, reading_of
from pseudocc.reader.turns import question
from pseudocc.syntax import tree as t
from pseudocc.syntax.text.line import Line

USUAL, WIDE = Beam(3, 3.0), Beam(8, 7.0)
_MISPLACED = 5.0
_WORTH_WIDENING = 2.0
_UNSEEN_RIVALS = 0.5
"""The share of the probability outside the beam that is taken to mean something else."""


class Asker(Protocol):
    def ask(self, question: str) -> bool: ...
    def guesses(self, beam: Beam) -> list[Guess]: ...
    def settle(self, guess: Guess) -> None: ...


@dataclass(frozen=True)
class Option:
    guess: Guess
    rows: Rows
    reading: t.Action
    nesting: Nesting
    cost: float
    meaning: str
    """Equal for answers that differ only in new names or in spelling."""

    @property
    def weight(self) -> float:
        return math.exp(self.guess.score - self.cost)


@dataclass(frozen=True)
class Heard:
    """A line, its possible meanings with the likeliest first, and the chance that it is right."""

    line: Line
    options: tuple[Option, ...]
    sureness: float


class _Listener:
    def __init__(self, lines: Sequence[Line], asker: Asker) -> None:
        self._asker = asker
        self._whole = "\n".join(line.span.text for line in lines)
        self._nesting, self._indentation = Nesting(), Indentation()
        self._names: set[str] = set()
        self._functions: set[str] = set()

    def hear(self, line: Line) -> Heard:
        if not line.text:
            return Heard(line, (self._nothing(),), 1.0)
        if not self._asker.ask(question(line.span.text)):
            return self._unheard(line)
        for beam in (USUAL, WIDE):
            guesses = self._asker.guesses(beam)
            options = sorted(self._options(line, guesses), key=lambda option: -option.weight)
            if options and options[0].cost < _WORTH_WIDENING:
                break
        if not options:
            self._asker.settle(Guess("", 0.0))
            return self._unheard(line)
        heard = _weighed(line, options, guesses)
        best = heard.options[0]
        self._asker.settle(best.guess)
        self._nesting = best.nesting
        self._indentation.note(_margin(line), best.rows)
        self._names.update(set_names([node for row in best.rows for node in ast.walk(row.node)]))
        self._functions |= functions_in(best.rows)
        return heard

    def _nothing(self) -> Option:
        return Option(Guess("", 0.0), (), t.Jump("pass"), self._nesting, 0.0, "")

    def _unheard(self, line: Line) -> Heard:
        if self._nesting.awaits_body:
            self._nesting = Nesting((*self._nesting.words, ""))
        return Heard(line, (), 0.0)

    def _options(self, line: Line, guesses: list[Guess]) -> Iterator[Option]:
        evidence = Evidence(line.text, self._whole, self._names)
        for guess in guesses:
            rows = rows_of(guess.text)
            nesting = None if rows is None else self._nesting.after(rows)
            if rows is None or nesting is None:
                continue
            try:
                reading = reading_of(rows, Lifter(self._names, self._functions | functions_in(rows)))
            except (UnliftableError, RecursionError):
                continue
            is_title = not rows and not self._nesting.words
            cost = 0.0 if is_title else sum(COSTS[fault] for fault in evidence.faults(rows))
            cost += _MISPLACED * self._indentation.disagrees(_margin(line), rows)
            yield Option(guess, rows, reading, nesting, cost, _meaning(rows, self._names))


def hear(lines: Sequence[Line], asker: Asker) -> list[Heard]:
    """Each line is shown the lines before it, with the answers that were chosen for them."""
    return list(map(_Listener(lines, asker).hear, lines))


def _weighed(line: Line, options: list[Option], guesses: list[Guess]) -> Heard:
    firsts: dict[str, Option] = {}
    weights: dict[str, float] = {}
    for option in options:
        firsts.setdefault(option.meaning, option)
        weights[option.meaning] = weights.get(option.meaning, 0.0) + option.weight
    ranked = sorted(weights, key=lambda meaning: -weights[meaning])
    unseen = max(0.0, 1 - sum(math.exp(guess.score) for guess in guesses))
    sureness = weights[ranked[0]] / (sum(weights.values()) + _UNSEEN_RIVALS * unseen + 1e-30)
    return Heard(line, tuple(firsts[meaning] for meaning in ranked), sureness)


def _margin(line: Line) -> int:
    return len(line.margin.expandtabs(4))


def _meaning(rows: Sequence[Row], known: set[str]) -> str:
    new = [name for row in rows for name in set_names(list(ast.walk(row.node))) if name not in known]
    aliases = {name: f"new{at}" for at, name in enumerate(dict.fromkeys(new))}
    aliases["read_line"] = "read_word"

    def spelt(node: object) -> str:
        match node:
            case ast.Name(name) | ast.arg(name):
                return aliases.get(name, name)
            case ast.AugAssign(target, sign, value):
                return spelt(ast.Assign([target], ast.BinOp(target, sign, value), None))
            case ast.BinOp(left, ast.Add() | ast.Mult() as sign, right):
                return f"{spelt(sign)}{sorted(map(spelt, (left, right)))}"
            case ast.AST():
                fields = (value for name, value in ast.iter_fields(node) if name != "ctx")
                return f"{type(node).__name__}({','.join(map(spelt, fields))})"
            case list():
                return f"[{','.join(map(spelt, node))}]"
        return repr(node)

    return ";".join(f"{row.depth}{row.word}{spelt(row.node)}" for row in rows)
