"""The reader's answers as an outline."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, takewhile

from pseudocc.diagnostics import Span
from pseudocc.dialects.catalogue import AS_READ
from pseudocc.reader.answers import Row, Rows, functions_in, nodes_in
from pseudocc.reader.lifting.statements import lifted, with_reads_joined
from pseudocc.reader.lifting.trees import PASS
from pseudocc.reader.lifting.values import Lifter
from pseudocc.reader.looking_back import looks_back, spelt_out
from pseudocc.reader.turns import step_number
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Outline, Statement
from pseudocc.syntax.text.line import Line


@dataclass(frozen=True)
class Answered:
    """A line with its answers, the chosen one first. With none, it was not understood."""

    line: Line
    answers: tuple[Rows, ...]
    sureness: float

    @property
    def rows(self) -> Rows:
        return self.answers[0] if self.answers else ()


@dataclass
class _Node:
    """A row's actions. If it has a `body`, the last of them is its header."""

    at: int
    actions: list[t.Action]
    body: "list[_Node] | None" = None
    label: str | None = None
    comments: tuple[str, ...] = ()

    def lies_in(self, at: int) -> bool:
        return self.at == at and all(each.lies_in(at) for each in self.body or ())


def names_in(rows: Sequence[Row]) -> Iterator[str]:
    for node in nodes_in(rows):
        if name := getattr(node, "id", None) or getattr(node, "arg", None):
            yield name


def _heaps_in(rows: Sequence[Row]) -> Iterator[str]:
    for node in nodes_in(rows):
        match node:
            case ast.Call(ast.Name("heappush"), [ast.Name(name), _]):
                yield name


def _texts_in(rows: Sequence[Row]) -> set[str]:
    """The names that surely hold no number. One that is tested for "done" may hold either."""
    texts, others = set[str](), set[str]()
    for node in nodes_in(rows):
        match node:
            case ast.Assign(
                [ast.Name(name)],
                ast.Constant(str()) | ast.Call(ast.Name("read_word" | "read_line")),
            ):
                texts.add(name)
            case ast.For(ast.Name(name), ast.Name(whole)) | ast.comprehension(
                ast.Name(name), ast.Name(whole)
            ) if whole in texts and "digit" not in name:
                texts.add(name)
            case ast.Assign(
                [ast.Name(name)], ast.Constant() | ast.Call(ast.Name("read" | "int" | "float"))
            ):
                others.add(name)
            case ast.Compare(ast.Name(name), _, [ast.Constant(str())]):
                others.add(name)
    return texts - others


def is_vague(reading: t.Action) -> bool:
    return t.Builtin("vague") in t.descend(reading)


def steps_jumped_to(reading: t.Action) -> list[str]:
    return [n.label for n in t.descend(reading) if isinstance(n, t.Jump) and n.kind == "goto"]


def reading_of(rows: Rows, lifter: Lifter) -> t.Action:
    """One line's rows by themselves, with the blocks that end in it written on the line."""
    least = min((row.depth for row in rows), default=0)
    top: list[_Node] = []
    blocks = [top] * (max((row.depth for row in rows), default=least) + 1)
    for row in rows:
        _place(_node(0, row, lifter), row.depth, blocks)
    return _one(_actions(top))


def outline_of(answered: Sequence[Answered]) -> Outline:
    lines = list(_spelt_out(answered))
    rows = [row for each in lines for row in each.rows]
    lifter = Lifter(names_in(rows), functions_in(rows), set(_heaps_in(rows)), _texts_in(rows))
    builder = _Builder(lines, lifter)
    top, title = builder.tree()
    _free_counters(top, lifter)
    return Outline(builder.statements(top), AS_READ, title)


def _spelt_out(lines: Sequence[Answered]) -> Iterator[Answered]:
    """What a later line adds to a loop stands apart, so that the loop's lines keep their rivals."""
    placed = groupby(spelt_out([each.rows for each in lines]), lambda each: each.line)
    by_line = {at: list(group) for at, group in placed}
    for at, each in enumerate(lines):
        runs = groupby(by_line.get(at, ()), lambda each: each.is_added)
        parts = [tuple(each.row for each in run) for _, run in runs]
        if not parts:
            yield replace(each, answers=((),) * bool(each.answers))
        for number, rows in enumerate(parts):
            rivals = (other for other in each.answers[1:] if not looks_back(other))
            line = replace(each.line, comments=()) if number else each.line
            yield Answered(line, (rows, *(rivals if rows == each.rows else ())), each.sureness)


def _node(at: int, row: Row, lifter: Lifter) -> _Node:
    if row.word == "else":
        return _Node(at, [t.Else()], [])
    return _Node(at, lifted(lifter, row.node, row.word == "elif"), [] if row.word else None)


def _place(node: _Node, depth: int, blocks: list[list[_Node]]) -> None:
    """`blocks` holds the open block at each depth."""
    blocks[depth].append(node)
    del blocks[depth + 1 :]
    if node.body is not None:
        header = node.actions[-1]
        if isinstance(header, t.Header) and header.inline:
            node.body.append(_Node(node.at, list(header.inline)))
            node.actions[-1] = replace(header, inline=())
        blocks.append(node.body)


