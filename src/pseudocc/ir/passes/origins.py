"""Where a value comes from: the program's text, a loop's count, the input as it is, or work."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import Literal, NamedTuple

from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.ir.algebra import constant
from pseudocc.ir.effects import root_of, stored_places
from pseudocc.ir.operations import INPUTS, OPERATIONS
from pseudocc.ir.walking import all_in, children, declared_by, has, walk

Kind = Literal["constant", "counter", "input", "computed"]
Statistic = Literal["", "highest", "lowest", "mean"]
_AS_IT_IS = frozenset("real_text short_real fixed money upper lower trim linked".split())

_RISES = {"greater": True, "at_least": True, "less": False, "at_most": False}
_EXTREMES: dict[str, Statistic] = {"largest": "highest", "smallest": "lowest"}
_MOST_COPIES = 2


class Holder(NamedTuple):
    """A variable, with the function that declares it; or a function's result."""

    function: str
    name: str


@frozen
class Origin:
    kind: Kind = "constant"
    texts: frozenset[str] = frozenset()
    """The program's own texts that it may be, or be joined from."""
    holders: frozenset[Holder] = frozenset()
    """The variables that it is, but for how it is written out."""
    needs: frozenset[Holder] = frozenset()
    """All that it is worked out from."""
    statistic: Statistic = ""
    """What it is, by the way in which it is worked out."""


class _Source(NamedTuple):
    """What is stored in a variable. With no expression, `kind` says all that is known."""

    value: ir.Expression | None
    function: str
    conditions: tuple[ir.Expression, ...]
    kind: Kind | None = None


