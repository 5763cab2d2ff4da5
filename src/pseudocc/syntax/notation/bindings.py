"""The names that a header binds: the n of `f(A[1..n])`, and the parts of `(u, v)`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pseudocc.diagnostics import Diagnostic
from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ONE, ZERO, minus
from pseudocc.syntax.grammar.build.statements import flatten, sequence
from pseudocc.syntax.lines.vocabulary import definitions
from pseudocc.syntax.notation.gathering import renamed
from pseudocc.syntax.notation.survey import Place, Survey
from pseudocc.syntax.outline import Outline, Statement, nodes_in

_QUANTIFIED = re.compile(r"(?i)\b(each|every|all|edges?|foreach|forall)\b.*\(|∈")


def with_ends_passed(survey: Survey) -> Outline:
    """`f(A[l..r])` takes the whole array, and the ends of the part that it is to work on."""
    declared = survey.declared - _parameters(survey)
    parted: dict[tuple[str, int], list[str]] = {}
    for header in survey.all(t.Function) if not survey.outline.dialect.declares else ():
        known = declared | {each.name for each in header.parameters}
        for at, parameter in enumerate(header.parameters):
            match parameter.type.dimensions if parameter.type else ():
                case (t.Dimension(_, t.Name(low), t.Name(high)),) if known.isdisjoint((low, high)):
                    parted[header.name.lower(), at] = [low, high]

    def change(node: Any) -> Any:
        found: list[Any] = []
        if isinstance(node, t.Function):
            for at, parameter in enumerate(node.parameters):
                ends = parted.get((node.name.lower(), at))
                found += map(t.Variable, (parameter.name, *ends)) if ends else [parameter]
            return replace(node, parameters=tuple(found))
        if isinstance(node, t.Call):
            for at, argument in enumerate(node.arguments):
                match argument:
                    case t.Builtin("slice", whole_and_ends) if (node.name.lower(), at) in parted:
                        found += whole_and_ends
                    case _:
                        found.append(argument)
            return replace(node, arguments=tuple(found))
        return node

    return survey.rewritten(change) if parted else survey.outline


def with_bound_parameters(survey: Survey) -> Outline:
    """An end that is neither a parameter nor declared is that of the array which is passed."""
    declared = survey.declared - _parameters(survey)

    def change(place: Place, header: t.Action) -> t.Action | Statement:
        statement = place.statement
        if not (isinstance(header, t.Function) and statement.body):
            return header
        own = {each.name for each in header.parameters}
        known = own | declared
        bound: dict[str, t.Action] = {}
        parameters = []
        for parameter in header.parameters:
            ends = {name: value for name, value in _ends(parameter) if name not in known}
            bound |= {x: t.Assign(t.Name(x), value) for x, value in ends.items() if x not in bound}
            is_bound = any(getattr(x, "text", "") in bound for x in t.descend(parameter))
            parameters.append(_with_only_starts(parameter) if is_bound else parameter)
        if not bound or survey.outline.dialect.declares:
            return header
        first = Statement(statement.text, statement.span, None, (sequence(bound.values()),))
        header = replace(header, parameters=tuple(parameters))
        return replace(statement, readings=(header,), body=(first, *statement.body))

    return survey.changed(change)


def _with_only_starts(parameter: t.Variable) -> t.Variable:
    """What is passed may be an array or a string."""
    dimensions = parameter.type.dimensions if parameter.type else ()
    starts = tuple(t.Dimension(low=each.low) for each in dimensions)
    return replace(parameter, type=t.Type("unknown", (), starts))


def _parameters(survey: Survey) -> set[str]:
    return {each.name for header in survey.all(t.Function) for each in header.parameters}


def _ends(parameter: t.Variable) -> Iterator[tuple[str, t.Expression]]:
    items: t.Expression = t.Name(parameter.name)
    for dimension in parameter.type.dimensions if parameter.type else ():
        low, length = dimension.low, t.Builtin("length", (items,))
        match low, dimension.high:
            case (t.Number("1"), t.Name(name)) | (t.Number("0"), t.Binary("-", t.Name(name), _)):
                if dimension.high in (t.Name(name), minus(t.Name(name), ONE)):
                    yield name, length
            case t.Number("0"), t.Name(name):
                yield name, minus(length, ONE)
        items = t.Index(items, low or ZERO)


def with_tuples_bound(survey: Survey) -> Outline:
    """Each `_` is a variable of its own, and `for each edge (u, v)` keeps to a `u` that is set."""
    if "_" not in survey.defined and not any(map(_is_over_tuples, survey.nodes)):
        return survey.outline
    notes: list[Diagnostic] = []
    taking: dict[str, dict[str, Any]] = {}

    def change(place: Place, reading: t.Action) -> t.Action:
        block = place.statement.body or ()

        def loop(node: Any) -> Any:
            if not _is_over_tuples(node):
                return node
            node = _enumerating(survey, node)
            _, names = _pattern(place, node)
            fixed = [name for name in names if name != "_" and name in _set_before(survey, place)]
            is_selective = _QUANTIFIED.search(place.statement.text) and 0 < len(fixed) < len(names)
            if is_selective:
                taking[node.variable] = {name: survey.fresh(name) for name in fixed}
                message = f"this loop visits only the tuples that have the present `{fixed[0]}`"
                hint = "To visit them all, name their parts otherwise."
                notes.append(Diagnostic("warning", message, place.statement.span, hint))
            else:
                taking.pop(node.variable, None)
            return node

        def parts(node: Any) -> Any:
            match node:
                case t.Assign(t.ListOf(targets) as pattern, t.Name(whole)) if whole in taking:
                    others = taking[whole]
                    names = {name: other.text for name, other in others.items()}
                    differs = [t.Binary("!=", t.Name(x), other) for x, other in others.items()]
                    skips = (t.If(test, (t.Jump("continue"),)) for test in differs)
                    return t.Sequence((t.Assign(renamed(pattern, names), node.value), *skips))
                case t.Assign(t.ListOf(targets)) if t.Name("_") in targets:
                    own = (survey.fresh("unused") if x == t.Name("_") else x for x in targets)
                    return replace(node, target=t.ListOf(tuple(own)))
                case t.For("_") | t.ForEach("_") if t.Name("_") not in nodes_in(block):
                    return replace(node, variable=survey.fresh("turn").text)
            return node

        return t.rewrite(t.rewrite(reading, loop, {}), parts, {})

    outline = survey.changed(change)
    diagnostics, slips = (*outline.diagnostics, *notes), (*outline.slips, *notes)
    return replace(outline, diagnostics=diagnostics, slips=slips)


def _is_over_tuples(node: t.Node) -> bool:
    items = node.collection if isinstance(node, t.ForEach) else None
    is_parted = getattr(node, "variable", "") != "each"
    return isinstance(items, t.Builtin) and items.name == "entries" and is_parted


def _pattern(place: Place, loop: t.ForEach) -> tuple[t.Assign, list[str]]:
    """The statement that takes the tuple apart is the first of the loop's own."""
    first = loop.inline[0] if loop.inline else (place.statement.body or ())[0].readings[0]
    parting = t.all_in(first, t.Assign)[0]
    return parting, [name for name, _ in definitions(parting)]


