"""Files as IR. They hold only text, so a record goes in and comes out field by field."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import integer
from pseudocc.ir.effects import is_plain
from pseudocc.ir.types import DataType
from pseudocc.semantics.lowering.conversions import convert, misfit
from pseudocc.syntax import tree as t

if TYPE_CHECKING:
    from pseudocc.semantics.lowering.expressions import Lowerer

_BLANKS = {"string": "", "date": "01/01/0001"}


def handle(c: "Lowerer", node: t.Expression) -> ir.Expression:
    """A name stands for the file that was opened under it."""
    value = c.lower(node, d.STRING)
    if value.type.kind == "string":
        return ir.Op(d.FILE, "file_named", (value,))
    return value if value.type.kind == "file" else misfit(c, value, "a file")


def from_text(c: "Lowerer", line: ir.Expression, wanted: DataType) -> ir.Expression:
    if wanted.kind == "boolean":
        return ir.truth("truth_in", line)
    if wanted.kind == "long":
        return ir.Op(d.LONG, "integer_in", (line,))
    return line if wanted.kind == "unknown" else convert(c, line, wanted)


def splitting(c: "Lowerer", node: t.Expression, targets: tuple[t.Expression, ...]) -> ir.Body:
    """One line, with commas between its values."""
    line = ir.Op(d.list_of(d.STRING), "file_fields", (handle(c, node), integer(len(targets))))
    with c.entering():
        parts = ir.variable(c.declare(c.free_name("fields"), d.list_of(d.STRING)))
        found: list[ir.Statement] = [ir.Declare(parts.symbol, line)]
        for at, place in enumerate(map(c.place, targets)):
            value = from_text(c, ir.Index(d.STRING, parts, integer(at)), place.type)
            found.append(ir.Evaluate(ir.Store(place.type, place, value)))
    return (ir.Block(tuple(found)),)


def putting(c: "Lowerer", node: t.Expression, value: t.Expression) -> ir.Body:
    file = _repeatable(c, handle(c, node))

    def add(part: ir.Expression) -> ir.Expression:
        if part.type.kind == "real":
            part = ir.Op(d.STRING, "exact_text", (part,))
        elif part.type.is_arithmetic and not part.type.is_number:
            part = ir.Convert(d.LONG, part, is_written=True)
        return ir.Op(d.VOID, "add_field", (file, convert(c, part, d.STRING)))

    steps = _for_parts(c, _repeatable(c, c.lower(value)), add)
    return (*steps, ir.Evaluate(ir.Op(d.VOID, "put_record", (file,))))


def getting(c: "Lowerer", node: t.Expression, target: t.Expression) -> ir.Body:
    file = _repeatable(c, handle(c, node))

    def take(part: ir.Expression) -> ir.Expression:
        type_ = part.type
        blank = ir.text(_BLANKS.get(type_.kind, "0"))
        value: ir.Expression = ir.Op(d.STRING, "next_field", (file, blank))
        if type_.is_arithmetic and not type_.is_number:
            value = ir.Convert(d.LONG, value)
        return ir.Store(type_, part, convert(c, value, type_))

    steps = _for_parts(c, _repeatable(c, c.place(target)), take)
    first, last = (ir.Evaluate(ir.Op(d.VOID, x, (file,))) for x in ("get_record", "end_record"))
    return (first, *steps, last)


def _repeatable(c: "Lowerer", value: ir.Expression) -> ir.Expression:
    if not is_plain(value):
        c.fault("type", "a record and its file must be named here without a call")
    return value


def _for_parts(
    c: "Lowerer",
    whole: ir.Expression,
    action: Callable[[ir.Expression], ir.Expression],
    within: tuple[DataType, ...] = (),
) -> ir.Body:
    """The action on each plain value that the whole is made of."""
    type_, inner = whole.type, (*within, whole.type)
    if type_.kind == "record" and type_ not in within:
        fields = c.program.fields_of(type_).values()
        parts = (ir.Field(c.concrete(field.type), whole, field.name) for field in fields)
        return tuple(step for part in parts for step in _for_parts(c, part, action, inner))
    if type_.kind == "list":
        size = ir.Convert(d.LONG, ir.length(whole))
        with c.entering(loop=True):
            counter = ir.variable(c.declare(c.free_name("position"), d.LONG))
            body = _for_parts(c, ir.Index(type_.element, whole, counter), action, inner)
        return (ir.For(counter, integer(0), size, integer(1), body, inclusive=False),)
    if not (type_.is_arithmetic or type_.kind in _BLANKS):
        c.fault("type", f"a file cannot hold this {d.describe(type_)}")
        return ()
    return (ir.Evaluate(action(whole)),)
