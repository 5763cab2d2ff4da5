"""What the trainer and the beam search need of an architecture."""

import inspect
from dataclasses import dataclass
from typing import Any

from torch import Tensor, nn
from transformers import DynamicCache, EncoderDecoderCache

from pseudocc.seq2seq.networks.packing import allow_packing


@dataclass
class DecoderState:
    """What a decoder keeps between steps, with one row for each hypothesis."""

    mask: Tensor
    memory: Tensor | None = None
    cache: Any = None

    def reorder(self, rows: Tensor) -> None:
        self.mask = self.mask[rows]
        if self.memory is not None:
            self.memory = self.memory[rows]
        if self.cache is not None:
            self.cache.reorder_cache(rows)


class Network(nn.Module):
    """A Transformers model behind one interface. Padding is on the right, and masked as False."""

    def __init__(self, model: Any, width: int, positions: int) -> None:
        super().__init__()
        allow_packing(model)
        self.model = model
        self.width = width
        self.positions = positions

    def forward(
        self, source: Tensor, mask: Tensor, previous: Tensor, wanted: Tensor | None = None
    ) -> Tensor:
        """Logits [rows, target length, vocabulary] for the token after each of `previous`.

        Given the mask of the places in the loss, only theirs, as [places, vocabulary]. Then no
        layer works on padding.
        """
        raise NotImplementedError

    def begin(self, source: Tensor, mask: Tensor) -> DecoderState:
        """Read the sources."""
        raise NotImplementedError

    def step(self, state: DecoderState, tokens: Tensor) -> Tensor:
        """Logits [rows, vocabulary] for what follows `tokens` [rows]. Advances the state."""
        raise NotImplementedError


def two_part_cache() -> Any:
    """An empty cache for a decoder's attention to itself and to the encoder."""
    return EncoderDecoderCache(DynamicCache(), DynamicCache())


def cache_arguments(module: nn.Module, cache: Any) -> dict[str, Any]:
    """The arguments that make a call use and extend the cache, whose name varies by release."""
    name = "cache" if "cache" in inspect.signature(module.forward).parameters else "past_key_values"
    return {name: cache, "use_cache": True}
