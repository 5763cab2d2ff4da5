"""Made-up pairs that teach a model to copy its source."""

import random
from collections.abc import Sequence

from pseudocc.seq2seq.data import Pair

_LONGEST_RUN = 4


def copying_pairs(pairs: Sequence[Pair], count: int) -> list[Pair]:
    """Texts spliced from short runs of the sources' words, so that none can be learnt by heart.

    Each is at most as long as some source. The short ones are where copying is first found.
    """
    rng = random.Random(0)
    sources = [words for pair in pairs if (words := pair.source.split())]
    copies = []
    for _ in range(count if sources else 0):
        length = rng.randint(1, len(rng.choice(sources)))
        spliced: list[str] = []
        while len(spliced) < length:
            words = rng.choice(sources)
            start = rng.randrange(len(words))
            spliced += words[start : start + rng.randint(1, _LONGEST_RUN)]
        text = " ".join(spliced)
        copies.append(Pair(text, text))
    return copies
