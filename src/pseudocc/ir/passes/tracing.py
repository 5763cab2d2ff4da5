"""Notes of each new value, for a trace table."""

from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import integer
from pseudocc.ir.effects import root_of, stored_places
from pseudocc.ir.passes.events import ASSIGNED, DECLARED, MENTIONED, Sites, report
from pseudocc.ir.walking import changed, declared_by, walk, with_children

_ELEMENTS_SHOWN = 13


def with_tracing(program: ir.Program, sites: Sites, events: int) -> ir.Program:
    """The program reports its first `events` changes and lines of output."""
    shared = {symbol for each in program.statements for symbol in declared_by(each)}
    declarations = [node for node in walk(program.statements) if isinstance(node, ir.Declare)]
    statements = []
    for node in program.statements:
        if isinstance(node, ir.Function):
            is_main = node.symbol.name == "main"
            tracer = _Tracer(sites, "" if is_main else node.symbol.name, shared, declarations)
            node = tracer.node(node)
            start = (report("start_tracing", integer(events)),) * is_main
            node = changed(node, body=(*start, *node.body))
        statements.append(node)
    return ir.Program(tuple(statements), program.counts_letters)


class _Tracer:
    def __init__(
        self, sites: Sites, function: str, shared: set[ir.Symbol], declarations: list[ir.Declare]
    ) -> None:
        self._sites = sites
        self._function = function
        self._shared = shared
        self._constants = {each.symbol for each in declarations if each.is_constant}
        self._declared = {each.symbol for each in declarations}

    def node(self, node: Any) -> Any:
        if isinstance(node, ir.Expression | ir.Parameter | ir.Tail | ir.Return):
            return node
        traced = with_children(node, self.node)
        if isinstance(node, ir.Select | ir.Branch | ir.Block | ir.DoWhile):
            return traced
        if getattr(node, "body", None) is None:
            return traced, *self._notes(node)
        return changed(traced, body=(*self._notes(changed(node, body=())), *traced.body))

    def _notes(self, node: ir.Statement) -> list[ir.Statement]:
        """Whatever is mentioned may have changed: a call can do that through a reference."""
        causes: dict[ir.Symbol | None, int] = {}
        for part in walk([node]):
            is_unset = isinstance(part, ir.Declare) and _is_unset(part)
            causes |= dict.fromkeys(declared_by(part), DECLARED if is_unset else ASSIGNED)
            if isinstance(part, ir.Store | ir.Read | ir.Unpack | ir.For):
                causes |= dict.fromkeys(map(root_of, stored_places(part)), ASSIGNED)
            for symbol in (
                (part.symbol,) if isinstance(part, ir.Variable) else getattr(part, "uses", ())
            ):
                causes.setdefault(symbol, MENTIONED)
        site = integer(self._sites.at(node.span))
        return [
            report("note", value, ir.Literal(d.STRING, self._column(symbol)), integer(cause), site)
            for symbol, cause in causes.items()
            if symbol and (value := self._shown(symbol))
        ]

    def _column(self, symbol: ir.Symbol) -> str:
        is_own = self._function and symbol not in self._shared
        return f"{self._function}:{symbol.name}" if is_own else symbol.name

    def _shown(self, symbol: ir.Symbol) -> ir.Expression | None:
        type_, value = symbol.type, ir.variable(symbol)
        if (
            symbol.is_ours
            or symbol in self._constants
            or type_.is_native
            or type_.kind == "function"
        ):
            return None
        if type_.kind != "array":
            return value
        if len(symbol.sizes) != 1 or symbol not in self._declared:
            return None
        length = ir.Convert(d.LONG, ir.Op(d.SIZE, "length", (value,)))
        count = ir.Op(d.LONG, "min", (length, integer(_ELEMENTS_SHOWN)))
        return ir.Op(type_, "part", (value, integer(0), count))


def _is_unset(declaration: ir.Declare) -> bool:
    value, span = declaration.value, declaration.span
    return value is None or span.start == span.end or (isinstance(value, ir.New) and not value.fill)
