"""What running a piece of a program may change."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from pseudocc.ir import nodes as ir
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.walking import declared_by, symbols_in, walk

_VIEWS = ("first", "last", "top", "part", "filled")
_SAME_LENGTH = ("sort", "sort_descending", "reverse", "fill")


def root_of(place: ir.Expression) -> ir.Symbol | None:
    """The variable that a place is, or is a part of."""
    match place:
        case ir.Variable(_, symbol):
            return symbol
        case ir.Index(_, base) | ir.Field(_, base):
            return root_of(base)
        case ir.Op(_, name, (base, *_)) if name in _VIEWS:
            return root_of(base)
    return None


def is_place(expression: ir.Expression) -> bool:
    return root_of(expression) is not None


def stored_places(node: ir.Node) -> Iterator[ir.Expression]:
    """The places that the node itself stores in or changes."""
    match node:
        case ir.Store(_, target) | ir.For(target):
            yield target
        case ir.Read(targets) | ir.Unpack(targets):
            yield from targets
        case ir.Index(_, base, grows=True):
            yield base
        case ir.Op(_, name, operands):
            operation = OPERATIONS[name]
            if "place" in operation.takes:
                yield from operands
            elif operation.effect == "changes":
                yield operands[0]
        case ir.Call(_, function, arguments):
            pairs = zip(arguments, function.type.parts, strict=False)
            yield from (argument for argument, type_ in pairs if type_.kind == "reference")
        case ir.Native(_, "call" | "method" | "infix" | "prefix", _, operands):
            yield from operands
        case ir.Opaque(uses=uses):
            yield from map(ir.variable, uses)
        case ir.ForEach(_, collection, aliases=True):
            yield collection


@dataclass
class Effects:
    """`resized` are those of the `changed` that may get another length or another whole value."""

    changed: set[ir.Symbol] = field(default_factory=set)
    resized: set[ir.Symbol] = field(default_factory=set)
    outside: set[str] = field(default_factory=set)
    """Any of `reads`, `writes` and `random`."""
    seen_by: Mapping[str, set[ir.Symbol]] = field(default_factory=dict, compare=False)
    """For each function of the program, the variables outside it that a call may look at."""

    def __bool__(self) -> bool:
        return bool(self.changed or self.outside)

    def add(self, other: "Effects") -> None:
        self.changed |= other.changed
        self.resized |= other.resized
        self.outside |= other.outside

    def bears_on(self, expression: ir.Expression, through_calls: bool = True) -> bool:
        """Whether the expression may have another value afterwards."""
        measured = set()
        for node in walk([expression]):
            match node:
                case ir.Op(_, "length", (ir.Variable() as items,)):
                    measured.add(id(items))
                case ir.Variable(_, symbol):
                    if symbol in (self.resized if id(node) in measured else self.changed):
                        return True
                case ir.Call(_, function) if through_calls:
                    if not self.changed.isdisjoint(self.seen_by.get(function.name, ())):
                        return True
        return False


class EffectFinder:
    """Follows calls into the functions of a program."""

    def __init__(self, functions: Iterable[ir.Function] = ()) -> None:
        self._of_calls: dict[str, Effects] = {}
        self._seen_by: dict[str, set[ir.Symbol]] = {}
        self._other_names: dict[ir.Symbol, set[ir.Symbol]] = {}
        functions = list(functions)
        routines = [function for function in functions if function.symbol.name != "main"]
        before = None
        while before != (now := (dict(self._of_calls), dict(self._seen_by))):
            before = now
            for function in routines:
                self._follow(function)
        self._other_names = _other_names(functions)

    def _follow(self, function: ir.Function) -> None:
        name, nodes, found = function.symbol.name, list(walk([function])), self.of(function.body)
        own = {symbol for node in nodes for symbol in declared_by(node)}
        self._of_calls[name] = Effects(found.changed - own, found.resized - own, found.outside)
        called = (node.function.name for node in nodes if isinstance(node, ir.Call))
        inner = (self._seen_by.get(each, ()) for each in called)
        self._seen_by[name] = (symbols_in([function]) - own).union(*inner)

    def of(self, nodes: Iterable[ir.Node]) -> Effects:
        found = Effects(seen_by=self._seen_by)
        for node in walk(nodes):
            for place in stored_places(node):
                if symbol := root_of(place):
                    found.changed.add(symbol)
                    if _may_resize(node, place):
                        found.resized.add(symbol)
            if isinstance(node, ir.Read | ir.Print):
                found.outside.add("reads" if isinstance(node, ir.Read) else "writes")
            elif isinstance(node, ir.Op):
                found.outside |= {OPERATIONS[node.name].effect} & {"reads", "writes", "random"}
            elif isinstance(node, ir.Call):
                found.add(self._of_calls.get(node.function.name, Effects()))
        for symbols in (found.changed, found.resized) if self._other_names else ():
            symbols.update(*[self._other_names.get(symbol, ()) for symbol in symbols])
        return found


def _other_names(functions: list[ir.Function]) -> dict[ir.Symbol, set[ir.Symbol]]:
    """A reference may be to a shared variable, or to what another reference is to."""
    if all(each.passing == "value" for function in functions for each in function.parameters):
        return {}
    nodes, parameters = list(walk(functions)), {x.symbol.name: x.parameters for x in functions}
    local = {symbol for node in nodes for symbol in declared_by(node)}
    calls = []
    for call in (node for node in nodes if isinstance(node, ir.Call)):
        pairs = zip(call.arguments, parameters.get(call.function.name, ()), strict=False)
        lent = ((to.symbol, root_of(x)) for x, to in pairs if to.passing != "value")
        calls.append([(parameter, root) for parameter, root in lent if root])
    found: dict[ir.Symbol, set[ir.Symbol]] = {}
    size = -1
    while size < (size := sum(map(len, found.values()))):
        for call_ in calls:
            for parameter, root in call_:
                names = {root, *found.get(root, ())}
                for other in (names - local) | {x for x, its in call_ if its in names}:
                    found.setdefault(parameter, set()).add(other)
                    found.setdefault(other, set()).add(parameter)
    return found


def _may_resize(node: ir.Node, place: ir.Expression) -> bool:
    if isinstance(node, ir.Op) and node.name in _SAME_LENGTH:
        return False
    return isinstance(place, ir.Variable)
