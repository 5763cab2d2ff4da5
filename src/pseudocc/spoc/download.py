"""Fetching the official SPoC archive."""

import http.client
import os
import tempfile
import urllib.request
import zipfile
import zlib
from pathlib import Path

from pseudocc.batch.workers import Progress, no_progress
from pseudocc.diagnostics import InputError
from pseudocc.outputs import Inputs, Kind, claim_folder, set_aside

URL = "https://sumith1896.github.io/spoc/data/spoc.zip"
_MAX_BYTES = 8 * 2**30
_TIMEOUT_SECONDS = 60
_DATA_SET = Kind("the data set", lambda folder: (folder / "spoc/testcases").is_dir())


def fetch_spoc(
    folder: Path, url: str = URL, progress: Progress = no_progress, force: bool = False
) -> Path:
    """Download and unpack the data set as `folder`/spoc, which appears whole or not at all."""
    target = folder / "spoc"
    if _DATA_SET.recognise(folder):
        return target
    claim_folder(folder, _DATA_SET, [target.name], Inputs(), force)
    if not url.startswith(("https://", "http://")):
        raise InputError(f"the address must start with https:// or http://, unlike {url!r}")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".fetch-") as scratch:
        archive = Path(scratch, "spoc.zip")
        _download(url, archive, progress)
        root = _unpack(archive, url)
        if force and os.path.lexists(target):
            set_aside(target)  # It may be a whole folder of the user's.
        root.rename(target)
    return target


def _download(url: str, path: Path, progress: Progress) -> None:
    try:
        with (
            urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as reply,
            path.open("wb") as file,
        ):
            promised = int(reply.headers.get("Content-Length", 0))
            while chunk := reply.read(2**18):
                file.write(chunk)
                if file.tell() > _MAX_BYTES:
                    raise OSError("it is far larger than the data set")
                progress("Downloading", file.tell(), max(promised, file.tell()))
            if file.tell() < promised:
                raise OSError(f"it broke off after {file.tell()} of {promised} bytes")
    except (OSError, ValueError, http.client.HTTPException) as error:
        hint = "Check the connection and try again, or name a mirror with --url."
        raise InputError(f"cannot download {url}: {error}", hint=hint) from error


def _unpack(path: Path, url: str) -> Path:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_BYTES:
                raise InputError(f"{url} unpacks to far more than the data set")
            archive.extractall(path.parent / "unpacked")  # It makes no links, and drops `..`.
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"{url} is not a sound zip archive: {error}") from error
    for root in (path.parent / "unpacked" / "spoc", path.parent / "unpacked"):
        if (root / "testcases").is_dir():
            return root
    raise InputError(f"{url} is not the SPoC data set: it has no testcases/ or spoc/testcases/")
