"""Making containers, and reaching into them."""

from typing import TYPE_CHECKING

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant, difference, shifted
from pseudocc.ir.types import DataType
from pseudocc.semantics.lowering.conversions import convert, misfit, unified, whole_number
from pseudocc.semantics.trees import ZERO, extent
from pseudocc.semantics.types.lattice import is_open
from pseudocc.syntax import tree as t

if TYPE_CHECKING:
    from pseudocc.semantics.lowering.expressions import Lowerer


def items_of(c: "Lowerer", value: ir.Expression) -> ir.Expression:
    """A container or a text. Where conversions are free, a number stands for its digits."""
    type_ = value.type
    if type_.is_container or type_.kind == "string" or type_.is_native:
        return value
    is_literal = isinstance(value, ir.Literal) and type_.kind == "char"
    if is_literal or (c.dialect.converts_freely and (type_.is_number or type_.kind == "char")):
        return convert(c, value, d.STRING)
    return misfit(c, value, "a list or a string")


def origin_of(c: "Lowerer", node: t.Expression, items: ir.Expression) -> ir.Expression | None:
    origin = c.origin(node, items.type)
    return None if origin == ZERO else whole_number(c, c.lower(origin))


def length_of(c: "Lowerer", items: ir.Expression) -> ir.Expression:
    """Signed, so that `length - 1` is below 0 for an empty one, except where C++ has its way."""
    length = ir.length(items)
    if not c.dialect.infers:
        return length
    return ir.Convert(d.LONG if c.dialect.converts_freely else d.INT, length)


def element(c: "Lowerer", node: t.Index, storing: bool = False) -> ir.Expression:
    inner = node.base
    base = element(c, inner, storing) if isinstance(inner, t.Index) else c.lower(inner)
    if base.type.kind == "map":
        return ir.Index(base.type.element, base, c.value(node.index, base.type.member))
    if base.type.is_native:
        return ir.Native(d.UNKNOWN, "index", "", (base, c.lower(node.index)))
    index = whole_number(c, c.lower(node.index, d.LONG))
    origin = origin_of(c, inner, base)
    if base.type.kind == "pair":
        part = constant(shifted(index, -c.program.tuple_base))
        if part is not None and 0 <= part < len(base.type.parts) and c.dialect.infers:
            return ir.Field(base.type.parts[part], base, str(part))
    place = constant(difference(index, origin))
    base = items_of(c, base)
    if base.type.kind in d.SETS | d.ADAPTERS:
        misfit(c, base, "a list or a string")
    if place and place < 0 and origin is None and c.dialect.converts_freely:
        index = shifted(length_of(c, base), place)
    known = c.program.root(c.routine, inner) if storing and base.type.kind == "list" else None
    return ir.Index(base.type.element, base, index, origin, bool(known and known.grows))


def field_types(c: "Lowerer", record: DataType) -> list[DataType]:
    return [c.concrete(field.type) for field in c.program.records[record.spelling].values()]


def built(c: "Lowerer", node: t.ListOf, wanted: DataType) -> ir.Expression:
    count = len(node.items)
    if wanted.kind == "string" and not count:
        return ir.text("")
    if wanted.is_arithmetic and count < 2 and c.dialect.knows_cpp:  # `int x{}`, `int x = {0}`
        return c.lower(node.items[0] if count else ZERO, wanted)
    if wanted.kind == "pair":
        parts = list(wanted.parts)
    elif wanted.kind == "record":
        parts = field_types(c, wanted)
    elif wanted.kind == "map":
        parts = [DataType("pair", wanted.parts)] * count
    elif wanted.is_container:
        parts = [wanted.element] * count
    else:
        type_, items = unified(c, c.side_by_side(node.items)) if count else (c.integer, [])
        return ir.Build(d.UNKNOWN if wanted.kind == "native" else d.list_of(type_), tuple(items))
    if len(parts) < count:
        c.fault("type", f"{count} values stand where {len(parts)} are needed")
    return ir.Build(wanted, tuple(map(c.value, node.items, parts)))


def created(c: "Lowerer", node: t.New, wanted: DataType) -> ir.Expression:
    type_ = c.written_type(node.type)
    fill = node.fill
    if (wanted.is_container or wanted.kind == "string") and (is_open(type_) or c.dialect.infers):
        type_ = wanted
    elif type_.kind == "map" and isinstance(fill, t.ListOf) and fill.items:
        columns = zip(*(getattr(row, "items", ()) for row in fill.items), strict=False)
        type_ = DataType("map", tuple(unified(c, c.side_by_side(x))[0] for x in columns))
    elif type_.innermost.kind in ("unknown", "numeric") and fill is not None:
        type_ = type_.with_innermost(c.type_of(fill))
    type_ = c.concrete(type_)
    if type_.kind == "map" and isinstance(fill, t.ListOf):
        return built(c, fill, type_)
    return sized(c, type_, node.type.dimensions, fill)


def sized(
    c: "Lowerer", type_: DataType, dimensions: tuple[t.Dimension, ...], fill: t.Expression | None
) -> ir.New:
    """The sizes count as far as the text gives them, and the type can take them."""
    sizes, inner = [], type_
    for size in map(extent, dimensions):
        if size is None or inner.kind not in (*d.LISTS, "string"):
            break
        sizes.append(whole_number(c, c.lower(size, d.LONG)))
        inner = inner.element
    is_filled = fill is not None and sizes and (not inner.is_container or c.type_of(fill).depth)
    return ir.New(type_, tuple(sizes), c.value(fill, inner) if fill and is_filled else None)
