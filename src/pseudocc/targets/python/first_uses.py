"""Which variables are set before they are used, and so need no first value."""

from collections.abc import Mapping, Sequence

from pseudocc.ir import nodes as ir
from pseudocc.ir.walking import called_in, changed, has, symbols_in


class FirstUses:
    """`seen_by` has, for each function, the variables outside it that a call may look at."""

    def __init__(self, seen_by: Mapping[str, set[ir.Symbol]]) -> None:
        self._seen_by = seen_by
        self._mentions: dict[int, tuple[ir.Node, set[ir.Symbol]]] = {}

    def is_set_first(self, symbol: ir.Symbol, body: Sequence[ir.Statement]) -> bool:
        return self._first_use(symbol, body) != "seen"

    def _mentioned(self, node: ir.Node) -> set[ir.Symbol]:
        if id(node) not in self._mentions:
            seen = (self._seen_by.get(name, ()) for name in called_in([node]))
            found = symbols_in([node]).union(*seen)
            self._mentions[id(node)] = node, found  # Held, so that its id stays its own.
        return self._mentions[id(node)][1]

    def _first_use(self, symbol: ir.Symbol, body: Sequence[ir.Statement]) -> str:
        """`seen` if its first value may be, `set` if it surely gets another first, or nothing."""

        def sees(*nodes: ir.Node | None) -> bool:
            return any(symbol in self._mentioned(node) for node in nodes if node)

        variable = ir.variable(symbol)
        for node in filter(sees, body):
            match node:
                case ir.Evaluate(ir.Store(_, target, value, "")) if target == variable:
                    return "seen" if sees(value) else "set"
                case ir.Read(targets) | ir.Unpack(targets) if variable in targets:
                    earlier = (*targets[: targets.index(variable)], getattr(node, "value", None))
                    is_filled = isinstance(node, ir.Read) and symbol.type.is_compound
                    return "seen" if is_filled or sees(*earlier) else "set"
                case ir.Select(branches):
                    uses = {self._first_use(symbol, branch.body) for branch in branches}
                    if "seen" in uses or sees(*(branch.condition for branch in branches)):
                        return "seen"
                    if uses == {"set"} and branches[-1].condition is None:
                        return "set"
                case ir.For(counter, start, stop, step) if counter == variable:
                    if sees(start, stop, step):
                        return "seen"
                case ir.While() | ir.For() | ir.ForEach() | ir.Block():
                    use = self._first_use(symbol, node.body)
                    if use == "seen" or sees(changed(node, body=())):
                        return "seen"
                    if use == "set" and _surely_starts(node, symbol):
                        return "set"
                case _:
                    return "seen"
        return ""


def _surely_starts(node: ir.While | ir.For | ir.ForEach | ir.Block, symbol: ir.Symbol) -> bool:
    """Whether the body runs at least as far as its first mention of the variable."""
    is_endless = isinstance(node, ir.While) and getattr(node.condition, "value", None) is True
    for statement in node.body if is_endless or isinstance(node, ir.Block) else ():
        if has([statement], ir.Jump):
            return False
        if isinstance(statement, ir.Evaluate | ir.Read) and symbol in symbols_in([statement]):
            return True
    return False
