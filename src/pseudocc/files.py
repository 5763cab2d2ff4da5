"""Writing files so that a reader never sees half of one, and checking the versions of formats."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from pseudocc.diagnostics import InputError, Span


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content`, or leave it as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # A pipe or /dev/stdout must not be replaced.
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write the file: {error.strerror}", file=str(path)) from error


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(16).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_versioned(path: Path, key: str, known: int, hint: str) -> dict[str, Any]:
    """The JSON object in a file, less its `key`, which must hold the version that is `known`."""
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        message = f"cannot read the file: {error.strerror}"
        raise InputError(message, None, hint, str(path)) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"the file is damaged: {error}", None, hint, str(path)) from error
    found = document.pop(key, None) if isinstance(document, dict) else None
    refuse_newer(found, known, path)
    if found != known:
        raise InputError(f"the file is damaged: its `{key}` is not {known}", None, hint, str(path))
    return document


def refuse_newer(found: object, known: int, path: Path, span: Span | None = None) -> None:
    """Call this before reading on: what a later release wrote must not be taken for damage."""
    if isinstance(found, int) and found > known:
        message = f"the file has format {found}, but this version of pseudocc reads {known}"
        raise InputError(message, span, "Upgrade pseudocc.", str(path))
