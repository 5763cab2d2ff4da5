"""`pseudocc.json`, which says what a model folder holds. Reading it needs no PyTorch."""

import dataclasses
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pseudocc.diagnostics import InputError
from pseudocc.files import read_versioned, write_atomically
from pseudocc.seq2seq.schema import Positive, from_table
from pseudocc.seq2seq.settings import DecodeSettings, Length, Setup

FILE = "pseudocc.json"
FORMAT = 1
EXPORTABLE = ("scratch", "bart")
"""The setups that CTranslate2 can run."""


@dataclass(frozen=True)
class Markers:
    """A vocabulary's special tokens.

    A source is `opening` (if any), its tokens and `end`. A target follows `start`, and ends with
    `end`.
    """

    start: str
    end: str
    unknown: str
    opening: str | None = None
    mask: str | None = None


@dataclass(frozen=True)
class Adapter:
    """Low-rank changes to the checkpoint `base`, scaled by `alpha / rank`."""

    base: str
    rank: Positive
    alpha: Positive = 32


@dataclass(frozen=True)
class Manifest:
    """What inference must know besides the weights."""

    task: str
    setup: Setup
    tokenizer: str
    source: Markers
    target: Markers
    max_source: Length
    max_target: Length
    keep: Literal["start", "end"] = "start"
    layerwise: bool = False
    shared_vocabulary: bool = True
    decode: DecodeSettings = field(default_factory=DecodeSettings)
    settings: Mapping[str, Any] = field(default_factory=dict)
    files: tuple[str, ...] = ()
    runtime: Literal["torch", "ctranslate2"] = "torch"
    adapter: Adapter | None = None
    opens_targets: Literal[True] | None = None
    """The decoder reads `opening` after `start`, as BART's did in pre-training."""


def write_manifest(manifest: Manifest, folder: Path) -> None:
    table = {"format": FORMAT, **dataclasses.asdict(manifest)}
    table = {key: value for key, value in table.items() if value is not None}
    write_atomically(folder / FILE, json.dumps(table, indent=2) + "\n")


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE
    hint = "Give a folder that `pseudocc model train`, `build` or `export` has finished."
    if not os.path.isfile(path):
        raise InputError(f"not a model folder: cannot read its {FILE}", None, hint, str(folder))
    table = read_versioned(path, "format", FORMAT, hint)
    try:
        manifest = from_table(Manifest, table)
    except InputError as error:
        raise InputError(error.diagnostic.message, file=str(path)) from error
    if stray := [name for name in manifest.files if Path(name).name != name]:
        raise InputError(f"`files` names {stray[0]!r}, which is not in the folder", file=str(path))
    return manifest
