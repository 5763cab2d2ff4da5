"""Text with no room for a stamp, such as predictions. Its checksum lies hidden beside it."""

import hashlib
from pathlib import Path

from pseudocc.files import write_atomically
from pseudocc.outputs.kinds import Standing, peek

_LABEL = "Written by pseudocc, checksum "


def remember(path: Path) -> None:
    """Call this after writing the file."""
    if path.is_file():
        write_atomically(_note(path), _LABEL + _checksum(path))


def recognise(path: Path) -> Standing:
    note = peek(_note(path))
    if not note.startswith(_LABEL):
        return Standing.FOREIGN
    return Standing.OWN if note == _LABEL + _checksum(path) else Standing.EDITED


def _note(path: Path) -> Path:
    file = path.resolve()
    return file.with_name(f".{file.name}.pseudocc")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() + "\n"
