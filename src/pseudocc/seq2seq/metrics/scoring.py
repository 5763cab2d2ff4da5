"""Scoring predictions as a task defines it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.data import Pair
from pseudocc.seq2seq.metrics.sari import sari

_QUOTES = str.maketrans("“”„‟«»‘’‚‛", '""""""' + "''''")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+")


@dataclass(frozen=True)
class Scoring:
    metrics: tuple[Literal["exact", "sari", "bleu", "rouge"], ...]
    lowercase: bool = False
    ascii_quotes: bool = False
    ignored: str = ""
    """A marker that is no word, such as WikiSplit's between two sentences."""
    bleu_tokens: str = "none"
    rouge_by_sentence: bool = False
    sari_beta: float = 1.0


@dataclass(frozen=True)
class Scores:
    """Values from 0 to 100, and all the settings that they depend on."""

    values: dict[str, float]
    signature: str


def score_pairs(scoring: Scoring, pairs: Sequence[Pair], predictions: Sequence[str]) -> Scores:
    if not scoring.metrics:
        raise InputError("this task has no metrics")
    if len(pairs) != len(predictions) or not pairs:
        message = f"there are {len(predictions):,} predictions for {len(pairs):,} examples"
        raise InputError(message, hint="Give one line for each example, in the order of the data.")
    outputs = [_normalised(text, scoring) for text in predictions]
    targets = [_normalised(pair.target, scoring) for pair in pairs]
    values: dict[str, float] = {}
    signature = [f"n:{len(pairs)}", f"case:{'lower' if scoring.lowercase else 'mixed'}"]
    signature += ["quotes:ascii"] * scoring.ascii_quotes
    signature += [f"ignored:{scoring.ignored}"] * bool(scoring.ignored)
    if "exact" in scoring.metrics:
        values["exact"] = 100 * fmean(map(str.__eq__, outputs, targets))
    if "sari" in scoring.metrics:
        values["sari"] = 100 * fmean(
            sari(_normalised(pair.source, scoring), output, [target], scoring.sari_beta)
            for pair, output, target in zip(pairs, outputs, targets, strict=True)
        )
        signature.append(f"sari:(sets|beta:{scoring.sari_beta:g})")
    if "bleu" in scoring.metrics:
        from sacrebleu.metrics import BLEU

        bleu = BLEU(tokenize=scoring.bleu_tokens, smooth_method="none", force=True)
        values["bleu"] = min(100.0, bleu.corpus_score(outputs, [targets]).score)
        signature.append(f"bleu:({bleu.get_signature()})")
    if "rouge" in scoring.metrics:
        values |= _rouge(outputs, targets, scoring.rouge_by_sentence)
        signature.append(f"rouge:(f1|stem|L:{'summary' if scoring.rouge_by_sentence else 'whole'})")
    return Scores(values, "|".join(signature))


def with_task_quotes(text: str, scoring: Scoring) -> str:
    return text.translate(_QUOTES) if scoring.ascii_quotes else text


def _normalised(text: str, scoring: Scoring) -> str:
    if scoring.ignored:
        text = text.replace(scoring.ignored, " ")
    text = with_task_quotes(text, scoring)
    return " ".join((text.lower() if scoring.lowercase else text).split())


def _rouge(outputs: Sequence[str], targets: Sequence[str], by_sentence: bool) -> dict[str, float]:
    from rouge_score.rouge_scorer import RougeScorer

    kinds = {"rouge1": "rouge1", "rouge2": "rouge2", "rougeL": "rougeL" + "sum" * by_sentence}
    scorer = RougeScorer(list(kinds.values()), use_stemmer=True)
    items = [
        scorer.score(*(_BETWEEN_SENTENCES.sub("\n", text) for text in texts))
        for texts in zip(targets, outputs, strict=True)
    ]
    return {name: 100 * fmean(i[kind].fmeasure for i in items) for name, kind in kinds.items()}
