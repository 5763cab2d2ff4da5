"""Definitions as mathematicians place them: `f(x) = x^2`, and `A[1..n]` before `n` is read."""

from dataclasses import replace

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.statements import flatten, sequence
from pseudocc.syntax.lines.vocabulary import uses
from pseudocc.syntax.notation.survey import Place, Survey, name_in, stored_in
from pseudocc.syntax.outline import Outline, Statement


def with_formulas_as_functions(survey: Survey) -> Outline:
    """At the top level, and only if no other line stores into `f(...)` or indexes `f`."""
    stored = [place.name for place in survey.stored if isinstance(place, t.Call)]

    def change(place: Place, reading: t.Action) -> t.Action:
        match reading:
            case t.Assign(t.Call(name, arguments), value, "") if not place.around:
                names = [each.text for each in arguments if isinstance(each, t.Name)]
                is_alone = stored.count(name) == 1 and name not in survey.indexed
                is_used = not uses(value).isdisjoint(map(str.lower, names))
                is_formula = is_used and len(names) == len(arguments)
                if is_alone and is_formula and name not in survey.defined:
                    return t.Function(name, tuple(map(t.Variable, names)), None, (t.Return(value),))
        return reading

    return survey.changed(change) if stored else survey.outline


def with_sizes_known(survey: Survey) -> Outline:
    """An array whose size is read after its declaration, but before its use, waits for it."""
    top = [survey.places[each] for each in survey.outline.statements if each in survey.places]
    waiting: dict[Statement, list[t.Variable]] = {}
    for at, place in enumerate(top):
        for step in flatten(place.statement.readings[0]):
            for variable in step.variables if isinstance(step, t.Declare) else ():
                if giver := _giver(survey, variable, top[: at + 1], top[at + 1 :]):
                    waiting.setdefault(giver, []).append(variable)
    moved = {id(variable) for variables in waiting.values() for variable in variables}

    def change(place: Place, reading: t.Action) -> t.Action:
        steps = list(flatten(reading))
        for at, step in enumerate(steps):
            if isinstance(step, t.Declare) and not moved.isdisjoint(map(id, step.variables)):
                kept = tuple(each for each in step.variables if id(each) not in moved)
                steps[at] = replace(step, variables=kept) if kept else t.Jump("pass")
        later = waiting.get(place.statement)
        steps += [t.Declare(tuple(later))] if later else []
        return reading if steps == list(flatten(reading)) else sequence(steps)

    return survey.changed(change) if waiting else survey.outline


def _giver(
    survey: Survey, array: t.Variable, before: list[Place], after: list[Place]
) -> Statement | None:
    """The line that reads the last of the names in the array's size."""
    needed = set(t.all_in(array.type, t.Name) if array.type else ())
    if not needed or survey.outline.dialect.declares:
        return None
    for node in (node for place in before for node in place.nodes):
        needed -= {*stored_in(node)}
        needed -= {t.Name(node.name)} if isinstance(node, t.Variable) and node.value else set()
    for place in after if needed else ():
        is_used = any(name_in(node) == array.name for node in place.nodes)
        if is_used or place.statement.body:
            return None
        needed -= {each for node in place.nodes for each in stored_in(node)}
        if not needed:
            return place.statement
    return None
