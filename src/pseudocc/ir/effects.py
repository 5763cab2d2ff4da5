"""What running a piece of a program may change."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from pseudocc.ir import nodes as ir
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.types import VOID
from pseudocc.ir.walking import all_in, called_in, declared_in, has, symbols_in, walk

SHARED = ir.Symbol("<shared>", VOID, is_ours=True)
"""Stands for the fields of all objects, and all that pointers lead to."""
_OUTSIDE = {"reads", "writes", "random", "files"}
_VIEWS = ("first", "last", "top", "part", "filled")
_INERT = frozenset({ir.Variable, ir.Literal, ir.Convert})
_PLAIN = ("add", "subtract", "multiply")
_SAME_LENGTH = ("sort", "sort_descending", "reverse", "fill")


def root_of(place: ir.Expression) -> ir.Symbol | None:
    """The variable that a place is, or is a part of."""
    match place:
        case ir.Variable(_, symbol):
            return symbol
        case ir.Field(_, base) if base.type.refers:
            return SHARED
        case ir.Index(_, base) | ir.Field(_, base):
            return root_of(base)
        case ir.Op(_, name, (base, *_)) if name in _VIEWS:
            return root_of(base)
    return None


def is_place(expression: ir.Expression) -> bool:
    return root_of(expression) is not None


def is_plain_arithmetic(expression: ir.Expression) -> bool:
    """A quick way to see of most values that they have no effects."""
    while type(expression) is ir.Op and expression.name in _PLAIN:
        expression, right = expression.operands
        if not is_plain_arithmetic(right):
            return False
    if type(expression) is ir.Convert:
        return is_plain_arithmetic(expression.operand)
    return type(expression) in _INERT


def pointed_at(nodes: Iterable[ir.Node]) -> list[ir.Expression]:
    """The places whose addresses are taken."""
    return [x.operands[0] for x in walk(nodes) if ir.is_op(x, "address")]


def namesakes(name: str, names: Iterable[str]) -> list[str]:
    """The functions that a call may run: for a method, all that are called as it is."""
    _, dot, method = name.partition(".")
    if not dot or method == ir.CONSTRUCTOR:
        return [name]
    return [each for each in names if each.endswith(dot + method)]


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
    """Any of `reads`, `writes`, `random` and `files`."""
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
                case ir.Field(_, base) if base.type.refers and SHARED in self.changed:
                    return True
                case ir.Call(_, function) if through_calls or SHARED in self.changed:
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
        self._names = [function.symbol.name for function in routines]
        before = None
        while before != (now := (dict(self._of_calls), dict(self._seen_by))):
            before = now
            for function in routines:
                self._follow(function)
        self._other_names = _other_names(functions)
        if pointed := {root for root in map(root_of, pointed_at(functions)) if root}:
            lent = (x.symbol for each in routines for x in each.parameters if x.passing != "value")
            for symbol in (pointed := pointed.union(lent, [SHARED])):
                self._other_names.setdefault(symbol, set()).update(pointed)

    def _follow(self, function: ir.Function) -> None:
        name, nodes, found = function.symbol.name, list(walk([function])), self.of(function.body)
        own = declared_in(nodes)
        inner = (self._seen_by.get(each, ()) for each in called_in([function]))
        seen = (symbols_in([function]) - own).union(*inner)
        seen.update(SHARED for x in nodes if isinstance(x, ir.Field) and x.base.type.refers)
        for each in namesakes(name, self._names):
            effects = Effects(found.changed - own, found.resized - own, set(found.outside))
            effects.add(self._of_calls.get(each, Effects()))
            self._of_calls[each] = effects
            self._seen_by[each] = seen.union(self._seen_by.get(each, ()))

    def of(self, nodes: Iterable[ir.Node]) -> Effects:
        found = Effects(seen_by=self._seen_by)
        for node in walk(nodes):
            if type(node) in _INERT:
                continue
            for place in stored_places(node):
                if symbol := root_of(place):
                    found.changed.add(symbol)
                    if isinstance(place, ir.Variable) and not ir.is_op(node, *_SAME_LENGTH):
                        found.resized.add(symbol)
            if isinstance(node, ir.Read | ir.Print):
                found.outside.add("reads" if isinstance(node, ir.Read) else "writes")
            elif isinstance(node, ir.Op):
                found.outside |= {OPERATIONS[node.name].effect} & _OUTSIDE
            elif isinstance(node, ir.Call):
                found.add(self._of_calls.get(node.function.name, Effects()))
        for symbols in (found.changed, found.resized) if self._other_names else ():
            symbols.update(*[self._other_names.get(symbol, ()) for symbol in symbols])
        return found


def is_plain(*nodes: ir.Node) -> bool:
    """Whether it does no harm to work them out twice, or out of turn."""
    return not has(nodes, ir.Call) and not EffectFinder().of(nodes)


def _other_names(functions: list[ir.Function]) -> dict[ir.Symbol, set[ir.Symbol]]:
    """A reference may be to a shared variable, or to what another reference is to."""
    if all(each.passing == "value" for function in functions for each in function.parameters):
        return {}
    parameters = {each.symbol.name: each.parameters for each in functions}
    local, calls = declared_in(walk(functions)), []
    for call in all_in(functions, ir.Call):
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
