"""What a function has beside an array that it is given: its attributes, and sentinels."""

from collections import Counter
from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ONE, ZERO, minus
from pseudocc.syntax.grammar.build.statements import sequence
from pseudocc.syntax.notation.survey import NotationError, Place, Survey, stored_in
from pseudocc.syntax.outline import Outline, Statement

Array = tuple[str, str]
"""The function whose parameter it is, or nothing, and its name."""
_INFINITY = t.Constant("infinity")


def _header(routine: Statement | None) -> t.Function | None:
    first = routine.readings[0] if routine else None
    return first if isinstance(first, t.Function) else None


def _array(place: Place, name: str) -> Array:
    header = _header(place.routine)
    is_own = header and any(each.name == name for each in header.parameters)
    return header.name.lower() if header and is_own else "", name


def with_own_attributes(survey: Survey, attributes: set[str]) -> Outline:
    """Where several arrays have a `top`, each has its own variable, which is passed with it."""
    headers = {x.name.lower(): x for x in survey.nodes if isinstance(x, t.Function)}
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
    first = next(place for place in survey.places.values() if place.routine is None)

    def beside(function: str, arrays: tuple[t.Expression, ...]) -> list[t.Name]:
        pairs = zip(arrays, headers[function].parameters, strict=False)
        found = [
            (x, n) for x, p in pairs for array, n in sorted(needs) if array == (function, p.name)
        ]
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


def with_sentinels_apart(survey: Survey) -> Outline:
    """A function that takes `A[1..n]` keeps `A[0]`, or an infinite `A[n + 1]`, in a variable."""
    sentinels: dict[tuple[Statement | None, t.Index], t.Name] = {}
    for place in survey.places.values() if not survey.outline.dialect.declares else ():
        header = _header(place.routine)
        for store in (node for node in place.nodes if isinstance(node, t.Assign)):
            if header and isinstance(store.target, t.Index) and _is_outside(header, store):
                name = survey.fresh("sentinel")
                sentinels.setdefault((place.routine, store.target), name)

    def line(place: Place, reading: t.Action) -> t.Action:
        places = [each for node in place.nodes for each in (*stored_in(node), *_swapped(node))]

        def change(node: Any) -> Any:
            found = node
            for (routine, element), name in sentinels.items():
                if routine is not place.routine or getattr(node, "base", None) != element.base:
                    continue
                if node == element:
                    return name
                may_be = isinstance(node, t.Index) and not isinstance(node.index, t.Number)
                if may_be and not any(node is each for each in places):
                    test = t.Binary("==", node.index, element.index)
                    found = t.Group(t.Conditional(test, name, found))
            return found

        return t.rewrite(reading, change, {})

    return survey.changed(line) if sentinels else survey.outline


def _is_outside(header: t.Function, store: t.Assign) -> bool:
    for each in header.parameters:
        match each.type.dimensions if each.type else ():
            case (t.Dimension(_, t.Number("1"), t.Name() as last),):
                past = t.Binary("+", last, ONE)
                indices = (ZERO, past) if store.value == _INFINITY else (ZERO,)
            case (t.Dimension(_, t.Number("0"), t.Binary(left=size) as last),):
                indices = (size,) if last == minus(size, ONE) and store.value == _INFINITY else ()
            case _:
                continue
        if any(store.target == t.Index(t.Name(each.name), index) for index in indices):
            return True
    return False


def _swapped(node: t.Node) -> tuple[t.Expression, ...]:
    is_swap = isinstance(node, t.Call | t.Builtin) and node.name.lower() in ("swap", "exchange")
    return getattr(node, "arguments", ()) if is_swap else ()
