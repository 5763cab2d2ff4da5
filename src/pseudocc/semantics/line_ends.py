"""Whether a print that says nothing of its line's end leaves that to a later one."""

import re

from pseudocc.semantics.model import Program
from pseudocc.semantics.output_order import Next, Output, next_outputs
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement

_NEWLINE, _SPACE = t.Constant("newline"), t.Constant("space")
_BLANK_LINE = re.compile(r"(?i)\b(blank|empty|extra|another)\b")


def find_line_ends(program: Program) -> None:
    """Fills in `endings`. A C++ programmer builds a line in pieces, and then prints its end."""
    following = next_outputs(program)
    unended = [output for output in following if not _speaks_of_end(output.action)]
    depths = {step.statement: len(step.loops) for step in program.steps}
    headings = {output for output in unended if _is_heading(output, following, depths)}
    in_row: set[Output] = set()
    count = -1
    while count < len(in_row):
        count = len(in_row)
        for output in reversed(unended):
            after = following[output]
            if None not in after and any(x in in_row or (x and _goes_on(x)) for x in after):
                in_row |= {output} - headings
    for output in unended:
        is_tight = output in following[output] and not _is_spaced(output, following[output])
        ending = "row" if output in in_row and is_tight else "none" if output in in_row else "line"
        known = program.endings.setdefault(output.statement, ending)
        program.endings[output.statement] = ending if known == ending else "line"


def _speaks_of_end(action: t.Print) -> bool:
    texts = (node.value for node in t.descend(action) if isinstance(node, t.Text))
    is_said = action.newline is not None or not action.items or _NEWLINE in t.descend(action)
    return is_said or any("\\n" in text for text in texts)


def _goes_on(output: Output) -> bool:
    """Whether it makes sense only on a line that has been started."""
    first = output.action.items[0] if output.action.items else _NEWLINE
    if first == _NEWLINE or (isinstance(first, t.Text) and first.value == "\\n"):
        return not _BLANK_LINE.search(output.statement.text)
    return _is_space(first)


def _is_space(item: t.Expression) -> bool:
    return item == _SPACE or (isinstance(item, t.Text) and item.value == " ")


def _ends_in_space(output: Output) -> bool:
    last = output.action.items[-1] if output.action.items else None
    return last == _SPACE or (isinstance(last, t.Text) and last.value.endswith(" "))


def _is_spaced(output: Output, after: Next) -> bool:
    firsts = (item for other in after if other for item in other.action.items[:1])
    return _ends_in_space(output) or any(map(_is_space, firsts))


def _is_heading(
    output: Output, following: dict[Output, Next], depths: dict[Statement, int]
) -> bool:
    """Whether a row of values with spaces between them comes next, and none would part it off."""
    if _ends_in_space(output):
        return False
    depth = depths[output.statement]
    return any(
        not _goes_on(other)
        and _is_spaced(other, following[other])
        and (not depth or depths[other.statement] > depth)
        for other in following[output]
        if other and other.action.items and other != output
    )
