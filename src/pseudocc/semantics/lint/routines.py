"""A function that may not return, and a change that its caller will not see."""

from pseudocc.diagnostics import Severity
from pseudocc.ir.types import describe
from pseudocc.semantics.model import RESULT, Program, Routine, Symbol
from pseudocc.semantics.names.overriding import is_real
from pseudocc.semantics.trees import bare
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement

Line = tuple[t.Action | None, tuple[Statement, ...]]
"""An action, unless its line was not read, and the block under it."""
_TRUE = (t.Constant("true"), t.Number("1"))


def check_routine(program: Program, routine: Routine) -> None:
    header = routine.header
    if header is None or not header.body or routine.is_main:
        return
    gives = routine.symbols[RESULT.text].type.kind != "void"
    if gives and not routine.has_jumps and not _leaves(program, _lines(program, (), header.body)):
        message = f"`{routine.name}` may reach its end without returning a value"
        program.report("warning", message, header.span, 'End it with "return ...".')
    for parameter in routine.parameters:
        if parameter.passing == "value":
            _check_copy(program, routine, parameter, gives)
        elif parameter.passing == "reference" and parameter.is_changed:
            _check_arguments(program, routine, parameter)


def _lines(
    program: Program, inline: tuple[t.Action, ...], block: tuple[Statement, ...]
) -> list[Line]:
    lines: list[Line] = [(action, ()) for action in inline]
    for statement in block:
        reading = next(iter(program.readings[statement]), None)
        *first, last = getattr(reading, "actions", ()) or (reading,)
        lines += [*((action, ()) for action in first), (last, statement.body or ())]
    return lines


def _inside(program: Program, line: Line) -> list[Line]:
    return _lines(program, getattr(line[0], "inline", ()), line[1])


def _leaves(program: Program, lines: list[Line]) -> bool:
    """Whether no way through the lines gets to their end."""
    arms_leave = False
    for line, following in zip(lines, [*lines[1:], (None, ())], strict=False):
        action, inside = line[0], _inside(program, line)
        match action:
            case None | t.Return() | t.Jump("stop") | t.Opaque():
                return True
            case t.If(chained=chained):
                arms_leave = (arms_leave or not chained) and _leaves(program, inside)
            case t.Else() if arms_leave and _leaves(program, inside):
                return True
            case t.Switch() if _covers_all(program, _cases(inside)):
                if all(_leaves(program, _inside(program, case)) for case in inside):
                    return True
            case t.While() | t.Do() | t.Loop() if not _breaks(program, inside):
                is_first_round = isinstance(action, t.Do) and _leaves(program, inside)
                if is_first_round or _is_endless(action, following[0]):
                    return True
    return False


def _cases(lines: list[Line]) -> list[t.Case]:
    return [action for action, _ in lines if isinstance(action, t.Case)]


def _covers_all(program: Program, cases: list[t.Case]) -> bool:
    """Whether there is a default, or a case for each member of an enumeration."""
    named = {x.text for case in cases for x in case.values if isinstance(x, t.Name)}
    has_default = not all(case.values for case in cases)
    return has_default or any(map(named.issuperset, program.enumerations.values()))


def _is_endless(loop: t.While | t.Do | t.Loop, following: t.Action | None) -> bool:
    if not isinstance(loop, t.Do):
        return loop.condition is None or bare(loop.condition) in _TRUE
    if not isinstance(following, t.Tail):
        return True
    return bare(following.condition) in ((t.Constant("false"),) if following.until else _TRUE)


def _breaks(program: Program, lines: list[Line]) -> bool:
    arms = (line for line in lines if isinstance(line[0], t.If | t.Else | t.Switch | t.Case))
    has_own = any(action == t.Jump("break") for action, _ in lines)
    return has_own or any(_breaks(program, _inside(program, arm)) for arm in arms)


def _check_arguments(program: Program, routine: Routine, parameter: Symbol) -> None:
    """A variable of another type has to be converted, which makes a copy."""
    wanted = describe(parameter.type)
    for flow in program.flows:
        if flow.into is routine and flow.is_argument and flow.target == t.Name(parameter.name):
            if not (isinstance(flow.value, t.Name | t.Index | t.Member) and is_real(program, flow)):
                continue
            found = program.type_of(flow.step.routine, flow.value)
            if not found.is_container and not found.is_native and describe(found) != wanted:
                message = (
                    f"`{parameter.name}` has the type {wanted}, not {describe(found)}, "
                    "so it gets a copy and the change is lost"
                )
                program.report("warning", message, flow.step.span, "Give both the same type.")


def _check_copy(program: Program, routine: Routine, parameter: Symbol, gives: bool) -> None:
    name, type_ = parameter.name, parameter.type
    uses = [(step, role) for step in routine.steps for each, role in step.mentions if each == name]
    last, role = uses[-1]
    changes = [step for step, role in uses if role == "change"]
    severity: Severity = "warning"
    if changes and type_.is_compound:
        # A function may well work on a copy, and so may a procedure that asks for one.
        written = (node for node in routine.steps[0].nodes if isinstance(node, t.Variable))
        is_asked_for = any(each.name == name and each.passing == "value" for each in written)
        is_shown = any(isinstance(step.action, t.Print) for step, _ in uses)
        last, severity = changes[0], "note" if gives or (is_asked_for and is_shown) else "warning"
    elif role != "set" or last.loops or routine.has_jumps:
        return
    message = f"`{name}` is a copy, so the caller will not see this change"
    program.report(severity, message, last.span, "Mark it BYREF, or return the value.")
