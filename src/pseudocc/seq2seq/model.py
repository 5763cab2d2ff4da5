"""A model, and its folder."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from transformers import AutoConfig
from transformers.initialization import no_init_weights

from pseudocc.diagnostics import InputError
from pseudocc.files import write_atomically
from pseudocc.seq2seq.eight_bits import unpacked
from pseudocc.seq2seq.manifest import Manifest, read_manifest, write_manifest
from pseudocc.seq2seq.networks.base import Network
from pseudocc.seq2seq.networks.setups import new_network
from pseudocc.seq2seq.vocabulary import SOURCE_FILE, TARGET_FILE, Vocabulary, read_vocabularies
from pseudocc.seq2seq.weights import (
    assign_weights,
    distinct_weights,
    in_8_bits,
    read_tensors,
    write_tensors,
)

WEIGHTS_FILE = "model.safetensors"


@dataclass(frozen=True)
class Model:
    """A network with its vocabularies."""

    network: Network
    source: Vocabulary
    target: Vocabulary
    manifest: Manifest
    files: Mapping[str, str] = field(default_factory=dict)
    warm: Mapping[str, int] = field(default_factory=dict)
    """For each parameter that a checkpoint gave, how many of its values it gave."""


def save_model(model: Model, folder: Path | str, float16: bool = False, int8: bool = False) -> None:
    folder = Path(folder)
    weights = distinct_weights(model.network.model)
    if int8:
        weights = in_8_bits(weights)
    elif float16:
        weights = {name: tensor.half() for name, tensor in weights.items()}
    write_tensors(folder / WEIGHTS_FILE, weights)
    write_atomically(folder / "config.json", model.network.model.config.to_json_string())
    save_companions(model, folder)
    write_manifest(model.manifest, folder)  # Last: it marks the folder as whole.


def save_companions(model: Model, folder: Path) -> None:
    """Write the vocabularies and the task's own files."""
    write_atomically(folder / SOURCE_FILE, model.source.tokenizer.to_str())
    if not model.manifest.shared_vocabulary:
        write_atomically(folder / TARGET_FILE, model.target.tokenizer.to_str())
    for name, text in model.files.items():
        write_atomically(folder / name, text)


def load_model(folder: Path | str) -> Model:
    """The model in a folder that `train` or `build` wrote, in float32 and ready for inference."""
    folder = Path(folder)
    manifest = read_manifest(folder)
    if manifest.runtime != "torch":
        hint = "Give the folder that it was exported from."
        raise InputError("this is an exported model", hint=hint, file=str(folder))
    weights, _ = read_tensors(folder / WEIGHTS_FILE)
    try:
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        files = {name: (folder / name).read_bytes().decode() for name in manifest.files}
    except (OSError, ValueError) as error:
        raise InputError(f"the model folder is damaged: {error}", file=str(folder)) from error
    with no_init_weights():
        network = new_network(manifest, config)
    assign_weights(network.model, unpacked(weights), folder / WEIGHTS_FILE)
    return Model(network.eval(), *read_vocabularies(folder, manifest), manifest, files)
