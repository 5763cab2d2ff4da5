"""The tests at a path, or in files that were sent."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path, PurePosixPath

from pseudocc.diagnostics import InputError
from pseudocc.judge.testcases import listing, spoc_file
from pseudocc.judge.testcases.case import TestCase
from pseudocc.judge.testcases.listing import File
from pseudocc.judge.testcases.names import name_of
from pseudocc.judge.testcases.pairing import tests_in
from pseudocc.source import archive


def load_tests(path: str | os.PathLike[str]) -> tuple[TestCase, ...]:
    """The tests at `path`, of which there is at least one."""
    place = Path(path)
    try:
        if place.is_dir():
            tests = tests_in(listing.in_folder(place))
        else:
            tests = _in_one_file(listing.read_file(place), str(place), listing.MAX_BYTES)
    except OSError as error:
        file = str(error.filename or place)
        message = f"cannot read the tests: {error.strerror}"
        raise InputError(message, hint=spoc_file.FORMATS, file=file) from error
    return _at_least_one(tests, str(place))


def load_uploaded_tests(contents: Mapping[str, bytes], max_unpacked: int) -> tuple[TestCase, ...]:
    """The tests in a folder of these files, or in a lone zip or SPoC file."""
    files = [
        _in_memory(name, data)
        for name, data in contents.items()
        if (path := PurePosixPath(name)).name and not listing.is_ignored(path)
    ]
    if len(files) == 1:
        data, name = files[0].read(), name_of(files[0].path)
        is_half_a_test = name.is_certain and name.role != "unmarked"
        if not is_half_a_test or spoc_file.END_INPUT.encode() in data:
            return _at_least_one(_in_one_file(data, files[0].shown, max_unpacked), files[0].shown)
    return _at_least_one(tests_in(files), "")


def _in_one_file(data: bytes, shown: str, max_unpacked: int) -> list[TestCase]:
    if data.startswith(archive.SIGNATURES) or shown.lower().endswith(".zip"):
        return tests_in(listing.in_zip(data, shown, max_unpacked))
    return spoc_file.parse(_in_memory(shown, data).text(), shown)


def _in_memory(name: str, data: bytes) -> File:
    return File(PurePosixPath(name), name, partial(bytes, data))


def _at_least_one(tests: list[TestCase], shown: str) -> tuple[TestCase, ...]:
    if not tests:
        raise InputError("there are no tests here", hint=spoc_file.FORMATS, file=shown)
    return tuple(tests)
