"""What a system is shown of a program. Nothing here reads the code of an annotated row."""

import itertools
from dataclasses import dataclass, replace

from pseudocc import syntax
from pseudocc.diagnostics import Span
from pseudocc.dialects.catalogue import SPOC
from pseudocc.propose.model.context import PRINT_WORDS
from pseudocc.spoc.dataset import Program, Row
from pseudocc.syntax.outline import Outline, Statement
from pseudocc.targets.cpp.text.parsing import without_block_braces

INTEGERS_AS_WRITTEN = (("integers", "32 bits"),)
"""The answer under which a line can stand among gold lines, whose `int` has 32 bits."""
_CONTROL = frozenset("if else otherwise for while loop".split())


@dataclass
class _Node:
    line: int
    row: Row
    indent: int
    body: "list[_Node] | None" = None


def outline_of(program: Program, *, readings: bool = True) -> Outline:
    """The published protocol: the pseudocode, the indents, and the code of rows without text.

    A statement's `span.line` is its row's index plus 1. `readings=False` skips the grammar.
    """
    return Outline(_statements(_nest(program.rows), readings), SPOC)


def typed_lines(program: Program) -> dict[int, str]:
    """As a person would type it, by row: no `main`, no braces, no last `return 0`."""
    lines = {}
    main = _rows_of_main(program.rows)
    for index, row in enumerate(program.rows):
        text = row.text
        ends_main = index in main and index + 1 not in main and row.indent == 1
        if not row.annotated and row.code == "return 0;" and not ends_main:
            text = "return 0"
        if text:
            lines[index] = "    " * max(0, row.indent - (index in main)) + text
    return lines


def without_gold(program: Program) -> Program:
    """The program with the code of its annotated rows blanked."""
    rows = tuple(replace(row, code="") if row.annotated else row for row in program.rows)
    return replace(program, rows=rows)


def _rows_of_main(rows: tuple[Row, ...]) -> range:
    """The indices of the rows between `int main() {` and its closing brace."""
    given = [(index, row) for index, row in enumerate(rows) if not row.annotated]
    start = next((index for index, row in given if "main(" in row.code), len(rows))
    ends = (index for index, row in given if index > start and _closes(row) and row.indent == 0)
    return range(start + 1, next(ends, len(rows)))


def _closes(row: Row) -> bool:
    return not row.annotated and row.code in ("}", "};")


def _words(row: Row) -> list[str]:
    return row.text.lower().replace('"', ' " ').replace("(", " ( ").split() or [""]


def indents(rows: tuple[Row, ...]) -> list[int]:
    """The rows' indents, with labels moved in to the level of the statement that they mark."""
    levels = [row.indent for row in rows]
    main = _rows_of_main(rows)
    for index, (row, following) in enumerate(itertools.pairwise(rows)):
        outdented = index > 0 and row.indent < rows[index - 1].indent
        if (index in main and row.indent == 0) or (outdented and "label" in _words(row)):
            levels[index] = max(row.indent, following.indent + _closes(following))
    return levels


def _nest(rows: tuple[Row, ...]) -> list[_Node]:
    top: list[_Node] = []
    path: list[_Node] = []  # The latest row at each level that is still open.
    for line, (row, indent) in enumerate(zip(rows, indents(rows), strict=True), start=1):
        last = path[-1] if path and path[-1].indent == indent else None
        if last and not row.annotated and row.code == "{" and _words(last.row)[0] in _CONTROL:
            continue  # The brace of the header above it.
        if last and _closes(row) and last.line == line - 1:
            last.body = []
        while path and (path[-1].indent >= indent or _words(path[-1].row)[0] in PRINT_WORDS):
            path.pop()  # A row deeper than a print continues it: `<< "\n";`.
        if _closes(row):
            continue
        if path and path[-1].body is None:
            path[-1].body = []
        if not row.annotated and row.code in (";", ""):
            continue
        node = _Node(line, row, indent)
        siblings = path[-1].body if path else top
        assert siblings is not None
        siblings.append(node)
        path.append(node)
    return top


def _statements(nodes: list[_Node], readings: bool) -> tuple[Statement, ...]:
    return tuple(_statement(node, readings) for node in nodes)


def _statement(node: _Node, readings: bool) -> Statement:
    row, span = node.row, Span(node.line, node.row.text)
    body = None if node.body is None else _statements(node.body, readings)
    if not row.annotated:
        return Statement("", span, body, given=without_block_braces(row.code))
    if not readings:
        return Statement(row.text, span, body)
    line = row.text, SPOC, body is not None
    return Statement(
        row.text, span, body, syntax.readings_of(*line), strain=syntax.strain_of(*line)
    )
