"""Gathers what each statement shows about the types of its names."""

from collections import Counter

from pseudocc.ir import types as d
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.types import DataType
from pseudocc.semantics.model import ELEMENTS, Flow, Program, Routine, Step, Symbol
from pseudocc.semantics.names.overriding import is_real
from pseudocc.semantics.trees import COMPARISONS, ON_SETS
from pseudocc.semantics.types.lattice import NUMERIC, join, sequence_of, widened
from pseudocc.semantics.types.rules import Typing, is_letter
from pseudocc.syntax import tree as t

_SEQUENCE = sequence_of(d.UNKNOWN)
_BY_SORT = {
    **dict.fromkeys(("integer", "real"), NUMERIC),
    **dict.fromkeys(("text", "writing"), d.STRING),
    "letter": d.CHAR,
    "date": d.DATE,
    "items": _SEQUENCE,
    "list": d.list_of(d.UNKNOWN),
    "map": DataType("map", (d.UNKNOWN, d.UNKNOWN)),
}
# What the first argument of a Builtin has to be, where the table of operations does not say.
_TAKES = {
    name: type_
    for type_, names in {
        NUMERIC: "abs character",
        d.STRING: "substr read_line",
        d.CHAR: "code is_upper is_lower is_digit is_letter is_space",
        _SEQUENCE: "slice",
        _BY_SORT["list"]: "push enqueue",
        d.list_of(d.UNKNOWN, "collection"): "add_item get_next has_next reset_next",
        d.list_of(d.UNKNOWN, "set"): "include",
        DataType("priority_queue", (d.UNKNOWN,), "min"): "push_least pop_least",
        DataType("priority_queue", (d.UNKNOWN,)): "pop_greatest",
        sequence_of(NUMERIC): "sum",
        _BY_SORT["map"]: "keys",
    }.items()
    for name in names.split()
}
_MOST_PASSES = 40


