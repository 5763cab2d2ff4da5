"""Batches without padding: all real tokens go through the layers as one long row.

Only attention sees the rows again. It learns them from its mask, which keeps the padded shape.
"""

import contextlib
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

_ATTENTION = "pseudocc"


@dataclass(frozen=True)
class Layout:
    """One side of a batch. `real` is [rows, length], and no column is all padding."""

    real: Tensor
    is_packed: bool = False

    def arrange(self, values: Tensor) -> Tensor:
        return values[self.real][None] if self.is_packed else values

    def positions(self) -> Tensor:
        return self.arrange(self.real.cumsum(1) - 1)

    def seeing(self, keys: "Layout") -> Tensor:
        """The mask with which these tokens attend to all the real ones of `keys`."""
        mask = padding_mask(keys.real)
        return mask & self.real[:, None, :, None] if self.is_packed else mask

    def seeing_the_past(self) -> Tensor:
        length = self.real.shape[1]
        return self.seeing(self) & self.real.new_ones(length, length).tril()

    def encoder_inputs(self, tokens: Tensor) -> dict[str, Tensor]:
        return {
            "input_ids": self.arrange(tokens),
            "attention_mask": self.seeing(self),
            "position_ids": self.positions(),
        }

    def causal_inputs(self, tokens: Tensor) -> dict[str, Tensor]:
        """What a decoder needs to read `tokens`, which are the last of these, or all."""
        first = self.real.shape[1] - tokens.shape[1]
        return {
            "input_ids": self.arrange(tokens),
            "attention_mask": self.seeing_the_past()[:, :, first:],
            "position_ids": self.positions()[:, first:],
        }


# Transformers takes four-dimensional masks as they are. Others it inspects, and that makes the
# host wait for the GPU in each step.
def padding_mask(real: Tensor) -> Tensor:
    return real[:, None, None, :]


def layouts(mask: Tensor, previous: Tensor, wanted: Tensor | None) -> tuple[Layout, Layout]:
    """Those of an encoder and its decoder. They are packed if only some logits are `wanted`."""
    if wanted is None:
        return Layout(mask), Layout(torch.ones_like(previous, dtype=torch.bool))
    return Layout(mask, True), Layout(wanted, True)


def allow_packing(model: nn.Module) -> None:
    AttentionInterface.register(_ATTENTION, _attend)
    AttentionMaskInterface.register(_ATTENTION, sdpa_mask)
    for module in model.modules():
        if hasattr(module, "config"):
            module.config._attn_implementation = _ATTENTION


def _attend(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor | None,
    **options: Any,
) -> tuple[Tensor, None]:
    mask = attention_mask
    # On a CPU, the fused kernel's backward pass is far slower than the plain one's.
    is_plain = query.is_cpu and query.requires_grad
    with sdpa_kernel(SDPBackend.MATH) if is_plain else contextlib.nullcontext():
        if mask is None or len(mask) <= len(query):
            return sdpa_attention_forward(module, query, key, value, mask, **options)
        asking, asked = mask[:, 0].any(2), mask[:, 0].any(1)
        rows = _in_rows(query, asking), _in_rows(key, asked), _in_rows(value, asked)
        output, _ = sdpa_attention_forward(module, *rows, mask, **options)
    return output.flatten(0, 1).index_select(0, asking.flatten().nonzero()[:, 0])[None], None


def _in_rows(states: Tensor, real: Tensor) -> Tensor:
    """From [1, heads, tokens, width] to [rows, heads, length, width]. Padding repeats a token."""
    tokens = states.squeeze(0).transpose(0, 1).index_select(0, real.flatten().cumsum(0) - 1)
    return tokens.unflatten(0, real.shape).transpose(1, 2)
