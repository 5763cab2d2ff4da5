"""Statements as rows of Python. The loops and jumps that it lacks are gone by now."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant, shifted, split_offset, unconverted
from pseudocc.ir.effects import root_of
from pseudocc.ir.walking import changed, symbols_in
from pseudocc.targets.listing import INDENT, Row, indented
from pseudocc.targets.python import code as c
from pseudocc.targets.python import streams
from pseudocc.targets.python.changes import Change, Spelt, takes_steps
from pseudocc.targets.python.code import Code, form
from pseudocc.targets.python.copies import last_uses
from pseudocc.targets.python.declarations import declaration
from pseudocc.targets.python.expressions import Speller


@dataclass
class Writer:
    speller: Speller
    is_top_level: bool = False
    own: set[ir.Symbol] = field(default_factory=set)
    """The variables that end with the function."""
    scopes_hold: bool = True
    """Whether each variable is used only in the block that declares it."""

    def rows(self, body: ir.Body) -> list[Row]:
        rows: list[Row] = []
        s, last = self.speller, last_uses(body) if self.scopes_hold else {}
        for at, node in enumerate(body):
            s.locals.given_away = self.own if isinstance(node, ir.Return) else last.get(at, set())
            if isinstance(node, ir.Declare):
                is_set = self.scopes_hold and s.first_uses.is_set_first(node.symbol, body[at + 1 :])
                rows += [Row(text, node.span) for text in declaration(s, node, is_set)]
            else:
                rows += self._rows(node)
        return rows

    def _rows(self, node: ir.Statement) -> list[Row]:
        s = self.speller
        match node:
            case ir.Select(branches):
                rows = []
                for at, branch in enumerate(_chained(branches)):
                    s.locals.given_away = set()
                    test = branch.condition and s.test(branch.condition).text
                    # An `else` comes first only where its `if` was not understood.
                    head = f"{'elif' if at else 'if'} {test or True}" if test or not at else "else"
                    rows += self.block(head, branch, branch.body)
                return rows
            case ir.While(test, body):
                return self.block(f"while {s.test(test).text}", node, body)
            case ir.For():
                return self._counting(node)
            case ir.ForEach():
                return self._visiting(node)
            case ir.Block(body):
                return self.rows(body)
        return [Row(text, node.span) for text in self._simple(node)]

    def block(self, head: str, owner: ir.Node, body: ir.Body) -> list[Row]:
        return [Row(f"{head}:", owner.span), *suite(self.rows(body))]

    def _simple(self, node: ir.Statement) -> Sequence[str]:
        s, change = self.speller, Change(self.speller)
        match node:
            case ir.Evaluate(ir.Store(_, _, ir.Op(_, "prompted", (prompt, asked)), "") as store):
                change.run(c.call("print", s.code(prompt)))
                change.make(changed(store, value=asked))
            case ir.Evaluate(expression) if takes_steps(expression):
                change.make(expression)
            case ir.Evaluate(expression):
                return [s.code(expression).text]
            case ir.Print(items):
                return streams.output(s, items)
            case ir.Read(targets):
                return [line for target in targets for line in self._reading(node, target)]
            case ir.Return():
                return [self._returning(node.value)]
            case ir.Unpack(targets, value):
                change.assign_all(list(targets), self._parts(targets, value))
            case ir.Jump(kind):
                return ["sys.exit()" if kind == "stop" else kind]
            case ir.Remark():
                return [""]
        return change.statements

    def _returning(self, value: ir.Expression | None) -> str:
        s = self.speller
        if self.is_top_level:
            return f"sys.exit({s.code(value).text if value and constant(value) != 0 else ''})"
        if isinstance(value, ir.Build) and value.type.kind == "pair" and value.items[1:]:
            return f"return {s.stored(value).text[1:-1]}"
        return f"return {s.stored(value).text}" if value else "return"

    def _parts(self, targets: tuple[ir.Expression, ...], value: ir.Expression) -> list[Code] | Code:
        s, count = self.speller, len(targets)
        is_pair = value.type.kind == "pair"
        wanted = d.DataType("pair", tuple(target.type for target in targets))
        if isinstance(value, ir.Build):
            pairs = zip(value.items, wanted.parts, strict=True)
            return [s.stored(x if x.type.kind == to.kind else ir.Convert(to, x)) for x, to in pairs]
        found = value.type if is_pair else d.DataType("pair", (value.type.element,) * count)
        code = s.stored(value)
        if not is_pair:
            code = form(f"first_items($0, {count})" if s.is_checked else f"$0[:{count}]", code)
        if all(a.kind == b.kind for a, b in zip(found.parts, wanted.parts, strict=True)):
            return code
        return s.code(ir.Convert(wanted, Spelt(found, code)))

    def _reading(self, read: ir.Read, target: ir.Expression, depth: int = 0) -> list[str]:
        s, change, type_ = self.speller, Change(self.speller), target.type
        if isinstance(target, ir.Index | ir.Field):
            target = change.pinned(target)
        if type_.kind == "array":
            text = streams.checked_value(s, read, type_)
            change.run(form(r'laid_over($0, $1 + "\0")', s.code(target), text))
        elif type_.is_container:
            index = Spelt(d.LONG, Code("index" + str(depth + 1) * bool(depth)))
            inner = self._reading(read, ir.Index(type_.element, target, index), depth + 1)
            head = f"for {index.code.text} in range(len({s.code(target).text})):"
            return [*change.statements, head, *(INDENT + line for line in inner)]
        else:
            change.assign(target, streams.checked_value(s, read, type_))
        return change.statements

    def _counter(self, symbol: ir.Symbol, is_new: bool, loop: ir.Node) -> tuple[list[Row], str]:
        s = self.speller
        if symbol not in s.locals.boxed and not is_new:
            s.locals.assigned.add(symbol)
        box = Row(f"{s.names.of(symbol)} = Ref(0)", loop.span)
        return [box] * (is_new and symbol in s.locals.boxed), s.code(ir.variable(symbol)).text

    def _counting(self, loop: ir.For) -> list[Row]:
        s = self.speller
        before, name = self._counter(loop.counter.symbol, loop.declares, loop)
        if loop.counter.symbol.is_ours and loop.counter.symbol not in symbols_in(loop.body):
            name = "_"
        step = s.code(loop.step)
        if loop.direction == "by_sign":
            falling, rising = (self._end(loop, is_down) for is_down in (True, False))
            end = form("$0 if $1 < 0 else $2", falling, step, rising)
        else:
            end = self._end(loop, loop.direction == "down")
            step = form("-$0", step) if loop.direction == "down" else step
        arguments = [s.code(loop.start), end, step]
        if step.text == "1":
            arguments = arguments[arguments[0].text == "0" : 2]
        inside = self._kept_inside(loop) - s.locals.inside
        s.locals.inside |= inside
        rows = self.block(f"for {name} in {c.call('range', *arguments).text}", loop, loop.body)
        s.locals.inside -= inside
        return before + rows

    def _end(self, loop: ir.For, is_down: bool) -> Code:
        """The first value that the counter does not take."""
        stop = loop.stop
        if stop.type.is_fractional:
            rounding = "floor" if is_down != loop.inclusive else "ceil"
            stop = ir.Op(d.REAL, rounding, (stop,))
        stop = stop if stop.type.is_integer else ir.Convert(d.LONG, stop)
        if "unsigned" in stop.type.spelling or stop.type.kind == "size":
            stop = Spelt(d.LONG, self.speller.code(stop))
        return self.speller.code(shifted(stop, loop.inclusive * (-1 if is_down else 1)))

    def _kept_inside(self, loop: ir.For) -> set[tuple[ir.Expression, ir.Expression]]:
        is_down = loop.direction == "down"
        highest, offset = split_offset(loop.start if is_down else loop.stop)
        match highest and unconverted(highest):
            case ir.Op(_, "length", (items,)) if offset + (is_down or loop.inclusive) <= 0:
                if not self.speller.effects.of(loop.body).bears_on(ir.length(items)):
                    return {(items, loop.counter)}
        return set()

    def _visiting(self, loop: ir.ForEach) -> list[Row]:
        s, items = self.speller, loop.collection
        before, name = self._counter(loop.symbol, True, loop)
        changes = s.effects.of(loop.body).changed
        may_change = root_of(items) in changes
        is_copied = may_change or (loop.symbol in changes and s.sharing.changes(loop.symbol.type))
        is_sorted = items.type.kind in ("set", "map")
        is_copied = is_copied and (not is_sorted or s.sharing.changes(items.type.element))
        code = s.stored(items) if is_copied and not loop.aliases else s.code(items)
        if is_sorted:
            code = form("sorted($0.items())" if items.type.kind == "map" else "sorted($0)", code)
        if loop.symbol.type.kind == "real" and items.type.element.kind != "real":
            code = form("map(float, $0)", code)
        return before + self.block(f"for {name} in {code.text}", loop, loop.body)


def suite(rows: list[Row]) -> list[Row]:
    is_empty = not any(row.code.strip() for row in rows)
    return indented([*rows, *[Row("pass")] * is_empty])


def _chained(branches: tuple[ir.Branch, ...]) -> tuple[ir.Branch, ...]:
    """An `else` of ours that holds only an `if` is an `elif`."""
    match branches[-1]:
        case ir.Branch(None, (ir.Select(more),)) if branches[-1].span == ir.NOWHERE:
            return (*branches[:-1], *_chained(more))
    return branches
