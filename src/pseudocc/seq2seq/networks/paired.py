"""A BERT encoder with a BERT or GPT-2 decoder."""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from transformers import BertLMHeadModel, BertModel, EncoderDecoderModel, GPT2LMHeadModel

from pseudocc.seq2seq.networks.base import DecoderState, Network, cache_arguments, two_part_cache
from pseudocc.seq2seq.networks.masked import tie_bert_output
from pseudocc.seq2seq.networks.packing import Layout, layouts, padding_mask


class PairedNetwork(Network):
    def __init__(
        self, config: Any, share_embeddings: bool, share_layers: bool, layerwise: bool
    ) -> None:
        encoder = BertModel(config.encoder, add_pooling_layer=False)
        gpt = config.decoder.model_type == "gpt2"
        decoder = (GPT2LMHeadModel if gpt else BertLMHeadModel)(config.decoder)
        model = EncoderDecoderModel(config, encoder=encoder, decoder=decoder)
        if gpt:
            decoder.lm_head.weight = decoder.transformer.wte.weight
            if share_embeddings:
                encoder.embeddings.word_embeddings.weight = decoder.transformer.wte.weight
        else:
            if share_embeddings:
                _share(encoder.embeddings, decoder.bert.embeddings)
            if share_layers:
                _share(encoder.encoder, decoder.bert.encoder)
            tie_bert_output(decoder)
        positions = min(side.max_position_embeddings for side in (config.encoder, config.decoder))
        super().__init__(model, config.encoder.hidden_size, positions)
        self._layerwise = layerwise
        self._decoder_layers = list(decoder.transformer.h if gpt else decoder.bert.encoder.layer)

    def forward(
        self, source: Tensor, mask: Tensor, previous: Tensor, wanted: Tensor | None = None
    ) -> Tensor:
        sources, targets = layouts(mask, previous, wanted)
        memory, inputs = self._encode(source, sources), targets.causal_inputs(previous)
        logits = self._decode(memory, targets.seeing(sources), **inputs, use_cache=False)
        return logits if wanted is None else logits.squeeze(0)

    def begin(self, source: Tensor, mask: Tensor) -> DecoderState:
        return DecoderState(mask, self._encode(source, Layout(mask)), two_part_cache())

    def step(self, state: DecoderState, tokens: Tensor) -> Tensor:
        assert state.memory is not None
        inputs = {"input_ids": tokens[:, None], **cache_arguments(self.model.decoder, state.cache)}
        return self._decode(state.memory, padding_mask(state.mask), **inputs)[:, -1]

    def _encode(self, source: Tensor, layout: Layout) -> Tensor:
        """The memory: [rows, layers attended to, source length, the decoder's width]."""
        inputs = layout.encoder_inputs(source)
        output = self.model.encoder(**inputs, output_hidden_states=self._layerwise)
        states = output.hidden_states[1:] if self._layerwise else [output.last_hidden_state]
        memory = torch.stack(states, dim=1)
        # Transformers adds this layer where the two stacks differ in width.
        projection = getattr(self.model, "enc_to_dec_proj", None)
        return memory if projection is None else projection(memory)

    def _decode(self, memory: Tensor, visible: Tensor, **inputs: Any) -> Tensor:
        states = tuple(layer.contiguous() for layer in memory.unbind(1))
        with self._each_layer_attending_to_its_own(states):
            return self.model.decoder(
                encoder_hidden_states=states[-1], encoder_attention_mask=visible, **inputs
            ).logits

    @contextlib.contextmanager
    def _each_layer_attending_to_its_own(self, states: tuple[Tensor, ...]) -> Iterator[None]:
        """Transformers hands every decoder layer the top state; swap it on the way in."""

        def swap(own: Tensor, layer: nn.Module, args: tuple, kwargs: dict) -> tuple[tuple, dict]:
            return (
                tuple(own if value is states[-1] else value for value in args),
                {key: own if value is states[-1] else value for key, value in kwargs.items()},
            )

        with contextlib.ExitStack() as hooks:
            for layer, own in zip(self._decoder_layers, states[:-1], strict=False):
                hook = layer.register_forward_pre_hook(partial(swap, own), with_kwargs=True)
                hooks.enter_context(hook)
            yield


def _share(owner: nn.Module, borrower: nn.Module) -> None:
    # Parameters, not modules: the decoder's attention must stay causal.
    for name, parameter in owner.named_parameters():
        path, _, attribute = name.rpartition(".")
        setattr(borrower.get_submodule(path), attribute, parameter)
