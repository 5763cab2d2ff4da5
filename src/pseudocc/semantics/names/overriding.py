"""The methods that a call may run, and the ties between those that override one another."""

from collections.abc import Iterator
from itertools import pairwise

from pseudocc.ir.nodes import CONSTRUCTOR
from pseudocc.ir.types import UNKNOWN
from pseudocc.semantics.model import RESULT, Flow, Program, Routine, Step, Symbol
from pseudocc.syntax import tree as t


def may_run(program: Program, name: str) -> list[Routine]:
    """Whatever the types turn out to be."""
    if name.startswith("."):
        return [each for each in program.functions.values() if each.name.endswith(name)]
    own = program.classes[name].method(CONSTRUCTOR) if name in program.classes else name
    return [program.functions[own]] if own in program.functions else []


def flows_into_methods(program: Program, step: Step, call: t.Call) -> Iterator[Flow]:
    is_made = call.name in program.classes
    for callee in may_run(program, call.name):
        given = call.arguments if is_made else call.arguments[1:]
        for parameter, argument in zip(callee.parameters[1:], given, strict=False):
            yield Flow(step, t.Name(parameter.name), argument, callee, True, call)


def is_real(program: Program, flow: Flow) -> bool:
    """Whether the value goes there, by what is known of the types so far."""
    return flow.call is None or program.callee(flow.step.routine, flow.call) is flow.into


def borrowed_methods(program: Program) -> dict[tuple[str, str], list[Step]]:
    """Each class and method that only its heirs have, with the steps that call it on the class."""
    found: dict[tuple[str, str], list[Step]] = {}
    for step in program.steps if program.classes else ():
        for call in step.nodes:
            if isinstance(call, t.Call) and call.name.startswith("."):
                owner = program.class_of(program.type_of(step.routine, call.arguments[0]))
                if owner and not owner.method(call.name[1:]) and program.callee(step.routine, call):
                    found.setdefault((owner.name, call.name[1:]), []).append(step)
    return found


def overrides(program: Program) -> Iterator[tuple[Routine, Routine]]:
    """Each method that is overridden, with one that overrides it or may run in its place."""
    for owner, name in program.borrowed:
        found = program.nearest_methods(program.classes[owner], name)
        yield from pairwise(program.functions[x] for x in found if x in program.functions)
    for each in program.classes.values():
        for name in sorted(each.methods - {CONSTRUCTOR}):
            names = (each.parent and each.parent.method(name), f"{each.name}.{name}")
            if names[0] in program.functions and names[1] in program.functions:
                yield program.functions[names[0]], program.functions[names[1]]


def overriding_parameters(program: Program) -> set[Symbol]:
    return {x for pair in overrides(program) for routine in pair for x in routine.parameters}


def flows_between_overrides(program: Program) -> Iterator[Flow]:
    """Both take and give the same. One that returns nothing gives what the other does."""
    pairs = list(overrides(program))
    for old, new in pairs * 2:
        results = sorted((x.symbols[RESULT.text] for x in (old, new)), key=lambda x: x.type.kind)
        if results[0].type.kind != "void" == results[1].type.kind:
            results[1].type = UNKNOWN
    for old, new in pairs:
        for source, target in ((old, new), (new, old)):
            step = source.steps[0]
            yield Flow(step, RESULT, RESULT, target)
            for one, other in zip(source.parameters[1:], target.parameters[1:], strict=False):
                yield Flow(step, t.Name(other.name), t.Name(one.name), target, is_argument=True)