class Origins:
    """It follows what is stored where, and not in which order.

    Lines after `last_line` belong to a test, so the values in them are input.
    """

    def __init__(self, program: ir.Program, last_line: float = math.inf) -> None:
        self._last_line = last_line
        self._functions = {x.symbol.name: x for x in all_in(program.statements, ir.Function)}
        self._own = {
            name: {symbol.name for node in walk(children(each)) for symbol in declared_by(node)}
            for name, each in self._functions.items()
        }
        enumerations = (each for each in program.statements if isinstance(each, ir.Enumeration))
        self._members = [name for each in enumerations for name in each.members]
        self._sources: dict[Holder, list[_Source]] = defaultdict(list)
        self._kinds: dict[Holder, Kind] = {}
        for statement in program.statements:
            self._gather(statement, "", ())
        while self._settle():
            pass

    def of(self, value: ir.Expression, function: str) -> Origin:
        inner = _shown(value)
        holder = self._holder_of(inner, function)
        return Origin(
            self._kind(value, function) or "constant",
            frozenset(self._texts(value, function, set())),
            frozenset([holder] if holder else ()),
            self._needs(value, function),
            self._statistic(value, function),
        )

    def _holder(self, symbol: ir.Symbol, function: str) -> Holder:
        return Holder(function * (symbol.name in self._own.get(function, ())), symbol.name)

    def _holder_of(self, value: ir.Expression, function: str) -> Holder | None:
        if isinstance(value, ir.Call):
            return Holder(value.function.name, value.function.name + "()")
        root = root_of(value)
        return self._holder(root, function) if root else None

    def _gather(self, node: ir.Node, function: str, conditions: tuple[ir.Expression, ...]) -> None:
        if isinstance(node, ir.Function):
            function = node.symbol.name
        for holder, value, kind in self._stores(node, function):
            is_given = node.span.line > self._last_line and not (value and has([value], ir.Call))
            source = _Source(None, "", (), "input") if is_given else None
            self._sources[holder].append(source or _Source(value, function, conditions, kind))
        if isinstance(node, ir.Select):
            tests: tuple[ir.Expression, ...] = ()
            for branch in node.branches:
                tests += (branch.condition or ir.TRUE,)
                if branch.condition:
                    self._gather(branch.condition, function, conditions)
                for statement in branch.body:
                    self._gather(statement, function, conditions + tests)
            return
        for child in children(node):
            self._gather(child, function, conditions)

    def _stores(
        self, node: ir.Node, function: str
    ) -> Iterator[tuple[Holder, ir.Expression | None, Kind | None]]:
        value: ir.Expression | None = None
        kind: Kind | None = "computed"
        match node:
            case ir.Declare(symbol, ir.Expression() as first) | ir.ForEach(symbol, first):
                yield self._holder(symbol, function), first, None
                return
            case ir.Return(ir.Expression() as result):
                yield Holder(function, function + "()"), result, None
            case ir.Call(_, called, arguments) if called.name in self._functions:
                parameters = self._functions[called.name].parameters
                for argument, parameter in zip(arguments, parameters, strict=False):
                    yield Holder(called.name, parameter.symbol.name), argument, None
                    outer = self._holder_of(argument, function)
                    if outer and parameter.passing == "reference":
                        back = _Source(ir.variable(parameter.symbol), called.name, ())
                        self._sources[outer].append(back)
                return
            case ir.Read():
                kind = "input"
            case ir.For(start=start):
                kind = "counter" if constant(start) is not None else "computed"
            case ir.Store(type_, target, stored, operation):
                value = ir.Op(type_, operation, (target, stored)) if operation else stored
                kind = None
            case ir.Op(_, "append", (_, item)):
                value, kind = item, None
            case ir.Index():
                return
        for place in stored_places(node):
            if holder := self._holder_of(place, function):
                yield holder, value, kind

    def _settle(self) -> bool:
        before = dict(self._kinds)
        for holder, sources in self._sources.items():
            if kind := reduce(_joined, map(self._kind_stored, sources), before.get(holder)):
                self._kinds[holder] = kind
        return before != self._kinds

    def _kind_stored(self, source: _Source) -> Kind | None:
        if source.value is None:
            return source.kind
        if _is_input(source.value):
            return "input"
        return "computed" if source.conditions else self._kind(source.value, source.function)

    def _kind(self, value: ir.Expression, function: str) -> Kind | None:
        """None while nothing is known to be stored in it."""
        value = _shown(value, rounds=False)
        if _is_input(value):
            return "input"
        if isinstance(value, ir.Variable | ir.Call):
            holder = self._holder_of(value, function)
            return self._kinds.get(holder) if holder else None
        parts = [each for each in children(value) if isinstance(each, ir.Expression)]
        kinds = [self._kind(part, function) for part in parts]
        if isinstance(value, ir.Field):
            return kinds[0]
        if isinstance(value, ir.Index) and kinds[0] == "input" and value.type.kind != "char":
            return "input" if kinds[1] in (None, "constant", "counter") else "computed"
        if isinstance(value, ir.Op):
            steps = value.name in ("add", "subtract") and 1 in map(constant, parts)
            if steps and set(kinds) <= {None, "constant", "counter"}:
                return "counter"
            is_formula = all(isinstance(each, ir.Literal | ir.Convert) for each in parts)
            if OPERATIONS[value.name].effect or (value.type.is_number and not is_formula):
                return "computed"
        return "constant" if set(kinds) <= {None, "constant"} else "computed"

    def _texts(self, value: ir.Expression, function: str, seen: set[Holder]) -> Iterator[str]:
        parts: list[ir.Expression] = []
        if ir.is_op(value, "linked"):
            yield from self._texts(value.operands[1], function, seen)
        match value := _shown(value):
            case ir.Literal(type_, str(text)) if type_.is_text:
                yield text
            case ir.Variable() | ir.Call():
                holder = self._holder_of(value, function)
                if holder and holder not in seen:
                    seen.add(holder)
                    for source in self._sources.get(holder, ()):
                        if source.value:
                            yield from self._texts(source.value, source.function, seen)
            case ir.Index(_, base) | ir.Field(_, base) if not base.type.is_text:
                parts = [base]
            case ir.Op(_, "concatenate" | "truth_text" | "truth_texts" | "repeat", operands):
                parts = [each for each in operands if each.type.innermost.is_text]
            case ir.Op(_, "member_name"):
                yield from self._members
            case ir.Build(_, items):
                parts = list(items)
            case ir.Conditional(_, _, then, otherwise):
                parts = [then, otherwise]
        for part in parts:
            yield from self._texts(part, function, seen)

    def _statistic(self, value: ir.Expression, function: str, depth: int = 0) -> Statistic:
        value = _shown(value)
        if isinstance(value, ir.Op):
            if value.name == "div_real":
                return "" if isinstance(_shown(value.operands[1]), ir.Literal) else "mean"
            return _EXTREMES.get(value.name, "")
        holder = self._holder_of(value, function)
        found: set[Statistic] = set()
        for stored, owner, conditions, _ in self._sources.get(holder, ()) if holder else ():
            if stored and depth < _MOST_COPIES:
                found.add(self._statistic(stored, owner, depth + 1))
                for test in (x for x in all_in(conditions[-1:], ir.Op) if x.name in _RISES):
                    sides = [self._holder_of(_shown(each), owner) for each in test.operands]
                    if holder in sides and _shown(stored) in map(_shown, test.operands):
                        is_higher = _RISES[test.name] == (sides[1] == holder)
                        found.add("highest" if is_higher else "lowest")
        found.discard("")
        return found.pop() if len(found) == 1 else ""

    def _needs(self, value: ir.Expression, function: str) -> frozenset[Holder]:
        found: set[Holder] = set()
        pending = [(value, function)]
        while pending:
            value, function = pending.pop()
            uses = (each for each in walk([value]) if isinstance(each, ir.Variable | ir.Call))
            for holder in filter(None, {self._holder_of(each, function) for each in uses} - found):
                found.add(holder)
                for source in self._sources.get(holder, ()):
                    parts = filter(None, (source.value, *source.conditions))
                    pending += ((part, source.function) for part in parts)
        return frozenset(found)


def _shown(value: ir.Expression, rounds: bool = True) -> ir.Expression:
    """The value without what only changes how it is written out."""
    if isinstance(value, ir.Convert):
        return _shown(value.operand, rounds)
    if ir.is_op(value, *_AS_IT_IS) or (ir.is_op(value, "round_to") and rounds):
        return _shown(value.operands[0], rounds)
    return value


def _is_input(value: ir.Expression) -> bool:
    return ir.is_op(_shown(value, rounds=False), *INPUTS, "prompted", "file_line")


def _joined(one: Kind | None, other: Kind | None) -> Kind | None:
    if one in (None, "constant") or other in (None, "constant"):
        return (other or one) if one in (None, "constant") else one
    return one if one == other else "computed"
