"""`until x reaches y` also ends when x steps over y."""

from collections.abc import Iterator

from pseudocc.diagnostics import Diagnostic
from pseudocc.syntax import tree as t
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.lines.pronouns import substitute

_RISES = {"+": True, "*": True, "-": False, "/": False, "div": False}
_BOUNDS = {("==", True): ">=", ("==", False): "<=", ("!=", True): "<", ("!=", False): ">"}


def resolve(entries: list[Entry]) -> Iterator[Diagnostic]:
    """Where the variable moves one way only, `reaches` takes in what lies beyond the goal."""
    likeliest = [reading for entry in entries for reading in entry.readings[:1]]
    for entry in entries:
        text = entry.text.lower()
        if not (entry.readings and " reaches " in text):
            continue
        for test in t.descend(entry.readings[0]):
            match test:
                case t.Binary("==" | "!=" as operator, t.Name(name) as moving, goal):
                    if f"{name.lower().replace('_', ' ')} reaches " not in text.replace("_", " "):
                        continue
                    nodes = (node for reading in likeliest for node in t.descend(reading))
                    ways = {way for node in nodes for way in _ways(node, moving)}
                    if len(ways) == 1:
                        bound = t.Binary(_BOUNDS[operator, ways.pop()], moving, goal)
                        entry.readings = substitute(entry.readings, test, bound)
                    else:
                        hint = 'Write "is at least" or "is at most" if it may step over the goal.'
                        message = '"reaches" is read as "equals"'
                        yield Diagnostic("warning", message, entry.span, hint)


def _ways(node: t.Node, moving: t.Name) -> tuple[bool, ...]:
    """True if the node makes the variable rise, False if fall, and both if it may do either."""
    match node:
        case t.Assign(target, t.Unary("-") | t.Binary(right=t.Unary("-"))) if target == moving:
            return (True, False)
        case t.Assign(target, _, operator) if target == moving and operator in _RISES:
            return (_RISES[operator],)
        case t.Assign(target, t.Binary(operator, left), "") if target == moving == left:
            return (_RISES[operator],) if operator in _RISES else (True, False)
        case t.Assign(target, value) if target == moving and moving in t.descend(value):
            return (True, False)
        case t.Unary("x++" | "++x" | "x--" | "--x" as step, operand) if operand == moving:
            return ("+" in step,)
    return ()
