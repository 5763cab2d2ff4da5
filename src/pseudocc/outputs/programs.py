"""Programs as files. A last line says where each came from, and its checksum shows any edit."""

import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from pseudocc.frozen import frozen
from pseudocc.outputs.kinds import Kind, Standing, peek

_STAMP = re.compile(
    r"(?m)^(?P<comment>\S+) "
    r"(?P<claim>(?P<failed>Failed attempt|Written) by pseudocc from (?P<source>\S+))"
    r" \(checksum (?P<checksum>[0-9a-f]{12})\)$"
)
_FAILED = "Failed attempt"


@frozen
class Language:
    """A language that pseudocc writes."""

    name: str
    suffix: str
    comment: str
    """No two languages share one, so it tells whose a stamp is."""
    looks_printed: Callable[[str], bool] = lambda _: False
    """Recognises a program that has no stamp, such as one saved from standard output."""

    def stamped(self, program: str, source: str, failed: bool) -> str:
        """`source` comes from `source_name`."""
        claim = f"{_FAILED if failed else 'Written'} by pseudocc from {source}"
        checksum = _checksum(claim, f"{program}\n")
        return f"{program}\n{self.comment} {claim} (checksum {checksum})\n"

    def kind(self, vouch: Callable[[str], bool] = lambda _: False) -> Kind:
        """`vouch` may know of a text without a stamp that pseudocc wrote it."""

        def recognise(path: Path) -> Standing:
            text = peek(path)
            if stamp := _stamp(text):
                if stamp["comment"] != self.comment:
                    return Standing.FOREIGN
                rest = text[: stamp.start()] + text[stamp.end() :].strip()
                is_intact = stamp["checksum"] == _checksum(stamp["claim"], rest)
                return Standing.OWN if is_intact else Standing.EDITED
            is_ours = text and (self._has_banner(text) or self.looks_printed(text) or vouch(text))
            return Standing.UNPROVEN if is_ours else Standing.FOREIGN

        def is_failure(path: Path) -> bool:
            stamp = _stamp(text := peek(path))
            return stamp["failed"] == _FAILED if stamp else self._has_banner(text)

        return Kind(f"{self.name} that pseudocc wrote", recognise, self.suffix, is_failure)

    def _has_banner(self, text: str) -> bool:
        openings = ("the pseudocode has errors.", "no program ")
        return text.startswith(tuple(f"{self.comment} FAILED: {words}" for words in openings))


def source_name(file: str, folder: Path) -> str:
    """Names an input as seen from the output's folder: the same from any working directory."""
    if file == "-":
        return "<stdin>"
    place = Path(os.path.realpath(Path(file).parent), Path(file).name)
    name = quote(os.fsencode(os.path.relpath(place, os.path.realpath(folder))))
    return f"./{name}" if name.startswith("-") else name  # Or a spreadsheet sees a formula.


def source_of(path: Path) -> str | None:
    """The `source_name` in a program's stamp."""
    stamp = _stamp(peek(path))
    return stamp["source"] if stamp else None


def _stamp(text: str) -> re.Match[str] | None:
    return next(reversed(list(_STAMP.finditer(text))), None)


def _checksum(claim: str, program: str) -> str:
    return hashlib.sha256(f"{claim}\n{program}".encode()).hexdigest()[:12]
