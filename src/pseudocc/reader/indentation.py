"""What the writer's indentation says of an answer's depth."""

import ast
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pseudocc.reader.answers import Rows
from pseudocc.reader.looking_back import in_words
from pseudocc.syntax.text.line import Line

_STEP = 2
"""One column more may only be a step's number gaining a digit."""


def margins_of(lines: Sequence[Line]) -> list[int]:
    """In a text with no indentation, an `End if` shows as well how far its block goes."""
    margins = [len(line.margin.expandtabs(4)) for line in lines]
    written = [margin for margin, line in zip(margins, lines, strict=True) if line.text]
    if not _are_level(written):
        return margins
    words = [re.findall("[a-z]+", line.text.casefold()) for line in lines]
    for kind in ("if", "while", "for"):
        for start, end in _brackets(words, kind):
            for at in range(start + 1, end):
                margins[at] += 2 * _STEP
    return margins


def _are_level(margins: Collection[int]) -> bool:
    return max(margins, default=0) - min(margins, default=0) < _STEP


def _brackets(lines: Sequence[list[str]], kind: str) -> list[tuple[int, int]]:
    """The stretches that such blocks enclose. None, unless each of them is closed."""
    found: list[tuple[int, int]] = []
    starts: list[int] = []
    for at, words in enumerate(lines):
        is_other_case = kind == "if" and words[:1] in (["else"], ["elseif"], ["otherwise"])
        if "".join(words) == f"end{kind}" or (is_other_case and starts):
            if not starts:
                return []
            found.append((starts.pop(), at))
            starts += [at] * is_other_case
        elif words[:1] == [kind]:
            starts.append(at)
    return [] if starts else found


def lacks_header(margin: int, next_margin: int, rows: Rows) -> bool:
    """Whether the next line is indented under an answer that has no block for it."""
    return bool(rows) and next_margin >= margin + _STEP and not any(row.word for row in rows)


@dataclass
class _Block:
    depth: int
    margin: int
    is_indented: bool | None = None
    """Whether the writer set its first line further in than its header."""


class Indentation:
    """A block whose first line is indented holds the lines that are, and no others."""

    def __init__(self, margins: Collection[int]) -> None:
        self._open: list[_Block] = []
        self._is_flat = _are_level(margins)

    def disagrees(self, margin: int, rows: Rows) -> bool:
        if not rows or rows[0].word in ("elif", "else"):  # "No:" may stand under its question.
            return False
        depth = rows[0].depth
        # The test of "repeat ... until" stands level with "repeat", but inside its loop.
        ends_loop = any(isinstance(row.node, ast.Break) for row in in_words(rows))
        return any(
            (depth <= block.depth)
            if margin > block.margin
            else depth > block.depth and not ends_loop
            for block in self._open
            if block.is_indented
        )

    def note(self, margin: int, rows: Rows) -> None:
        for block in self._open if rows else ():
            if block.is_indented is None:
                block.is_indented = margin > block.margin
        for row in rows:
            self._open = [block for block in self._open if block.depth < row.depth]
            self._open += [_Block(row.depth, margin)] * bool(row.word)
        if rows and not rows[-1].word:  # Blocks that began on this line may also end on it.
            for at, block in enumerate(each for each in self._open if each.is_indented is None):
                # Only a loop in a text with no indentation may go on unmarked.
                is_marked = not self._is_flat or rows[0].word in ("if", "elif", "else")
                block.is_indented = is_marked and not at
