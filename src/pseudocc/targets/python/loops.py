"""Loops in the forms that Python has: `for` over a range or over values, and `while`."""

from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import advance_of, integer
from pseudocc.ir.effects import EffectFinder, is_place
from pseudocc.ir.walking import (
    changed,
    has_jump,
    rewritten,
    seen_outside_own_loops,
    walk,
    with_children,
)
from pseudocc.targets.listing import UnspeakableError
from pseudocc.targets.python.copies import replaced_by
from pseudocc.targets.python.names import made_up
from pseudocc.targets.python.operations import negated


def only_if(test: ir.Expression, body: ir.Body, place: ir.Node) -> ir.Select:
    return ir.Select((ir.Branch(test, body, span=place.span),), span=place.span)


def assignment(target: ir.Expression, value: ir.Expression, place: ir.Node) -> ir.Statement:
    return ir.Evaluate(ir.Store(target.type, target, value), span=place.span)


def with_exits(body: ir.Body, kind: str, instead: ir.Body) -> ir.Body:
    """Replaces each `break`, or each `continue`, that belongs to the loop with this body."""

    def visit(node: Any) -> Any:
        if isinstance(node, ir.Jump) and node.kind == kind:
            return tuple(changed(each, span=node.span) for each in instead)
        return node if isinstance(node, (ir.Expression, *ir.LOOPS)) else with_children(node, visit)

    return with_children(ir.Block(body), visit).body


class LoopRewriter:
    """`taken` are the program's names, and gain those that are made up here."""

    def __init__(self, program: ir.Program, effects: EffectFinder, taken: set[str]) -> None:
        self._effects = effects
        self._taken = taken
        self._seen_outside = set(seen_outside_own_loops(program.statements))

    def body(self, statements: ir.Body) -> ir.Body:
        return rewritten(statements, self._loop)

    def _loop(self, node: Any) -> Any:
        match node:
            case ir.For() if not self._fits_a_range(node):
                return self.counting(node)
            case ir.ForEach(aliases=True):
                return self._aliasing(node)
            case ir.Loop(setup, test, advance, body):
                steps = tuple(ir.Evaluate(each, span=node.span) for each in advance)
                loop = ir.While(test or ir.TRUE, _ending_with(body, steps), span=node.span)
                return ir.Block((*setup, loop), span=node.span)
            case ir.DoWhile(body, ir.Tail(test) as tail):
                leaving = only_if(negated(test), (ir.Jump("break", span=tail.span),), tail)
                return ir.While(ir.TRUE, _ending_with(body, (leaving,)), span=node.span)
        return node

    def _fits_a_range(self, loop: ir.For) -> bool:
        """Python's counter ends on the last value, and takes no notice of being changed."""
        symbol = loop.counter.symbol
        if loop.live or not (loop.counter.type.is_integer and loop.step.type.is_integer):
            return False
        if loop.direction == "by_sign" and self._effects.of([loop.step]):
            return False
        is_private = loop.declares or symbol not in self._seen_outside
        return is_private and symbol not in self._effects.of(loop.body).changed

    def counting(self, loop: ir.For) -> ir.Statement:
        """The loop as a `while`."""
        counter, span = loop.counter, loop.span
        effects = self._effects.of([*loop.body, ir.Store(counter.type, counter, counter)])
        before, held = [], []
        for word, value in (("last", loop.stop), ("step", loop.step)):
            if not loop.live and (effects.bears_on(value) or self._effects.of([value])):
                before.append(self.declared(word, value, loop))
                value = ir.variable(before[-1].symbol)
            held.append(value)
        stop, step = held
        first: ir.Statement = assignment(counter, loop.start, loop)
        setup = (*before, first)
        if loop.declares:
            setup = (ir.Declare(counter.symbol, loop.start, span=span), *before)
        common = max(counter.type, stop.type, d.INT, key=lambda type_: d.RANKS[type_.kind])
        sides = tuple(ir.Convert(common, side) for side in (counter, stop))
        up = ir.Op(d.BOOLEAN, "at_most" if loop.inclusive else "less", sides)
        down = ir.Op(d.BOOLEAN, "at_least" if loop.inclusive else "greater", sides)
        is_falling = ir.truth("less", step, integer(0, step.type))
        tests: dict[str, ir.Expression] = {"up": up, "down": down}
        test = tests.get(loop.direction, ir.Conditional(d.BOOLEAN, is_falling, down, up))
        advance = advance_of(changed(loop, step=step))
        body = _ending_with(loop.body, (ir.Evaluate(advance, span=span),))
        return ir.Block((*setup, ir.While(test, body, span=span)), span=span)

    def _aliasing(self, loop: ir.ForEach) -> ir.Statement:
        """Python's variable shares a list or a record. Otherwise its uses become the element's."""
        items = loop.collection
        if loop.symbol not in self._effects.of(loop.body).changed or not is_place(items):
            return changed(loop, aliases=False)
        variable = ir.variable(loop.symbol)
        is_replaced = any(variable in replaced_by(node) for node in walk(loop.body))
        if variable.type.is_compound and not (is_replaced or has_jump(loop.body, "goto")):
            return loop
        if items.type.kind not in (*d.LISTS, "string"):
            raise UnspeakableError("changing the entries of a map in a loop over it", loop.span)
        counter = ir.variable(self.symbol("position", d.LONG))
        element = ir.Index(items.type.element, items, counter)
        body = rewritten(loop.body, lambda node: element if node == variable else node)
        length = ir.Op(d.LONG, "length", (items,))
        return ir.For(counter, integer(0), length, integer(1), body, False, span=loop.span)

    def visiting(self, loop: ir.ForEach) -> ir.Statement:
        """The loop as a `while`."""
        listed = d.list_of(loop.collection.type.member)
        items = self.declared("items", ir.Op(listed, "elements", (loop.collection,)), loop)
        counter, held = ir.variable(self.symbol("position", d.LONG)), ir.variable(items.symbol)
        element: ir.Expression = ir.Index(listed.element, held, counter)
        if loop.collection.type.kind == "map":
            value = ir.Index(loop.collection.type.element, loop.collection, element)
            element = ir.Build(loop.symbol.type, (element, value))
        body = (ir.Declare(loop.symbol, element, span=loop.span), *loop.body)
        length = ir.Op(d.LONG, "length", (held,))
        counting = ir.For(counter, integer(0), length, integer(1), body, False, span=loop.span)
        return ir.Block((items, self.counting(counting)), span=loop.span)

    def symbol(self, name: str, type_: d.DataType) -> ir.Symbol:
        return ir.Symbol(made_up(name, self._taken), type_, is_ours=True)

    def declared(self, name: str, value: ir.Expression, place: ir.Node) -> ir.Declare:
        return ir.Declare(self.symbol(name, value.type), value, span=place.span)


def _ending_with(body: ir.Body, ending: ir.Body) -> ir.Body:
    """The ending comes before each `continue` too."""
    return (*with_exits(body, "continue", (*ending, ir.Jump("continue"))), *ending)
