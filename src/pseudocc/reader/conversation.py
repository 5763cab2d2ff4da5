"""Asking the network about one line after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pseudocc.reader.network import Memory, Network, Trail
from pseudocc.seq2seq.vocabulary import Vocabulary

LONGEST_QUESTION = 200
_LONGEST_ANSWER = 200
_DEEPEST = 8
_LONGEST_TEXT = 900
"""Past this the older half is forgotten, so that time stays linear in the lines."""


class Beam(NamedTuple):
    """How many guesses go on at once, and how far below the best one's log-probability."""

    width: int
    reach: float


@dataclass(frozen=True)
class Guess:
    text: str
    score: float
    tokens: tuple[int, ...] = ()
    trail: Trail = ()


class Conversation:
    """Each `ask` is followed by any number of `guesses`, and then one `settle`."""

    def __init__(self, network: Network, words: Vocabulary) -> None:
        self._network, self._words = network, words
        self._memory = Memory(network)
        self._turns: list[list[int]] = []
        self._forgotten = 0
        """How many of the turns are not in the memory."""
        self._scores = np.zeros(0)
        starts = words.encode([" " * 4 * depth + "x" for depth in range(1, _DEEPEST)]).rows()
        self._indents = sorted({row[0] for row in starts})

    def ask(self, question: str) -> bool:
        """False if the question is too long."""
        tokens = self._words.encode([question]).rows()[0]
        if len(tokens) > LONGEST_QUESTION:
            return False
        if len(self._remembered()) > _LONGEST_TEXT:
            while len(self._remembered()) > _LONGEST_TEXT // 2:
                self._forgotten += 1
            self._memory = Memory(self._network)
        self._turns.append([*tokens, self._words.start])
        self._scores = self._memory.read(self._remembered()[self._memory.length :])
        return True

    def rewind(self, turns: int) -> None:
        """Forgets all but the first questions that were taken, and their answers."""
        del self._turns[turns:]
        if self._forgotten and len(self._remembered()) < _LONGEST_TEXT // 2:
            self._forgotten, self._memory = 0, Memory(self._network)
        self._memory.cut(len(self._remembered()))

    def _remembered(self) -> list[int]:
        return [token for turn in self._turns[self._forgotten :] for token in turn]

    def guesses(self, beam: Beam) -> list[Guess]:
        """Whole answers, likeliest first."""
        live, scores = [Guess("", 0.0)], self._scores[None]
        ended = [Guess("", float(self._scores[self._words.end]))]
        for _ in range(_LONGEST_ANSWER):
            steps = self._best_steps(live, scores, beam.width)
            ended += [
                Guess(self._text(guess.tokens), score, guess.tokens, guess.trail)
                for score, guess, token in steps
                if token == self._words.end and guess.tokens
            ]
            floor = max(steps[0][0], *(each.score for each in ended), -np.inf) - beam.reach
            going = [s for s in steps if s[2] != self._words.end and s[0] > floor][: beam.width]
            if not going:
                break
            trails, scores = self._memory.guess([s[1].trail for s in going], [s[2] for s in going])
            live = [
                Guess("", score, (*guess.tokens, token), trail)
                for (score, guess, token), trail in zip(going, trails, strict=True)
            ]
        ended.sort(key=lambda guess: -guess.score)
        return [guess for guess in ended if guess.score > ended[0].score - 2 * beam.reach]

    def likeliest(self, answers: Sequence[str]) -> Guess:
        """Of answers that differ in their indentation, the one that starts best, with its score."""
        rows = [tuple(row) for row in self._words.encode(answers).rows()]
        # An answer that is not indented starts with a word, and may have any.
        indents = {row[0] for row, text in zip(rows, answers, strict=True) if text[0] == " "}
        unindented = np.log(max(1e-9, 1 - np.exp(self._scores[self._indents]).sum()))
        tokens = max(
            rows, key=lambda row: self._scores[row[0]] if row[0] in indents else unindented
        )
        trail, later = self._memory.follow(tokens)
        following = [*tokens[1:], self._words.end]
        score = self._scores[tokens[0]] + later[range(len(tokens)), following].sum()
        return Guess(self._text(tokens), float(score), tokens, trail)

    def settle(self, guess: Guess) -> None:
        """Later lines are shown this as the answer."""
        self._memory.keep(guess.trail)
        self._turns[-1] += [*guess.tokens, self._words.end]

    def _best_steps(
        self, live: list[Guess], scores: np.ndarray, width: int
    ) -> list[tuple[float, Guess, int]]:
        scores[:, self._words.unwritten] = -np.inf
        best = np.argpartition(scores, -width - 1, axis=1)[:, -width - 1 :]
        steps = [
            (guess.score + float(row[token]), guess, int(token))
            for guess, row, tokens in zip(live, scores, best, strict=True)
            for token in tokens
        ]
        return sorted(steps, key=lambda step: -step[0])

    def _text(self, tokens: tuple[int, ...]) -> str:
        return self._words.tokenizer.decode(list(tokens), skip_special_tokens=False)
