"""Assignments, and the operations that come down to them.

Python cannot change a text or a pair, and its assignments are statements. So a change is a few
steps, which stand on lines of their own unless the change is a part of an expression.
"""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import integer, offset_of, shifted
from pseudocc.ir.effects import is_plain, root_of
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.walking import changed, walk
from pseudocc.targets.listing import UnspeakableError
from pseudocc.targets.python import code as c
from pseudocc.targets.python import operations, streams, values
from pseudocc.targets.python.code import Code, form
from pseudocc.targets.python.names import made_up
from pseudocc.targets.python.spellings import SPELLINGS

if TYPE_CHECKING:
    from pseudocc.targets.python.expressions import Speller


@frozen
class Spelt(ir.Expression):
    """A value that is Python already."""

    code: Code


class Step(NamedTuple):
    statement: str
    expression: Code


def takes_steps(node: ir.Expression) -> bool:
    if not isinstance(node, ir.Op):
        return isinstance(node, ir.Store)
    operation = OPERATIONS[node.name]
    if "place" in operation.takes:
        return True
    return operation.effect == "changes" and (
        node.operands[0].type.kind == "string" or ir.is_op(node.operands[0], "part")
    )


def as_expression(s: "Speller", node: ir.Expression) -> Code:
    change = Change(s)
    result = change.make(node, wants_value=True)
    codes = [step.expression for step in change.steps] + ([result] if result else [])
    return codes[0] if len(codes) == 1 else form("$0[-1]", c.tuple_of(codes))


def reference_to(s: "Speller", place: ir.Expression) -> Code:
    match _located(place):
        case ir.Variable(_, symbol):
            return Code(s.names.of(symbol))
        case ir.Index(_, base) | ir.Field(_, base) if base.type.kind in ("string", "pair"):
            raise UnspeakableError("passing a part of a string or a pair by reference", place.span)
        case ir.Field(_, base) if base.type.kind == "address":
            return form("$0.place", s.code(base))
        case ir.Field(_, base, name) if base.type.kind == "object":
            return c.call("Attribute", s.code(base), Code(c.quoted(s.names.word(name))))
        case ir.Index() | ir.Field() as part:
            return c.call("Element", *_owner_and_key(s, part))
    return c.call("Ref", s.exact(place))


