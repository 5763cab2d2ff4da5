"""Sums of whole numbers, folded as a person would write them."""

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d


def integer(value: int, type_: d.DataType = d.LONG) -> ir.Literal:
    return ir.Literal(type_, value)


def unconverted(expression: ir.Expression) -> ir.Expression:
    """The expression without the changes of width around it, which keep its value."""
    while isinstance(expression, ir.Convert) and not expression.is_written:
        if not (expression.type.is_number and expression.operand.type.is_integer):
            break
        expression = expression.operand
    return expression


def constant(expression: ir.Expression | None) -> int | None:
    """The value of a whole number that is written out."""
    inner = expression and unconverted(expression)
    if isinstance(inner, ir.Literal) and inner.type.is_number and isinstance(inner.value, int):
        return inner.value
    return None


def split_offset(expression: ir.Expression) -> tuple[ir.Expression | None, int]:
    """`n - 1` as `(n, -1)`, and `3` as `(None, 3)`."""
    if (value := constant(expression)) is not None:
        return None, value
    inner = unconverted(expression)
    if ir.is_op(inner, "add", "subtract") and inner.type.is_integer:
        left, right = inner.operands
        if (value := constant(right)) is not None:
            core, offset = split_offset(left)
            return core, offset + (value if inner.name == "add" else -value)
    return expression, 0


def shifted(expression: ir.Expression, amount: int) -> ir.Expression:
    """`expression + amount`."""
    if not amount:
        return expression
    core, offset = split_offset(expression)
    offset += amount
    if core is None:
        return integer(offset, expression.type)
    if not offset:
        return core
    name = "add" if offset > 0 else "subtract"
    return ir.Op(core.type, name, (core, integer(abs(offset), core.type)))


def difference(high: ir.Expression, low: ir.Expression | None) -> ir.Expression:
    """`high - low`, where no `low` is 0."""
    if low is None:
        return high
    (top, above), (bottom, below) = split_offset(high), split_offset(low)
    if bottom is None:
        return shifted(high, -below)
    if top == bottom:
        return integer(above - below, high.type)
    rest = ir.Op(high.type, "subtract", (top or integer(0, high.type), bottom))
    return shifted(rest, above - below)


def advance_of(loop: ir.For) -> ir.Store:
    """What a counting loop does between its rounds."""
    counter, name = loop.counter, "subtract" if loop.direction == "down" else "add"
    common = max(counter.type, loop.step.type, key=lambda type_: d.RANKS[type_.kind])
    step = ir.Convert(common, loop.step)
    if loop.places is None:
        return ir.Store(counter.type, counter, step, name)
    moved = ir.Op(d.REAL, name, (counter, step))
    return ir.Store(d.REAL, counter, ir.Op(d.REAL, "round_to", (moved, integer(loop.places))))


def offset_of(index: ir.Index) -> ir.Expression:
    """The position of an element, counted from 0."""
    return difference(index.index, index.origin)
