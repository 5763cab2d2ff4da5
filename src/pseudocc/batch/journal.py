"""JSON Lines files that survive a kill: a record counts once its line is whole."""

import fcntl
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from pseudocc.diagnostics import InputError, Span
from pseudocc.files import refuse_newer, write_atomically

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Record = TypeVar("Record", bound="DataclassInstance")
VERSION = 1


class Journal(Generic[Record]):
    """A file of records, each a dataclass whose fields hold plain JSON values."""

    def __init__(self, path: Path, kind: type[Record]) -> None:
        self._path = path
        self._kind = kind

    def read(self) -> list[Record]:
        """The records, less a last line that a kill cut short."""
        if not self._path.exists():
            return []
        lines = self._path.read_bytes().split(b"\n")[:-1]
        return [self._parse(line, number) for number, line in enumerate(lines, start=1) if line]

    def replace(self, records: Iterable[Record]) -> None:
        """Hold just these records. Call it before appending, to be rid of a cut line."""
        write_atomically(self._path, "".join(map(_line, records)))

    def append(self, record: Record) -> None:
        with self._path.open("a", encoding="ascii") as file:
            file.write(_line(record))

    def _parse(self, line: bytes, number: int) -> Record:
        try:
            fields = dict(json.loads(line))
            refuse_newer(fields.get("version"), VERSION, self._path, Span(number))
            if fields.pop("version", None) != VERSION:
                raise ValueError("no version")
            return self._kind(**fields)
        except (ValueError, TypeError) as error:
            message = "the record is damaged"
            hint = "Delete the line, and its work will be done again."
            raise InputError(message, Span(number), hint, str(self._path)) from error


def _line(record: "DataclassInstance") -> str:
    return json.dumps({"version": VERSION, **asdict(record)}) + "\n"


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other runs out of it. The lock dies with the process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / ".lock").open("a")
    except OSError as error:
        message = f"cannot write to the folder: {error.strerror}"
        raise InputError(message, file=str(folder)) from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            hint = "Wait for it to end, or choose another folder."
            raise InputError("another run is writing here", None, hint, str(folder)) from error
        yield
