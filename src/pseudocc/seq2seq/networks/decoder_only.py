"""GPT-2 alone, with the source as the prefix of its text."""

from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache, GPT2LMHeadModel

from pseudocc.seq2seq.networks.base import DecoderState, Network, cache_arguments
from pseudocc.seq2seq.networks.packing import Layout, layouts


class DecoderOnlyNetwork(Network):
    """The source's padding lies between source and target: it is masked, and takes no positions."""

    def __init__(self, config: Any) -> None:
        model = GPT2LMHeadModel(config)
        model.lm_head.weight = model.transformer.wte.weight
        super().__init__(model, config.n_embd, config.n_positions)

    def forward(
        self, source: Tensor, mask: Tensor, previous: Tensor, wanted: Tensor | None = None
    ) -> Tensor:
        _, targets = layouts(mask, previous, wanted)
        text = Layout(torch.cat([mask, targets.real], dim=1), targets.is_packed)
        hidden = self._read(torch.cat([source, previous], dim=1), text, use_cache=False)
        if wanted is None:
            return self.model.lm_head(hidden[:, source.shape[1] :])
        places = text.arrange(torch.cat([torch.zeros_like(mask), wanted], dim=1))
        return self.model.lm_head(hidden[places])

    def begin(self, source: Tensor, mask: Tensor) -> DecoderState:
        state = DecoderState(mask, cache=DynamicCache())
        self._read(source, Layout(mask), **cache_arguments(self.model.transformer, state.cache))
        return state

    def step(self, state: DecoderState, tokens: Tensor) -> Tensor:
        state.mask = torch.cat([state.mask, state.mask.new_ones(len(tokens), 1)], dim=1)
        arguments = cache_arguments(self.model.transformer, state.cache)
        hidden = self._read(tokens[:, None], Layout(state.mask), **arguments)
        return self.model.lm_head(hidden[:, -1])

    def _read(self, tokens: Tensor, text: Layout, **arguments: Any) -> Tensor:
        return self.model.transformer(**text.causal_inputs(tokens), **arguments).last_hidden_state
