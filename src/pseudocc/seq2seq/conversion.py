"""Converting a model for CTranslate2, which runs it without PyTorch."""

import dataclasses
import tempfile
from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters import Converter
from ctranslate2.converters.transformers import BartLoader

from pseudocc.diagnostics import InputError
from pseudocc.files import write_atomically
from pseudocc.outputs import Inputs
from pseudocc.seq2seq.folders import EXPORTED, claim_model_folder, model_files, remove_model
from pseudocc.seq2seq.manifest import EXPORTABLE, read_manifest, write_manifest
from pseudocc.seq2seq.model import Model, load_model, save_companions
from pseudocc.seq2seq.schema import suggest

QUANTIZATIONS = ("int8", "int16", "float16", "float32")


class _BartConverter(Converter):
    """CTranslate2's own converter wants a Transformers tokenizer, which our folders lack."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def _load(self) -> Any:
        network, vocabulary = self._model.network.model, self._model.target
        network.config.normalize_before = False  # The loader reads it; BartConfig has dropped it.
        with torch.no_grad():
            spec = BartLoader().get_model_spec(network)
        tokens = [vocabulary.tokenizer.id_to_token(id_) for id_ in range(len(vocabulary))]
        spec.register_source_vocabulary(tokens)
        spec.register_target_vocabulary(tokens)
        markers = vocabulary.markers
        spec.config.bos_token = spec.config.decoder_start_token = markers.start
        spec.config.eos_token, spec.config.unk_token = markers.end, markers.unknown
        spec.config.layer_norm_epsilon = network.model.encoder.layernorm_embedding.eps
        return spec


def export(
    folder: Path | str, out: Path | str, quantization: str = "int8", force: bool = False
) -> None:
    """Write the model in `folder` to `out`, for CTranslate2."""
    out = Path(out)
    if quantization not in QUANTIZATIONS:
        hint = suggest(quantization, QUANTIZATIONS)
        raise InputError(f"unknown quantization `{quantization}`", hint=hint)
    inputs = Inputs(folder, *model_files(folder))
    is_overruled = claim_model_folder(
        out, EXPORTED, inputs, force, read_manifest(Path(folder)).files
    )
    model = load_model(folder)
    if model.manifest.setup not in EXPORTABLE:
        message = f"CTranslate2 has no converter for the setup `{model.manifest.setup}`"
        hint = "Use the folder as it is: it runs on PyTorch."
        raise InputError(message, hint=hint, file=str(folder))
    # The converter empties its folder first, so it never gets the user's.
    with tempfile.TemporaryDirectory() as scratch:
        _BartConverter(model).convert(scratch, quantization=quantization, force=True)
        if is_overruled:
            remove_model(out)
        for path in Path(scratch).iterdir():
            write_atomically(out / path.name, path.read_bytes())
    save_companions(model, out)
    write_manifest(dataclasses.replace(model.manifest, runtime="ctranslate2"), out)
