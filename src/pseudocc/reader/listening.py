"""Asking the network about one line, and keeping the guesses that can stand there."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from textwrap import dedent
from typing import Protocol

from pseudocc.reader.above import Above
from pseudocc.reader.accounting import COSTS, Evidence
from pseudocc.reader.answers import Nesting, Rows, functions_in, rows_of
from pseudocc.reader.conversation import Beam, Guess
from pseudocc.reader.cues import Expectations
from pseudocc.reader.dictating import dictated
from pseudocc.reader.indentation import Indentation, lacks_header, margins_of
from pseudocc.reader.lifting.trees import PASS, UnliftableError
from pseudocc.reader.lifting.values import Lifter
from pseudocc.reader.looking_back import followed_by, in_words
from pseudocc.reader.meanings import Meanings, chained, is_impossible
from pseudocc.reader.outline import reading_of
from pseudocc.reader.scopes import (
    loses_value,
    sums_up_open_loop,
    uses_spent_variable,
    with_own_variables,
)
from pseudocc.reader.supplying import supplied
from pseudocc.reader.turns import gives_bounds, question
from pseudocc.reader.weighing import Ballot, Heard, Option
from pseudocc.syntax import tree as t
from pseudocc.syntax.text.line import Line

USUAL, WIDE = Beam(3, 3.0), Beam(8, 7.0)
_MISPLACED, _NO_HEADER, _IMPOSSIBLE, _SPENT, _LOST, _TOO_SOON = 5.0, 3.0, 4.0, 4.0, 3.0, 2.5
_MOVING = 1.5
"""The most that an answer loses by moving to where its variables make sense."""
_AGREES = math.log(0.5)
"""The network need not guess if it gives this to an answer that it is offered."""
_TRUST, _TRUST_IF_ALL_READ = 2.0, 6.0
"""Added to the log-probability of the grammar's reading; more, the more lines it has read."""
_CLOSER = re.compile(r"(?i)end|fi\b|}")


class Asker(Protocol):
    def ask(self, question: str) -> bool: ...
    def guesses(self, beam: Beam) -> list[Guess]: ...
    def likeliest(self, answers: Sequence[str]) -> Guess: ...
    def settle(self, guess: Guess) -> None: ...
    def rewind(self, turns: int) -> None: ...


