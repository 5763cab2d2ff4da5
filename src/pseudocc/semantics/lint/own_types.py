"""Mistakes with records, enumerations, pointers, dates and files."""

from pseudocc.semantics.mentions import CHANGING
from pseudocc.semantics.model import RESULT, Program, Step
from pseudocc.semantics.trees import names_in
from pseudocc.syntax import tree as t


def check_own_types(program: Program) -> None:
    _check_fields(program)
    _check_members(program)
    if "copies" in program.dialect.may_differ:
        _check_copies(program)
    for step, node in program.nodes():
        match node:
            case t.Builtin("pointer_to", (t.Index() as place,)):
                _check_pointer_into(program, step, place)
            case t.Binary("<" | "<=" | ">" | ">="):
                _check_order(program, step, node)
            case t.Binary("+" | "-") if program.dialect.has_dates:
                _check_sum(program, step, node)
            case t.Binary("/") if "division" in program.dialect.may_differ:
                _check_quotient(program, step, node)


def _check_fields(program: Program) -> None:
    members = {member for each in program.enumerations.values() for member in each}
    for name, fields in program.records.items():
        for field in fields.values():
            place = f"`{name}.{field.name}`"
            parts = [*field.dimensions, *filter(None, [field.start])]
            if unknown := sorted({x for part in parts for x in names_in(part)} - members):
                message = f"`{unknown[0]}` is no constant, so {place} cannot depend on it"
                hint = "Make it a constant, or set the field in a constructor."
                program.report("error", message, field.span, hint)
            elif any(t.all_in(part, t.Call) for part in parts):
                message = f"the first value of {place} cannot come from a call"
                program.report("error", message, field.span, "Set it in a constructor.")
            elif field.type.kind == "record" and field.type.spelling == name:
                message = f"`{name}` cannot hold another `{name}`"
                program.report("error", message, field.span, "Hold a pointer, or an index.")


def _check_members(program: Program) -> None:
    owners: dict[str, str] = {}
    for step in program.steps:
        for member in step.action.members if isinstance(step.action, t.Enumeration) else ():
            if member in owners:
                message = f"`{member}` is already a member of `{owners[member]}`"
                program.report("error", message, step.span, "Rename one of the two.")
            owners[member] = getattr(step.action, "name", "")


def _check_order(program: Program, step: Step, node: t.Binary) -> None:
    sides = (node.left, node.right)
    symbols = [program.root(step.routine, side) for side in sides]
    if any(symbol and "line" in symbol.marks for symbol in symbols) and all(
        program.type_of(step.routine, side).kind == "string" and not isinstance(side, t.Text)
        for side in sides
    ):
        message = 'these are compared as text from a file, so "10" comes before "9"'
        hint = "For numbers, convert them with `int`, or declare their type."
        program.report("warning", message, step.span, hint)


def _check_copies(program: Program) -> None:
    """For a notation in which two names may share one array or record."""
    changed = {
        step.routine.symbols.get(name)
        for step in program.steps
        for name, role in step.mentions
        if role == "change"
    }
    for flow in program.flows:
        if flow.is_argument or flow.target == RESULT or type(flow.value) not in (t.Name, t.Index):
            continue
        type_ = program.type_of(flow.step.routine, flow.value)
        both = {program.source_of(flow), program.target_of(flow)}
        if type_.is_compound and both & changed:
            message = "this makes a copy, so a later change to one is not seen in the other"
            program.report("warning", message, flow.step.span, "To share it, use one name.")


def _check_sum(program: Program, step: Step, node: t.Binary) -> None:
    kinds = {program.type_of(step.routine, side).kind for side in (node.left, node.right)}
    if "date" in kinds and "string" not in kinds:
        hint = "Take it apart with DAY, MONTH and YEAR, and make another with SETDATE."
        program.report("error", "a date cannot be added to or taken from", step.span, hint)


def _check_quotient(program: Program, step: Step, node: t.Binary) -> None:
    if all(program.type_of(step.routine, side).is_integer for side in (node.left, node.right)):
        message = "`/` keeps its fraction here, although both sides are integers"
        program.report("warning", message, step.span, "For a whole number, write DIV.")


def _check_pointer_into(program: Program, step: Step, place: t.Index) -> None:
    """The elements of a list move when it is replaced, or gets another length."""
    symbol = program.root(step.routine, place)
    moved = set()
    for each, node in program.nodes():
        match node:
            case t.Assign(t.Name() | t.Member() as whole):
                moved.add(program.root(each.routine, whole))
            case t.Builtin(name, (whole, *_)) if name in CHANGING:
                moved.add(program.root(each.routine, whole))
    if symbol and (symbol.grows or symbol in moved):
        message = f"`{symbol.name}` is replaced or resized, so no pointer may lead into it"
        program.report("error", message, step.span, "Keep the element's index instead.")
