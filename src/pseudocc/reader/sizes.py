"""The sizes of a Llama network."""

import json
from dataclasses import dataclass
from pathlib import Path

from pseudocc.diagnostics import InputError


@dataclass(frozen=True)
class Sizes:
    layers: int
    heads: int
    groups: int
    """Of heads that share their keys and values."""
    head: int
    epsilon: float
    theta: float
    tied: bool


def read_sizes(path: Path) -> Sizes:
    """From the `config.json` that training wrote."""
    try:
        config = json.loads(path.read_bytes())
        rope = config["rope_parameters"]
        if rope["rope_type"] != "default" or config["attention_bias"] or config["mlp_bias"]:
            raise ValueError("scaled positions and biases are not supported")
        counts = ("num_hidden_layers", "num_attention_heads", "num_key_value_heads", "head_dim")
        layers, heads, groups, head = (int(config[key]) for key in counts)
        epsilon, theta = float(config["rms_norm_eps"]), float(rope["rope_theta"])
        return Sizes(layers, heads, groups, head, epsilon, theta, config["tie_word_embeddings"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"the reader cannot use this: {error}", file=str(path)) from error