class Listener:
    """Goes down the lines. `sure` holds the grammar's readings, by their lines' numbers."""

    def __init__(self, lines: Sequence[Line], asker: Asker, sure: Mapping[int, t.Action]) -> None:
        self._lines, self._asker, self._sure = lines, asker, sure
        self._trust = _TRUST + _TRUST_IF_ALL_READ * (len(sure) / max(1, len(lines))) ** 2
        self._whole = "\n".join(each.span.text for each in lines)
        self._margins = dict(zip((x.span.line for x in lines), margins_of(lines), strict=True))
        self._turns: list[bool] = []
        """For each line so far, whether the network was asked about it."""
        self._start()

    def _start(self) -> None:
        margins = [self._margins[each.span.line] for each in self._lines if each.text]
        self._nesting, self._indentation = Nesting(), Indentation(margins)
        self._above = Above()
        self._spelt: Rows = ()
        """The same rows, with what later ones have added to their loops."""
        self._is_closed = False
        """Whether the last line was an `End if`, after which an `if` starts afresh."""

    def hear(self, before: Option | None = None) -> tuple[Ballot, Heard]:
        """Takes the next line. `before` is a sure answer that it had in an earlier pass."""
        line = self._lines[len(self._turns)]
        is_blank = not line.text and line.label is None
        self._turns.append(not is_blank and self._asker.ask(question(line.span.text)))
        nothing = [Option(Guess("", 0.0), (), PASS, self._nesting, 0.0)] * is_blank
        ballot = self._ballot(line, before) if self._turns[-1] else Ballot(line, nothing)
        heard = ballot.counted(self._meanings([each.rows for each in ballot.options]))
        if self._turns[-1]:
            self._asker.settle(heard.options[0].guess if heard.options else Guess("", 0.0))
        self._take(heard)
        return ballot, heard

    def go_back(self, heard: Sequence[Heard]) -> None:
        """Goes on after these lines, of which the last has a new answer."""
        del self._turns[len(heard) :]
        self._asker.rewind(sum(self._turns) - 1)
        self._asker.ask(question(heard[-1].line.span.text))
        self._asker.settle(replace(heard[-1].options[0].guess, trail=()))
        self._start()
        for each in heard:
            self._take(each)

    def _take(self, heard: Heard) -> None:
        if heard.options:
            self._nesting = heard.options[0].nesting
        elif self._nesting.awaits_body:
            self._nesting = Nesting((*self._nesting.words, ""))
        self._indentation.note(self._margins[heard.line.span.line], heard.rows)
        self._above = self._above.then(heard.rows)
        self._spelt = followed_by(self._spelt, heard.rows) or self._spelt
        if heard.line.text:
            self._is_closed = not heard.rows and bool(_CLOSER.match(heard.line.text))

    def _ballot(self, line: Line, before: Option | None) -> Ballot:
        reading = self._sure.get(line.span.line)
        given = self._offered(line, dictated(reading) if reading else None)
        if given and gives_bounds(line.text):
            return Ballot(line, given)
        earlier = dedent(before.guess.text).splitlines() if before else None
        offered = given or self._offered(line, earlier)
        guesses, options = [each.guess for each in offered], offered
        expected = Expectations(line.span.text)
        for beam in () if offered and offered[0].guess.score > _AGREES else (USUAL, WIDE):
            found = [each.guess for each in offered] + self._asker.guesses(beam)
            guesses = list({guess.text: guess for guess in found}.values())
            options = list(self._options(line, guesses))
            best = max(options, key=lambda option: option.score, default=None)
            if (
                best
                and best.is_faulty
                and not given
                and (moved := self._moved(line, best, guesses))
            ):
                guesses.append(moved)
                options += self._options(line, [moved])
                best = max(options, key=lambda option: option.score)
            if given or (best and not best.is_faulty and expected.are_met(best.rows)):
                break
        meanings = self._meanings([each.rows for each in (*given, *options)])
        trusted = {meanings.of(each.rows).says for each in given}
        # The guesses that were never made would have been surprising too.
        least = min((each.surprise for each in options), default=0.0)
        options = [
            replace(each, bonus=least + self._trust * (meanings.of(each.rows).says in trusted))
            for each in options
        ]
        return Ballot(line, options, max(0.0, 1 - sum(math.exp(each.score) for each in guesses)))

    def _moved(self, line: Line, best: Option, guesses: Sequence[Guess]) -> Guess | None:
        """The same answer at a better depth, since the beam seldom holds both."""
        placed = self._at_each_depth(line, dedent(best.guess.text).splitlines())
        tried = {guess.text for guess in guesses}
        better = [x.guess.text for x in placed if x.cost < best.cost and x.guess.text not in tried]
        if not better:
            return None
        moved = self._asker.likeliest(better)
        least = best.guess.score - _MOVING if best.oddness else moved.score
        return replace(moved, score=max(moved.score, least))

    def _at_each_depth(self, line: Line, rows: Sequence[str]) -> Iterator[Option]:
        depths = range(len(self._nesting.words) + 1)
        texts = ("\n".join("    " * depth + row for row in rows) for depth in depths)
        return self._options(line, [Guess(text, 0.0) for text in texts])

    def _offered(self, line: Line, rows: list[str] | None) -> list[Option]:
        """The rows as an answer, if they account for the line and fit the lines above."""
        if not rows or not "".join(rows).strip():
            return []
        fitting = [x.guess.text for x in self._at_each_depth(line, rows) if not x.is_faulty]
        return list(self._options(line, [self._asker.likeliest(fitting)])) if fitting else []

    def _meanings(self, answers: Sequence[Rows]) -> Meanings:
        return Meanings(answers, self._above)

    def _options(self, line: Line, guesses: list[Guess]) -> Iterator[Option]:
        later = [each for each in self._lines[len(self._turns) :] if each.text]
        names = self._above.names
        evidence = Evidence(line.text, self._whole, "\n".join(each.text for each in later), names)
        parsed = [(each, rows) for each in guesses if (rows := rows_of(each.text)) is not None]
        is_sure, margin = line.span.line in self._sure, self._margins[line.span.line]
        expected = Expectations(line.span.text)
        for guess, given in parsed:
            written = supplied(given, self._above)
            rows = with_own_variables(written, names)
            # A bare `if` that the grammar reads is written as code, and means what code does.
            if not self._is_closed and (len(rows) > 1 or not is_sure):
                rows = chained(rows, self._above)
            nesting = self._nesting.after(rows)
            if nesting is None or followed_by(self._spelt, rows) is None:
                continue
            try:
                lifter = Lifter(names, self._above.functions | functions_in(rows))
                reading = reading_of(in_words(rows), lifter)
            except (UnliftableError, RecursionError):
                continue
            is_title = not rows and not self._nesting.words
            cost = 0.0 if is_title else sum(COSTS[fault] for fault in evidence.faults(written))
            cost += _MISPLACED * self._indentation.disagrees(margin, rows)
            cost += _NO_HEADER * any(
                lacks_header(margin, self._margins[each.span.line], rows) for each in later[:1]
            )
            oddness = _SPENT * uses_spent_variable(rows, self._above.rows)
            if not is_sure and "and" not in line.text.casefold().split():  # Or it is a slip.
                oddness += _IMPOSSIBLE * is_impossible(rows)
            oddness += _LOST * loses_value(rows, self._above.rows)
            oddness += _TOO_SOON * sums_up_open_loop(rows, self._above.rows)
            surprise = expected.surprise(written)
            yield Option(guess, rows, reading, nesting, cost + oddness, oddness, surprise)
