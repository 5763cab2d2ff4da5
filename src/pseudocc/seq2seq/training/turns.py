"""Pairs as texts of alternating turns, for a decoder that reads each of them once."""

from collections.abc import Sequence

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.data import TURN, Pair
from pseudocc.seq2seq.sequences import Sequences
from pseudocc.seq2seq.vocabulary import Vocabulary


def encode_turns(words: Vocabulary, pairs: Sequence[Pair]) -> tuple[Sequences, Sequences]:
    """Each pair's whole text, and the places in it of the tokens that are to be learnt."""
    texts, places = [], []
    for pair in pairs:
        sources, targets = pair.source.split(TURN), pair.target.split(TURN)
        if len(sources) != len(targets):
            raise InputError(f"a source has {len(sources)} turns, and its target {len(targets)}")
        rows = words.encode(sources + targets).rows()
        text: list[int] = []
        learnt: list[int] = []
        for source, target in zip(rows[: len(sources)], rows[len(sources) :], strict=True):
            text += [*source, words.start]
            learnt += range(len(text), len(text) + len(target) + 1)
            text += [*target, words.end]
        texts.append(text)
        places.append(learnt)
    return Sequences.of(texts), Sequences.of(places)
