"""Copying a checkpoint's weights into a network."""

import re

import torch
from torch import Tensor, nn

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.networks.checkpoints import Checkpoint
from pseudocc.seq2seq.settings import ModelSettings
from pseudocc.seq2seq.vocabulary import Vocabulary

_LAYER_NUMBER = re.compile(r"(?<=\.)\d+(?=\.)")
# All that has one row for each token.
_WORD_EMBEDDINGS = ("word_embeddings.weight", "wte.weight", "shared.weight", "embed_tokens.weight")
_WORDS = (*_WORD_EMBEDDINGS, "predictions.bias")
_POSITIONS = ("position_embeddings.weight", "wpe.weight", "embed_positions.weight")
_EMBEDDINGS = (*_WORD_EMBEDDINGS, *_POSITIONS, "token_type_embeddings.weight")


def is_word_embedding(name: str) -> bool:
    return name.endswith(_WORD_EMBEDDINGS)


def warm_start(
    module: nn.Module, checkpoint: Checkpoint, settings: ModelSettings, words: Vocabulary | None
) -> dict[int, int]:
    """Fill the module. Returns how many values each parameter got, by the parameter's `id`.

    `words` is the module's vocabulary, if that comes from the checkpoint's.
    """
    if settings.init == "none":
        return {}
    if settings.init != "embeddings" and module.config.num_attention_heads != (
        heads := checkpoint.config.num_attention_heads
    ):
        message = f"the layers of `{checkpoint.name}` have {heads} heads"
        raise InputError(message, hint='Leave `model.heads` out, or set init = "embeddings".')
    copied = {}
    for name, parameter in module.named_parameters():
        if not _wanted(name, settings, same_words=words is not None):
            continue
        if (stored := _find(name, checkpoint, settings.layers)) is None:
            continue
        if words is not None and name.endswith(_WORDS):
            copied[id(parameter)] = _copy_words(name, parameter, stored, words, checkpoint)
        else:
            copied[id(parameter)] = _copy(name, parameter, stored, checkpoint)
    return copied


def _wanted(name: str, settings: ModelSettings, same_words: bool) -> bool:
    if name.endswith(_WORDS) and (settings.init == "layers" or not same_words):
        return False
    if settings.init == "embeddings":
        return name.endswith(_EMBEDDINGS)
    return "crossattention" not in name and "ln_cross_attn" not in name


def _find(name: str, checkpoint: Checkpoint, layers: tuple[int, ...]) -> Tensor | None:
    if number := _LAYER_NUMBER.search(name):
        index = int(number[0])
        if layers and index >= len(layers):
            raise InputError(f"`model.layers` names {len(layers)} layers, but the model has more")
        layer = layers[index] if layers else index + 1
        name = _LAYER_NUMBER.sub(str(layer - 1), name, count=1)
    stored = checkpoint.weights.get(name, checkpoint.weights.get(f"bert.{name}"))
    if stored is None and number:
        hint = f"It has {checkpoint.config.num_hidden_layers} layers, counted from 1."
        raise InputError(f"the checkpoint `{checkpoint.name}` has no layer {layer}", hint=hint)
    return stored  # A checkpoint may well lack the output layer.


def _copy_words(
    name: str, parameter: Tensor, stored: Tensor, words: Vocabulary, checkpoint: Checkpoint
) -> int:
    rows = stored[[id_ for id_ in words.origins if id_ < len(stored)]] if words.origins else stored
    count = _copy(name, parameter, rows, checkpoint)
    # A task's own tokens start near the average one. GPT-2's logits lie far below 0, so a token
    # that started near 0 would take all the probability.
    with torch.no_grad():
        parameter[len(rows) :] += stored.mean(0)
    return count


def _copy(name: str, parameter: Tensor, stored: Tensor, checkpoint: Checkpoint) -> int:
    # A task may add tokens, and a model may have fewer or more positions.
    rows = min(len(parameter), len(stored)) if name.endswith(_WORDS + _POSITIONS) else None
    if parameter[:rows].shape != stored[:rows].shape:
        shapes = f"{list(stored.shape)} in `{checkpoint.name}`, but {list(parameter.shape)} here"
        hint = "Leave out `model.width` and `model.feed_forward`, or choose another checkpoint."
        raise InputError(f"`{name}` has the shape {shapes}", hint=hint)
    with torch.no_grad():
        parameter[:rows] = stored[:rows]
    return stored[:rows].numel()
