"""A mark before each step of a program, and notes of the values that the step may have changed."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from pseudocc.diagnostics import Span
from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import integer
from pseudocc.ir.effects import root_of, stored_places
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.passes.events import Mark, Note, Sites, report
from pseudocc.ir.passes.trace import ASSIGNED, DECLARED, MENTIONED, Kind
from pseudocc.ir.walking import (
    all_in,
    changed,
    declared_by,
    declared_in,
    has,
    operations_in,
    seen_outside_own_loops,
    walk,
)

_ELEMENTS_SHOWN = 13
_JOINS_THE_LINE_BEFORE = ("else", "while", "case", "default")


def with_tracing(
    program: ir.Program, sites: Sites, steps: int, is_live: bool = False
) -> ir.Program:
    """The program reports its first `steps` steps and, if it `is_live`, when it needs input."""
    facts = _Facts(program)
    statements = []
    for node in program.statements:
        if isinstance(node, ir.Function):
            tracer = _Tracer(sites, facts, node, is_recording=steps > 0)
            start = report("start_tracing", integer(steps), integer(int(is_live)))
            node = changed(node, body=tracer.routine() if tracer.name else (start, *tracer.main()))
        statements.append(node)
    return replace(program, statements=tuple(statements))


class _Facts:
    def __init__(self, program: ir.Program) -> None:
        declarations = list(all_in(program.statements, ir.Declare))
        self.hoisted = [each for each in program.statements if isinstance(each, ir.Declare)]
        self.shared = declared_in(program.statements)
        self.constants = {each.symbol for each in declarations if each.is_constant}
        self.declared = {each.symbol for each in declarations}
        self.seen_outside_own_loops = set(seen_outside_own_loops(program.statements))
        taken = {symbol.name for symbol in declared_in(walk(program.statements))}
        self.result_name = "returned_value"
        while self.result_name in taken:
            self.result_name += "_"


class _Tracer:
    """Unless it `is_recording`, it marks only the lines that read."""

    def __init__(
        self, sites: Sites, facts: _Facts, function: ir.Function, is_recording: bool
    ) -> None:
        self.name = "" if function.symbol.name == "main" else function.symbol.name
        self._sites = sites
        self._facts = facts
        self._function = function
        self._is_recording = is_recording
        self._round_endings: list[ir.Body] = [()]

    def main(self) -> ir.Body:
        """A shared variable is declared outside it, but has its step where its line stands."""
        body = list(self._function.body)
        for each in self._facts.hoisted:
            later = (at for at, other in enumerate(body) if other.span.line >= each.span.line)
            body.insert(next(later, len(body)), each)
        hoisted = set(map(id, self._facts.hoisted))
        return tuple(each for each in self._body(body) if id(each) not in hoisted)

    def routine(self) -> ir.Body:
        function, span = self._function, self._function.span
        parameters = (changed(each, default=None) for each in function.parameters)
        opening = _run(*self._mark("call", span), *self._notes(_causes(parameters)))
        has_ended = bool(function.body) and isinstance(function.body[-1], ir.Return)
        ending = () if has_ended else _run(*self._mark("return", span))
        return (*opening, *self._body(function.body), *ending)

    def _body(self, body: Iterable[ir.Statement]) -> ir.Body:
        """A statement of the pseudocode may be several here, and is still one step."""
        traced: list[ir.Statement] = []
        marked = None
        for node in body:
            if isinstance(node, ir.Select | ir.Label) or getattr(node, "body", None) is not None:
                traced += self._compound(node)
                marked = None
                continue
            if _is_a_step(node) and marked != (node.span.line, node.span.part):
                traced += (mark := _run(*self._mark("statement", node.span, node)))
                marked = (node.span.line, node.span.part) if mark else marked
            traced += self._simple(node)
        return tuple(traced)

    def _simple(self, node: ir.Statement) -> ir.Body:
        match node:
            case ir.Return() if self.name and self._is_recording:
                return self._returning(node)
            case ir.Jump("continue"):
                return (*self._round_endings[-1], node)
            case ir.Return() | ir.Jump():
                return (node,)
        return (node, *_run(*self._notes(_causes([node]))))

    def _returning(self, node: ir.Return) -> ir.Body:
        value, type_ = node.value, self._function.result
        leaving = _run(*self._mark("return", node.span))
        if value is None:
            return (*leaving, node)
        notes = _run(*self._notes(_causes([value]))) if _may_change(value) else ()
        if type_ == d.VOID:
            return (ir.Evaluate(value, span=node.span), *notes, *leaving, changed(node, value=None))
        result = ir.Symbol(self._facts.result_name, type_, is_ours=True)
        held = ir.variable(result)
        shown = () if type_.is_native else _run(self._note(held, Note("", ASSIGNED)))
        body = (ir.Declare(result, value, span=node.span), *notes, *shown, *leaving)
        return (ir.Block((*body, changed(node, value=held)), span=node.span),)

    def _compound(self, node: ir.Statement) -> ir.Body:
        match node:
            case ir.Select(branches):
                return (changed(node, branches=tuple(self._branch(x, node) for x in branches)),)
            case ir.While(test, body):
                test = self._tested(test, node.span)
                return (changed(node, condition=test, body=self._round(body)),)
            case ir.DoWhile(body, tail):
                if tail:
                    tail = changed(tail, condition=self._tested(tail.condition, tail.span))
                return (changed(node, body=self._round(body), tail=tail),)
            case ir.Loop(setup, test, advance, body):
                test = self._tested(test or ir.TRUE, node.span, (*setup, *advance))
                return (changed(node, condition=test, body=self._round(body)),)
            case ir.For() | ir.ForEach():
                return self._counting(node)
            case ir.Opaque(code, body=tuple() as body):
                is_loop = code.startswith(("for", "while", "do"))
                notes = _run(*self._notes(_causes([changed(node, body=())])))
                mark = _run(*self._mark("condition", node.span, node)) * _is_a_step(node)
                inner = self._round(body) if is_loop else self._body(body)
                return (*mark, changed(node, body=(*notes, *inner)))
        return (changed(node, body=self._body(node.body)) if hasattr(node, "body") else node,)

    def _branch(self, branch: ir.Branch, owner: ir.Select) -> ir.Branch:
        span = branch.span if branch.span.line else owner.span
        test = branch.condition and self._tested(branch.condition, span)
        return changed(branch, condition=test, body=self._body(branch.body))

    def _counting(self, loop: ir.For | ir.ForEach) -> ir.Body:
        """Its header has a step before each round, and one more that finds the end."""
        header = changed(loop, body=())
        mark = _run(*self._mark("condition", loop.span, header))
        notes = _run(*self._notes(_causes([header])))
        left: dict[ir.Symbol | None, int] = {}
        if isinstance(loop, ir.ForEach):
            left = {root_of(loop.collection): MENTIONED} if loop.aliases else {}
        elif not loop.declares and loop.counter.symbol in self._facts.seen_outside_own_loops:
            left = {loop.counter.symbol: MENTIONED}
        body = (*notes, *self._round(loop.body, mark))
        return (*mark, changed(loop, body=body), *_run(*self._notes(left)))

    def _round(self, body: ir.Body, ending: ir.Body = ()) -> ir.Body:
        self._round_endings.append(ending)
        traced = self._body(body)
        return (*traced, *self._round_endings.pop())

    def _tested(
        self, test: ir.Expression, span: Span, before: tuple[ir.Node, ...] = ()
    ) -> ir.Expression:
        """`before` is what a loop's header does before its test."""
        start = (*self._mark("condition", span, test), *self._notes(_causes(before)))
        if _may_change(test) and (notes := self._notes(_causes([test]))):
            test = ir.truth("or", _all(test, *notes), _all(*notes, ir.FALSE))
        return _all(*start, test)

    def _mark(self, kind: Kind, span: Span, node: ir.Node | None = None) -> list[ir.Expression]:
        """A call has its marks even with no line, or the frames would be wrong."""
        is_wanted = self._is_recording or (node is not None and _reads(node))
        if not is_wanted or not (span.line or node is None):
            return []
        site = self._sites.number(Mark(span, kind, self.name))
        return [ir.truth("step", integer(site, d.INT))]

    def _notes(self, causes: dict[ir.Symbol | None, int]) -> list[ir.Expression]:
        return [
            self._note(value, Note(symbol.name, cause, symbol in self._facts.shared))
            for symbol, cause in causes.items()
            if self._is_recording and symbol and (value := self._shown(symbol))
        ]

    def _note(self, value: ir.Expression, note: Note) -> ir.Expression:
        return ir.truth("note", value, integer(self._sites.number(note), d.INT))

    def _shown(self, symbol: ir.Symbol) -> ir.Expression | None:
        type_, value = symbol.type, ir.variable(symbol)
        is_hidden = symbol.is_ours or symbol in self._facts.constants
        if is_hidden or type_.is_native or type_.kind == "function":
            return None
        if type_.kind != "array":
            return value
        if len(symbol.sizes) != 1 or symbol not in self._facts.declared:
            return None
        length = ir.Convert(d.LONG, ir.length(value))
        count = ir.Op(d.LONG, "min", (length, integer(_ELEMENTS_SHOWN)))
        return ir.Op(type_, "part", (value, integer(0), count))


