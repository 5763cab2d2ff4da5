"""How each parameter is passed. What one call passes has no say in it."""

from pseudocc.semantics.model import Flow, Program, Symbol


def choose_passing(program: Program) -> None:
    """Settles `passing` and `is_changed`."""
    for step in program.steps:
        for name, role in step.mentions:
            if role in ("set", "change") and name in step.routine.symbols:
                step.routine.symbols[name].is_changed = True
    calls: dict[Symbol, list[Flow]] = {}
    for flow in program.flows:
        if flow.is_argument and (parameter := program.root(flow.into, flow.target)):
            calls.setdefault(parameter, []).append(flow)
    parameters = [p for routine in program.functions.values() for p in routine.parameters]
    aliases = {parameter for parameter in parameters if _is_shared(program, parameter)}
    pending = [parameter for parameter in aliases if parameter.is_changed]
    while pending:
        for flow in calls.get(pending.pop(), ()):
            argument = program.root(flow.step.routine, flow.value)
            if argument and not argument.is_changed:
                argument.is_changed = True
                pending += [argument] if argument in aliases else []
    for parameter in parameters:
        # Looking into a map adds to it, and a line that was not read may do anything.
        is_open_to_change = parameter.type.kind in ("map", "collection") or program.unread_words
        if not (parameter.is_changed or is_open_to_change or parameter.passing == "reference"):
            is_large = parameter.type.is_container or parameter in aliases
            parameter.passing = "view" if is_large else "value"
        else:
            parameter.passing = "reference" if parameter in aliases else "value"


def _is_shared(program: Program, parameter: Symbol) -> bool:
    """Whether the routine works on the caller's own value."""
    if parameter.passing != "unsaid":
        return parameter.passing != "value"
    type_, shared = parameter.type, program.dialect.by_reference
    if type_.kind == "record":
        return "records" in shared and type_.spelling in program.records
    return "containers" in shared and type_.is_container