class Evidence:
    """Raises the types of a program's symbols until every statement agrees with them."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.typing = {routine: Typing(program, routine) for routine in program.routines}
        self._sources = Counter(program.target_of(flow) for flow in program.flows)
        self._changed = True

    def settle(self) -> None:
        """Goes over the program, down and up in turn, until nothing more is learnt."""
        for number in range(_MOST_PASSES):
            if not self._changed:
                return
            self._changed = False
            order = -1 if number % 2 else 1
            for flow in self._program.flows[::order]:
                self._flow(flow)
            for step in self._program.steps[::order]:
                self._uses(step)

    def raise_to(self, symbol: Symbol, type_: DataType) -> None:
        self.replace(symbol, join(symbol.type, type_))

    def replace(self, symbol: Symbol, type_: DataType) -> None:
        if type_ != symbol.type:
            symbol.type, self._changed = type_, True

    def suggest(self, routine: Routine, place: t.Expression, type_: DataType) -> None:
        """Gives a type to a place that has none yet, or more detail to a container."""
        if type_.kind in ("unknown", "void") or isinstance(place, t.Number | t.Text):
            return
        now = self.typing[routine].of(place)
        vague = now.kind == "unknown" or (now.kind == "numeric" and not type_.is_number)
        if vague or now.kind == "sequence" or (now.is_container and type_.is_container):
            self._learn(routine, place, NUMERIC if type_.is_number else widened(type_))
        elif now.kind == "char" and type_.kind == "sequence":
            self._learn(routine, place, d.STRING)

    def _learn(self, routine: Routine, place: t.Expression, type_: DataType) -> None:
        typing = self.typing[routine]
        match place:
            case t.Group(inner):
                self._learn(routine, inner, type_)
            case t.Index(base, index):
                if typing.of(base).kind not in ("string", "pair"):
                    key = widened(typing.of(index))
                    self._learn(routine, base, sequence_of(type_, key))
            case t.Builtin(name, (base,)) if name in ELEMENTS or name in ("min", "max"):
                kind = typing.of(base).kind
                if kind == "map" and name == "member":
                    self._learn(routine, base, sequence_of(d.UNKNOWN, type_))
                elif kind not in ("string", "pair"):
                    self._learn(routine, base, sequence_of(type_))
            case t.Builtin("pair", parts) if type_.kind == "pair":
                for part, wanted in zip(parts, type_.parts, strict=False):
                    self.suggest(routine, part, wanted)
            case t.Builtin("slice" | "sorted" | "distinct" | "reversed", (base, *_)):
                self._learn(routine, base, type_)
            case t.Binary("+", left, right) if type_.is_container:
                for side in (left, right):
                    if typing.of(side).is_container:
                        self._learn(routine, side, type_)
            case t.Binary("+", left, right) if type_.kind == "string":
                if typing.of(place).kind == "unknown":
                    for side in (left, right):
                        self._learn(routine, side, type_)
            case t.Name() | t.Member() | t.Call():
                if symbol := self._program.root(routine, place):
                    self.raise_to(symbol, type_)

    def _flow(self, flow: Flow) -> None:
        if not is_real(self._program, flow):
            return
        here, there = flow.step.routine, flow.into
        value, wanted = self.typing[here].of(flow.value), self.typing[there].of(flow.target)
        if value.kind == "void":
            return
        if wanted.is_container and isinstance(flow.step.action, t.Assign):
            adding = flow.step.action
            if adding.operator in ("+", "-") and adding.target is flow.target:
                added = self.typing[here].of(adding.value)
                if not added.is_container and wanted.kind != "sequence":  # add x to the list
                    self._learn(there, flow.target, sequence_of(widened(added)))
                    return
        target = self._program.root(there, flow.target)
        if value.is_fractional and target and self._is_whole(target) and _is_quotient(flow.value):
            value = d.LONG
        aliased = flow.is_argument and target is not None and target.passing == "reference"
        if wanted.is_container and not value.is_container and wanted.kind != "sequence":
            if not value.is_text or wanted.element.kind == "string":  # set all of A to 0
                value = wanted.with_innermost(widened(value))
            self._learn(there, flow.target, value)
            return
        self._learn(there, flow.target, value if aliased else widened(value))
        if aliased:
            self._learn(here, flow.value, self.typing[there].of(flow.target))
        else:
            self.suggest(here, flow.value, wanted)
        if isinstance(flow.value, t.ListOf):
            for item in flow.value.items:
                self.suggest(here, item, wanted.element)

    def _is_whole(self, symbol: Symbol) -> bool:
        """A name for one quotient is as real as the quotient, unless it is a position."""
        is_shorthand = self._sources[symbol] == 1 and not symbol.is_input
        return ("position" if is_shorthand else "whole") in symbol.marks

    def _uses(self, step: Step) -> None:
        routine = step.routine
        typing = self.typing[routine]
        for node in step.nodes:
            match node:
                case t.Name() | t.Number() | t.Text():
                    pass
                case t.Binary():
                    self._operands(routine, node)
                case t.Assign(target, value, operator) if operator:
                    self._operands(routine, t.Binary(operator, target, value))
                case t.Index(base, index):
                    key = widened(typing.of(index))
                    self.suggest(routine, base, sequence_of(d.UNKNOWN, key))
                    indexed = typing.of(base)
                    if indexed.kind in ("map", "string") or indexed.fixed:
                        self.suggest(routine, index, indexed.member if indexed.parts[1:] else d.INT)
                case t.Builtin(name, (_, *_)):
                    self._arguments(routine, name, node.arguments)
                case t.Unary(operator, operand) if operator != "not":
                    self.suggest(routine, operand, NUMERIC)
                case t.For(variable, start, stop):
                    for bound in (t.Name(variable), start, stop):
                        self.suggest(routine, bound, NUMERIC)
                case t.ForEach(_, collection):
                    self.suggest(routine, collection, _SEQUENCE)
                case t.Read(targets, _, True):
                    for target in targets:
                        self.suggest(routine, target, d.STRING)
                case t.Read(targets, kinds=kinds):
                    for target, kind in zip(targets, kinds, strict=False):
                        self.suggest(routine, target, d.STRING if kind == "word" else d.UNKNOWN)
                case t.Case(values):
                    self._cases(step, values)

    def _cases(self, step: Step, values: tuple[t.Expression, ...]) -> None:
        parent = self._program.parents[step.statement]
        for switch in self._program.readings[parent][:1] if parent else ():
            if isinstance(switch, t.Switch):
                for part in (part for value in values for part in t.descend(value)):
                    if isinstance(part, t.Number | t.Text):
                        self._operands(step.routine, t.Binary("==", switch.subject, part))

    def _operands(self, routine: Routine, node: t.Binary) -> None:
        if node.operator in ("and", "or"):
            return
        typing = self.typing[routine]
        left, right = typing.of(node.left), typing.of(node.right)
        is_known = left.is_number and right.is_number and node.operator not in ON_SETS
        if is_known or typing.appends(node, left):
            return
        if node.operator in ON_SETS or (node.operator in ("-", "div") and right.is_container):
            for side in (node.left, node.right):
                self.suggest(routine, side, sequence_of(join(left.element, right.element)))
            return
        for side, other, type_ in ((node.left, node.right, right), (node.right, node.left, left)):
            if node.operator in COMPARISONS:
                self.suggest(routine, side, d.CHAR if is_letter(other) else type_)
            elif typing.joins(node, left, right):
                pass
            elif type_.kind == "char":
                self.suggest(routine, side, d.CHAR if node.operator == "-" else d.UNKNOWN)
            elif node.operator != "+" or type_.is_number:
                self.suggest(routine, side, NUMERIC)

    def _arguments(self, routine: Routine, name: str, arguments: tuple[t.Expression, ...]) -> None:
        typing = self.typing[routine]
        first = arguments[0]
        if name == "write_line":
            return  # It takes any value.
        if name in ("min", "max", "average"):
            for argument in arguments:
                self.suggest(routine, argument, NUMERIC if arguments[1:] else _SEQUENCE)
        sorts = (OPERATIONS[name].takes if name in OPERATIONS else ()) or ("any",)
        wanted = _TAKES.get(name) or _BY_SORT.get(sorts[0], d.UNKNOWN)
        for argument, sort in zip(arguments[1:], sorts[1:], strict=False):
            self.suggest(routine, argument, _BY_SORT.get(sort, d.UNKNOWN))
        if name in ("upper", "lower") and typing.of(first).kind == "unknown":
            symbol = self._program.root(routine, first)
            if not (symbol and symbol.is_input and isinstance(first, t.Name)):
                return  # It may yet turn out to be one character.
        self.suggest(routine, first, wanted)
        if name in ("contains", "count", "find", "remove") and arguments[1:]:
            collection = typing.of(first)
            member = t.Builtin("member", (first,))
            wanted = d.STRING if collection.is_text else collection.member
            self.suggest(routine, arguments[1], wanted)
            sought = typing.of(arguments[1])
            self.suggest(routine, member, sought)
            if sought.is_fractional and collection.kind not in d.LISTS:  # Or 2.5 would find 2.
                self._learn(routine, member, widened(sought))


def _is_quotient(value: t.Expression) -> bool:
    """Whether a real value holds no decimal number, and so is real only by division or a root."""
    divides = any(part.operator == "/" for part in t.all_in(value, t.Binary))
    converts = any(part.type.name == "number" for part in t.all_in(value, t.Cast))
    decimal = any("." in part.text for part in t.all_in(value, t.Number))
    return (divides or converts) and not decimal
