"""The models of Koyluoglu et al., which read a line after a prefix of the lines before it."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

from pseudocc.frozen import frozen
from pseudocc.targets.cpp.text.tokens import is_number, tokenize

PREFIX, END_OF_LINE, PREDICT = MARKERS = ("[PRE]", "[ENDL]", "[PRED]")
Hypotheses = list[tuple[str, float]]
Decoder = Callable[[Sequence[str], int], list[Hypotheses]]
"""For each input, that many outputs with their log-probabilities, best first."""


@frozen
class PrefixSettings:
    kind: Literal["none", "pseudocode", "code"] = "none"
    lines: int = 0
    """How many lines the prefix holds; 0 for all."""


def format_input(
    settings: PrefixSettings, texts_before: Sequence[str], code_before: Sequence[str], text: str
) -> str:
    """What the model reads, in training and in inference. The code is from `format_code`."""
    if settings.kind == "none":
        return text
    before = [line for line in (code_before if settings.kind == "code" else texts_before) if line]
    prefix = f" {END_OF_LINE} ".join(before[-settings.lines :])
    return " ".join(filter(None, (PREFIX, prefix, PREDICT, text)))


def format_code(tokens: Sequence[str]) -> str:
    """A line as the models write it: spaced tokens, less the braces that indentation implies."""
    start = int(tokens[:1] == ["}"])
    end = len(tokens) - (tokens[-1:] == ["{"])
    return " ".join(tokens[start:end])


class PrefixModel:
    """`splits_punctuation` says that the vocabulary, like BERT's, writes `++` as `+ +`."""

    def __init__(
        self, decoder: Decoder, settings: PrefixSettings, splits_punctuation: bool = False
    ) -> None:
        self._decoder = decoder
        self.settings = settings
        self._splits_punctuation = splits_punctuation

    def decode(
        self, texts_before: Sequence[str], code_before: Sequence[str], text: str, width: int
    ) -> Hypotheses:
        """At most `width` different lines of C++, best first, without the braces of blocks."""
        code = [format_code(tokenize(line)) for line in code_before]
        return self.decode_inputs([format_input(self.settings, texts_before, code, text)], width)[0]

    def decode_inputs(self, inputs: Sequence[str], width: int) -> list[Hypotheses]:
        """The same for many results of `format_input`."""
        return [self._as_code(outputs) for outputs in self._decoder(inputs, width)]

    def _as_code(self, outputs: Hypotheses) -> Hypotheses:
        lines: dict[str, float] = {}
        for output, score in outputs:
            tokens = tokenize(_rejoin(output) if self._splits_punctuation else output)
            if tokens and math.isfinite(score):
                lines.setdefault(format_code(tokens), score)
        return list(lines.items())


def _rejoin(text: str) -> str:
    """Undo, as far as one can, the spaces that a vocabulary put around all punctuation."""
    tokens: list[str] = []
    quote = ""
    for piece in text.split():
        last = tokens[-1] if tokens else ""
        if quote:
            closes = piece == quote and not last.endswith("\\")
            between_words = last[-1].isalnum() and piece[0].isalnum()
            tokens[-1] += " " * (between_words or (closes and last == quote)) + piece
            quote = "" if closes else quote
        elif piece in ("'", '"'):
            tokens.append(quote := piece)
        elif last and _one_token(last, piece):
            tokens[-1] += piece
        else:
            tokens.append(piece)
    return " ".join(tokens)


def _one_token(left: str, right: str) -> bool:
    two_words = left[-1].isalnum() and right[0].isalnum()
    starts_a_name = right == "_" and is_number(left)
    return not two_words and not starts_a_name and len(tokenize(left + right)) == 1