def _enumerating(survey: Survey, loop: Any) -> Any:
    match loop.collection.arguments:
        case (t.Call("enumerate", (items, *start)),) if "enumerate" not in survey.functions:
            item = survey.fresh("item")
            numbered = t.Builtin("pair", (t.Builtin("gathered_so_far", tuple(start)), item))
            pairs = t.Gather(numbered, (t.ForEach(item.text, items),))
            return replace(loop, collection=t.Builtin("entries", (pairs,)))
    return loop


def _set_before(survey: Survey, place: Place) -> set[str]:
    """What the enclosing headers bind, and the lines before in their blocks take or look up."""
    found: set[str] = set()
    inner = (*place.around[1:], place.statement)
    for header, child in zip(place.around, inner, strict=False):
        earlier = (header.body or ())[: (header.body or ()).index(child)]
        simple = (each for each in earlier if each.body is None)
        steps = (node for each in simple for r in each.readings[:1] for node in flatten(r))
        taking = (x for x in steps if isinstance(x, t.Assign) and type(x.value) is not t.Number)
        for reading in (*header.readings[:1], *taking):
            found.update(name for name, _ in definitions(reading))
    top = survey.outline.statements
    for earlier_line in top[: top.index(place.statement)] if place.statement in top else ():
        reads = (r for r in earlier_line.readings[:1] if isinstance(r, t.Read))
        found.update(name for reading in reads for name, _ in definitions(reading))
    return found
