"""Scoring a text task's predictions."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from pseudocc.seq2seq.data import Pair
from pseudocc.seq2seq.manifest import read_manifest
from pseudocc.seq2seq.metrics.scoring import Scores, score_pairs, with_task_quotes
from pseudocc.seq2seq.tasks.catalogue import find_task


def score(
    task: str,
    pairs: Sequence[Pair],
    predictions: Sequence[str],
    sari_beta: float = 1.0,
    vocabulary_of: Path | str | None = None,
) -> Scores:
    """The task's metrics.

    BERT's vocabularies lose spacing, and some lose case. `vocabulary_of` names a model folder,
    and has all texts written as that model would write them, so that it is not blamed for this.
    """
    scoring = dataclasses.replace(find_task(task).scoring, sari_beta=sari_beta)
    signature = f"task:{task}"
    if vocabulary_of:
        from pseudocc.seq2seq.vocabulary import read_vocabularies

        folder = Path(vocabulary_of)
        words = read_vocabularies(folder, read_manifest(folder))[1]

        def respelt(texts: Sequence[str]) -> list[str]:
            # Quotes first: the vocabulary may make a curly one unknown, and its word with it.
            return words.round_trip([with_task_quotes(text, scoring) for text in texts])

        sources = respelt([pair.source for pair in pairs])
        pairs = list(map(Pair, sources, respelt([pair.target for pair in pairs])))
        predictions = respelt(predictions)
        signature += f"|vocabulary:{len(words)}"
    scores = score_pairs(scoring, pairs, predictions)
    return Scores(scores.values, f"{signature}|{scores.signature}")
