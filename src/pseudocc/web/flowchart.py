"""A program's flowcharts, one for each routine, as boxes and arrows. The page lays them out.

The shape is the IR's. A box has its writer's own words where it is the whole of a statement.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from pseudocc.ir import nodes as ir
from pseudocc.ir.operations import INPUTS
from pseudocc.ir.walking import all_in, children, has, operations_in, walk
from pseudocc.syntax.outline import Statement
from pseudocc.targets.listing import Key
from pseudocc.web.channel import Document
from pseudocc.web.ir_words import words_for

MOST_BOXES = 200
_TEST = re.compile(
    r"(?:(?:else ?|otherwise,? )?(?P<if>if)|(?:(?:loop|repeat|do) )?(?:(?P<while>while)|until))\b"
    r"\s*(?P<words>.+?)(?:,?\s+(?:then|do))?[\s:{,]*",
    re.IGNORECASE,
)
_UNSEEN = (ir.Remark, ir.Hole, ir.Record, ir.Enumeration, ir.Function)
_STEERING = (ir.Jump, ir.Label, ir.Return, ir.Select, ir.Branch, ir.Tail)


class _End(NamedTuple):
    """An arrow that has yet to be given the box that it leads to."""

    box: int
    label: str = ""


@dataclass
class _Loop:
    breaks: list[_End] = field(default_factory=list)
    continues: list[_End] = field(default_factory=list)


def flowcharts(
    program: ir.Program, statements: Mapping[Key, Statement], pinned: Container[int] = ()
) -> list[Document]:
    """The main program first. A chart that would be too large has no boxes.

    The `pinned` lines may no longer mean what they say.
    """
    functions = list(all_in(program.statements, ir.Function))
    shared = tuple(node for node in program.statements if isinstance(node, ir.Declare))
    charts = []
    for function in sorted(functions, key=lambda each: each.symbol.name != "main"):
        is_main = function.symbol.name == "main"
        parameters = ", ".join(each.symbol.name for each in function.parameters)
        chart = _Chart((*shared * is_main, *function.body), statements, pinned)
        chart.draw("Start" if is_main else f"{function.symbol.name}({parameters})", function)
        fits = len(chart.boxes) <= MOST_BOXES
        name = "Main program" if is_main else function.symbol.name
        charts.append({"name": name, "boxes": chart.boxes * fits, "arrows": chart.arrows * fits})
    return charts


def _key(node: ir.Node) -> Key:
    return node.span.line, node.span.part


def _is_plain(node: ir.Node) -> bool:
    """Whether control just passes through it."""
    return not isinstance(node, _STEERING) and getattr(node, "body", None) is None


def _is_shown(node: ir.Node) -> bool:
    if isinstance(node, ir.Declare):
        is_empty = isinstance(node.value, ir.New) and node.value.fill is None
        return node.value is not None and not is_empty and node.span.start < node.span.end
    return not isinstance(node, (*_UNSEEN, ir.Expression))


def _shape(nodes: Sequence[ir.Node]) -> str:
    if has(nodes, ir.Read, ir.Print) or operations_in(nodes).intersection(INPUTS):
        return "data"
    calls = (isinstance(each.expression, ir.Call) for each in all_in(nodes, ir.Evaluate))
    return "call" if any(calls) else "process"


class _Chart:
    def __init__(
        self, body: ir.Body, statements: Mapping[Key, Statement], pinned: Container[int]
    ) -> None:
        self.boxes: list[Document] = []
        self.arrows: list[Document] = []
        self._body = body
        self._statements = statements
        self._pinned = pinned
        self._parts: dict[Key, list[ir.Node]] = defaultdict(list)
        for node in filter(_is_shown, walk(body)):
            if not isinstance(node, ir.Select | ir.Block | ir.Label):
                self._parts[_key(node)].append(node)
        self._loops: list[_Loop] = []
        self._stops: list[_End] = []
        self._gotos: dict[str, list[_End]] = defaultdict(list)
        self._labels: dict[str, int] = {}

    def draw(self, title: str, function: ir.Function) -> None:
        ends = self._block(self._body, self._box("terminal", title, function, []))
        ends += self._stops
        if ends or len(self.boxes) in self._labels.values():
            self._box("terminal", "End", ir.Node(), ends)
        for label, jumps in self._gotos.items():
            if label in self._labels:
                self._join(jumps, self._labels[label])

    def _box(self, shape: str, text: str, node: ir.Node, ends: list[_End]) -> list[_End]:
        self.boxes.append({"shape": shape, "text": text, "line": node.span.line or None})
        self._join(ends, len(self.boxes) - 1)
        return [_End(len(self.boxes) - 1)]

    def _join(self, ends: list[_End], box: int) -> None:
        self.arrows += [{"from": end.box, "to": box, "label": end.label} for end in ends]

    def _own_words(self, node: ir.Node) -> str:
        """Without its step number and its comment."""
        statement, written = self._statements.get(_key(node)), node.span.text
        words = statement.text if statement else written.strip()
        words = words if "<-" in written else words.replace("<-", "←")
        return f"{words} (as pinned)" if node.span.line in self._pinned else words

    def _is_whole(self, node: ir.Node, count: int = 1) -> bool:
        """Whether so many nodes are all of a statement that says plainly what it does."""
        statement = self._statements.get(_key(node))
        is_plain = statement is not None and statement.sureness is None
        is_plain = is_plain and node.span.line not in self._pinned
        return is_plain and len(self._parts[_key(node)]) == count

    def _words(self, node: ir.Node) -> str:
        return (not self._is_whole(node) and words_for(node)) or self._own_words(node)

    def _block(self, body: Iterable[ir.Node], ends: list[_End]) -> list[_End]:
        for _, group in groupby(filter(_is_shown, body), _key):
            nodes = list(group)
            if self._is_whole(nodes[0], len(nodes)) and all(map(_is_plain, nodes)):
                ends = self._box(_shape(nodes), self._own_words(nodes[0]), nodes[0], ends)
                continue
            for node in nodes:
                ends = self._statement(node, ends)
        return ends

    def _statement(self, node: ir.Node, ends: list[_End]) -> list[_End]:
        match node:
            case ir.Select():
                return self._select(node, ends)
            case ir.While(condition, body):
                return self._tested_first(node, condition, body, (), ends)
            case ir.Loop(condition=condition, body=body):
                ends = self._block(node.setup, ends)
                return self._tested_first(node, condition, body, node.advance, ends)
            case ir.DoWhile():
                return self._tested_last(node, ends)
            case ir.For(body=body) | ir.ForEach(body=body):
                (head,) = self._box("loop", self._words(node), node, ends)
                ends, loop = self._rounds(body, [_End(head.box, "next")])
                self._join(ends, head.box)
                return [_End(head.box, "done"), *loop.breaks]
            case ir.Block(body=body):
                return self._block(body, ends)
            case ir.Label(name=name):
                self._labels[name] = len(self.boxes)
                return ends
            case ir.Jump():
                self._jump(node, ends)
                return []
            case ir.Return():
                self._box("terminal", self._words(node), node, ends)
                return []
        # Any other kind is a step, followed by the steps that it holds.
        inner = [each for each in children(node) if isinstance(each, ir.Statement)]
        return self._block(inner, self._box(_shape([node]), self._words(node), node, ends))

    def _jump(self, node: ir.Jump, ends: list[_End]) -> None:
        if node.kind == "goto":
            self._gotos[node.label] += ends
        elif node.kind == "stop" or not self._loops:
            self._stops += ends
        elif node.kind == "break":
            self._loops[-1].breaks += ends
        else:
            self._loops[-1].continues += ends

    def _decision(self, node: ir.Node, test: ir.Expression, ends: list[_End]) -> tuple[_End, _End]:
        """The ways out: where the test holds, and where it fails."""
        own = _TEST.fullmatch(self._own_words(node))
        words, labels = words_for(test), ("yes", "no")
        if own and self._is_whole(node) and bool(own["if"]) == isinstance(node, ir.Branch):
            words = own["words"]
            labels = labels if own["if"] or own["while"] else ("no", "yes")
        elif words is None and not isinstance(node, ir.Branch):
            labels = ("again", "done")
        text = f"{words}?" if words else self._own_words(node)
        (made,) = self._box("decision", text, node, ends)
        return _End(made.box, labels[0]), _End(made.box, labels[1])

    def _select(self, node: ir.Select, ends: list[_End]) -> list[_End]:
        after: list[_End] = []
        for branch in node.branches:
            if branch.condition is None:
                return after + self._block(branch.body, ends)
            holds, fails = self._decision(branch, branch.condition, ends)
            after, ends = after + self._block(branch.body, [holds]), [fails]
        return after + ends

    def _rounds(self, body: ir.Body, ends: list[_End]) -> tuple[list[_End], _Loop]:
        self._loops.append(loop := _Loop())
        ends = self._block(body, ends)
        self._loops.pop()
        return ends + loop.continues, loop

    def _tested_first(
        self,
        node: ir.Node,
        test: ir.Expression | None,
        body: ir.Body,
        advance: tuple[ir.Expression, ...],
        ends: list[_End],
    ) -> list[_End]:
        head, after = len(self.boxes), []
        if test is None:
            ends = self._box("process", "repeat", node, ends)
        else:
            holds, fails = self._decision(node, test, ends)
            ends, after = [holds], [fails]
        ends, loop = self._rounds(body, ends)
        for change in advance:
            ends = self._box("process", words_for(change) or self._own_words(node), node, ends)
        self._join(ends, head)
        return after + loop.breaks

    def _tested_last(self, node: ir.DoWhile, ends: list[_End]) -> list[_End]:
        if node.tail is None:
            return self._tested_first(node, None, node.body, (), ends)
        head = len(self.boxes)
        ends, loop = self._rounds(node.body, ends)
        holds, fails = self._decision(node.tail, node.tail.condition, ends)
        self._join([holds], head)
        return [fails, *loop.breaks]
