"""Reading the files named on the command line."""

import sys
from pathlib import Path

from pseudocc.diagnostics import InputError
from pseudocc.source.lines import MAX_DOCUMENT_BYTES

STANDARD_INPUT = "-"


def display_name(name: str) -> str:
    return "<stdin>" if name == STANDARD_INPUT else name


def read_source(name: str | Path) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    shown = display_name(str(name))
    try:
        if str(name) == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MAX_DOCUMENT_BYTES + 1)
        else:
            with open(name, "rb") as file:
                data = file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        hint = f"Name the files in it: {Path(name) / '*.txt'}" if Path(name).is_dir() else ""
        raise InputError(f"cannot read the file: {error.strerror}", None, hint, shown) from error
    if len(data) > MAX_DOCUMENT_BYTES:
        message = "the file is too large: the limit is 1 MB of text, or 20 MB for a Word file"
        raise InputError(message, file=shown)
    return data
