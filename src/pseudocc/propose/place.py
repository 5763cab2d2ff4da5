"""Which kinds of line can stand at a place in the block structure."""

from typing import Literal, NamedTuple

from pseudocc.semantics.lowering import Lowered
from pseudocc.semantics.lowering.line import Role

Level = Literal["file", "top", "inner"]


class Place(NamedTuple):
    """Where a line stands. At the `top`, statements form main and functions may stand between."""

    level: Level
    after: Role = "other"
    has_body: bool = False
    before_else: bool = False
    may_start_loop: bool = False


def misfit(line: Lowered, place: Place) -> str | None:
    """None if the line cannot stand here; else the name of what is odd about it, if anything."""
    if not line.statements:
        return ""
    shape = line.shape
    is_function = shape.role == "function"
    if (
        (shape.is_else and place.after != "if")
        or (place.after == "do" and not shape.is_loop_tail)
        or (shape.role == "do" and not place.may_start_loop)
        or (is_function and place.level == "inner")
        or (place.level == "file" and not is_function and shape.role != "declaration")
    ):
        return None
    if place.before_else and shape.role != "if":
        return "no-if-before-else"
    return "" if shape.is_header == place.has_body else "wrong-indentation"
