"""Loops that count in fractions. In binary, 0.1 + 0.1 + 0.1 is past 0.3."""

from decimal import Decimal

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import unconverted
from pseudocc.ir.effects import is_plain
from pseudocc.ir.walking import changed

_SLACK = ir.Literal(d.REAL, 1e-9, "1e-9")
"""The share of a step by which the counter may miss the end."""


def exactly_stepped(loop: ir.For) -> ir.For:
    """Keeps the counter on the decimals that were written, or else lets it just miss the end."""
    if not (loop.counter.type.is_fractional and loop.step.type.is_fractional):
        return loop
    start, stop, step = map(_places, (loop.start, loop.stop, loop.step))
    if step == 0:
        return loop
    if start is not None and step is not None and loop.counter.type.kind == "real":
        loop = changed(loop, places=max(start, step))
        if stop is not None:
            return loop
    if not is_plain(loop.step):
        return loop
    end, size = (
        x if x.type.kind == "real" else ir.Convert(d.REAL, x) for x in (loop.stop, loop.step)
    )
    name = "add" if loop.inclusive != (loop.direction == "down") else "subtract"
    return changed(loop, stop=ir.Op(d.REAL, name, (end, ir.Op(d.REAL, "multiply", (size, _SLACK)))))


def _places(number: ir.Expression) -> int | None:
    """How many decimal places it has, if that is known."""
    number = unconverted(number)
    if number.type.is_integer:
        return 0
    if not isinstance(number, ir.Literal):
        return None
    exponent = Decimal(str(number.value)).normalize().as_tuple().exponent
    return max(0, -exponent) if isinstance(exponent, int) and exponent >= -12 else None
