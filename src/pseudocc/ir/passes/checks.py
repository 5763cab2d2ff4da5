"""Run-time checks: a mistake ends the program, and names its site."""

from dataclasses import replace
from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant, integer, offset_of, shifted
from pseudocc.ir.effects import EffectFinder, is_plain, pointed_at, root_of
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.passes.events import Site, Sites, report
from pseudocc.ir.walking import all_in, changed, declared_in, walk, with_children

_MAY_FAIL_BY_ITSELF = frozenset("substring part resize repeat append concatenate random".split())
_WHOLE_PIECES = {"substring": "whole_piece", "right": "whole_ending"}
_ON_NUMBERS = ("add", "subtract", "multiply", "power")
"""`fitting_number` is told which by its position here."""
_FILE_NAMES = {
    **dict.fromkeys("opened open_named open_random always_open delete_file".split(), 1),
    "rename_file": 2,
}
"""How many of an operation's first operands name a file. Some systems have no guard that
would keep a program to its folder."""
_LIFETIME = ir.Symbol("this_call", d.DataType("lifetime"), is_ours=True)
"""It ends with a call, and so do the pointers to that call's variables."""


def with_checks(program: ir.Program, sites: Sites, overflow: bool) -> ir.Program:
    checker = _Checker(program, sites, overflow)
    statements = (checker.function(x) if type(x) is ir.Function else x for x in program.statements)
    return replace(program, statements=tuple(statements))


