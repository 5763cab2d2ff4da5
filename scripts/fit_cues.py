"""Fits the reader's cues to paired programs: python scripts/fit_cues.py pairs/english/*.txt."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, embedding_bag, softshrink

from pseudocc.reader.answers import rows_of
from pseudocc.reader.cues import WEIGHTS, cues_in, traits_of
from pseudocc.reader.training.pairs import read_programs

FEWEST_WITH_CUE, FEWEST_WITH_TRAIT, LEAST_WEIGHT = 8, 100, 0.15
EPOCHS, BATCH, RATE, PENALTY = 6, 1024, 0.7, 1.5


def examples_in(path: Path) -> Iterator[tuple[set[str], set[str]]]:
    for line in (line for program in read_programs(path) for line in program.lines):
        if line.text and (rows := rows_of("\n".join(line.python))) is not None:
            yield cues_in(line.text), traits_of(line.text, rows)


def common(groups: Iterable[set[str]], fewest: int) -> list[str]:
    counts = Counter(each for group in groups for each in group)
    return sorted(each for each, count in counts.items() if count >= fewest)


def fitted(given: list[list[int]], wanted: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """Logistic regression by Adagrad, with a penalty that leaves most weights at 0."""
    squares = torch.ones_like(weights)
    torch.manual_seed(0)
    for epoch in range(EPOCHS):
        for batch in torch.randperm(len(given)).split(BATCH):
            rows = [given[at] for at in batch.tolist()]
            starts = torch.tensor([0, *accumulate(map(len, rows[:-1]))])
            present = torch.tensor([cue for row in rows for cue in row])
            odds = embedding_bag(present, weights.requires_grad_(), starts, mode="sum")
            loss = binary_cross_entropy_with_logits(odds, wanted[batch], reduction="sum")
            [gradient] = torch.autograd.grad(loss, weights)
            squares += gradient**2
            rates = RATE * (1 - epoch / EPOCHS) / squares.sqrt()
            moved = weights.detach() / rates - gradient
            weights = rates * softshrink(moved, PENALTY * len(batch) / len(given))
    return weights


def main(*files: str) -> None:
    causes, effects = zip(*(x for file in files for x in examples_in(Path(file))), strict=True)
    cues, traits = common(causes, FEWEST_WITH_CUE), common(effects, FEWEST_WITH_TRAIT)
    place = {cue: at for at, cue in enumerate(cues)}
    given = [sorted(place[cue] for cue in each if cue in place) for each in causes]
    wanted = torch.tensor([[trait in each for trait in traits] for each in effects]).float()
    start = torch.zeros(len(cues), len(traits))
    start[place["^"]] = wanted.mean(0).logit()  # Every line has this cue.
    with WEIGHTS.open("w", encoding="utf-8") as file:
        for cue, row in zip(cues, fitted(given, wanted, start).tolist(), strict=True):
            kept = [(t, w) for t, w in zip(traits, row, strict=True) if abs(w) > LEAST_WEIGHT]
            if kept:
                print(cue, *(f"{t}\t{w:.1f}" for t, w in kept), sep="\t", file=file)
    print(f"{len(given)} lines, {len(cues)} cues, {len(traits)} traits")


if __name__ == "__main__":
    main(*sys.argv[1:])
