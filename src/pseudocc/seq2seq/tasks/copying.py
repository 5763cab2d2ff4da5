"""Made-up pairs that teach a model to copy its source."""

import random
from collections.abc import Sequence

from pseudocc.seq2seq.data import Pair

_LONGEST_RUN = 4
_STRAY_SHARE = 0.1


def copying_pairs(pairs: Sequence[Pair], count: int) -> list[Pair]:
    """Texts spliced from short runs of the sources' words, so that none can be learnt by heart.

    Now and then a stray word follows a run on one side only. Without those, a model could copy
    by position, and would lose its place after the first edit that a real task asks for.
    """
    rng = random.Random(0)
    texts = [words for pair in pairs if (words := pair.source.split())]
    copies = []
    for _ in range(count if texts else 0):
        length = rng.randint(1, len(rng.choice(texts)))
        source: list[str] = []
        target: list[str] = []
        while len(source) < length:
            words = rng.choice(texts)
            start = rng.randrange(len(words))
            run = words[start : start + rng.randint(1, _LONGEST_RUN)]
            source += run
            target += run
            if rng.random() < _STRAY_SHARE:
                rng.choice((source, target)).append(rng.choice(words))
        copies.append(Pair(" ".join(source), " ".join(target)))
    return copies