class _Checker:
    def __init__(self, program: ir.Program, sites: Sites, overflow: bool) -> None:
        self._sites = sites
        self._overflow = overflow
        self._cuts_pieces_short = program.cuts_pieces_short
        # C++ lets a string be read just past its end, and its programmers do.
        self._string_end = int(not program.counts_letters)
        self._arrays = {x.symbol for x in all_in(program.statements, ir.Declare) if x.symbol.sizes}
        self._mortal: set[ir.Symbol | None] = set()

    def function(self, node: ir.Function) -> ir.Function:
        first = report("start_checks" if node.symbol.name == "main" else "enter", integer(0))
        own = declared_in(walk(node.body))
        own |= {each.symbol for each in node.parameters if each.passing == "value"}
        pointed = set(map(root_of, pointed_at(node.body)))
        self._mortal = pointed & own if node.symbol.name != "main" else set()
        lifetime = [ir.Declare(_LIFETIME, ir.New(_LIFETIME.type))] * bool(self._mortal)
        return changed(node, body=(first, *lifetime, *with_children(node, self._node).body))

    def _node(self, node: Any) -> Any:
        if isinstance(node, ir.Expression):
            return self._expression(node)
        if isinstance(node, ir.Parameter) or _is_report(node):
            return node
        needs_site = self._needs_site(node)
        checked = with_children(node, self._node)
        if isinstance(node, ir.Read):
            checked = changed(checked, site=self._sites.at(node.span))
        if not needs_site:
            return checked
        here = ir.truth("at", self._site(node))
        if getattr(checked, "condition", None) and not isinstance(node, ir.Loop):
            return changed(checked, condition=ir.truth("and", here, checked.condition))
        return checked if isinstance(node, ir.Branch) else (ir.Evaluate(here), checked)

    def _needs_site(self, node: ir.Node) -> bool:
        """Whether the statement itself may fail in a way that no check sees coming."""
        if isinstance(node, ir.Select | ir.DoWhile | ir.Block | ir.Label | ir.Remark | ir.Jump):
            return False
        if isinstance(node, ir.Opaque):
            return not node.code.startswith(("else", "while", "case", "default"))
        own = changed(node, body=()) if hasattr(node, "body") else node
        return any(map(_may_fail, walk([own])))

    def _site(
        self, node: ir.Node, about: ir.Expression | None = None, is_gap: bool = False
    ) -> ir.Literal:
        site = Site(node.span, _name_of(about) if about else "", is_gap)
        return integer(self._sites.number(site), d.INT)

    def _guarded(
        self, check: str, value: ir.Expression, node: ir.Node, type_: d.DataType | None = None
    ) -> ir.Op:
        """The value, after a check that names the node's line."""
        return ir.Op(type_ or value.type, check, (value, self._site(node)))

    def _expression(self, node: ir.Expression) -> ir.Expression:
        if isinstance(node, ir.Native) and node.name in ("&", "sizeof"):
            return node  # `&a[n]` may point just past the end.
        if isinstance(node, ir.Index):
            return self._index(node)
        node = with_children(node, self._expression)
        match node:
            case ir.Op():
                return self._operation(node)
            case ir.Field(_, base) if base.type.refers:
                return changed(node, base=self._present(base, node))
            case ir.Call(_, function, (owner, *rest)) if "." in function.name:
                return changed(node, arguments=(self._present(owner, node), *rest))
            case ir.Store(type_, target, value, name) if name:
                if OPERATIONS[name].check == "divisor":
                    return changed(node, value=self._divisor(value, node))
                if self._overflows(name, type_) and not (
                    node.gives_old or EffectFinder().of([target])
                ):
                    whole = ir.Op(value.type, name, (target, value), span=node.span)
                    return changed(node, value=self._operation(whole), operation="")
            case ir.Convert(type_, operand) if self._overflow and type_.kind == "long":
                if operand.type.is_fractional:
                    return self._guarded("fits", operand, node, d.LONG)
        return node

    def _present(self, value: ir.Expression, node: ir.Node) -> ir.Expression:
        is_this = isinstance(value, ir.Variable) and value.symbol.name == ir.THIS
        if is_this or isinstance(value, ir.Build):
            return value
        return self._guarded("present", value, node)

    def _index(self, node: ir.Index) -> ir.Expression:
        overflow, self._overflow = self._overflow, False  # The bounds are the tighter check.
        index = self._expression(node.index)
        self._overflow = overflow
        base, kind = self._expression(node.base), node.base.type.kind
        checked = changed(node, base=base, index=index)
        if kind == "map" or (kind == "array" and root_of(node.base) not in self._arrays):
            return checked
        size = ir.Op(d.LONG, "infinity") if node.grows else self._size(base)
        if size is None:
            return checked
        size = shifted(size, self._string_end * (kind == "string"))
        offset = _within(offset_of(checked), size, node.origin, self._site(node, node.base))
        return changed(checked, index=offset, origin=None)

    def _size(self, items: ir.Expression) -> ir.Expression | None:
        """None unless it does no harm to work the collection out twice."""
        length = ir.Convert(d.LONG, ir.length(items))
        return length if is_plain(items) else None

    def _operation(self, node: ir.Op) -> ir.Expression:
        check, operands = OPERATIONS[node.name].check, node.operands
        match check:
            case "divisor":
                return changed(node, operands=(operands[0], self._divisor(operands[1], node)))
            case "overflow" if self._overflows(node.name, node.type):
                return self._without_overflow(node)
            case "filled" if operands[0].type.kind != "array" and not operands[0].type.is_native:
                (items,) = operands
                guarded = ir.Op(items.type, "filled", (items, self._site(node, items)))
                return node if ir.is_op(items, "part") else changed(node, operands=(guarded,))
            case "position" | "gap" if size := self._size(operands[0]):
                items, position, *rest = operands
                origin = position.operands[1] if ir.is_op(position, "offset") else None
                site = self._site(node, items, is_gap=check == "gap")
                offset = _within(position, shifted(size, check == "gap"), origin, site)
                return changed(node, operands=(items, offset, *rest))
            case "input":
                return self._guarded("received", node, node)
            case "own":  # After the operands, whose calls may be on other lines.
                count = _FILE_NAMES.get(node.name, 0)
                names = tuple(self._guarded("in_folder", x, node) for x in operands[:count])
                given = names + operands[count:]
                told = self._guarded("then_at", given[-1], node)
                return changed(node, operands=(*given[:-1], told))
            case "" if node.name in _WHOLE_PIECES and not self._cuts_pieces_short:
                if operands[-1] != ir.length(operands[0]):  # That stands for all the rest.
                    return ir.Op(node.type, _WHOLE_PIECES[node.name], (*operands, self._site(node)))
            case "" if node.name == "part" and ir.is_op(end := operands[2], "offset"):
                return self._part(node, end.operands[1])
            case "" if node.name == "address" and root_of(operands[0]) in self._mortal:
                return ir.Op(node.type, "mortal", (node, ir.variable(_LIFETIME)))
        return node

    def _part(self, node: ir.Op, origin: ir.Expression) -> ir.Expression:
        """An empty part may lie anywhere."""
        items, first, past = node.operands
        size = self._size(items)
        if size is None or not is_plain(first, past):
            return node
        is_empty = ir.truth("at_most", past, first)
        site = self._site(node, items)
        start, last = (_within(x, size, origin, site) for x in (first, shifted(past, -1)))
        ends = (ir.Conditional(d.LONG, is_empty, integer(0), x) for x in (start, shifted(last, 1)))
        return changed(node, operands=(items, *ends))

    def _divisor(self, value: ir.Expression, node: ir.Node) -> ir.Expression:
        is_safe = constant(value) or (isinstance(value, ir.Literal) and value.value)
        return value if is_safe else self._guarded("nonzero", value, node)

    def _overflows(self, name: str, type_: d.DataType) -> bool:
        if type_.kind == "number":
            return self._overflow and name in _ON_NUMBERS
        return self._overflow and type_.kind == "long" and OPERATIONS[name].check == "overflow"

    def _without_overflow(self, node: ir.Op) -> ir.Expression:
        if node.type.kind == "number":
            sign = integer(_ON_NUMBERS.index(node.name))
            return ir.Op(node.type, "fitting_number", (sign, *node.operands, self._site(node)))
        if node.name == "power":
            return ir.Op(d.LONG, "fitting_power", (*node.operands, self._site(node)))
        sorts = OPERATIONS[node.name].takes
        wide = tuple(
            ir.Convert(d.WIDE, each) if sort == sorts[0] != "items" else each
            for sort, each in zip(sorts, node.operands, strict=True)
        )
        return self._guarded("fits", changed(node, type=d.WIDE, operands=wide), node, d.LONG)


def _within(
    offset: ir.Expression, size: ir.Expression, origin: ir.Expression | None, site: ir.Literal
) -> ir.Expression:
    return ir.Op(d.LONG, "within", (offset, size, origin or integer(0), site))


def _may_fail(node: ir.Node) -> bool:
    if isinstance(node, ir.Convert):
        return node.operand.type.kind == "string"
    if isinstance(node, ir.Op):
        return node.name in _MAY_FAIL_BY_ITSELF
    grows = isinstance(node, ir.Index) and node.grows
    return grows or isinstance(node, ir.Call | ir.Native | ir.New | ir.Unpack)


def _is_report(node: ir.Node) -> bool:
    done = node.expression if isinstance(node, ir.Evaluate) else None
    return isinstance(done, ir.Op) and OPERATIONS[done.name].effect == "reports"


def _name_of(items: ir.Expression) -> str:
    while isinstance(items, ir.Index):
        items = items.base
    if isinstance(items, ir.Field):
        return items.name
    symbol = root_of(items)
    return symbol.name if symbol else ""
