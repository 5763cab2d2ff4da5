"""Containers and records are values, but Python shares them. They are copied where that shows."""

from collections.abc import Iterator, Sequence

from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.ir.effects import SHARED, EffectFinder, pointed_at, root_of, stored_places
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.types import DataType
from pseudocc.ir.walking import all_in, declared_in, symbols_in, walk
from pseudocc.targets.python.code import Code, form

_VIEWS = ("first", "last", "top", "largest", "smallest", "filled", "max", "min", "get_next")
_REARRANGED = "part sorted reversed distinct elements values concatenate repeat".split()


def whole_of(place: ir.Expression) -> ir.Expression | None:
    """What a place is a part of."""
    if isinstance(place, ir.Index | ir.Field):
        return place.base
    return place.operands[0] if isinstance(place, ir.Op) and root_of(place) else None


@frozen
class Kept:
    """The values that have another name too, so that a new value must go into the old one."""

    wholes: frozenset[ir.Symbol] = frozenset()
    with_parts: frozenset[ir.Symbol] = frozenset()

    def __contains__(self, place: ir.Expression) -> bool:
        roots = self.wholes if isinstance(place, ir.Variable) else self.with_parts
        return place.type.is_compound and root_of(place) in roots


class Sharing:
    """A value can be shared if nothing of its type is ever changed in place."""

    def __init__(self, program: ir.Program, effects: EffectFinder) -> None:
        self._effects = effects
        self._fields = {
            each.name: [field.symbol.type for field in each.fields]
            for each in program.statements
            if isinstance(each, ir.Record)
        }
        self._lent = frozenset(_lent_twice(program))
        places = pointed_at(program.statements)
        roots = (root_of(x) for x in places if not isinstance(x, ir.Variable) or x.type.is_compound)
        self._pointed = frozenset(x for root in roots if root for x in (root, SHARED))
        self._lent |= self._pointed
        self._changing: set[str] = set()
        for function in program.functions.values():
            kept = self.kept_in(function)
            for node in walk(function.body):
                self._changing.update(str(each.type) for each in _changed_by(node))
                for place in filter(kept.__contains__, replaced_by(node)):
                    self._note_overwritten(place.type)

    def kept_in(self, function: ir.Function) -> Kept:
        if function.symbol.name == "main":
            return Kept(self._pointed, self._pointed)
        borrowed = {each.symbol for each in function.parameters if each.passing == "reference"}
        return Kept(self._lent | borrowed, self._lent)

    def _note_overwritten(self, type_: DataType, within: tuple[DataType, ...] = ()) -> None:
        self._changing.add(str(type_))
        for part in set(self._parts(type_)).difference(within):
            self._note_overwritten(part, (*within, type_))

    def _parts(self, type_: DataType) -> Sequence[DataType]:
        if type_.refers:
            return ()
        return self._fields[type_.spelling] if type_.kind == "record" else type_.parts

    def changes(self, type_: DataType, within: tuple[str, ...] = ()) -> bool:
        if type_.is_compound and str(type_) in self._changing:
            return True
        return str(type_) not in within and self._parts_change(type_, (*within, str(type_)))

    def _parts_change(self, type_: DataType, within: tuple[str, ...] = ()) -> bool:
        return any(self.changes(part, within) for part in self._parts(type_))

    def copy(self, code: Code, type_: DataType) -> Code:
        if not self.changes(type_):
            return code
        if not self._parts_change(type_):
            is_plain = type_.kind not in ("record", "collection")
            return form("$0.copy()" if is_plain else "copy.copy($0)", code)
        if type_.kind not in ("list", "deque", "array", "stack"):
            return form("copy.deepcopy($0)", code)
        each = Code("row" if type_.element.is_container else "each")
        if ":=" in code.text:  # A comprehension may not assign in what it goes over.
            return form("list(map(copy.deepcopy, $0))", code)
        return form("[$0 for $1 in $2]", self.copy(each, type_.element), each, code)

    def own(self, node: ir.Expression, code: Code) -> Code:
        """The value, with no part that another value has and might see change."""
        if isinstance(node, ir.Op) and node.name in _REARRANGED:
            return self.copy(code, node.type) if self._parts_change(node.type) else code
        is_held = isinstance(node, ir.Variable | ir.Index | ir.Field | ir.Store | ir.Conditional)
        return self.copy(code, node.type) if is_held or ir.is_op(node, *_VIEWS) else code

    def needs_copy(self, call: ir.Call, at: int, function: ir.Function) -> bool:
        """Whether an argument that is passed by value may change while the function has it."""
        parameter = function.parameters[at]
        if parameter.passing != "value" or parameter.symbol.type.kind == "array":
            return False
        changed = self._effects.of([call]).changed
        is_changed = parameter.symbol in self._effects.of(function.body).changed
        return is_changed or any(x == SHARED or self.changes(x.type) for x in changed)


def _changed_by(node: ir.Node) -> Iterator[ir.Expression]:
    if isinstance(node, ir.Index) and node.base.type.kind == "map":
        yield node.base  # It gains a key that it lacks.
    is_in_place = isinstance(node, ir.Read | ir.Index | ir.ForEach) or (
        isinstance(node, ir.Op) and "place" not in OPERATIONS[node.name].takes
    )
    for place in stored_places(node):
        if is_in_place:
            yield place
        whole = whole_of(place)
        while whole is not None:
            yield whole
            whole = whole_of(whole)
    if ir.is_op(node, "fill"):
        type_ = node.operands[0].type
        while (type_ := type_.element).is_container:
            yield ir.Expression(type_)


def replaced_by(node: ir.Node) -> list[ir.Expression]:
    """The places to which the node itself gives a whole new value."""
    replaces = ir.is_op(node, "swap") or isinstance(node, ir.Store | ir.Unpack)
    return list(stored_places(node)) if replaces else []


def _lent_twice(program: ir.Program) -> Iterator[ir.Symbol]:
    """The variables that a function may reach as themselves, and also through a parameter."""
    shared, functions = declared_in(program.statements) | {SHARED}, program.functions
    for call in all_in(program.statements, ir.Call):
        pairs = zip(call.arguments, functions[call.function.name].parameters, strict=False)
        lent = [(x, to.symbol) for x, to in pairs if to.passing != "value"]
        for argument, parameter in lent:
            root = root_of(argument)
            if any(root_of(x) == root and x.type != argument.type for x, _ in lent):
                yield parameter
            if root in shared:
                yield root


def last_uses(body: ir.Body) -> dict[int, set[ir.Symbol]]:
    """By a statement's position, the variables of this body that it may give away."""
    found: dict[int, set[ir.Symbol]] = {}
    own = {each.symbol for each in body if isinstance(each, ir.Declare)}
    own = {symbol for symbol in own if symbol.type.is_compound}
    for at in reversed(range(len(body))):
        if not own:
            break
        if isinstance(body[at], ir.Evaluate | ir.Declare):
            uses = [node.symbol for node in all_in([body[at]], ir.Variable)]
            found[at] = {symbol for symbol in own if uses.count(symbol) == 1}
        own -= symbols_in([body[at]])
    return found
