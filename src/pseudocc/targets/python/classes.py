"""Classes as Python."""

from pseudocc.ir import nodes as ir
from pseudocc.ir.classes import all_fields, heirs_of
from pseudocc.targets.listing import INDENT, Row
from pseudocc.targets.python import values
from pseudocc.targets.python.expressions import Locals, Speller
from pseudocc.targets.python.operations import shape_of
from pseudocc.targets.python.statements import suite


def definition(
    s: Speller, node: ir.Class, methods: dict[str, list[Row]], is_traced: bool, is_copied: bool
) -> list[Row]:
    """`is_copied` says whether the program copies values that may hold objects."""
    s.locals, this = Locals(), s.names.word("self")
    fixed, fresh = [], []
    for field in node.fields:
        setting = f"{s.names.word(field.symbol.name)} = {values.initial(s, field).text}"
        if field.symbol.type.is_compound or isinstance(field.value, ir.Build):
            fresh.append(Row(f"{INDENT}{this}.{setting}", field.span))
        else:
            fixed.append(Row(setting, field.span))
    if is_traced:
        symbols = (field.symbol for field in all_fields(node, s.program))
        shapes = {s.names.word(each.name): shape_of(each.type) for each in symbols}
        fixed += [Row(f"_name = {node.name!r}"), Row(f"_shapes = {shapes!r}")]
    parts = [fixed]
    constructor = methods.get(f"{node.name}.{ir.CONSTRUCTOR}")
    if fresh and constructor and not node.parent and not heirs_of(node, s.program):
        at = 1 + constructor[1].code.lstrip().startswith("global ")
        constructor[at:at] = fresh
    elif fresh:  # Unlike a constructor, this runs just once for each object of the family.
        made = Row(f"{INDENT}{this} = super().__new__(cls)")
        given = Row(f"{INDENT}return {this}")
        parts.append([Row("def __new__(cls, *given):"), made, *fresh, given])
    parts += methods.values()
    if is_copied and not node.parent:
        shared = Row(f"{INDENT}return {this}  # An object is never copied.")
        parts.append([Row(f"def __deepcopy__({this}, copied):"), shared])
    head = s.names.word(node.name) + (f"({s.names.word(node.parent)})" if node.parent else "")
    rows = [Row(f"class {head}:", node.span)]
    for at, part in enumerate(list(filter(None, parts)) or [[]]):
        rows += [Row("")] * bool(at) + suite(part)
    return rows
