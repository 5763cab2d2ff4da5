"""Deciding whether an output is the expected one."""

import math
import re

from pseudocc.diagnostics import InputError
from pseudocc.frozen import frozen

_NUMBER = re.compile(rb"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_SPACE = re.compile(rb"(\s+)")


@frozen
class Comparison:
    """By "tokens", any white space is as good as any other; "exact" holds it to the byte.

    With a `tolerance`, numbers may differ by that much, absolutely or relatively. CRLF is LF.
    "values" needs to know the program, so `pseudocc.values` does it. Here it is as "tokens".
    """

    mode: str = "tokens"
    tolerance: float | None = None

    def __post_init__(self) -> None:
        if self.mode not in ("tokens", "exact", "values"):
            hint = "Use tokens, exact or values."
            raise InputError(f"unknown comparison {self.mode!r}", hint=hint)
        if self.tolerance is not None and not 0 <= self.tolerance < math.inf:
            message = f"the tolerance must be a number from 0 up: {self.tolerance}"
            raise InputError(message, hint="A usual one is 1e-6.")

    def matches(self, output: str | bytes, expected: str | bytes) -> bool:
        found, wanted = as_bytes(output), as_bytes(expected)
        if found == wanted:
            return True
        if self.mode != "exact":
            return self._same_parts(found.split(), wanted.split())
        return self.tolerance is not None and self._same_parts(
            _SPACE.split(found), _SPACE.split(wanted)
        )

    def may_go_on_to_match(self, output: str | bytes, expected: str | bytes) -> bool:
        """False if an output that was cut off, perhaps within a word, is wrong already."""
        found = as_bytes(output).split()[:-1]
        return self._same_parts(found, as_bytes(expected).split()[: len(found)])

    def _same_parts(self, found: list[bytes], wanted: list[bytes]) -> bool:
        if self.tolerance is None or len(found) != len(wanted):
            return found == wanted
        pairs = zip(found, wanted, strict=True)
        return all(one == other or _close(one, other, self.tolerance) for one, other in pairs)


class AnyOutput(Comparison):
    """For runs whose output is compared afterwards."""

    def matches(self, output: str | bytes, expected: str | bytes) -> bool:
        return True

    def may_go_on_to_match(self, output: str | bytes, expected: str | bytes) -> bool:
        return True


def only_white_space_differs(output: str | bytes, expected: str | bytes) -> bool:
    found, wanted = as_bytes(output), as_bytes(expected)
    return found != wanted and b"".join(found.split()) == b"".join(wanted.split())


def as_bytes(text: str | bytes) -> bytes:
    """Text as programs read and write it: UTF-8, with LF for line ends."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return data.replace(b"\r\n", b"\n")


def _close(found: bytes, wanted: bytes, tolerance: float) -> bool:
    if not (_NUMBER.fullmatch(found) and _NUMBER.fullmatch(wanted)):
        return False
    if found.lstrip(b"+-").isdigit() and wanted.lstrip(b"+-").isdigit():
        return False  # Two integers have no rounding error to forgive.
    value, target = float(found), float(wanted)
    # The slack lets 0.1 and 0.101 be within 0.001, as they are in decimal.
    allowed = tolerance * max(1.0, abs(target)) * (1 + 1e-9)
    return math.isfinite(target) and abs(value - target) <= allowed
