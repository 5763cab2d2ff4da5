"""Slips in declarations and function headers."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from pseudocc.propose.repairs.edits import Line, Repair, alter, put
from pseudocc.semantics.trees import ONE, constant
from pseudocc.syntax import tree as t

ROOMY = 1_000_005
_ROOM = (t.Dimension(t.Number(str(ROOMY))),)
_NUMBERS = ("integer", "long", "real", "char", "boolean")
_RETYPED = {"real": (("integer", "long"), "real"), "whole": (("real", "boolean"), "long")}


def slips(line: Line) -> Iterator[Repair]:
    integers = [each for each in line.nodes(t.Type) if each.name == "integer"]
    if integers and line.lowerer.integer.kind == "int":
        yield Repair("widened", {id(each): t.Type("long") for each in integers})
    for declaration in line.nodes(t.Declare):
        yield from _of_variables(line, declaration)
    for header in line.nodes(t.Function):
        yield from _retyped([header.result] if header.result else [])
        if header.result == t.Type("void"):
            yield alter("returns", header, result=t.Type("integer"))
        for one, other in itertools.pairwise(header.parameters):
            yield Repair("parameter-order", {id(one): other, id(other): one})


def _retyped(types: list[t.Type]) -> Iterator[Repair]:
    for kind, (names, other) in _RETYPED.items():
        if changes := {id(each): t.Type(other) for each in types if each.name in names}:
            yield Repair(kind, changes)


def _of_variables(line: Line, declaration: t.Declare) -> Iterator[Repair]:
    variables = declaration.variables
    types = [_innermost(each.type) for each in variables if each.type]
    yield from _retyped(types)
    if any(isinstance(each.value, t.Text) and each.value.quote == "'" for each in variables):
        yield Repair("made-character", {id(each): t.Type("char") for each in types})
    changes = {
        id(v.type): replace(v.type, dimensions=_ROOM)
        for v in variables
        if v.type and _is_small(v.type)
    }
    if changes and not line.lowerer.dialect.tests_are_checked:  # It hides an index out of bounds.
        yield Repair("enlarged", changes)
    for variable in variables:
        if variable.value is None and variable.type and variable.type.name in _NUMBERS:
            yield alter("starts-at-one", variable, value=ONE)
            yield alter("made-array", variable, type=t.Type("array", (variable.type,), _ROOM, "c"))
    match variables:
        case (t.Variable(name, _, value),) if value and name in line.scope:
            yield put("outer-variable", declaration, t.Assign(t.Name(name), value))
    if types and all(each.name == "char" for each in types) and not any(v.value for v in variables):
        strings = tuple(t.Variable(each.name, t.Type("string")) for each in variables)
        yield alter("made-string", declaration, variables=strings)


def _innermost(type_: t.Type) -> t.Type:
    return _innermost(type_.parts[0]) if type_.name == "array" and type_.parts else type_


def _is_small(type_: t.Type) -> bool:
    match type_:
        case t.Type("array", parts, (t.Dimension(size),)) if size:
            return all(part.name in _NUMBERS for part in parts) and (constant(size) or 0) < ROOMY
    return False
