"""Counting the rounds of loops, to find the one that does not end."""

from dataclasses import replace
from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import integer
from pseudocc.ir.passes.events import Sites
from pseudocc.ir.walking import changed, rewritten


def with_most_rounds(program: ir.Program, sites: Sites, most: int) -> ir.Program:
    """A loop that tests a condition, or a jump back, ends the program if it goes round too often.

    It is reported as an index out of bounds, on the loop's line.
    """
    counters: list[ir.Declare] = []
    labels: set[str] = set()

    def counting(loop: ir.Statement) -> tuple[ir.Statement, ir.Statement]:
        """What starts a new count, and what each round does."""
        counters.append(ir.Declare(ir.Symbol(f"rounds_of_loop_{len(counters)}", d.LONG, 0, True)))
        count = ir.variable(counters[-1].symbol)
        bounds = (count, integer(most), integer(0), integer(sites.at(loop.span), d.INT))
        following = ir.Op(d.LONG, "add", (ir.Op(d.LONG, "within", bounds), integer(1)))
        start, step = (ir.Evaluate(ir.Store(d.LONG, count, x)) for x in (integer(0), following))
        return start, step

    def counted(node: Any) -> Any:
        match node:
            case ir.While() | ir.Loop() | ir.DoWhile():
                start, step = counting(getattr(node, "tail", None) or node)
                return start, changed(node, body=(step, *node.body))
            case ir.Label(name):
                labels.add(name)
            case ir.Jump("goto", name) if name in labels:
                return counting(node)[1], node
        return node

    statements = rewritten(program.statements, counted)
    return replace(program, statements=(*counters, *statements))
