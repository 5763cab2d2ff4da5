"""Whether two numbers are the same result."""

from decimal import Decimal
from functools import lru_cache

from pseudocc.frozen import frozen

_NOISE = Decimal("1e-9")
_CENT = Decimal("0.005")
_MOST_DIGITS = 400
UNROUNDED_PLACES = 5
"""With so many decimal places in one expected number, the task is taken to ask for no rounding."""


@lru_cache(maxsize=8192)
def amount(text: str) -> Decimal:
    is_huge = len(text) > _MOST_DIGITS or len(text.partition("e")[2]) > 4
    return Decimal("Infinity" if is_huge else text)


def places(text: str) -> int:
    return 0 if "e" in text else len(text.partition(".")[2])


@frozen
class Precision:
    tolerance: float | None = None
    is_unrounded: bool = False

    def compare(self, found: str, wanted: str) -> str | None:
        """None if they differ, and otherwise the doubt, which is empty if there is none."""
        if found == wanted:
            return ""
        one, other = amount(found), amount(wanted)
        if not (one.is_finite() and other.is_finite()):
            return None
        if one == other:
            digits = [text.lstrip("-").partition(".")[0] for text in (found, wanted)]
            is_padded = len(digits[1]) > 1 and digits[1][0] == "0" and digits[0] != digits[1]
            return f"it prints {found} for {wanted}" * is_padded
        if found.lstrip("-").isdigit() and wanted.lstrip("-").isdigit():
            return None
        error, size = abs(one - other), abs(other)
        allowed = Decimal(str(self.tolerance or 0)) * max(Decimal(1), size)
        if error <= max(allowed, _NOISE * size):
            return ""
        if self.is_unrounded and places(wanted) > 2 and error <= min(_CENT, size / 20):
            is_rounded = error <= _half_unit(max(2, min(places(found), places(wanted))))
            return "" if is_rounded else None
        coarser = min(places(found), places(wanted))
        if coarser and places(found) != places(wanted) and error <= _half_unit(coarser):
            return f"it prints {found} for {wanted}, which is rounded differently"
        return None


def _half_unit(decimals: int) -> Decimal:
    return Decimal(5).scaleb(-decimals - 1)
