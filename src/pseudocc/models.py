"""Opening the model that proposes lines."""

import hashlib
import os
import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from pseudocc.diagnostics import InputError
from pseudocc.files import read_versioned
from pseudocc.propose.model.decoder import LineDecoder
from pseudocc.propose.model.guessers import Guesser, PrefixGuesser, SlotGuesser
from pseudocc.syntax.outline import Outline

BUILT_IN = Path(__file__).parent / "builtin_model"
Folder = str | os.PathLike[str] | None

_MANIFEST, _FORMAT, _TASK = "pseudocc.json", 1, "spoc-lines"
_WEIGHTS = ("model.bin", "model.safetensors")
_loading = threading.Lock()


def open_model(folder: Folder) -> Callable[[Outline], Guesser]:
    """What sets the model to work on a program. Models stay loaded."""
    path = _path(folder)
    with _loading:
        return _open(path, _stamp(path))


def model_signature(folder: Folder) -> str:
    """The model's name and a digest of its weights. Raises InputError if it cannot be used."""
    open_model(folder)
    path = _path(folder)
    digest = hashlib.sha256()
    for file in (path / name for name in _WEIGHTS):
        digest.update(file.read_bytes() if file.exists() else b"")
    return f"{'built-in' if folder is None else path.name} {digest.hexdigest()[:12]}"


def _path(folder: Folder) -> Path:
    return BUILT_IN if folder is None else Path(folder).resolve()


def _stamp(path: Path) -> int:
    """Changes when the folder is exported again."""
    try:
        return (path / _MANIFEST).stat().st_mtime_ns
    except OSError as error:
        hint = "Give a folder that `pseudocc model train` or `export` has finished."
        message = f"not a model folder: cannot read its {_MANIFEST}"
        raise InputError(message, hint=hint, file=str(path)) from error


@lru_cache(maxsize=2)
def _open(path: Path, _stamp: int) -> Callable[[Outline], Guesser]:
    manifest = read_versioned(path / _MANIFEST, "format", _FORMAT, "Export the model again.")
    if manifest.get("task") != _TASK:
        from pseudocc.decoders import load_prefix_model

        model = load_prefix_model(path)
        return lambda outline: PrefixGuesser(model, outline)
    if manifest.get("runtime") != "ctranslate2":
        hint = f"Run `pseudocc model export {path} --out DIR`, and give that folder."
        raise InputError("the model has not been exported", hint=hint, file=str(path))
    decoder = LineDecoder(path)
    return lambda outline: SlotGuesser(decoder, outline)
