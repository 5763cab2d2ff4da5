"""A row of a table, as lines: cell after cell, with a column of line numbers kept as labels."""

import re

from pseudocc.frozen import frozen
from pseudocc.source.word.remarks import DocumentLine, Unreadable

_COLUMN_WIDTH = 4
_DEEPEST_COLUMN = 50
_LINE_NUMBER = re.compile(r"\s*(?:(?:step|line)\s*)?0*(\d{1,4}(?:\.\d{1,3})*)[.:)]?\s*", re.I)


@frozen
class Cell:
    column: int
    lines: list[DocumentLine]


def lines_of_row(cells: list[Cell]) -> list[DocumentLine]:
    """Empty cells on the left indent the row."""
    labels = _labels(cells[0]) if len(cells) > 1 else []
    filled = [cell for cell in cells[bool(labels) :] if any(x.text.strip() for x in cell.lines)]
    lines = [line for cell in filled for line in cell.lines] or [DocumentLine()]
    if len(labels) > 1 and filled and len(labels) != len(filled[0].lines):
        hint = "Give each line a row of its own, or delete the numbers."
        lines[0].remarks.append(Unreadable("line numbers that do not match the lines", hint).remark)
    used = set(map(id, filled))
    lines[0].remarks += [r for c in cells if id(c) not in used for x in c.lines for r in x.remarks]
    margin = " " * _COLUMN_WIDTH * min(filled[0].column if filled else 0, _DEEPEST_COLUMN)
    for at, line in enumerate(lines):
        label = labels[at] if at < len(labels) else ""
        # The reader counts every number as taking the room of "1."
        line.text = (f"{label}.{margin[2:] or ' '}" if label else margin) + line.text
    return lines


def _labels(cell: Cell) -> list[str]:
    """The cell's line numbers, if it holds nothing else."""
    matches = [_LINE_NUMBER.fullmatch(line.text) for line in cell.lines]
    if any(line.text.strip() and not m for line, m in zip(cell.lines, matches, strict=True)):
        return []
    labels = [match[1] if match else "" for match in matches]
    while labels and not labels[-1]:
        labels.pop()
    return labels
