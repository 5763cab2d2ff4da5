"""The files in a folder or a zip file, without those that systems leave there."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from pseudocc.diagnostics import InputError
from pseudocc.frozen import frozen
from pseudocc.judge.testcases.case import FOLDER_SUFFIX
from pseudocc.source import archive, decode

MAX_BYTES = 256 << 20
MAX_FILES = 50_000
MAX_DEPTH = 8
_CONTROL = re.compile(r"[\x01-\x08]")
_ONLY_TESTS = "Give a folder or zip file that holds only the tests."


@frozen
class File:
    path: PurePosixPath
    """From the top of the folder or zip file."""
    shown: str
    read: Callable[[], bytes]

    def text(self) -> str:
        """With LF at the ends of its lines."""
        data = self.read()
        text = decode(data)
        if "\0" in text or (0 in data and _CONTROL.search(text)):  # Some pass for UTF-16.
            hint = "Save the test as plain text."
            raise InputError("this is a binary file, not a test", hint=hint, file=self.shown)
        return re.sub("\r\r?\n", "\n", text) if "\n" in text else text.replace("\r", "\n")


def is_ignored(path: PurePosixPath) -> bool:
    return any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in path.parts)


def folder_of_files(path: PurePosixPath) -> PurePosixPath | None:
    """The `NAME.files` that it lies in, if any."""
    if FOLDER_SUFFIX not in str(path):
        return None
    return next((each for each in reversed(path.parents) if each.suffix == FOLDER_SUFFIX), None)


def read_file(path: Path) -> bytes:
    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"a test file may hold {MAX_BYTES >> 20} MB", file=str(path))
    return data


def in_folder(top: Path) -> list[File]:
    files: list[File] = []
    for count, (path, is_folder) in enumerate(_walk(top, ()), start=1):
        _check_count(count, str(top))
        inner = PurePosixPath(path.relative_to(top))
        if own := folder_of_files(inner):
            _check_inside(path, top / own)
        if not is_folder:
            files.append(File(inner, str(path), partial(_read_regular_file, path)))
    return files


def _check_inside(path: Path, folder: Path) -> None:
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        hint = "Put a copy of the file in its place."
        raise InputError("this link leads outside the test's files", hint=hint, file=str(path))


def _walk(folder: Path, above: tuple[str, ...]) -> Iterator[tuple[Path, bool]]:
    real = os.path.realpath(folder)
    if real in above:  # A link back to a folder that is being read.
        return
    if len(above) > MAX_DEPTH:
        message = f"tests may lie at most {MAX_DEPTH} folders deep"
        raise InputError(message, hint=_ONLY_TESTS, file=str(folder))
    for path in folder.iterdir():
        if not is_ignored(PurePosixPath(path.name)):
            if not path.suffix and not path.exists():
                hint = "It may stand for a folder of tests. Mend it, or move it out."
                raise InputError("this link leads nowhere", hint=hint, file=str(path))
            yield path, (is_folder := path.is_dir())
            if is_folder:
                yield from _walk(path, (*above, real))


def _read_regular_file(path: Path) -> bytes:
    if not stat.S_ISREG(path.stat().st_mode):  # Opening a pipe would wait for ever.
        raise InputError("this is not an ordinary file", file=str(path))
    return read_file(path)


def in_zip(data: bytes, shown: str, max_bytes: int) -> list[File]:
    """Nothing is written to disk, so the names in the zip file can do no harm."""
    try:
        opened = zipfile.ZipFile(io.BytesIO(data))
    except archive.DAMAGE as error:
        raise _damaged(error, shown) from error
    _check_count(len(opened.infolist()), shown)
    members = [
        (path, member)
        for member in opened.infolist()
        if not (name := member.filename.replace("\\", "/")).endswith("/")
        and (path := PurePosixPath(name.lstrip("/"))).name
        and not is_ignored(path)
    ]
    if sum(member.file_size for _, member in members) > max_bytes:
        message = f"a zip file of tests may unpack to {max_bytes >> 20} MB"
        raise InputError(message, hint="Unpack it, and give --tests the folder.", file=shown)
    return [
        File(path, f"{shown}/{path}", partial(_unpack, opened, member, f"{shown}/{path}"))
        for path, member in members
    ]


def _unpack(opened: zipfile.ZipFile, member: zipfile.ZipInfo, shown: str) -> bytes:
    try:
        if stat.S_ISLNK(member.external_attr >> 16):
            raise zipfile.BadZipFile("this is a link")
        return archive.unpack(opened, member)
    except archive.DAMAGE as error:
        raise _damaged(error, shown) from error


def _damaged(error: Exception, shown: str) -> InputError:
    hint = "Unpack it, and give the folder."
    return InputError(f"cannot read the zip file: {error}", hint=hint, file=shown)


def _check_count(count: int, shown: str) -> None:
    if count > MAX_FILES:
        raise InputError(f"there are over {MAX_FILES:,} files here", hint=_ONLY_TESTS, file=shown)
