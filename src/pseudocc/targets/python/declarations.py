"""Variables, records, enumerations and function headers as Python."""

from collections.abc import Collection, Iterator, Sequence

from pseudocc.ir import nodes as ir
from pseudocc.ir.walking import changed, symbols_in, walk
from pseudocc.targets.listing import INDENT
from pseudocc.targets.python import values
from pseudocc.targets.python.copies import is_mutable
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


def is_set_first(
    symbol: ir.Symbol, body: Sequence[ir.Statement], users: Collection[str] = ()
) -> bool:
    """Whether the statements never see its first value. `users` are the functions that might."""
    return _first_use(symbol, body, users) != "seen"


def _first_use(symbol: ir.Symbol, body: Sequence[ir.Statement], users: Collection[str]) -> str:
    """`seen` if it may be, `set` if it surely is before that, or else nothing."""

    def sees(*nodes: ir.Node | None) -> bool:
        present = [node for node in nodes if node]
        calls = (node.function.name for node in walk(present) if isinstance(node, ir.Call))
        return symbol in symbols_in(present) or any(name in users for name in calls)

    variable = ir.variable(symbol)
    for node in body:
        match node:
            case ir.Evaluate(ir.Store(_, target, value, "")) if target == variable:
                return "seen" if sees(value) else "set"
            case ir.Read(targets) | ir.Unpack(targets) if variable in targets:
                earlier = (*targets[: targets.index(variable)], getattr(node, "value", None))
                is_filled = isinstance(node, ir.Read) and is_mutable(symbol.type)
                return "seen" if is_filled or sees(*earlier) else "set"
            case ir.Select(branches):
                uses = {_first_use(symbol, branch.body, users) for branch in branches}
                if "seen" in uses or sees(*(branch.condition for branch in branches)):
                    return "seen"
                if uses == {"set"} and branches[-1].condition is None:
                    return "set"
            case ir.For(counter, start, stop, step) if counter == variable:
                if sees(start, stop, step):
                    return "seen"
            case ir.While() | ir.For() | ir.ForEach() | ir.Block():
                use = _first_use(symbol, node.body, users)
                if use == "seen" or sees(changed(node, body=())):
                    return "seen"
                if use == "set" and _surely_starts(node, symbol):
                    return "set"
            case _ if sees(node):
                return "seen"
    return ""


def _surely_starts(node: ir.While | ir.For | ir.ForEach | ir.Block, symbol: ir.Symbol) -> bool:
    """Whether the body runs at least as far as its first mention of the variable."""
    is_endless = isinstance(node, ir.While) and getattr(node.condition, "value", None) is True
    for statement in node.body if is_endless or isinstance(node, ir.Block) else ():
        if any(isinstance(part, ir.Jump) for part in walk([statement])):
            return False
        if isinstance(statement, ir.Evaluate | ir.Read) and symbol in symbols_in([statement]):
            return True
    return False


def function_header(s: Speller, function: ir.Function) -> str:
    parameters = (
        s.names.of(each.symbol)
        + (
            f"={s.exact(each.default).text}"
            if each.default and has_plain_defaults(function)
            else ""
        )
        for each in function.parameters
    )
    return f"def {s.names.of(function.symbol)}({', '.join(parameters)}):"


def record(s: Speller, node: ir.Record, is_traced: bool) -> Iterator[str]:
    yield from ("@dataclass", f"class {s.names.word(node.name)}:")
    for field in node.fields:
        type_, value = field.symbol.type, values.initial(s, field).text
        if not (type_.is_number or type_.is_text or type_.kind == "boolean"):
            value = f"field(default_factory=lambda: {value})".replace("lambda: [])", "list)")
        name = values.type_name(s, type_)
        annotation = f'"{name}"' if type_.kind in ("record", "enumeration") else name
        yield f"{INDENT}{s.names.word(field.symbol.name)}: {annotation} = {value}"
    if is_traced:
        yield f"{INDENT}_shapes = {[shape_of(field.symbol.type) for field in node.fields]!r}"
    elif not node.fields:
        yield f"{INDENT}pass"


def enumeration(s: Speller, node: ir.Enumeration) -> Iterator[str]:
    yield f"class {s.names.word(node.name)}(IntEnum):"
    for number, member in enumerate(node.members):
        yield f"{INDENT}{s.names.word(member)} = {number}"
