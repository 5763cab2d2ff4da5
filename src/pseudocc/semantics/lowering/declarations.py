"""Declarations and function headers as IR."""

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.types import DataType
from pseudocc.semantics.lowering import containers
from pseudocc.semantics.lowering.conversions import convert, whole_number
from pseudocc.semantics.lowering.expressions import Lowerer
from pseudocc.semantics.model import RESULT, Symbol
from pseudocc.semantics.trees import ZERO, constant, extent, names_in
from pseudocc.semantics.types.lattice import is_open
from pseudocc.syntax import tree as t

_ALL_ZERO = (t.ListOf(), t.ListOf((ZERO,)), ZERO, t.Constant("false"))


def type_for(c: Lowerer, variable: t.Variable) -> DataType:
    """What the text leaves open of a variable's type, the analysis fills in, or else its value."""
    written, known = c.written_type(variable.type), c.known(variable.name)
    is_auto = variable.type is not None and variable.type.spelling == "auto"
    if known and not is_auto and (is_open(written) or written.kind == "list" != known.type.kind):
        if written.kind == "array" and known.type.depth == written.depth:
            return c.concrete(written.with_innermost(known.type.innermost))
        if written.kind == "unknown" or known.type.is_container == written.is_container:
            return c.concrete(known.type)
    if written.kind == "unknown" and variable.value is not None:
        found = c.type_of(variable.value)
        return DataType("native", (), "auto") if found.is_native or found.kind == "array" else found
    return c.concrete(written)


def declaration(c: Lowerer, variable: t.Variable, is_constant: bool = False) -> ir.Declare:
    type_, node = type_for(c, variable), variable.value
    dimensions = variable.type.dimensions if variable.type else ()
    if node is not None and variable.name in names_in(node) and not c.find(variable.name):
        c.fault("form", variable.name)
    if type_.kind in ("void", "function") or (type_.kind == "iterator" and node is None):
        c.fault("form", variable.name)
    sizes: tuple[ir.Expression, ...] = ()
    value: ir.Expression | None = None
    if type_.kind == "array":
        lengths = [size for size in map(extent, dimensions) if size]
        sizes = tuple(whole_number(c, c.lower(size, d.LONG)) for size in lengths)
        if not sizes and not isinstance(node, t.ListOf | t.Text):
            c.fault("type", "an array needs a size")
        if node and node not in _ALL_ZERO:
            value = c.value(_in_rows(node, dimensions), type_)
    elif any(map(extent, dimensions)) and not _is_whole(c, node, type_):
        value = containers.sized(c, type_, dimensions, node or c.first_value(t.Name(variable.name)))
    elif node is not None:
        value = convert(c, c.lower(node, type_), type_)
    match value:
        case ir.New(sizes=()):
            value = None
        case ir.Build(items=()) if not type_.refers:  # A new object is no blank.
            value = None
    sizes = value.sizes if isinstance(value, ir.New) else sizes
    symbol = c.declare(variable.name, type_, *sizes)
    return ir.Declare(symbol, value, is_constant and value is not None and type_.kind != "map")


def _in_rows(node: t.Expression, dimensions: tuple[t.Dimension, ...]) -> t.Expression:
    """C lets a table's values be listed with no braces around its rows."""
    width = constant(extent(dimensions[1]) or ZERO) if len(dimensions) == 2 else None
    items = node.items if isinstance(node, t.ListOf) else ()
    if not (width and items) or any(isinstance(item, t.ListOf | t.Text) for item in items):
        return node
    return t.ListOf(tuple(t.ListOf(items[at : at + width]) for at in range(0, len(items), width)))


def _is_whole(c: Lowerer, node: t.Expression | None, type_: DataType) -> bool:
    """Whether a value is the whole container, rather than what to fill it with."""
    return isinstance(node, t.ListOf) or bool(node and c.type_of(node).depth >= type_.depth > 0)


def inferred_declaration(c: Lowerer, known: Symbol) -> ir.Declare:
    """For a variable that the text does not declare here."""
    type_ = c.concrete(known.type)
    dimensions = tuple(map(t.Dimension, known.sizes))
    blank = ir.Literal(d.CHAR, " ") if type_.kind == "char" else None
    value = blank or (containers.sized(c, type_, dimensions, None) if dimensions else None)
    return ir.Declare(c.declare(known.name, type_), value)


def signature(c: Lowerer, header: t.Function) -> tuple[ir.Symbol, list[DataType]]:
    """The function's symbol, and the types of its parameters."""
    types = [type_for(c, t.Variable(each.name, each.type)) for each in header.parameters]
    result, known = c.written_type(header.result), c.known(RESULT.text)
    gives = any(isinstance(s.action, t.Return) and s.action.value for s in c.routine.steps)
    if known and (is_open(result) or not c.dialect.declares or (gives and result.kind == "void")):
        result = known.type
    result = d.INT if header.name == "main" else c.concrete(result)
    if result.kind == "array":
        c.fault("type", "a function cannot give an array")
    parts = [
        DataType("reference", (type_,)) if each.passing == "reference" else type_
        for each, type_ in zip(header.parameters, types, strict=True)
    ]
    pairs = zip(header.parameters, types, strict=True)
    defaults = tuple(c.value(each.value, type_) for each, type_ in pairs if each.value)
    type_ = DataType("function", (*parts, result))
    return ir.Symbol(header.name, type_, c.scope.depth, sizes=defaults), types


def parameter(c: Lowerer, variable: t.Variable, type_: DataType) -> ir.Parameter:
    default = c.value(variable.value, type_) if variable.value else None
    inner = map(extent, variable.type.dimensions[1:]) if variable.type else ()
    sizes = [c.lower(size) for size in inner if size] if type_.kind == "array" else []
    symbol = c.declare(variable.name, type_, *sizes)
    if variable.passing == "reference":
        return ir.Parameter(symbol, "reference", default)
    return ir.Parameter(symbol, "view" if variable.passing == "view" else "value", default)


def record(c: Lowerer, name: str, fields: dict[str, Symbol]) -> ir.Record:
    own = c.program.classes.get(name)
    inherited = c.program.records[own.parent.name] if own and own.parent else {}
    declared = []
    for field in (each for each in fields.values() if each.name not in inherited):
        type_ = c.concrete(field.type)
        sizes = tuple(map(t.Dimension, c.program.sizes_of(field.dimensions)))
        room = containers.sized(c, type_, sizes, field.start)
        value: ir.Expression | None = room if room.sizes else None
        if field.start and (not value or _is_whole(c, field.start, type_)):
            value = c.value(field.start, type_)
        declared.append(ir.Declare(ir.Symbol(field.name, type_), value))
    if own:
        parent = own.parent.name if own.parent else ""
        return ir.Class(name, tuple(declared), parent, tuple(sorted(own.private)))
    return ir.Record(name, tuple(declared))
