"""The rules that every program obeys. Breaking one is a fault of the compiler's."""

from collections.abc import Collection, Iterator

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.walking import all_in, children, declared_by, has, walk

_KINDS_BY_SORT = {
    "integer": d.INTEGERS,
    "position": d.INTEGERS,
    "real": {"real"},
    "truth": {"boolean"},
    "letter": {"char"},
    "text": {"string"},
    "writing": {"char", "string"},
    "items": d.CONTAINERS | {"string"},
    "list": d.CONTAINERS | {"string"},
    "map": {"map"},
    "date": {"date"},
    "file": {"file"},
    "nothing": {"void"},
}
_UNDECIDED = ("numeric", "sequence")


def faults_in(program: ir.Program) -> list[str]:
    """Each with its line. What involves C++'s own values is left to its compiler."""
    outermost = {symbol for each in program.statements for symbol in declared_by(each)[:1]}
    has_opaque = has(program.statements, ir.Opaque)
    found = []
    for statement in program.statements:
        labels = {node.name for node in all_in([statement], ir.Label)}
        found += _scoped(statement, set(outermost), False)
        for node in walk([statement]):
            found += [(node, fault) for fault in _faults(node, labels, has_opaque)]
    return [f"line {node.span.line}: {fault}" for node, fault in found]


def _scoped(node: ir.Node, visible: set[ir.Symbol], in_loop: bool) -> list[tuple[ir.Node, str]]:
    """Adds what the node declares for the statements after it to `visible`."""
    symbol = node.symbol if isinstance(node, ir.Variable) else getattr(node, "function", None)
    found = [(node, f"`{symbol.name}` is not in scope")] if symbol and symbol not in visible else []
    if isinstance(node, ir.Jump) and node.kind in ("break", "continue") and not in_loop:
        found.append((node, f"`{node.kind}` is outside a loop"))
    opens = getattr(node, "body", None) is not None
    inner = set(visible) if opens else visible
    inner.update(declared_by(node))
    for part in children(node):
        found += _scoped(part, inner, in_loop or isinstance(node, (*ir.LOOPS, ir.Opaque)))
    return found


def _faults(node: ir.Node, labels: set[str], has_opaque: bool) -> Iterator[str]:
    if isinstance(node, ir.Expression) and any(kind in str(node.type) for kind in _UNDECIDED):
        yield f"the type {node.type} is undecided"
    condition = getattr(node, "condition", None)
    if condition is not None and not _fits(condition, d.BOOLEAN):
        yield f"a condition has the type {condition.type}"
    match node:
        case ir.Op():
            yield from _operation_faults(node)
        case ir.Store(_, target, value, "") if not _fits(value, target.type):
            yield f"{value.type} is stored in {target.type}"
        case ir.Declare(symbol, value) if value and not _fits(value, symbol.type):
            yield f"{value.type} is stored in {symbol.type}"
        case ir.Index(_, base, index) if base.type.kind != "map":
            yield from ["an index is not an integer"] * (not _is_of(index, d.INTEGERS))
        case ir.Call(_, function, arguments):
            for argument, type_ in zip(arguments, function.type.parts, strict=False):
                if not _fits(argument, type_.element if type_.kind == "reference" else type_):
                    yield f"`{function.name}` is given {argument.type} for {type_}"
        case ir.Print(items) if not all(_is_of(item, {"string"}) for item in items):
            yield "what is printed is not text"
        case ir.Jump("goto", label) if label not in labels and not has_opaque:
            yield f"there is no label `{label}`"
        case ir.Hole():
            yield "a hole is left"
        case ir.Select(continues=True) | ir.DoWhile(tail=None) if not has_opaque:
            yield "a statement is not joined to its other half"


def _operation_faults(node: ir.Op) -> Iterator[str]:
    operation = OPERATIONS.get(node.name)
    sorts = operation.sorts(len(node.operands)) if operation else None
    if operation is None or sorts is None:
        yield f"there is no operation `{node.name}` of {len(node.operands)} operands"
        return
    values = [*zip(sorts, node.operands, strict=True), (operation.gives, node)]
    for sort, value in values:
        if sort in _KINDS_BY_SORT and not _is_of(value, _KINDS_BY_SORT[sort]):
            yield f"`{node.name}` has {value.type} for its {sort}"
    common = [value for sort, value in values if sort == "common"]
    if not all(_fits(value, common[0].type) for value in common):
        yield f"the operands of `{node.name}` differ in type"


def _is_of(value: ir.Expression, kinds: Collection[str]) -> bool:
    return value.type.kind in kinds or value.type.is_native


def _fits(value: ir.Expression, wanted: d.DataType) -> bool:
    found = value.type
    is_text_for_array = wanted.kind == "array" and isinstance(value, ir.Literal)
    return found.kind == wanted.kind or found.is_native or wanted.is_native or is_text_for_array
