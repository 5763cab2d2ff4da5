"""Gives each of several arrays its own attributes, such as the `top` of two stacks."""

from collections import Counter
from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.statements import sequence
from pseudocc.syntax.notation.survey import NotationError, Place, Survey
from pseudocc.syntax.outline import Outline

Array = tuple[str, str]
"""The function whose parameter it is, or nothing, and its name."""


def with_own_attributes(survey: Survey, attributes: set[str]) -> Outline:
    """Where several arrays have a `top`, each has its own variable, which is passed with it."""
    headers = survey.functions
    nodes = [(place, node) for place in survey.places.values() for node in place.nodes]
    needs = {
        (_array(place, node.base.text), node.name)
        for place, node in nodes
        if isinstance(node, t.Member) and node.name in attributes and isinstance(node.base, t.Name)
    }
    passes = [
        (_array(place, given.text), (call.name.lower(), taken.name))
        for place, call in nodes
        if isinstance(call, t.Call) and call.name.lower() in headers
        for given, taken in zip(call.arguments, headers[call.name.lower()].parameters, strict=False)
        if isinstance(given, t.Name)
    ]
    for _ in headers:
        needs |= {(given, name) for given, taken in passes for x, name in needs if x == taken}
    owners = sorted((array[1], name) for array, name in needs if not array[0])
    copies = (x for _, x in nodes if isinstance(x, t.Assign) and type(x.value) in (t.Call, t.Name))
    is_copied = any(copy.target == t.Name(array) for copy in copies for array, _ in owners)
    if is_copied or max(Counter(name for _, name in owners).values(), default=0) < 2:
        return survey.outline
    variables = {x: survey.fresh("_".join(x)) for x in sorted({(a[1], n) for a, n in needs})}
    first = survey.top[0]

    def beside(function: str, arrays: tuple[t.Expression, ...]) -> list[t.Name]:
        pairs = zip(arrays, headers[function].parameters, strict=False)
        found = [(x, n) for x, p in pairs for own, n in sorted(needs) if own == (function, p.name)]
        if not all(isinstance(array, t.Name) for array, _ in found):
            raise NotationError("an array with attributes must be passed by its name", "Name it.")
        return [variables[getattr(array, "text", ""), name] for array, name in found]

    def change(node: Any) -> Any:
        match node:
            case t.Member(t.Name(array), name, None) if (array, name) in variables:
                return variables[array, name]
            case t.Call(name, given) if name.lower() in headers:
                return t.Call(name, (*given, *beside(name.lower(), given)))
            case t.Function(name, taken):
                more = beside(name.lower(), tuple(t.Name(each.name) for each in taken))
                lent = (t.Variable(each.text, passing="reference") for each in more)
                return replace(node, parameters=(*taken, *lent))
        return node

    def line(place: Place, reading: t.Action) -> t.Action:
        reading = t.rewrite(reading, change, {})
        shared = tuple(t.Variable(variables[each].text) for each in owners)
        return sequence((t.Declare(shared), reading)) if place is first else reading

    return survey.changed(line)


def _array(place: Place, name: str) -> Array:
    header = place.header
    is_own = header and any(each.name == name for each in header.parameters)
    return header.name.lower() if header and is_own else "", name
