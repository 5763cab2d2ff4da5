"""A decoder of the Llama family, such as SmolLM2, which answers a text turn by turn."""

import contextlib
from typing import Any

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import DynamicCache, LlamaForCausalLM

from pseudocc.seq2seq.manifest import Adapter
from pseudocc.seq2seq.networks.base import DecoderState, Network, causal_mask, padding_mask
from pseudocc.seq2seq.networks.checkpoints import Checkpoint


class LlamaNetwork(Network):
    """A turn is its source, the start marker, its target and the end marker."""

    def __init__(self, config: Any, adapter: Adapter | None) -> None:
        model = _adapted(adapter) if adapter else LlamaForCausalLM(config)
        if config.tie_word_embeddings:
            model.lm_head.weight = model.model.embed_tokens.weight
        super().__init__(model, config.hidden_size, config.max_position_embeddings)

    def forward(self, source: Tensor, mask: Tensor, previous: Tensor) -> Tensor:
        """`source` holds whole turns, and `previous` the places in it to predict from."""
        # On a CPU, the fused kernel's backward pass is far slower than the plain one's.
        with contextlib.nullcontext() if source.is_cuda else sdpa_kernel(SDPBackend.MATH):
            hidden = self.model.model(input_ids=source, use_cache=False).last_hidden_state
        return self.model.lm_head(hidden.take_along_dim(previous[:, :, None], dim=1))

    def begin(self, source: Tensor, mask: Tensor) -> DecoderState:
        # A source comes framed with an end marker, which a turn has only after its target.
        text = mask & (mask.cumsum(1) < mask.sum(1, keepdim=True))
        state = DecoderState(text, cache=DynamicCache())
        self._read(source, state)
        return state

    def step(self, state: DecoderState, tokens: Tensor) -> Tensor:
        state.mask = torch.cat([state.mask, state.mask.new_ones(len(tokens), 1)], dim=1)
        return self.model.lm_head(self._read(tokens[:, None], state)[:, -1])

    def _read(self, tokens: Tensor, state: DecoderState) -> Tensor:
        new = tokens.shape[1]
        return self.model.model(
            input_ids=tokens,
            attention_mask=padding_mask(state.mask) & causal_mask(state.mask)[:, :, -new:],
            position_ids=(state.mask.cumsum(1) - 1)[:, -new:],
            past_key_values=state.cache,
            use_cache=True,
        ).last_hidden_state


def _adapted(adapter: Adapter) -> Any:
    """The checkpoint, frozen, with a LoRA adapter on each linear layer of its blocks."""
    from peft import LoraConfig, inject_adapter_in_model

    settings = LoraConfig(r=adapter.rank, lora_alpha=adapter.alpha, target_modules="all-linear")
    model = inject_adapter_in_model(settings, Checkpoint("llama", adapter.base).model())
    for module in model.modules():
        if hasattr(module, "cast_input_dtype_enabled"):
            module.cast_input_dtype_enabled = False  # Autocast would only cast it back.
    return model