def _run(*reports: ir.Expression) -> ir.Body:
    return tuple(map(ir.Evaluate, reports))


def _all(*tests: ir.Expression) -> ir.Expression:
    return reduce(lambda first, second: ir.truth("and", first, second), tests)


def _causes(nodes: Iterable[ir.Node]) -> dict[ir.Symbol | None, int]:
    """Whatever is mentioned may have changed: a call can do that through a reference."""
    causes: dict[ir.Symbol | None, int] = {}
    for part in walk(nodes):
        is_unset = isinstance(part, ir.Declare) and _is_unset(part)
        causes |= dict.fromkeys(declared_by(part), DECLARED if is_unset else ASSIGNED)
        if isinstance(part, ir.Store | ir.Read | ir.Unpack | ir.For):
            causes |= dict.fromkeys(map(root_of, stored_places(part)), ASSIGNED)
        for symbol in [part.symbol] if isinstance(part, ir.Variable) else getattr(part, "uses", ()):
            causes.setdefault(symbol, MENTIONED)
    return causes


def _may_change(value: ir.Expression) -> bool:
    return any(isinstance(part, ir.Call) or any(stored_places(part)) for part in walk([value]))


def _reads(node: ir.Node) -> bool:
    asks = any(OPERATIONS[name].effect == "reads" for name in operations_in([node]))
    return asks or has([node], ir.Read, ir.Native, ir.Opaque)


def _is_a_step(node: ir.Statement) -> bool:
    if isinstance(node, ir.Opaque):
        return not node.code.startswith(_JOINS_THE_LINE_BEFORE)
    is_implied = isinstance(node, ir.Declare) and node.span.start == node.span.end
    return not (is_implied or isinstance(node, ir.Remark))


def _is_unset(declaration: ir.Declare) -> bool:
    value, span = declaration.value, declaration.span
    return value is None or span.start == span.end or (isinstance(value, ir.New) and not value.fill)
