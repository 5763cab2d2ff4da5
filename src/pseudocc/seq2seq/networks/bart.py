"""BART, and BART-shaped models that start from nothing."""

import contextlib
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from transformers import BartForConditionalGeneration

from pseudocc.seq2seq.networks.base import DecoderState, Network, cache_arguments, two_part_cache
from pseudocc.seq2seq.networks.packing import Layout, layouts, padding_mask


class BartNetwork(Network):
    """With `opens_targets`, the opening marker follows the start marker, unseen by callers."""

    def __init__(self, config: Any, opens_targets: bool) -> None:
        model = BartForConditionalGeneration(config)
        for part in (model.model.encoder.embed_tokens, model.model.decoder.embed_tokens):
            part.weight = model.model.shared.weight
        model.lm_head.weight = model.model.shared.weight
        super().__init__(model, config.d_model, config.max_position_embeddings)
        self.opens_targets = opens_targets

    def forward(
        self, source: Tensor, mask: Tensor, previous: Tensor, wanted: Tensor | None = None
    ) -> Tensor:
        first = int(self.opens_targets)
        previous = self._opened(previous)
        read = None if wanted is None else pad(wanted, (first, 0), value=True)
        sources, targets = layouts(mask, previous, read)
        stacks = self.model.model
        with _placed(stacks.encoder, sources), _placed(stacks.decoder, targets):
            encoded = stacks.encoder(sources.arrange(source), sources.seeing(sources))
            logits = self.model(
                encoder_outputs=encoded,
                attention_mask=targets.seeing(sources),
                decoder_input_ids=targets.arrange(previous),
                decoder_attention_mask=targets.seeing_the_past(),
                use_cache=False,
            ).logits
        return logits[:, first:] if wanted is None else logits[targets.positions() >= first]

    def begin(self, source: Tensor, mask: Tensor) -> DecoderState:
        encoded = self.model.model.encoder(source, padding_mask(mask))
        return DecoderState(mask, encoded.last_hidden_state, two_part_cache())

    def step(self, state: DecoderState, tokens: Tensor) -> Tensor:
        tokens = tokens[:, None]
        output = self.model(
            encoder_outputs=(state.memory,),
            attention_mask=padding_mask(state.mask),
            decoder_input_ids=tokens if state.cache.get_seq_length() else self._opened(tokens),
            **cache_arguments(self.model, state.cache),
        )
        return output.logits[:, -1]

    def _opened(self, tokens: Tensor) -> Tensor:
        if not self.opens_targets:
            return tokens
        opening = torch.full_like(tokens[:, :1], self.model.config.bos_token_id)
        return torch.cat([tokens[:, :1], opening, tokens[:, 1:]], dim=1)


def _placed(stack: nn.Module, layout: Layout) -> Any:
    """BART takes no positions from its caller, so those of packed tokens go in by a hook."""
    if not layout.is_packed:
        return contextlib.nullcontext()
    return stack.embed_positions.register_forward_pre_hook(
        lambda _, given, __: (given[:1], {"position_ids": layout.positions()[0]}), with_kwargs=True
    )
