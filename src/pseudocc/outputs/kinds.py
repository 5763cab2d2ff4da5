"""Kinds of output, and telling whether an existing file is of one."""

import json
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path

from pseudocc.frozen import frozen

_MOST_BYTES = 8 * 2**20


class Standing(Enum):
    """What a kind makes of the file that is in its output's place."""

    FOREIGN = auto()
    EDITED = auto()
    """Ours once, but changed by hand since."""
    UNPROVEN = auto()
    """Ours by its looks, but nothing shows that it is unchanged. It is set aside, not lost."""
    OWN = auto()


@frozen
class Kind:
    description: str
    """Completes "this is not ...": "a report that pseudocc wrote"."""
    recognise: Callable[[Path], Standing | bool]
    """True stands for OWN, and False for FOREIGN."""
    suffix: str = ""
    """Files with this suffix are never read from a folder of inputs."""
    is_failure: Callable[[Path], bool] = lambda _: False

    def standing(self, path: Path) -> Standing:
        found = self.recognise(path)
        if isinstance(found, Standing):
            return found
        return Standing.OWN if found else Standing.FOREIGN


def peek(path: Path) -> str:
    """A file's text, or the start of a huge one. Empty if there is no file that can be read."""
    try:
        if not path.is_file():  # Opening a pipe could wait for ever.
            return ""
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(_MOST_BYTES)
    except OSError:
        return ""


def json_keys(path: Path) -> set[str]:
    """The keys of the JSON object that a file starts with, if it does."""
    try:
        first = json.JSONDecoder().raw_decode(peek(path))[0]
    except (ValueError, RecursionError):
        return set()
    return set(first) if isinstance(first, dict) else set()
