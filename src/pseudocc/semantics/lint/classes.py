"""Mistakes with classes."""

from pseudocc.ir.nodes import CONSTRUCTOR, THIS
from pseudocc.ir.types import DataType, describe
from pseudocc.semantics.mentions import CHANGING
from pseudocc.semantics.model import RESULT, Class, Program, Routine, Step
from pseudocc.semantics.names.overriding import overrides
from pseudocc.syntax import tree as t


def check_classes(program: Program) -> None:
    for old, new in overrides(program):
        if _signature(old) != _signature(new) and old.header and new.header:
            (other, _, method), own = old.name.partition("."), new.name.partition(".")[0]
            is_heir = program.classes[other] in program.classes[own].lineage
            where = "the parent" if is_heir else f"`{other}`"
            message = f"`{method}` must take and give what it does in {where}"
            hint = f"Line {old.header.span.line} defines that method."
            program.report("error", message, new.header.span, hint)
    for each in program.classes.values():
        _check_parent_is_constructed(program, each)
    for step, node in program.nodes() if program.classes else ():
        match node:
            case t.Member(owner, name, None):
                _check_access(program, step, owner, name)
            case t.Call(name, (owner, *_)) if "." in name:
                _check_access(program, step, owner, name.partition(".")[2])
            case t.Builtin(name, (t.Call(method), *_)) if name in CHANGING and "." in method:
                message = (
                    f"`{method.rpartition('.')[2]}` gives a copy, so the object is not changed"
                )
                program.report("warning", message, step.span, "Change it inside a method.")


def _signature(routine: Routine) -> list[object]:
    symbols = [*routine.parameters[1:], routine.symbols[RESULT.text]]
    return [(_outline(symbol.type), symbol.passing) for symbol in symbols]


def _outline(type_: DataType) -> object:
    return "long" if type_.is_integer else (describe(type_), *map(_outline, type_.parts))


def _check_access(program: Program, step: Step, value: t.Expression, member: str) -> None:
    found = program.class_of(program.type_of(step.routine, value))
    owner = found and found.owner_of(member)
    if owner is None or member not in owner.private or member == CONSTRUCTOR:
        return
    here: Class | None = program.classes.get(step.routine.name.rpartition(".")[0])
    if here is owner:
        return
    hint = f"Make it public, or reach it through a public method of `{owner.name}`."
    is_heir = here is not None and owner in here.lineage and value == t.Name(THIS)
    message = f"`{member}` is private to `{owner.name}`"
    program.report("warning" if is_heir else "error", message, step.span, hint)


def _check_parent_is_constructed(program: Program, heir: Class) -> None:
    """A constructor that calls no method has to set the parent's fields itself."""
    own = program.functions.get(f"{heir.name}.{CONSTRUCTOR}")
    inherited = program.functions.get((heir.parent and heir.parent.method(CONSTRUCTOR)) or "")
    if not (own and own.header and inherited and heir.parent):
        return
    nodes = (node for step in own.steps for node in step.nodes)
    if any(isinstance(node, t.Call) and node.arguments[:1] == (t.Name(THIS),) for node in nodes):
        return
    if left := [name for name in _fields_set(inherited) if name not in _fields_set(own)]:
        parent = heir.parent.name
        message = f"the constructor of `{parent}` is not called, so `{left[0]}` is not set"
        hint = "Call it first, as in `super.new(...)`."
        program.report("warning", message, own.header.span, hint)


def _fields_set(routine: Routine) -> list[str]:
    stores = (x for step in routine.steps for x in step.nodes if isinstance(x, t.Assign))
    places = (each.target for each in stores)
    return [x.name for x in places if isinstance(x, t.Member) and x.base == t.Name(THIS)]


def as_member_or_class(program: Program, name: str) -> str:
    """A hint, for a name that is unknown where it stands but does belong to a class."""
    if name in program.classes:
        return f"`{name}` is a class. Make an object of it with `new {name}(...)`, and use that."
    for each in program.classes.values():
        if name in each.methods or name in each.fields:
            return f"It belongs to `{each.name}`, so put an object and a dot before it."
    return ""
