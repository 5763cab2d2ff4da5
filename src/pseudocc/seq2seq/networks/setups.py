"""The setups: what each is made of, and which class runs it."""

from dataclasses import dataclass
from typing import Any

from pseudocc.seq2seq.manifest import Manifest
from pseudocc.seq2seq.networks.bart import BartNetwork
from pseudocc.seq2seq.networks.base import Network
from pseudocc.seq2seq.networks.checkpoints import Family
from pseudocc.seq2seq.networks.decoder_only import DecoderOnlyNetwork
from pseudocc.seq2seq.networks.llama import LlamaNetwork
from pseudocc.seq2seq.networks.masked import MaskedNetwork
from pseudocc.seq2seq.networks.paired import PairedNetwork
from pseudocc.seq2seq.settings import Setup


@dataclass(frozen=True)
class Parts:
    """The checkpoints that give each side its vocabulary and sizes, and those that give weights.

    `warm` maps a submodule of the Transformers model ("" for all of it) to its checkpoint.
    """

    source: Family
    target: Family
    warm: dict[str, Family]


SETUPS: dict[Setup, Parts] = {
    "scratch": Parts("bart", "bart", {}),
    "bart": Parts("bart", "bart", {"": "bart"}),
    "rnd2rnd": Parts("bert", "bert", {}),
    "bert2rnd": Parts("bert", "bert", {"encoder": "bert"}),
    "rnd2bert": Parts("bert", "bert", {"decoder": "bert"}),
    "bert2bert": Parts("bert", "bert", {"encoder": "bert", "decoder": "bert"}),
    "bertshare": Parts("bert", "bert", {"encoder": "bert", "decoder": "bert"}),
    "rnd2gpt": Parts("gpt", "gpt", {"decoder": "gpt"}),
    "gpt": Parts("gpt", "gpt", {"": "gpt"}),
    "bert2gpt": Parts("bert", "gpt", {"encoder": "bert", "decoder": "gpt"}),
    "mlm": Parts("bert", "bert", {"": "bert"}),
    "llama": Parts("llama", "llama", {"": "llama"}),
}


def new_network(manifest: Manifest, config: Any) -> Network:
    """A network with random weights, tied as its setup demands."""
    match manifest.setup:
        case "scratch" | "bart":
            return BartNetwork(config, bool(manifest.opens_targets))
        case "gpt":
            return DecoderOnlyNetwork(config)
        case "llama":
            return LlamaNetwork(config, manifest.adapter)
        case "mlm":
            return MaskedNetwork(config)
    share_layers = manifest.setup == "bertshare"
    return PairedNetwork(config, manifest.shared_vocabulary, share_layers, manifest.layerwise)
