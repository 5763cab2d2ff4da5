"""Opening a reader: its folder, its checkpoint, and the graph that is made of both once."""

import hashlib
import os
import shutil
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from pseudocc.diagnostics import InputError
from pseudocc.reader import checkpoint
from pseudocc.reader.checkpoint import WEIGHTS, UnavailableError
from pseudocc.reader.conversation import Conversation
from pseudocc.reader.network import Network
from pseudocc.reader.sizes import Sizes, read_sizes
from pseudocc.seq2seq.manifest import Adapter, read_manifest
from pseudocc.seq2seq.vocabulary import Vocabulary, read_vocabularies

BUILT_IN = Path(__file__).parent / "builtin"
Announce = Callable[[str], None]

_GRAPH, _GRAPH_VERSION = "reader.onnx", b"1"
_GRAPHS_KEPT = 2
_loading = threading.Lock()
_failures: dict[str, UnavailableError] = {}


@dataclass(frozen=True)
class Reader:
    network: Network
    words: Vocabulary

    def conversation(self) -> Conversation:
        return Conversation(self.network, self.words)


def open_reader(folder: str | os.PathLike[str] | None, announce: Announce) -> Reader:
    """Readers stay loaded, and a download that failed is not tried again.

    Raises UnavailableError without the checkpoint, and InputError for a bad folder.
    """
    path = BUILT_IN if folder is None else Path(folder).resolve()
    with _loading:
        return _loaded(path, graph_of(path, announce))


def graph_of(folder: Path, announce: Announce) -> Path:
    """Downloads and builds whatever is missing."""
    adapter = adapter_of(folder)
    try:
        digest = hashlib.sha256(_GRAPH_VERSION + f"{adapter}".encode())
        digest.update((folder / WEIGHTS).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read the weights: {error.strerror}", file=str(folder)) from error
    graph = cache_folder() / digest.hexdigest()[:16] / _GRAPH
    if graph.exists():
        return graph
    sizes = read_sizes(folder / "config.json")
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / "lock"):  # A class's files are read by many processes.
            if not graph.exists():
                base = _base(adapter.base, announce)
                announce("preparing the reader, which happens once")
                _build(sizes, base, folder, adapter, graph.parent)
                by_age = sorted(cache_folder().glob("*/"), key=lambda each: -each.stat().st_mtime)
                for old in by_age[_GRAPHS_KEPT:]:
                    shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise UnavailableError(f"the reader could not be prepared: {error}") from error
    return graph


def adapter_of(folder: Path) -> Adapter:
    manifest = read_manifest(folder)
    if manifest.task != "reader" or manifest.adapter is None:
        hint = "Give a folder that was trained with recipes/reader.toml."
        raise InputError("this model is not a reader", hint=hint, file=str(folder))
    return manifest.adapter


def cache_folder() -> Path:
    return Path(os.environ.get("PSEUDOCC_CACHE") or user_cache_path("pseudocc")) / "reader"


def _base(name: str, announce: Announce) -> Path:
    if name in _failures:
        raise _failures[name]
    try:
        path = checkpoint.stored_weights(name) or checkpoint.download_weights(name, announce)
        checkpoint.check_digest(name, path)
    except UnavailableError as error:
        _failures[name] = error
        raise
    return path


def _build(sizes: Sizes, base: Path, folder: Path, adapter: Adapter, out: Path) -> None:
    from safetensors import SafetensorError

    from pseudocc.reader.graph import write_graph

    try:
        with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
            draft = Path(scratch, out.name)
            draft.mkdir()
            write_graph(sizes, base, folder / WEIGHTS, adapter.alpha / adapter.rank, draft / _GRAPH)
            shutil.rmtree(out, ignore_errors=True)
            draft.rename(out)
    except (SafetensorError, ValueError) as error:
        raise InputError(f"cannot read the weights: {error}", file=str(folder)) from error


@lru_cache(maxsize=1)
def _loaded(folder: Path, graph: Path) -> Reader:
    words = read_vocabularies(folder, read_manifest(folder))[0]
    return Reader(Network(graph, read_sizes(folder / "config.json")), words)
