"""Model folders as outputs: what `build`, `train` and `export` may replace. Needs no PyTorch."""

import os
from collections.abc import Iterable
from pathlib import Path

from pseudocc.diagnostics import InputError
from pseudocc.outputs import Inputs, Kind, claim_folder, json_keys, peek
from pseudocc.seq2seq import manifest
from pseudocc.seq2seq.settings import Recipe
from pseudocc.seq2seq.training import CHECKPOINT_FILE, RECORD_FILE

# The manifest is first, so that a folder that is half cleared is never taken for a model.
_FILES = (
    manifest.FILE,
    "model.safetensors",
    "model.bin",
    "config.json",
    "tokenizer.json",
    "target_tokenizer.json",
    "shared_vocabulary.json",
    "lexicon.json",
    "best.safetensors",
    CHECKPOINT_FILE,
    RECORD_FILE,
)
_RUN_IN_HEADER = r'"run":"{\"format\": '  # Safetensors start with their metadata, as JSON.


def model_files(folder: Path | str) -> list[Path]:
    return [Path(folder, name) for name in _FILES]


def inputs_of(recipe: Recipe) -> Inputs:
    """The models that a recipe starts from."""
    model = recipe.model
    folders = [name for name in (model.start_from, model.bert, model.gpt, model.bart) if name]
    return Inputs(*folders, *(file for folder in folders for file in model_files(folder)))


def claim_model_folder(
    folder: Path, kind: Kind, inputs: Inputs, force: bool, task_files: Iterable[str] = ()
) -> bool:
    """Returns whether `force` was needed, and so `remove_model` is, before the first write."""
    return claim_folder(folder, kind, (*_FILES, *task_files), inputs, force)


def remove_model(folder: Path) -> None:
    """Files that are no part of a model or of its run stay."""
    for path in model_files(folder):
        path.unlink(missing_ok=True)


def _runtime(folder: Path) -> str | None:
    try:
        return manifest.read_manifest(folder).runtime
    except InputError:
        return None


def _holds_a_run(folder: Path) -> bool:
    has_record = json_keys(folder / RECORD_FILE) >= {"format", "recipe"}
    return has_record or _RUN_IN_HEADER in peek(folder / CHECKPOINT_FILE)


def _is_untrained(folder: Path) -> bool:
    is_trained = any(os.path.lexists(folder / name) for name in (RECORD_FILE, CHECKPOINT_FILE))
    return _runtime(folder) == "torch" and not is_trained


BUILT = Kind("an untrained model that pseudocc built", _is_untrained)
EXPORTED = Kind("a model that pseudocc exported", lambda at: _runtime(at) == "ctranslate2")
RUN = Kind("a training run of pseudocc", _holds_a_run)
ANY_MODEL = Kind(
    "a model or a training run of pseudocc", lambda at: _holds_a_run(at) or bool(_runtime(at))
)
