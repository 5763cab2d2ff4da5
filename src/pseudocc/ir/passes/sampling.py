"""A program that draws its input from lists of likely values, and reports how each test comes out.

Each read takes a whole number, which picks one of the values for that place. The program prints
`\\002r PLACE` when it reads, and `\\002t NUMBER OUTCOME` for each comparison and branch.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import integer
from pseudocc.ir.effects import is_plain
from pseudocc.ir.operations import COMPARISONS, INPUTS
from pseudocc.ir.walking import changed, rewritten

Value = int | float | str | tuple["Value", ...]
Choices = Callable[[ir.Expression, ir.Node], Sequence[Value]]
"""Gives the values for a place that is read into, or for a call of `input`, and its statement."""


class Sampler:
    """`pools` has the values of each place that reads."""

    def __init__(self, choices: Choices) -> None:
        self.pools: list[Sequence[Value]] = []
        self._choices = choices
        self._tests = 0

    def program(self, program: ir.Program) -> ir.Program:
        return replace(program, statements=rewritten(program.statements, self._node))

    def drawn(self, type_: d.DataType, pool: Sequence[Value]) -> ir.Expression:
        self.pools.append(pool)
        number = _reporting(ir.text(f"\x02r {len(self.pools) - 1}"), ir.Op(d.LONG, "input"))
        place = ir.Op(d.LONG, "mod_floor", (number, integer(len(pool))))
        return ir.Index(type_, _literal(d.list_of(type_), tuple(pool)), place)

    def _node(self, node: Any) -> Any:
        match node:
            case ir.Read(targets):
                values = (self.drawn(x.type, self._choices(x, node)) for x in targets)
                stores = map(ir.Store, (x.type for x in targets), targets, values)
                return tuple(ir.Evaluate(each, span=node.span) for each in stores)
            case ir.Op(type_, name, ()) if name in INPUTS:
                return self.drawn(type_, self._choices(node, node))
            case ir.Op(_, name, (left, right)) if name in COMPARISONS and is_plain(node):
                return _reporting(self._outcome(left, right), node)
            case ir.Branch(_, body) | ir.While(_, body):
                self._tests += 1
                report = ir.Print((ir.text(f"\x02t {self._tests} taken\n"),))
                return changed(node, body=(report, *body))
        return node

    def _outcome(self, left: ir.Expression, right: ir.Expression) -> ir.Expression:
        """Which side is the greater, and whether only just."""
        self._tests += 1
        cases = {"equal": ir.truth("equal", left, right)}
        if left.type.is_number:
            for name, pair in (("just over", (left, right)), ("just under", (right, left))):
                gap = ir.Op(left.type, "subtract", pair)
                is_near = ir.truth("at_most", gap, _literal(left.type, 1))
                cases[name] = ir.truth("and", ir.Op(d.BOOLEAN, "greater", pair), is_near)
            cases["over"] = ir.truth("greater", left, right)
        outcome: ir.Expression = ir.text(f"\x02t {self._tests} other")
        for name, holds in reversed(cases.items()):
            outcome = ir.Conditional(
                d.STRING, holds, ir.text(f"\x02t {self._tests} {name}"), outcome
            )
        return outcome


def _reporting(text: ir.Expression, value: ir.Expression) -> ir.Expression:
    return ir.Op(value.type, "prompted", (text, value))


def _literal(type_: d.DataType, value: Value) -> ir.Expression:
    if isinstance(value, tuple):
        return ir.Build(type_, tuple(_literal(type_.element, each) for each in value))
    return ir.Literal(type_, float(value) if type_.kind == "real" else value)
