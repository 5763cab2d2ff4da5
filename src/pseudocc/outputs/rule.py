"""The rule itself, for a file and for a folder."""

import contextlib
import itertools
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NoReturn

from pseudocc.diagnostics import InputError
from pseudocc.files import write_atomically
from pseudocc.frozen import frozen
from pseudocc.outputs.kinds import Kind, Standing

_OVERRULE = "Choose another place for the output, or replace this with --force."


class Inputs:
    """What a command reads, known under any name or link. `-` is standard input."""

    def __init__(self, *places: str | Path | None) -> None:
        paths = [Path(place) for place in places if place]
        self.suffixes = {path.suffix for path in paths} - {""}
        self._folders = [path for path in paths if os.path.isdir(path)]
        self._named = set(_identities(paths))
        if Path("-") in paths:
            with contextlib.suppress(OSError, ValueError, AttributeError):  # It may be closed.
                status = os.fstat(sys.stdin.fileno())
                self._named.add((status.st_dev, status.st_ino))

    def protect(self, path: Path, in_folders: bool = True) -> None:
        below = (file for folder in self._folders if in_folders for file in folder.rglob("*"))
        for identity in _identities([path]):
            if identity in self._named or identity in _identities(below):
                hint = "Choose another place for the output."
                raise InputError("the output would overwrite an input", None, hint, str(path))


@frozen
class Output:
    """A file that a command may write."""

    path: Path
    kind: Kind
    force: bool

    def holds_good_work(self) -> bool:
        """Whether a failed attempt must leave the file as it is."""
        return _has_content(self.path) and not self.force and not self.kind.is_failure(self.path)

    def write(self, content: str | bytes) -> Path | None:
        """Returns the new place of the old file, if that had to be set aside."""
        aside = None
        if _has_content(self.path) and not self.force:
            standing = self.kind.standing(self.path)  # It may have been edited during the work.
            _require_own(self.path, self.kind, standing)
            if standing is Standing.UNPROVEN and not _starts_with(content, self.path):
                aside = set_aside(Path(os.path.realpath(self.path)))
        write_atomically(self.path, content)
        return aside


def claim(path: Path, kind: Kind, inputs: Inputs, force: bool = False) -> Output:
    """Raises unless a file of this kind may be written at `path`."""
    _require_reachable(path)
    if os.path.isdir(path):
        raise InputError("this is a folder", None, "Name a file for the output.", str(path))
    if os.path.isfile(path):
        standing = kind.standing(path)
        is_no_input = standing is not Standing.FOREIGN or path.suffix == kind.suffix != ""
        inputs.protect(path, in_folders=not is_no_input)
        # An empty file is `mktemp`'s or `touch`'s, unless it is named like the inputs.
        is_like_inputs = kind.suffix not in ("", path.suffix) and path.suffix in inputs.suffixes
        if not force and (_has_content(path) or is_like_inputs):
            _require_own(path, kind, standing)
        if not force and not os.access(path, os.W_OK):
            _refuse(path, "the file is read-only")
    if os.path.isfile(path) or not os.path.exists(path):  # A pipe or a device needs no folder.
        _require_writable(Path(os.path.realpath(path)).parent, path)
    return Output(path, kind, force)


def claim_folder(
    folder: Path, kind: Kind, names: Iterable[str], inputs: Inputs, force: bool = False
) -> bool:
    """Raises unless `names` may be written in the folder, which `kind` recognises as a whole.

    Returns whether `force` was needed. The caller then removes what is in the way.
    """
    _require_writable(folder, folder)
    inputs.protect(folder, in_folders=False)
    taken = [folder / name for name in names if os.path.lexists(folder / name)]
    for path in taken:
        inputs.protect(path, in_folders=False)
    if not taken:
        return False
    if kind.standing(folder) is Standing.OWN:
        taken = [path for path in taken if path.is_symlink()]  # What they lead to is not ours.
    if taken and not force:
        _refuse(taken[0], f"this is not part of {kind.description}")
    return bool(taken)


def set_aside(path: Path) -> Path:
    """Rename to NAME.old, or the first of NAME.old2, ... that is free."""
    endings = itertools.chain([".old"], (f".old{number}" for number in itertools.count(2)))
    places = (path.with_name(path.name + ending) for ending in endings)
    return path.rename(next(place for place in places if not os.path.lexists(place)))


def _require_own(path: Path, kind: Kind, standing: Standing) -> None:
    if standing is Standing.FOREIGN:
        _refuse(path, f"the output would replace this file, which is not {kind.description}")
    if standing is Standing.EDITED:
        _refuse(
            path, "the output would replace this file, which was edited after pseudocc wrote it"
        )


def _refuse(path: Path, message: str) -> NoReturn:
    raise InputError(message, None, _OVERRULE, str(path))


def _require_reachable(path: Path) -> None:
    """A loop of links, or too long a name."""
    try:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            path.stat()
    except OSError as error:
        raise InputError(f"cannot write here: {error.strerror}", file=str(path)) from error


def _require_writable(folder: Path, output: Path) -> None:
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not os.path.isdir(nearest):
        raise InputError(f"cannot write here: {nearest} is not a folder", file=str(output))
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"cannot write here: {nearest} is read-only", file=str(output))


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0


def _starts_with(content: str | bytes, path: Path) -> bool:
    return (content.encode() if isinstance(content, str) else content).startswith(path.read_bytes())


def _identities(paths: Iterable[Path]) -> Iterator[tuple[int, int]]:
    for path in paths:
        with contextlib.suppress(OSError):
            status = path.stat()
            yield status.st_dev, status.st_ino
