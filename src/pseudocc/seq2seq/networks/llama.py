"""A decoder of the Llama family, such as SmolLM2, which answers a text turn by turn."""

from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache, LlamaForCausalLM

from pseudocc.seq2seq.manifest import Adapter
from pseudocc.seq2seq.networks.base import DecoderState, Network
from pseudocc.seq2seq.networks.checkpoints import Checkpoint
from pseudocc.seq2seq.networks.packing import Layout


class LlamaNetwork(Network):
    """A turn is its source, the start marker, its target and the end marker."""

    def __init__(self, config: Any, adapter: Adapter | None) -> None:
        model = _adapted(adapter) if adapter else LlamaForCausalLM(config)
        if config.tie_word_embeddings:
            model.lm_head.weight = model.model.embed_tokens.weight
        super().__init__(model, config.hidden_size, config.max_position_embeddings)

    def forward(
        self, source: Tensor, mask: Tensor, previous: Tensor, wanted: Tensor | None = None
    ) -> Tensor:
        """`source` holds whole turns, and `previous` the places in it to predict from."""
        if wanted is None:
            hidden = self.model.model(input_ids=source, use_cache=False).last_hidden_state
            return self.model.lm_head(hidden.take_along_dim(previous[:, :, None], dim=1))
        inputs = Layout(mask, is_packed=True).causal_inputs(source)
        hidden = self.model.model(**inputs, use_cache=False).last_hidden_state
        starts = mask.sum(1).cumsum(0) - mask.sum(1)
        return self.model.lm_head(hidden[0, (starts[:, None] + previous)[wanted]])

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
        inputs = Layout(state.mask).causal_inputs(tokens)
        output = self.model.model(**inputs, past_key_values=state.cache, use_cache=True)
        return output.last_hidden_state


def _adapted(adapter: Adapter) -> Any:
    """The checkpoint, frozen, with a LoRA adapter on each linear layer of its blocks."""
    from peft import LoraConfig, inject_adapter_in_model

    settings = LoraConfig(r=adapter.rank, lora_alpha=adapter.alpha, target_modules="all-linear")
    model = inject_adapter_in_model(settings, Checkpoint("llama", adapter.base).model())
    for module in model.modules():
        if hasattr(module, "cast_input_dtype_enabled"):
            module.cast_input_dtype_enabled = False  # Autocast would only cast it back.
    return model
