"""Beam search on CTranslate2."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pseudocc.diagnostics import InputError
from pseudocc.propose.model import lexicon
from pseudocc.propose.model.lexicon import Lexicon

Tokens = tuple[str, ...]
Hypotheses = tuple[tuple[Tokens, float], ...]
LaterScore = Callable[[], float]
"""Waits for a log-probability."""

END = "</s>"
MAX_WIDTH = 100
_LONGEST_TARGET = 120
_REMEMBERED = 20_000
_BEAMS_AT_ONCE = 256


class LineDecoder:
    """A line model in int8. Slots make many lines alike, so it remembers its answers."""

    def __init__(self, folder: Path) -> None:
        import ctranslate2

        try:
            self.lexicon = Lexicon.from_json((folder / lexicon.FILE_NAME).read_text("utf-8"))
            # One thread is fastest on lines this short, and gives the same sums on any machine.
            self._translator = ctranslate2.Translator(
                str(folder), compute_type="auto", intra_threads=1, max_queued_batches=-1
            )
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, MemoryError) as error:
            hint = "Export the model again with `pseudocc model export`."
            raise InputError(f"the model is damaged: {error}", None, hint, str(folder)) from error
        self._decoded: dict[tuple[Tokens, int], Hypotheses] = {}
        self._begun: dict[tuple[Tokens, int], Any] = {}
        self._scored: dict[tuple[Tokens, Tokens], float] = {}
        self.begin_score = lru_cache(_REMEMBERED)(self._begin_score)
        self._lock = threading.Lock()

    def decode(self, sources: Sequence[Tokens], width: int) -> list[Hypotheses]:
        """For each source, up to `width` targets with their log-probabilities, best first."""
        with self._lock:
            if len(self._decoded) > _REMEMBERED:
                self._decoded.clear()
                self._begun.clear()
            for key in self._begun.keys() & {(each, width) for each in sources}:
                self._decoded[key] = _hypotheses(self._begun.pop(key).result())
            new = [each for each in dict.fromkeys(sources) if (each, width) not in self._decoded]
            for source, hypotheses in zip(new, self.search(new, width), strict=True):
                self._decoded[source, width] = hypotheses
            return [self._decoded[source, width] for source in sources]

    def begin(self, source: Tokens, width: int) -> None:
        """Sets the model's own thread to work on what `decode` is likely to be asked for."""
        with self._lock:
            if (source, width) not in self._decoded and (source, width) not in self._begun:
                [self._begun[source, width]] = self._results([source], width, asynchronous=True)

    def search(self, sources: Sequence[Tokens], width: int) -> list[Hypotheses]:
        """`decode`, with nothing remembered."""
        return [*map(_hypotheses, self._results(sources, width))] if sources else []

    def _results(self, sources: Sequence[Tokens], width: int, asynchronous: bool = False) -> Any:
        width = min(width, MAX_WIDTH)
        return self._translator.translate_batch(
            [[*source, END] for source in sources],
            max_batch_size=max(1, _BEAMS_AT_ONCE // width),
            beam_size=width,
            num_hypotheses=width,
            length_penalty=0,
            disable_unk=True,
            max_decoding_length=min(_LONGEST_TARGET, 20 + 2 * max(map(len, sources))),
            return_scores=True,
            asynchronous=asynchronous,
        )

    def score(self, source: Tokens, targets: Sequence[Tokens]) -> list[float]:
        """The log-probability of each target."""
        with self._lock:
            if len(self._scored) > _REMEMBERED:
                self._scored.clear()
            new = [each for each in dict.fromkeys(targets) if (source, each) not in self._scored]
            if new:
                clipped = [list(target[:_LONGEST_TARGET]) for target in new]
                results = self._translator.score_batch([[*source, END]] * len(new), clipped)
                for target, result in zip(new, results, strict=True):
                    self._scored[source, target] = sum(result.log_probs)
            return [self._scored[source, target] for target in targets]

    def _begin_score(self, source: Tokens, target: Tokens) -> LaterScore:
        """Sets the model's own thread to work on one score."""
        clipped = list(target[:_LONGEST_TARGET])
        [begun] = self._translator.score_batch([[*source, END]], [clipped], asynchronous=True)
        return cache(lambda: sum(begun.result().log_probs))


def _hypotheses(result: Any) -> Hypotheses:
    return tuple(zip(map(tuple, result.hypotheses), result.scores, strict=True))
