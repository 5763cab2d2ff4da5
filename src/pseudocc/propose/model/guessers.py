"""Candidates from a trained model."""

from collections.abc import Sequence
from typing import Protocol

from pseudocc.ir.scope import Scope
from pseudocc.propose.model.context import contexts_of
from pseudocc.propose.model.decoder import LaterScore, LineDecoder
from pseudocc.propose.model.encoding import Encoded, encode
from pseudocc.propose.model.prefix import PrefixModel
from pseudocc.propose.model.targets import to_code, to_target
from pseudocc.syntax.outline import Outline, Statement
from pseudocc.targets.cpp.text.canonical import canonical

Guess = tuple[str, float]
"""Canonical C++, and its log-probability."""

_HOPELESS = 12.0
"""How far behind the best a guess is no longer worth reading."""


class Guesser(Protocol):
    """A model at work on one program."""

    def guess(self, statement: Statement, scope: Scope, width: int) -> list[Guess]: ...

    def score(self, statement: Statement, scope: Scope, codes: Sequence[str]) -> list[float | None]:
        """The log-probability of each line of C++, or None where the model cannot write it."""

    def prepare(self, lines: Sequence[tuple[Statement, Scope]], width: int) -> None:
        """Decode in one batch what is about to be asked for."""

    def expect(self, statement: Statement, scope: Scope, width: int) -> None:
        """Start on what is likely to be asked for, without waiting. No answer changes."""

    def begin_score(self, statement: Statement, scope: Scope, code: str) -> LaterScore | None:
        """As `score`, without waiting."""


class SlotGuesser:
    """The built-in kind of model, which sees the types that earlier predictions declared."""

    def __init__(self, decoder: LineDecoder, outline: Outline) -> None:
        self._decoder = decoder
        self._contexts = contexts_of(outline)

    def guess(self, statement: Statement, scope: Scope, width: int) -> list[Guess]:
        line = self._encode(statement, scope)
        if not line.fits:
            return []
        hypotheses = self._decoder.decode([line.tokens], width)[0]
        floor = hypotheses[0][1] - _HOPELESS if hypotheses else 0
        codes = ((to_code(target, line), score) for target, score in hypotheses if score > floor)
        return [(canonical(code), score) for code, score in codes if code]

    def score(self, statement: Statement, scope: Scope, codes: Sequence[str]) -> list[float | None]:
        line = self._encode(statement, scope)
        literals = self._decoder.lexicon.literals
        targets = [line.fits and to_target(canonical(code), line, literals) for code in codes]
        scores = iter(self._decoder.score(line.tokens, [tuple(each) for each in targets if each]))
        return [next(scores) if target else None for target in targets]

    def prepare(self, lines: Sequence[tuple[Statement, Scope]], width: int) -> None:
        encoded = (self._encode(statement, scope) for statement, scope in lines)
        self._decoder.decode([line.tokens for line in encoded if line.fits], width)

    def expect(self, statement: Statement, scope: Scope, width: int) -> None:
        if (line := self._encode(statement, scope)).fits:
            self._decoder.begin(line.tokens, width)

    def begin_score(self, statement: Statement, scope: Scope, code: str) -> LaterScore | None:
        line = self._encode(statement, scope)
        target = line.fits and to_target(canonical(code), line, self._decoder.lexicon.literals)
        return self._decoder.begin_score(line.tokens, tuple(target)) if target else None

    def _encode(self, statement: Statement, scope: Scope) -> Encoded:
        return encode(statement.text, self._contexts[statement], scope, self._decoder.lexicon)


class PrefixGuesser:
    """One of the first paper's models, with its own best guesses as the code prefix."""

    def __init__(self, model: PrefixModel, outline: Outline) -> None:
        self._model = model
        self._statements = [each for each in outline.walk() if each.given is None]
        self._position = {statement: index for index, statement in enumerate(self._statements)}
        self._predicted: list[str] = []

    def guess(self, statement: Statement, scope: Scope, width: int) -> list[Guess]:
        position = self._position[statement]
        while self._model.settings.kind == "code" and len(self._predicted) < position:
            best = self._decode(len(self._predicted), 1)
            self._predicted.append(best[0][0] if best else "")
        return [(canonical(code), score) for code, score in self._decode(position, width)]

    def score(self, statement: Statement, scope: Scope, codes: Sequence[str]) -> list[float | None]:
        return [None] * len(codes)

    def prepare(self, lines: Sequence[tuple[Statement, Scope]], width: int) -> None:
        """Each line waits for the predictions before it, so there is nothing to batch."""

    def expect(self, statement: Statement, scope: Scope, width: int) -> None:
        """Nor anything to start on."""

    def begin_score(self, statement: Statement, scope: Scope, code: str) -> LaterScore | None:
        return None

    def _decode(self, position: int, width: int) -> list[Guess]:
        texts = [statement.text for statement in self._statements[:position]]
        text = self._statements[position].text
        return self._model.decode(texts, self._predicted[:position], text, width)
