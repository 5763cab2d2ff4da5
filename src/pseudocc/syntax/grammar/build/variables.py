"""Builders for the declarations and function headers of declarations.lark.

Until its declaration's type arrives, a Variable's `type` holds only what its own words add.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ZERO, E
from pseudocc.syntax.grammar.build.types import (
    Dimensions,
    Kind,
    container_of,
    dimensions,
    of_pairs,
    sized,
)
from pseudocc.syntax.grammar.build.types import kind as kind_of
from pseudocc.syntax.grammar.chart import Doubt, Unfit

Variables = tuple[t.Variable, ...]
Clause = tuple[str, Any]


class Parameter(NamedTuple):
    variable: t.Variable
    passing: str | None
    type_last: bool = False
    is_apart: bool = False
    """Whether it has an article of its own, and so shares no type with the one before."""


def declarator(name: str, sizes: Dimensions | None, value: E | None = None) -> t.Variable:
    return t.Variable(name, t.Type("brackets", dimensions=sizes) if sizes else None, value)


def open_declarator(name: str, value: E | None) -> t.Variable:
    return declarator(name, (t.Dimension(),), value)


def pointer_declarator(name: str, value: E | None) -> t.Variable:
    return t.Variable(name, t.Type("pointer"), value)


def sized_declarator(name: str, sizes: Dimensions, value: E | None) -> t.Variable:
    return t.Variable(name, t.Type("size", dimensions=sizes), value)


def allocated(name: str, _element: t.Type, sizes: Dimensions) -> t.Variable:
    """The `a = new int[n]` of `int[] a`."""
    return sized_declarator(name, sizes, None)


def sized_only(name: str, sizes: Dimensions) -> t.Variable:
    return sized_declarator(name, sizes, None)


def constructed(name: str, size: E, value: E | None) -> t.Variable:
    return t.Variable(name, t.Type("constructed", dimensions=dimensions(size)), value)


def valued_declarator(name: str, value: E) -> t.Variable:
    return t.Variable(name, None, value)


def _typed(variable: t.Variable, type_: t.Type | None) -> t.Variable:
    own = variable.type
    if own is None:
        return t.Variable(variable.name, type_, variable.value, variable.passing)
    if own.name == "pointer":
        return replace(variable, type=t.Type("pointer", (type_,) if type_ else ()))
    if own.name == "constructed" and not (type_ and type_.name == "list"):
        return t.Variable(variable.name, type_, own.dimensions[0].size)
    if own.name == "brackets" and type_ and type_.name == "list" and type_.parts:
        return replace(variable, type=t.Type("array", (type_,), own.dimensions))
    return replace(variable, type=sized(type_, own.dimensions))


def size_clause(sizes: Dimensions) -> Clause:
    return "size", sizes


def value_clause(value: E) -> Clause:
    return "value", value


def list_clause(*values: E) -> Clause:
    return "value", t.ListOf(values)


def fill_clause(value: E) -> Doubt:
    return Doubt(("value", value), -1)


def settings_clause(settings: tuple[Variables, ...]) -> Clause:
    return "settings", tuple(setting for several in settings for setting in several)


def setting(name: str, value: E) -> Variables:
    return (t.Variable(name, None, value),)


def shared_setting(*parts: Any) -> Variables:
    return tuple(t.Variable(name, None, parts[-1]) for name in parts[:-1])


def chained_setting(name: str, later: Variables) -> Variables:
    return setting(name, later[0].value or t.Name(later[0].name)) + later


def retyping(name: str, type_: t.Type, sizes: Dimensions | None) -> Variables:
    return (t.Variable(name, sized(type_, sizes)),)


def shared_retyping(*parts: Any) -> Variables:
    return tuple(retyping(name, *parts[-2:])[0] for name in parts[:-2])


def shared_resizing(*parts: Any) -> Variables:
    return tuple(sized_only(name, parts[-1]) for name in parts[:-1])


def sized_by(name: str, rows: E, columns: E) -> Doubt:
    return Doubt(sized_only(name, dimensions(rows, columns)), -1)


def resizing(name: str, sizes: Dimensions) -> Variables:
    return (sized_declarator(name, sizes, None),)


def _settle(variables: Variables, settings: Variables) -> Variables:
    """Each variable with what `with a = 0, b of size 9` says of it. Other names are added."""
    exact = {variable.name: variable for variable in variables}
    for said in settings:
        old = exact.get(said.name) or t.Variable(said.name, variables[-1].type)
        if said.type is None:
            new = replace(old, value=said.value)
        elif said.type.name == "size":
            new = replace(old, type=sized(old.type, said.type.dimensions))
        elif said.type.name in ("array", "list") and not said.type.parts and old.type:
            new = replace(old, type=replace(said.type, parts=old.type.parts or (old.type,)))
        else:
            new = replace(old, type=said.type)
        exact[old.name] = new
    return tuple(exact.values())


def declared(kind: Kind, names: Variables, clauses: tuple[Clause | None, ...] = ()) -> Doubt:
    variables = tuple(_typed(variable, kind.type) for variable in names)
    doubt = 0
    for what, said in filter(None, clauses):
        if what == "settings":
            variables = _settle(variables, said)
        elif what == "size" and said == dimensions(ZERO) and kind.type and kind.type.dimensions:
            continue  # `an array of 9 integers with 0 elements` is full of zeros.
        elif what == "size":
            # In `a of size 5 and b of size 6`, the last size is not a's too.
            done = max((at + 1 for at, x in enumerate(names) if _has_own_size(x)), default=0)
            rest = variables[done % len(variables) :]
            resized = (replace(v, type=sized(v.type, said)) for v in rest)
            variables = (*variables[: -len(rest)], *resized)
        elif any(variable.value for variable in variables):
            raise Unfit
        else:
            variables = tuple(replace(variable, value=said) for variable in variables)
            doubt += len(variables) > 1
    if len({variable.name for variable in variables}) < len(variables):
        raise Unfit
    doubt += 6 * any(v.name in ("int", "long", "array", "arrays", "set") for v in variables)
    doubt += 9 * (kind.type == t.Type("set") and any(v.value for v in variables))
    doubt += 6 * any(v.value == t.Name(v.name) for v in variables)
    doubt += 4 * (len(variables) - len(names))
    return Doubt(t.Declare(variables, kind.constant, kind.is_global), doubt)


def _has_own_size(variable: t.Variable) -> bool:
    return variable.type is not None and variable.type.name == "size"


def declared_names_first(names: Variables, kind: Kind, clauses: tuple[Clause, ...] = ()) -> Doubt:
    if kind.type is None and not kind.constant and not kind.is_global:
        raise Unfit
    return declared(kind, names, clauses)


def declared_value_first(value: E, kind: Kind, name: str) -> Doubt:
    return declared(kind, (t.Variable(name, None, value),))


def declared_qualified(*parts: Any) -> Doubt:
    """`CONSTANT Pi : REAL = 3.14`."""
    words = [part for part in parts if isinstance(part, str)]
    names, said, *clauses = parts[len(words) :]
    return declared(kind_of(*words, said.type), names, *clauses)


def declared_numbers(names: Variables) -> Doubt:
    return declared_as(t.Type("number"), names)


def declared_iterator(holder: t.Type, name: str, first: t.Type, second: t.Type) -> Doubt:
    return declared_as(
        t.Type("iterator", (container_of(holder, first, second),)), (t.Variable(name),)
    )


def declared_elements(values: tuple[E, ...], type_: t.Type, name: str) -> Doubt:
    return declared_value_first(t.ListOf(values), Kind(type_), name)


def declared_as_container(
    element: t.Type, holder: t.Type, names: Variables, *clauses: Any
) -> Doubt:
    return declared(Kind(container_of(holder, element)), names, *clauses)


def declared_as(type_: t.Type, names: Variables) -> Doubt:
    return declared(Kind(type_), names)


def declared_with_value(names: Variables, kind: Kind, value: E) -> Doubt:
    return declared_names_first(names, kind, (value_clause(value),))


def declared_unnamed(name: str, sizes: Dimensions, fill: E | None) -> Doubt:
    """`create a grid of size n by m`: the noun is the name."""
    return declared(Kind(sized(None, sizes)), (t.Variable(name, None, fill),))


def declared_container(holder: t.Type, names: tuple[str, ...], *parts: t.Type) -> Doubt:
    return declared(Kind(container_of(holder, *parts)), tuple(map(t.Variable, names)))


def declared_pairs(holder: t.Type, name: str, one: t.Type, other: t.Type, *clauses: Any) -> Doubt:
    return declared(Kind(of_pairs(holder, one, other)), (t.Variable(name),), *clauses)


def declared_untyped(names: Variables, clauses: tuple[Clause, ...] = ()) -> Doubt:
    return declared(Kind(None), names, clauses)


def declaration(groups: tuple[t.Declare, ...]) -> t.Action:
    first = groups[0]
    if any((g.constant, g.is_global) != (first.constant, first.is_global) for g in groups):
        return t.Sequence(groups)
    variables = tuple(variable for group in groups for variable in group.variables)
    if len({variable.name for variable in variables}) < len(variables):
        raise Unfit
    return replace(first, variables=variables)


def parameter(
    before: str | None, type_: t.Type, after: str | None, name: str, sizes: Dimensions | None
) -> Parameter:
    return Parameter(_typed(declarator(name, sizes), type_), before or after)


def untyped_parameter(passing: str | None, name: str, sizes: Dimensions | None) -> Parameter:
    return Parameter(_typed(declarator(name, sizes), None), passing)


def parameter_name_first(
    before: str | None, name: str, sizes: Dimensions | None, after: str | None, type_: t.Type
) -> Parameter:
    return parameter(before, type_, after, name, sizes)._replace(type_last=True)


def parameter_passed(name: str, passing: str) -> Parameter:
    """`x:byRef` says nothing of the parameters after it."""
    return Parameter(t.Variable(name), passing.removesuffix("s"))


def shared_reference(type_: t.Type, name: str) -> Doubt:
    """`references to integers a and b`."""
    return Doubt(Parameter(t.Variable(name, type_), "references"), -1)


def plain_function(name: str) -> t.Function:
    return t.Function(name)


def plain_parameter(name: str) -> Parameter:
    return Parameter(t.Variable(name), None, is_apart=True)


def parameters(*given: Parameter) -> Variables:
    """`a, b : INTEGER` types both, and `BYREF` holds until a `BYVAL`."""
    variables: list[t.Variable] = []
    passing = None
    for at, (variable, said, *_) in enumerate(given):
        passing = said or (passing if passing == "references" else None)
        typed = next((later for later in given[at:] if later.variable.type), None)
        type_ = typed.variable.type if typed and typed.type_last else variable.type
        mark = said.removesuffix("s") if said else "carried" if passing else ""
        variables.append(t.Variable(variable.name, type_, None, mark))
    return tuple(variables)


def _is_sequence(type_: t.Type | None) -> bool:
    return type_ is not None and type_.name in ("array", "list")


def worded_parameters(*given: Parameter) -> Variables:
    """`integers a and b` types both."""
    variables = list(parameters(*given))
    for at in range(1, len(variables)):
        before = variables[at - 1].type
        # What follows `a list values` is seldom a list too.
        if variables[at].type is None and not given[at].is_apart and not _is_sequence(before):
            variables[at] = replace(variables[at], type=before)
    return tuple(variables)


def short_function(
    first: t.Type | None, name: str, given: Variables | None, last: t.Type | None
) -> t.Function:
    return t.Function(name, given or (), first or last)


def function_result_first(
    first: t.Type | None, name: str, last: t.Type, given: Variables
) -> t.Function:
    return short_function(first, name, given, last)


def function_name_first(
    name: str, first: t.Type | None, given: Variables | None, last: t.Type | None
) -> t.Function:
    return short_function(first, name, given, last)
