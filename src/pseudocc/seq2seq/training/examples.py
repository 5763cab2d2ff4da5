"""Pairs, tokenised once, and the tensors made from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.seq2seq.data import Pair
from pseudocc.seq2seq.model import Model
from pseudocc.seq2seq.sequences import Sequences
from pseudocc.seq2seq.training.events import Listener
from pseudocc.seq2seq.training.turns import encode_turns
from pseudocc.seq2seq.vocabulary import Vocabulary

IGNORED = -100
"""The label of positions that are not in the loss."""
MASKED_SHARE = 0.15


class Batch(NamedTuple):
    source: Tensor  # [rows, source length]
    mask: Tensor  # [rows, source length]
    previous: Tensor  # [rows, target length]: the start marker, then the target
    labels: Tensor  # [rows, target length]: the target, then the end marker

    def to(self, device: torch.device) -> "Batch":
        if device.type == "cuda":
            return Batch(*(part.pin_memory().to(device, non_blocking=True) for part in self))
        return Batch(*(part.to(device) for part in self))


@dataclass(frozen=True)
class Examples:
    sources: Sequences
    targets: Sequences
    weights: np.ndarray
    predictions: np.ndarray
    """How many tokens each example puts into the loss."""

    def __len__(self) -> int:
        return len(self.weights)

    def sizes(self) -> np.ndarray:
        """A key such that neighbours in its order need little padding on either side."""
        sides = (self.sources.lengths, self.targets.lengths)
        return np.maximum(*(lengths / (lengths.mean() + 1) for lengths in sides))


def encode_pairs(
    model: Model, pairs: Sequence[Pair], too_long: str, role: str, listen: Listener
) -> Examples:
    """Tokenise the pairs and deal with the long ones. Dropped pairs get the weight 0."""
    manifest = model.manifest
    if manifest.setup == "llama":
        sources, targets = encode_turns(model.source, pairs)
    else:
        sources = model.source.encode([pair.source for pair in pairs])
        targets = model.target.encode([pair.target for pair in pairs])
    weights = np.fromiter((pair.weight for pair in pairs), np.float64, len(pairs))
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError(f"a {role} pair has a weight that is negative or not finite")
    source_room, target_room = model.source.room(manifest.max_source), manifest.max_target - 1
    source_limit, keep = manifest.max_source, manifest.keep
    if manifest.setup == "llama":  # Its sources hold the targets too.
        source_room = source_limit = manifest.max_source + manifest.max_target
        keep = "start"
    for side, lengths, room, limit in (
        ("source", sources.lengths, source_room, source_limit),
        ("target", targets.lengths, target_room, manifest.max_target),
    ):
        if not (over := lengths > room).any():
            continue
        message = f"{over.sum():,} of {len(pairs):,} {role} {side}s are over {limit} tokens"
        hint = f"The longest has {lengths.max() + limit - room}; see `data.max_{side}`."
        if too_long == "error":
            raise InputError(message, hint=hint)
        if too_long == "drop":
            weights[over] = 0
        fate = "dropped" if too_long == "drop" else "truncated"
        listen(Diagnostic("warning", f"{message}, and are {fate}", hint=hint))
    sources, targets = sources.clipped(source_room, keep), targets.clipped(target_room)
    if manifest.setup == "mlm":
        predictions = np.ceil(sources.lengths * MASKED_SHARE)
    else:
        predictions = targets.lengths + (manifest.setup != "llama")
    return Examples(sources, targets, weights, predictions)


def collate(
    model: Model, examples: Examples, rows: np.ndarray, random: np.random.Generator
) -> Batch:
    source, mask = examples.sources.select(rows).framed(model.source.opening, model.source.end)
    if model.manifest.setup == "mlm":
        source, labels = _masked(model.source, source, mask, examples.predictions[rows], random)
        return Batch(*map(torch.from_numpy, (source, mask, source, labels)))
    if model.manifest.setup == "llama":
        places, real = examples.targets.select(rows).padded(0)
        real &= places < examples.sources.lengths[rows, None]
        places = np.where(real, places, 1)
        labels = np.where(real, np.take_along_axis(source, places, axis=1), IGNORED)
        return Batch(*map(torch.from_numpy, (source, mask, places - 1, labels)))
    target, real = examples.targets.select(rows).framed(model.target.start, model.target.end)
    previous = np.ascontiguousarray(target[:, :-1])
    labels = np.where(real[:, 1:], target[:, 1:], IGNORED)
    return Batch(*map(torch.from_numpy, (source, mask, previous, labels)))


def _masked(
    words: Vocabulary,
    ids: np.ndarray,
    mask: np.ndarray,
    counts: np.ndarray,
    random: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """BERT's inputs and labels: of the chosen tokens 80% are masked, 10% replaced and 10% kept."""
    text = mask & (ids != words.opening) & (ids != words.end)
    ranks = np.where(text, random.random(ids.shape), 2).argsort(axis=1).argsort(axis=1)
    chosen = text & (ranks < counts[:, None])
    fate = np.where(chosen, random.random(ids.shape), 1)
    replaced = np.where(fate < 0.9, random.integers(len(words), size=ids.shape), ids)
    hidden = np.where(fate < 0.8, words.id_of(words.markers.mask or "[MASK]"), replaced)
    return hidden, np.where(chosen, ids, IGNORED)
