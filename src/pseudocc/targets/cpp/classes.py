"""Classes as C++. An object is made with `new`, and lasts until the program ends."""

from pseudocc.ir import nodes as ir
from pseudocc.ir.classes import all_fields, ancestors_of, classes_of, heirs_of
from pseudocc.ir.effects import is_plain
from pseudocc.ir.types import DataType
from pseudocc.ir.walking import changed, walk
from pseudocc.targets.cpp.declarations import field_row, function_header, shown_fields
from pseudocc.targets.cpp.expressions import Speller
from pseudocc.targets.listing import Row, indented


def announcements(s: Speller, program: ir.Program) -> list[str]:
    """For the types that another mentions before they are defined."""
    types = [each for each in program.statements if isinstance(each, ir.Record)]
    mentioned: set[str] = set()
    rows = []
    for node in types:
        if node.name in mentioned:
            word = "class" if isinstance(node, ir.Class) else "struct"
            rows.append(f"{word} {s.names.of(node.name)};")
        pending = [field.symbol.type for field in node.fields]
        pending += [each.symbol.type for each in _methods(node, program).values()]
        for type_ in pending:
            mentioned.update(type_.spelling.split("."))
            pending += type_.parts
    return rows + [""] * bool(rows)


def _methods(node: ir.Record, program: ir.Program) -> dict[str, ir.Function]:
    own = (name for name in program.functions if name.startswith(f"{node.name}."))
    return {name.partition(".")[2]: program.functions[name] for name in own}


def definition(s: Speller, node: ir.Class, program: ir.Program, is_traced: bool) -> list[Row]:
    """Its methods are only declared here."""
    name, parent = s.names.of(node.name), node.parent and s.names.of(node.parent)
    ancestors, heirs = ancestors_of(node, program), heirs_of(node, program)
    inherited = {method for each in ancestors for method in _methods(each, program)}
    overridden = {method for each in heirs for method in _methods(each, program)}
    members = [(field.symbol.name, field_row(s, field)) for field in node.fields]
    for method, function in _methods(node, program).items():
        header = function_header(s, function).replace(f"{name}::", "", 1)
        if method in inherited - {ir.CONSTRUCTOR}:
            header += " override"
        elif method in overridden - {ir.CONSTRUCTOR}:
            header = f"virtual {header}"
        members.append((method, Row(f"{header};")))
    hidden = [row for member, row in members if member in node.private]
    public = [row for member, row in members if member not in node.private]
    if s.has_constructors and ir.CONSTRUCTOR in inherited - _methods(node, program).keys():
        public.append(Row(f"using {parent}::{parent};"))
    if is_traced:
        public.append(Row(f"virtual {shown_fields(s, all_fields(node, program))}"))
        public.append(Row(f'virtual string shown_class() const {{ return "{node.name}"; }}'))
    rows = [Row(f"class {name}{f' : public {parent}' if parent else ''} {{", node.span)]
    rows += [Row("protected:" if heirs else "private:"), *indented(hidden)] if hidden else []
    rows += [*[Row("")] * bool(hidden), Row("public:"), *indented(public)] if public else []
    return [*rows, Row("};")]


def has_plain_constructors(program: ir.Program) -> bool:
    """C++ runs a parent's constructor always and first, and lets it see no overriding method."""
    for node in classes_of(program).values():
        if (constructor := _methods(node, program).get(ir.CONSTRUCTOR)) is None:
            continue
        is_heir = any(ir.CONSTRUCTOR in _methods(x, program) for x in ancestors_of(node, program))
        opening, parts = _parent_call(constructor), list(walk(constructor.body))
        others = [x for x in parts if isinstance(x, ir.Call) and x is not opening]
        if is_heir != bool(opening) or any(x.is_super and _constructs(x) for x in others):
            return False
        if opening and any(map(_is_this, walk(opening.arguments[1:]))):
            return False
        fields = sum(isinstance(x, ir.Field) and _is_this(x.base) for x in parts)
        lends_itself = sum(map(_is_this, parts)) > fields + bool(opening)
        if lends_itself and heirs_of(node, program):
            return False
    return True


def split_off_parent(s: Speller, function: ir.Function) -> tuple[ir.Function, str]:
    """A constructor without the call of its parent's, and that call for its header."""
    opening = _parent_call(function) if s.has_constructors else None
    if opening is None or not function.symbol.name.endswith(f".{ir.CONSTRUCTOR}"):
        return function, ""
    parent = function.parameters[0].symbol.type.lineage[-2]
    made = ir.Build(DataType("object", (), parent))
    code = s.code(changed(opening, arguments=(made, *opening.arguments[1:])))
    rest = (ir.Remark(span=function.body[0].span), *function.body[1:])
    return changed(function, body=rest), f" : {code.text.removeprefix('new ')}"


def _parent_call(function: ir.Function) -> ir.Call | None:
    """The call that it opens with, if the order of that call's arguments cannot matter."""
    match function.body[:1]:
        case (ir.Evaluate(ir.Call(is_super=True) as call),) if _constructs(call):
            return call if is_plain(*call.arguments) else None
    return None


def _constructs(call: ir.Call) -> bool:
    return call.function.name.endswith(f".{ir.CONSTRUCTOR}")


def _is_this(node: ir.Node) -> bool:
    return isinstance(node, ir.Variable) and node.symbol.name == ir.THIS
