"""Statements as rows of C++."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from pseudocc.ir import nodes as ir
from pseudocc.ir.algebra import advance_of, constant
from pseudocc.ir.effects import is_plain, root_of
from pseudocc.ir.walking import changed, has, symbols_in
from pseudocc.targets.cpp import code as c
from pseudocc.targets.cpp import operations, streams
from pseudocc.targets.cpp.declarations import Storage, declarations, function_header
from pseudocc.targets.cpp.expressions import Speller
from pseudocc.targets.cpp.text.layout import lay_out
from pseudocc.targets.cpp.text.parsing import parse
from pseudocc.targets.listing import Row, indented


@dataclass
class Writer:
    """A Hole is written as nothing, so that a line with one ends with its header."""

    speller: Speller
    storage: Storage = Storage.STATIC
    constants: set[ir.Symbol] = field(default_factory=set)

    def rows(self, body: ir.Body, storage: Storage | None = None) -> list[Row]:
        rows: list[Row] = []
        storage = storage or self.storage
        for _, group in groupby(body, lambda x: _key(x) if isinstance(x, ir.Declare) else id(x)):
            run = list(group)
            if declared := [each for each in run if isinstance(each, ir.Declare)]:
                for each in declared:
                    if each.is_constant and symbols_in([each]) <= self.constants and is_plain(each):
                        self.constants.add(each.symbol)
                texts = declarations(self.speller, declared, storage, self.constants)
                rows += [Row(text, run[0].span) for text in texts]
            else:
                for statement in run:
                    self._add(rows, statement)
        return rows

    def _add(self, rows: list[Row], node: ir.Statement) -> None:
        s, span = self.speller, node.span
        match node:
            case ir.Select(branches, continues):
                for at, branch in enumerate(branches):
                    words = ["else"] * (continues or at > 0)
                    words += [f"if ({s.test(branch.condition).text})"] if branch.condition else []
                    is_open = at < len(branches) - 1
                    block = self._block(" ".join(words), branch, branch.body, is_open)
                    _follow(rows, block, words[0])
            case ir.While(test, body):
                rows += self._block(f"while ({s.test(test).text})", node, body)
            case ir.DoWhile(body, tail):
                rows += self._block("do", node, body, braces=True)
                if tail:
                    self._add(rows, tail)
            case ir.Tail(test):
                _follow(rows, [Row(f"while ({s.test(test).text});", span)], "tail")
            case ir.For():
                rows += self._counting(node)
            case ir.Loop(setup, test, advance, body):
                first = ", ".join(
                    row.code.removesuffix(";") for row in self.rows(setup, Storage.STATIC)
                )
                middle = f" {s.test(test).text}" if test else ""
                last = ", ".join(self._effect(step) for step in advance)
                rows += self._block(f"for ({first};{middle};{' ' * bool(last)}{last})", node, body)
            case ir.ForEach():
                rows += self._block(self._visiting(node), node, node.body)
            case ir.Function():
                rows += self._block(function_header(s, node), node, node.body, braces=True)
            case ir.Block(body):
                rows += [Row("{", span), *indented(self.rows(body)), Row("}", span)]
            case ir.Opaque(code, _, _, body):
                line = parse(code)
                *before, last = lay_out(line) if line else [code]
                found = [Row(last, span)] if body is None else self._block(last, node, body, True)
                _follow(rows, [*(Row(text, span) for text in before), *found], code.split()[0])
            case _:
                rows += [Row(text, span) for text in self._simple(node)]

    def _block(self, head: str, owner: ir.Node, body: ir.Body, braces: bool = False) -> list[Row]:
        """A body of one short statement from the same line stays on that line."""
        span = owner.span
        if body == (ir.Hole(),):
            return [Row(head, span)]
        inner = self.rows(body, Storage.LOCAL if self.storage is Storage.ONCE else None)
        only = body[0] if len(body) == 1 else None
        is_open = bool(only) and isinstance(_last(only), ir.Hole)
        is_alone = only is not None and (is_open or (len(inner) == 1 and _key(only) == _key(owner)))
        # An `else` after it could be taken for its own.
        needs_braces = braces and (type(owner) is not ir.Branch or has(body, ir.Select, ir.Opaque))
        if is_alone and inner and not needs_braces and not isinstance(only, ir.Declare | ir.Remark):
            return [Row(f"{head} {inner[0].code}", span), *inner[1:]]
        if not body and not braces:
            return [Row(f"{head} {{}}", span)]
        is_own = bool(inner) and all(row.key == (span.line, span.part) for row in inner)
        return [Row(f"{head} {{", span), *indented(inner), Row("}", span if is_own else ir.NOWHERE)]

    def _simple(self, node: ir.Statement) -> Sequence[str]:
        s = self.speller
        match node:
            case ir.Evaluate(expression):
                return [f"{self._effect(expression)};"]
            case ir.Print(items):
                return [streams.output(s, items)]
            case ir.Read():
                return streams.input_(s, node)
            case ir.Return(value):
                return [f"return {s.stored(value).text};" if value else "return;"]
            case ir.Unpack(targets, value):
                return self._unpacking(targets, value)
            case ir.Jump("stop"):
                return [f"{s.names.ours('exit')}(0);"]
            case ir.Jump(kind, label):
                return [f"goto {s.names.of(label)};" if kind == "goto" else f"{kind};"]
            case ir.Label(name):
                return [f"{s.names.of(name)}:;"]
        return [""] * isinstance(node, ir.Remark)

    def _effect(self, node: ir.Expression) -> str:
        if isinstance(node, ir.Op):
            return operations.spelt(self.speller, node, as_statement=True).text
        is_step = isinstance(node, ir.Store) and node.operation
        return self.speller.code(changed(node, gives_old=True) if is_step else node).text

    def _unpacking(self, targets: tuple[ir.Expression, ...], value: ir.Expression) -> list[str]:
        s = self.speller
        places = [s.code(target) for target in targets]
        # An element of a vector<bool> is no variable, so `tie` would not take it.
        has_bits = any(isinstance(x, ir.Index) and x.type.kind == "boolean" for x in targets)
        tied = c.call(s.names.ours("forward_as_tuple" if has_bits else "tie"), *places).text
        if value.type.kind == "pair":
            return [f"{tied} = {s.code(value).text};"]
        name = s.names.fresh("values")
        parts = (c.Code(f"{name}.at({at})") for at in range(len(places)))
        whole = c.call(s.names.ours("make_tuple"), *parts).text
        return [f"{{ auto {name} = {s.code(value).text}; {tied} = {whole}; }}"]

    def _counting(self, loop: ir.For) -> list[Row]:
        s, type_ = self.speller, loop.counter.type
        name = s.code(loop.counter).text
        setup = f"{name} = {s.stored(loop.start).item}"
        setup = f"{s.names.type(type_)} {setup}" if loop.declares else setup
        effects = s.effects.of([*loop.body, ir.Store(type_, loop.counter, loop.counter)])
        held, before = [], []
        for word, value in (("last", loop.stop), ("step", loop.step)):
            code = s.code(value)
            if not loop.live and (effects.bears_on(value) or s.effects.of([value])):
                own = s.names.fresh(word)  # Pseudocode works its bounds out once.
                if loop.declares and value.type.kind == type_.kind:
                    setup += f", {own} = {code.item}"
                else:
                    words = s.names.type(value.type)
                    before.append(Row(f"{words} {own} = {code.item};", loop.span))
                code = c.Code(own)
            held.append(code)
        stop, step = held
        up, down = (f"{name} {sign}{'=' * loop.inclusive} {stop.at(c.SHIFT)}" for sign in "<>")
        by_sign = f"{step.at(c.SHIFT)} < 0 ? {down} : {up}"
        test = {"up": up, "down": down, "by_sign": by_sign}[loop.direction]
        sign = "-" if loop.direction == "down" else "+"
        advance = f"{name}{sign * 2}" if constant(loop.step) == 1 else f"{name} {sign}= {step.item}"
        advance = advance if loop.places is None else self._effect(advance_of(loop))
        rows = [*before, *self._block(f"for ({setup}; {test}; {advance})", loop, loop.body)]
        is_jumped_over = before and self.storage is Storage.JUMPED_OVER
        return [Row("{", loop.span), *indented(rows), Row("}")] if is_jumped_over else rows

    def _visiting(self, loop: ir.ForEach) -> str:
        s, type_ = self.speller, loop.symbol.type
        items, effects = s.typed(loop.collection), s.effects.of(loop.body)
        whole = loop.collection.type
        may_move = root_of(loop.collection) in effects.changed and not loop.aliases
        if may_move and whole.kind != "array" and not whole.is_native:
            items = c.call(s.names.type(whole), items)
        words = "auto" if whole.kind == "map" else s.names.type(type_)
        is_large = type_.is_container or type_.kind in ("record", "string")
        is_viewed = is_large and loop.symbol not in effects.changed and type_.kind != "map"
        words = f"{words}&" if loop.aliases else f"const {words}&" if is_viewed else words
        return f"for ({words} {s.names.of(loop.symbol.name)} : {items.text})"


def _key(node: ir.Node) -> tuple[int, int, bool]:
    return node.span.line, node.span.part, node.span.start < node.span.end


def _last(node: ir.Node | None) -> ir.Node | None:
    """The innermost statement that a statement ends with."""
    if isinstance(node, ir.Select):
        node = node.branches[-1]
    body = getattr(node, "body", None)
    return _last(body[-1]) if body else node


def _follow(rows: list[Row], more: list[Row], word: str) -> None:
    """An `else` with a block, or a loop's tail, goes on the line of the brace before it."""
    joins = word == "tail" or (word == "else" and more[0].code.endswith("{"))
    if joins and rows and rows[-1].code == "}" and rows[-1].span in (ir.NOWHERE, more[0].span):
        rows[-1] = Row(f"}} {more[0].code}", more[0].span)
        more = more[1:]
    rows += more
