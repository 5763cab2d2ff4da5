"""Running the graph, with a memory of the tokens read so far."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from pseudocc.reader.sizes import Sizes

Trail = tuple[int, ...]
"""The slots in the memory of a guess's tokens, after the text that all guesses share."""

_GROWTH = 64
_MOST_THREADS = 4  # More only wait for the memory bus.


class Network:
    def __init__(self, graph: Path, sizes: Sizes) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        options.intra_op_num_threads = min(_MOST_THREADS, cores or 1)
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.log_severity_level = 3
        self.sizes = sizes
        self.session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class Memory:
    """A text that the network has read, and a tree of guesses at how it goes on."""

    def __init__(self, network: Network) -> None:
        self._session, self._sizes = network.session, network.sizes
        sizes = network.sizes
        self._stored = np.zeros((2 * sizes.layers, sizes.groups, _GROWTH, sizes.head), np.float32)
        self._names = [f"{kind}{at}" for at in range(sizes.layers) for kind in ("keys", "values")]
        self._rates = sizes.theta ** (-np.arange(0, sizes.head, 2) / sizes.head)
        self.length = self._used = 0

    def read(self, tokens: Sequence[int]) -> np.ndarray:
        """Adds to the text. Returns the log-probabilities of the next token."""
        scores = self._in_a_row(tokens, [len(tokens) - 1])
        self.length = self._used
        return scores[0]

    def guess(
        self, trails: Sequence[Trail], tokens: Sequence[int]
    ) -> tuple[list[Trail], np.ndarray]:
        """Adds a token to each guess. Returns the longer trails, and scores as `read` does."""
        count = len(tokens)
        sees = self._sight(count)
        sees[:, -count:] = np.eye(count, dtype=bool)
        for row, trail in enumerate(trails):
            sees[row, list(trail)] = True
        longer = [(*trail, self._used + row) for row, trail in enumerate(trails)]
        positions = self.length + np.array([len(trail) for trail in trails])
        return longer, self._run(tokens, positions, sees, range(count))

    def follow(self, tokens: Sequence[int]) -> tuple[Trail, np.ndarray]:
        """Makes a whole guess at once. Returns its trail, and the scores after each token."""
        trail = tuple(range(self._used, self._used + len(tokens)))
        return trail, self._in_a_row(tokens, range(len(tokens)))

    def keep(self, trail: Trail) -> None:
        """Makes one guess part of the text, and forgets the others."""
        end = self.length + len(trail)
        self._stored[:, :, self.length : end] = self._stored[:, :, list(trail)]
        self.length = self._used = end

    def cut(self, length: int) -> None:
        self.length = self._used = min(self.length, length)

    def _in_a_row(self, tokens: Sequence[int], wanted: Sequence[int]) -> np.ndarray:
        count = len(tokens)
        sees = self._sight(count)
        sees[:, -count:] = np.tri(count, dtype=bool)
        return self._run(tokens, self.length + np.arange(count), sees, wanted)

    def _sight(self, count: int) -> np.ndarray:
        """For each new token, whether it sees each slot, and then each new token."""
        if (lacking := self._used + count - self._stored.shape[2]) > 0:
            self._stored = np.pad(self._stored, ((0, 0), (0, 0), (0, lacking + _GROWTH), (0, 0)))
        sees = np.zeros((count, self._stored.shape[2] + count), bool)
        sees[:, : self.length] = True
        return sees

    def _run(
        self, tokens: Sequence[int], positions: np.ndarray, sees: np.ndarray, wanted: Sequence[int]
    ) -> np.ndarray:
        angles = np.outer(positions, self._rates)
        cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
        bias = np.where(sees, np.float32(0), np.float32(-1e30))
        given = {
            "tokens": np.array(tokens, np.int64),
            "wanted": np.array(wanted, np.int64),
            "cos": np.hstack([cos, cos]),
            "sin": np.hstack([-sin, sin]),
            "bias": np.tile(bias, (self._sizes.heads // self._sizes.groups, 1)),
            **dict(zip(self._names, self._stored, strict=True)),
        }
        scores, *new = self._session.run(["scores", *(f"new_{n}" for n in self._names)], given)
        self._stored[:, :, self._used : self._used + len(tokens)] = new
        self._used += len(tokens)
        return scores
