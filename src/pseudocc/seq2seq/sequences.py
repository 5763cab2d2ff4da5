"""Many token sequences in one flat array."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np


@dataclass(frozen=True)
class Sequences:
    """Row i is `tokens[starts[i] : starts[i] + lengths[i]]`."""

    tokens: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @staticmethod
    def packed(tokens: np.ndarray, lengths: np.ndarray) -> "Sequences":
        return Sequences(tokens, np.cumsum(lengths) - lengths, lengths)

    @staticmethod
    def of(rows: Sequence[Sequence[int]]) -> "Sequences":
        lengths = np.fromiter(map(len, rows), np.int64, len(rows))
        return Sequences.packed(np.fromiter(chain.from_iterable(rows), np.int32), lengths)

    @staticmethod
    def joined(parts: Iterable["Sequences"]) -> "Sequences":
        """One after another. The parts must be packed, with no gaps between their rows."""
        chunks = [Sequences.of([]), *parts]
        tokens = np.concatenate([chunk.tokens for chunk in chunks])
        return Sequences.packed(tokens, np.concatenate([chunk.lengths for chunk in chunks]))

    def __len__(self) -> int:
        return len(self.lengths)

    def rows(self) -> list[list[int]]:
        spans = zip(self.starts, self.lengths, strict=True)
        return [self.tokens[start : start + length].tolist() for start, length in spans]

    def select(self, rows: np.ndarray | slice) -> "Sequences":
        return Sequences(self.tokens, self.starts[rows], self.lengths[rows])

    def clipped(self, limit: int, keep: str = "start") -> "Sequences":
        lengths = np.minimum(self.lengths, limit)
        starts = self.starts if keep == "start" else self.starts + self.lengths - lengths
        return Sequences(self.tokens, starts, lengths)

    def padded(self, filler: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows, all as long as the longest, and the mask of all but padding."""
        ids, mask = self.framed(None, filler)
        return ids[:, :-1], mask[:, 1:]

    def framed(self, opening: int | None, end: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows between their markers, padded with `end`, and the mask of all but padding."""
        lead = int(opening is not None)
        columns = np.arange(-lead, self.lengths.max(initial=0) + 1)
        ids = np.full((len(self), len(columns)), end, np.int64)
        if len(self.tokens):
            found = self.tokens.take(self.starts[:, None] + columns, mode="clip")
            np.copyto(ids, found, where=columns < self.lengths[:, None])
        if opening is not None:
            ids[:, 0] = opening
        return ids, columns <= self.lengths[:, None]