@dataclass
class Change:
    s: "Speller"
    steps: list[Step] = field(default_factory=list)

    @property
    def statements(self) -> list[str]:
        return [step.statement for step in self.steps]

    def make(self, node: ir.Expression, wants_value: bool = False) -> Code | None:
        """Gives the value, unless that is the last step's."""
        match node:
            case ir.Store():
                return self._store(node, wants_value)
            case ir.Op(_, "swap", places):
                one, other = map(self.pinned, places)
                is_copied = any(each in self.s.locals.kept for each in places)
                spell = self.s.stored if is_copied else self.s.code
                self.assign_all([one, other], [spell(other), spell(one)])
            case ir.Op(_, "read" | "read_line" as name, places):
                for place in map(self.pinned, places):
                    self.assign(place, streams.attempt(self.s, place, name == "read_line"))
                if wants_value:
                    steps, self.steps = self.steps, []
                    return c.call("was_read", *(_unbracketed(x.expression) for x in steps))
            case ir.Op():
                return self._remake(node, wants_value)
        return None

    def _store(self, node: ir.Store, wants_value: bool) -> Code | None:
        s, target = self.s, _located(node.target)
        is_direct = not (node.operation or wants_value or _is_remade(target))
        if is_direct:
            self.assign(target, s.stored(node.value))
            return None
        value = node.value
        is_touched = node.operation and s.effects.of([value]).bears_on(target)
        if is_touched or not (is_plain(target) or is_plain(value)):
            value = self._held(value)  # The value comes first, as in any assignment.
        target = self.pinned(target)
        if not node.operation:
            self.assign(target, s.stored(value))
        elif node.gives_old and wants_value and not node.type.is_integer:
            old = self._held(target)
            self._update(node, target, value)
            return old.code
        else:
            self._update(node, target, value)
        is_given = isinstance(target, ir.Variable) and ":=" in self.steps[-1].expression.text
        if not (node.gives_old and wants_value):
            return None if is_given or not wants_value else s.code(target)
        new = self.steps.pop().expression if is_given else s.code(target)
        undoing = form("$0 - $1" if node.operation == "add" else "$0 + $1", new, s.code(value))
        return operations.wrapped(node, undoing)

    def _update(self, node: ir.Store, target: ir.Expression, value: ir.Expression) -> None:
        s, name = self.s, node.operation
        is_own_type = name.startswith("shift") or name == "concatenate"
        type_ = node.type if is_own_type and node.type.kind != "char" else value.type
        whole: ir.Expression = ir.Op(type_, name, (_as(type_, target), value))
        new = s.stored(_as(node.type, whole))
        self.assign(target, new)
        place, sign = s.code(target).text, SPELLINGS[name].split()[1]
        is_augmented = new.text == form(SPELLINGS[name], Code(place), s.code(value)).text
        if is_augmented and new.level < c.ATOM and self.statements[-1] == f"{place} = {new.text}":
            statement = f"{place} {sign}= {s.code(value).text}"
            self.steps[-1] = self.steps[-1]._replace(statement=statement)

    def _remake(self, node: ir.Op, wants_value: bool) -> Code | None:
        """An operation that changes a text, or a part of a list."""
        s, (items, *rest) = self.s, node.operands
        if ir.is_op(items, "filled"):
            self.run(s.code(items))
        items = self.pinned(items)
        result = None
        if wants_value and node.type.kind != "void":
            end = "first" if node.name == "dequeue" else "last"
            result = self._held(ir.Op(node.type, end, (items,))).code
        node = changed(node, operands=(items, *rest))
        codes = [s.exact(each) for each in node.operands]
        self.assign(items, operations.filled(s, operations.spelling(s, node, "="), node, codes))
        return result

    def run(self, code: Code) -> None:
        self.steps.append(Step(code.text, code))

    def _held(self, value: ir.Expression) -> Spelt:
        return Spelt(value.type, self._hold(self.s.stored(value)))

    def _hold(self, code: Code) -> Code:
        name = made_up("held", self.s.locals.temporaries)
        self.steps.append(Step(f"{name} = {code.text}", Code(f"({name} := {code.text})")))
        return Code(name)

    def pinned(self, place: ir.Expression) -> ir.Expression:
        """The place, in a form that can be written twice."""
        match place := _located(place):
            case ir.Index(_, base, index):
                base = self.pinned(base)
                index = index if is_plain(index) else self._held(index)
                return changed(place, base=base, index=index)
            case ir.Field(_, base) if base.type.refers:
                return place if is_plain(base) else changed(place, base=self._held(base))
            case ir.Field(_, base):
                return changed(place, base=self.pinned(base))
            case ir.Op(_, "filled", (items, _)) if items.type.kind == "string":
                return self.pinned(items)
            case ir.Op(_, "part", (items, *ends)):
                items = self.pinned(items)
                held = (end if is_plain(end) else self._held(end) for end in ends)
                return changed(place, operands=(items, *held))
        return place

    def assign(self, place: ir.Expression, value: Code) -> None:
        s = self.s
        place = _located(place)
        while _is_remade(place):
            place, value = _with_part(s, place, value)
        text = self._target(place)
        match place:
            case _ if place in s.locals.kept:
                code = c.call("overwrite", s.code(place), value)
                is_flat = values.zero(s, place.type).text == "[]" and not (
                    root_of(place) in s.locals.kept.with_parts and place.type.element.is_compound
                )
                self.steps.append(Step(f"{text}[:] = {value.text}" if is_flat else code.text, code))
                return
            case ir.Variable(_, symbol) if symbol not in s.locals.boxed:
                code = Code(f"({text} := {value.text})")
            case ir.Variable(_, symbol):
                code = c.call("setattr", Code(s.names.of(symbol)), Code('"value"'), value)
            case ir.Field(_, base) if base.type.kind == "address":
                code = c.call("setattr", s.code(base), Code('"value"'), value)
            case ir.Index() | ir.Field() | ir.Op(_, "part"):
                code = c.call("put", value, *_owner_and_key(s, place))
            case _:
                self.run(value)  # What would change has no name, so nobody could tell.
                return
        self.steps.append(Step(f"{text} = {value.text}", code))

    def assign_all(self, places: list[ir.Expression], whole: list[Code] | Code) -> None:
        """`whole` is a value for each place, or one that has just so many parts."""
        roots = [root_of(place) for place in places]
        places = [self._found_first(x, roots[:at]) for at, x in enumerate(map(_located, places))]
        value = c.listed(whole) if isinstance(whole, list) else whole.text
        is_direct = not any(_is_remade(place) or place in self.s.locals.kept for place in places)
        apart = Change(self.s)
        held = apart._hold(c.tuple_of(whole) if isinstance(whole, list) else whole)
        for at, place in enumerate(places):
            apart.assign(apart.pinned(place), Code(f"{held.text}[{at}]"))
        if is_direct and places[1:]:
            statement = f"{', '.join(map(self._target, places))} = {value}"
            self.steps.append(Step(statement, c.tuple_of([x.expression for x in apart.steps])))
            self.s.locals.temporaries.discard(held.text)
        else:
            self.steps += apart.steps

    def _found_first(self, place: ir.Expression, stored: list[ir.Symbol | None]) -> ir.Expression:
        """Python would look for `A[A[i]]` only after it has stored into the places before it."""

        def is_stale(way: ir.Expression) -> bool:
            parts = (x for x in walk([way]) if isinstance(x, ir.Variable | ir.Field))
            return any(root and root in stored for root in map(root_of, parts))

        match place:
            case ir.Field(_, base) if base.type.refers:
                return changed(place, base=self._held(base)) if is_stale(base) else place
            case ir.Field(_, base):
                return changed(place, base=self._found_first(base, stored))
            case ir.Index(_, base, index):
                base = self._found_first(base, stored)
                index = self._held(index) if is_stale(index) else index
                return changed(place, base=base, index=index)
        return place

    def _target(self, place: ir.Expression) -> str:
        if isinstance(place, ir.Variable) and place not in self.s.locals.kept:
            self.s.locals.assigned |= {place.symbol} - self.s.locals.boxed
        return self.s.code(place).text


