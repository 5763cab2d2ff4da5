"""Low-rank adapters (Hu et al. 2021) that last only for training, and end up in the weights.

Unlike PEFT's, they follow a matrix that an encoder and its decoder share.
"""

import re
from collections.abc import Container

import torch
from torch import Tensor, nn
from torch.nn.functional import linear
from transformers.pytorch_utils import Conv1D

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.manifest import Adapter

IN_A_LAYER = re.compile(r"\.(layers?|h)\.\d")


class _Adapted(nn.Module):
    def __init__(self, base: nn.Module, down: nn.Parameter, up: nn.Parameter) -> None:
        super().__init__()
        self.base, self.down, self.up = base, down, up
        self.scale = Adapter.alpha / len(down)

    def forward(self, states: Tensor) -> Tensor:
        return self.base(states) + linear(linear(states, self.down) * self.scale, self.up)


def add_adapters(model: nn.Module, rank: int, trained: Container[str]) -> None:
    """Freeze those of the layers' matrices that are `trained`, and give each an adapter."""
    factors = {}
    named = model.named_parameters()
    chosen = {id(p) for name, p in named if name in trained and IN_A_LAYER.search(name)}
    for name, layer in list(model.named_modules()):
        if not isinstance(layer, nn.Linear | Conv1D) or id(layer.weight) not in chosen:
            continue
        if id(layer.weight) not in factors:
            outputs, inputs = _matrix(layer).shape
            down = torch.empty(rank, inputs).uniform_(-(inputs**-0.5), inputs**-0.5)
            factors[id(layer.weight)] = nn.Parameter(down), nn.Parameter(torch.zeros(outputs, rank))
        layer.weight.requires_grad_(False)
        model.set_submodule(name, _Adapted(layer, *factors[id(layer.weight)]))
    if not factors:
        hint = "It is for setups that take layers from a checkpoint or from `model.start_from`."
        raise InputError("`model.adapter_rank` finds no trained layer to adapt", hint=hint)


@torch.no_grad()
def merge_adapters(model: nn.Module) -> None:
    """Leave an ordinary model that computes the same."""
    for name, layer in list(model.named_modules()):
        if not isinstance(layer, _Adapted):
            continue
        if not (weight := layer.base.weight).requires_grad:  # A shared one is merged once.
            weight.data = weight.data.float()
            _matrix(layer.base).addmm_(layer.up, layer.down, alpha=layer.scale)
            weight.requires_grad_(True)
        model.set_submodule(name, layer.base)


def _matrix(layer: nn.Module) -> Tensor:
    """As [outputs, inputs]. GPT-2 stores it the other way round."""
    return layer.weight.T if isinstance(layer, Conv1D) else layer.weight
