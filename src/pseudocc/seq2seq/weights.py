"""Tensors on disk. Only safetensors: loading a pickle could run any code."""

import os
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.eight_bits import SCALES


def distinct_weights(module: nn.Module) -> dict[str, Tensor]:
    """The module's state, with each shared tensor once, under its first name.

    Frozen parameters are left out: they are the checkpoint's, under an adapter.
    """
    first: dict[int, tuple[str, Tensor]] = {}
    for name, tensor in module.state_dict(keep_vars=True).items():
        if tensor.requires_grad or not isinstance(tensor, nn.Parameter):
            first.setdefault(id(tensor), (name, tensor.detach()))
    return dict(first.values())


def assign_weights(module: nn.Module, weights: Mapping[str, Tensor], origin: Path) -> None:
    """Copy in place, so that tensors that are shared stay shared."""
    own = distinct_weights(module)
    for name in sorted(own.keys() | weights.keys()):
        if name not in own or name not in weights or own[name].shape != weights[name].shape:
            raise InputError(f"the weights do not fit the model at `{name}`", file=str(origin))
    with torch.no_grad():
        for name, tensor in own.items():
            tensor.copy_(weights[name])


def in_8_bits(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Each matrix has a scale for each of its rows, or of its columns if those are fewer."""
    packed = dict(weights)
    for name, matrix in weights.items():
        if matrix.ndim == 2:
            longer = int(matrix.shape[1] >= matrix.shape[0])
            scales = matrix.float().abs().amax(longer, keepdim=True).clamp(min=1e-12) / 127
            packed |= {name: (matrix / scales).round().to(torch.int8), name + SCALES: scales}
    return packed


def write_tensors(path: Path, tensors: Mapping[str, Tensor], **metadata: str) -> None:
    """Replace the file, or leave it as it was, without holding a second copy in memory."""
    draft = path.with_name(f".{path.name}.tmp")
    contents = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch()
        mode = draft.stat().st_mode  # The library would leave the file private to its owner.
        save_file(contents, draft, {"format": "pt", **metadata})
        draft.chmod(mode)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, SafetensorError) as error:
        raise InputError(f"cannot write the file: {error}", file=str(path)) from error


def read_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, str]]:
    """The tensors of a file, and its metadata."""
    try:
        with safe_open(path, framework="pt") as file:
            names = file.keys()
            return {name: file.get_tensor(name) for name in names}, file.metadata() or {}
    except (OSError, SafetensorError) as error:
        hint = "Weights are read from safetensors only, never from pickles."
        raise InputError(f"cannot read the weights: {error}", None, hint, str(path)) from error
