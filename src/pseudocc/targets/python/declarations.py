"""Variables, records, enumerations and function headers as Python."""

from collections.abc import Iterator

from pseudocc.ir import nodes as ir
from pseudocc.targets.listing import INDENT, Row
from pseudocc.targets.python import values
from pseudocc.targets.python.expressions import Speller, has_plain_defaults
from pseudocc.targets.python.operations import shape_of


def declaration(s: Speller, node: ir.Declare, is_set_later: bool) -> list[str]:
    """A variable that is set before it is used needs no line, unless the pseudocode has one."""
    name, type_ = s.names.of(node.symbol), node.symbol.type
    if node.symbol in s.locals.boxed:
        return [f"{name} = Ref({values.initial(s, node).text})"]
    is_blank = node.value is None or (type_.kind == "char" and node.span.start == node.span.end)
    is_blank = is_blank and not (type_.kind == "array" and node.symbol.sizes)
    if is_blank and is_set_later and ir.variable(node.symbol) not in s.locals.kept:
        is_written = node.span.start < node.span.end
        return [f"{name}: {values.type_name(s, type_)}"] * is_written
    return [f"{name} = {values.initial(s, node).text}"]


def function_header(s: Speller, function: ir.Function) -> str:
    parameters = []
    for each in function.parameters:
        default = each.default if has_plain_defaults(function) else None
        name = s.names.of(each.symbol)
        parameters.append(f"{name}={s.exact(default).text}" if default else name)
    return f"def {s.names.of(function.symbol)}({', '.join(parameters)}):"


def record(s: Speller, node: ir.Record, is_traced: bool) -> Iterator[Row]:
    yield from (Row("@dataclass"), Row(f"class {s.names.word(node.name)}:", node.span))
    for field in node.fields:
        type_, value = field.symbol.type, values.initial(s, field).text
        if not (type_.is_number or type_.is_text or type_.kind == "boolean" or value == "None"):
            value = f"field(default_factory=lambda: {value})".replace("lambda: [])", "list)")
        name = values.type_name(s, type_)
        is_quoted = type_.kind in ("record", "enumeration", "object", "date")
        annotation = f'"{name}"' if is_quoted else name
        yield Row(f"{INDENT}{s.names.word(field.symbol.name)}: {annotation} = {value}", field.span)
    if is_traced:
        yield Row(f"{INDENT}_shapes = {[shape_of(field.symbol.type) for field in node.fields]!r}")
    elif not node.fields:
        yield Row(f"{INDENT}pass")


def enumeration(s: Speller, node: ir.Enumeration, is_traced: bool) -> Iterator[Row]:
    yield Row(f"class {s.names.word(node.name)}(IntEnum):", node.span)
    for number, member in enumerate(node.members):
        yield Row(f"{INDENT}{s.names.word(member)} = {number}")
    if is_traced:  # A member such as `None` has another name in Python.
        yield Row(f"{INDENT}__written__ = {tuple(node.members)!r}")