def _as(type_: d.DataType, value: ir.Expression) -> ir.Expression:
    is_same = (value.type.kind, value.type.spelling) == (type_.kind, type_.spelling)
    return value if is_same else ir.Convert(type_, value)


def _unbracketed(code: Code) -> Code:
    """As an argument, `(x := 1)` needs no brackets of its own."""
    return Code(code.text[1:-1]) if re.match(r"\(\w+ := ", code.text) else code


def _located(place: ir.Expression) -> ir.Expression:
    """An end of a list, as an element with an index."""
    if not ir.is_op(place, "first", "last", "top"):
        return place
    items = place.operands[0]
    if items.type.kind in (*d.SETS, "map", "priority_queue"):
        return place
    is_front = SPELLINGS.get(f"{place.name}/{items.type.kind}", SPELLINGS[place.name]) == "$0[0]"
    last = shifted(ir.Op(d.LONG, "length", (items,)), -1) if items.type.is_text else integer(-1)
    return ir.Index(place.type, items, integer(0) if is_front else last)


def _is_remade(place: ir.Expression) -> bool:
    """Whether it is a part of a text or a pair."""
    if isinstance(place, ir.Op):
        return place.name in ("part", "filled") and place.type.kind == "string"
    return isinstance(place, ir.Index | ir.Field) and place.base.type.kind in ("string", "pair")


def _with_part(s: "Speller", place: ir.Expression, value: Code) -> tuple[ir.Expression, Code]:
    """The whole that the place is a part of, and its new value."""
    match place:
        case ir.Index(_, text):
            letter = c.call("with_letter", s.code(text), s.code(offset_of(place)), value)
            return _located(text), letter
        case ir.Field(_, pair, name):
            parts = (ir.Field(type_, pair, str(at)) for at, type_ in enumerate(pair.type.parts))
            whole = c.tuple_of([value if x.name == name else s.code(x) for x in parts])
            return _located(pair), whole
        case ir.Op(_, "part", (text, first, past)):
            codes = s.code(text), s.code(first), value, s.code(past)
            return _located(text), form("$0[:$1] + $2 + $0[$3:]", *codes)
        case ir.Op(_, _, (text, _)):
            return _located(text), value
    raise AssertionError(place)


def _owner_and_key(s: "Speller", place: ir.Expression) -> tuple[Code, Code]:
    match place:
        case ir.Field(_, base, name):
            return c.call("vars", s.code(base)), Code(c.quoted(s.names.word(name)))
        case ir.Index(type_, base, index, _, grows):
            owner = s.code(base)
            key = s.code(index if base.type.kind == "map" else offset_of(place))
            return c.call("grown_to", owner, key, values.factory(s, type_)) if grows else owner, key
        case ir.Op(_, _, (items, first, past)):
            return s.code(items), c.call("slice", s.code(first), s.code(past))
    raise AssertionError(place)
