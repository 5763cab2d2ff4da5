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
    before_last = _before_last_element(unended, following, depths)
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
        ending = "spaced" if ending == "line" and output in before_last else ending
        known = program.endings.setdefault(output.statement, ending)
        program.endings[output.statement] = ending if known == ending else "line"


def _before_last_element(
    unended: list[Output], following: dict[Output, Next], depths: dict[Statement, int]
) -> set[Output]:
    """A loop leaves a list's last element to a print of its own only to part the rest by spaces."""
    found = set()
    for output in unended:
        others, lists = following[output] - {output}, _lists_in(output)
        depth = depths[output.statement]
        are_last = (x and lists & _lists_in(x) and depths[x.statement] < depth for x in others)
        if others and all(are_last) and not _ends_in_space(output):
            found.add(output)
    firsts = (x for x in unended if None not in following[x] and not _ends_in_space(x))
    return found | {x for x in firsts for y in following[x] & found if _lists_in(x) & _lists_in(y)}


def _lists_in(output: Output | None) -> set[t.Expression]:
    """Those whose elements make up the one value that it prints."""
    values = [x for x in output.action.items if not isinstance(x, t.Text)] if output else []
    return {node.base for node in t.all_in(values[0], t.Index)} if len(values) == 1 else set()


def _speaks_of_end(action: t.Print) -> bool:
    texts = (node.value for node in t.descend(action) if isinstance(node, t.Text))
    is_said = action.newline is not None or not action.items or _NEWLINE in t.descend(action)
    return is_said or any("\\n" in text for text in texts)


def _goes_on(output: Output) -> bool:
    """Whether it makes sense only on a line that has been started."""
    first = output.action.items[0] if output.action.items else _NEWLINE
    if first == _NEWLINE or (isinstance(first, t.Text) and first.value == "\\n"):
        return not _BLANK_LINE.search(output.statement.text)
    return is_space(first)


def is_space(item: t.Expression) -> bool:
    return item == _SPACE or (isinstance(item, t.Text) and item.value == " ")


def ends_in_space(item: t.Expression) -> bool:
    return item == _SPACE or (isinstance(item, t.Text) and item.value.endswith(" "))


def _ends_in_space(output: Output) -> bool:
    return any(map(ends_in_space, output.action.items[-1:]))


def _is_spaced(output: Output, after: Next) -> bool:
    firsts = (item for other in after if other for item in other.action.items[:1])
    return _ends_in_space(output) or any(map(is_space, firsts))


def _is_heading(
    output: Output, following: dict[Output, Next], depths: dict[Statement, int]
) -> bool:
    """Whether a row of values with spaces between them comes next, and none would part it off."""
    firsts = (item for other in following[output] if other for item in other.action.items[:1])
    if _ends_in_space(output) or any(map(is_space, firsts)):
        return False
    depth = depths[output.statement]
    return any(
        not _goes_on(other)
        and _is_spaced(other, following[other])
        and (not depth or depths[other.statement] > depth)
        for other in following[output]
        if other and other.action.items and other != output
    )