def _free_counters(nodes: list[_Node], lifter: Lifter) -> None:
    """In `for score in range(n): score = read()`, what is read must not steer the loop."""
    for node in (each for each in nodes if each.body):
        body, loop = node.body or [], node.actions[-1]
        _free_counters(body, lifter)
        if isinstance(loop, t.For) and _replaces(_one(_actions(body)), t.Name(loop.variable)):
            counter = lifter.fresh("turn")
            node.actions[-1] = replace(loop, variable=counter.text)
            body.insert(0, _Node(node.at, [t.Assign(t.Name(loop.variable), counter)]))


def _replaces(action: t.Action, name: t.Name) -> bool:
    for node in t.descend(action):
        match node:
            case t.Read(targets) if name in targets:
                return True
            case t.Assign(target, value, "") if target == name and name not in t.descend(value):
                return True
    return False


def _actions(nodes: list[_Node]) -> list[t.Action]:
    found: list[t.Action] = []
    for node in nodes:
        found += node.actions
        if node.body and isinstance(header := found[-1], t.Header):
            found[-1] = replace(header, inline=tuple(_actions(node.body)))
    return with_reads_joined(found)


def _one(actions: list[t.Action]) -> t.Action:
    return actions[0] if len(actions) == 1 else t.Sequence(tuple(actions)) if actions else PASS


class _Builder:
    def __init__(self, lines: Sequence[Answered], lifter: Lifter) -> None:
        self._lines, self._lifter = lines, lifter
        self._labels: set[str] = set()

    def tree(self) -> tuple[list[_Node], tuple[str, ...]]:
        """Lines that say nothing to do become comments on the next statement, or the title."""
        top: list[_Node] = []
        blocks, title = [top], None
        comments: list[str] = []
        wanted, labels = self._jumped_to(), list[tuple[int, str]]()
        for at, each in enumerate(self._lines):
            line = each.line
            is_step = line.text or line.label
            if is_step and (label := step_number(line.span.text) or "") in wanted - self._labels:
                labels.append((at, label))
                self._labels.add(label)
            comments += line.comments
            if each.answers and not each.rows:
                comments += [line.text] * bool(line.text)
                continue
            if title is None:
                title, comments = tuple(comments), []
            nodes = [(_node(at, row, self._lifter), row.depth) for row in each.rows]
            first, depth = (nodes := nodes or [(_Node(at, []), len(blocks) - 1)])[0]
            first.comments, comments = tuple(comments), []
            if labels and labels[-1][0] == at:
                first.label = labels.pop()[1]
            blocks[depth] += self._landings(labels)
            for node, depth in nodes:
                _place(node, depth, blocks)
        top += self._landings(labels)
        return top, title or ()

    def _jumped_to(self) -> set[str]:
        return {
            str(node.args[0].value)
            for each in self._lines
            for row in each.rows
            for node in ast.walk(row.node)
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "goto"
            if node.args and isinstance(node.args[0], ast.Constant)
        }

    def _landings(self, labels: list[tuple[int, str]]) -> list[_Node]:
        """Steps that do nothing, but that a jump goes to."""
        found = [_Node(at, [PASS], label=label) for at, label in labels]
        labels.clear()
        return found

    def statements(self, nodes: list[_Node]) -> tuple[Statement, ...]:
        """What lies wholly in one line is one statement."""
        found: list[Statement] = []
        while nodes:
            first = nodes[0]
            count = len(list(takewhile(partial(_is_inline, at=first.at), nodes)))
            own, nodes = nodes[: count or 1], nodes[count or 1 :]
            answered = self._lines[first.at]
            span = Span(answered.line.span.line, answered.line.span.text)
            readings = self._readings(
                answered, _one(_actions(own) if count else first.actions), own
            )
            body = None if count else self.statements(first.body or [])
            marks = first.comments, None, first.label, answered.sureness
            found.append(Statement(answered.line.text, span, body, readings, *marks))
        return tuple(found)

    def _readings(self, line: Answered, chosen: t.Action, own: list[_Node]) -> tuple[t.Action, ...]:
        """The other answers join in where the statement is all that its line says."""
        if not line.answers or not self._can_run(chosen):
            return ()
        is_header = not own[0].lies_in(own[0].at)
        if len(line.rows) != (1 if is_header else _count(own)):
            return (chosen,)
        alike = (rows for rows in line.answers[1:] if not is_header or len(rows) == 1)
        others = (reading_of(rows, self._lifter) for rows in alike)
        fitting = (each for each in others if not (is_header and getattr(each, "inline", False)))
        return chosen, *(each for each in fitting if self._can_run(each))

    def _can_run(self, reading: t.Action) -> bool:
        return not is_vague(reading) and self._labels.issuperset(steps_jumped_to(reading))


def _is_inline(node: _Node, at: int) -> bool:
    is_function = any(isinstance(action, t.Function) for action in node.actions)
    return node.lies_in(at) and node.body != [] and not is_function


def _count(nodes: list[_Node]) -> int:
    return sum(1 + _count(node.body or []) for node in nodes)
