"""A function's arrays: which are its own, which it changes, and their attributes and sentinels."""

from collections import Counter
from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ONE, ZERO, minus
from pseudocc.syntax.grammar.build.statements import sequence
from pseudocc.syntax.notation.survey import NotationError, Place, Survey, stored_in, subscripted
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


def changed_parameters(survey: Survey) -> set[tuple[str, int]]:
    """Each function, with the position of an array that it may change."""
    changed: set[tuple[str, int]] = set()
    passes: list[tuple[tuple[str, int], tuple[str, int]]] = []
    for place in survey.places.values():
        if (header := _header(place.routine)) is None:
            continue
        own = {each.name: (header.name.lower(), at) for at, each in enumerate(header.parameters)}
        for node in place.nodes:
            targets = stored_in(node)
            if isinstance(node, t.Call) and node.name.lower() in survey.functions:
                given = enumerate(map(_name_in, node.arguments))
                passes += [(own[x], (node.name.lower(), at)) for at, x in given if x in own]
            elif isinstance(node, t.Evaluate) and not _is_own_call(survey, node.expression):
                targets = tuple(x for x in t.descend(node) if isinstance(x, t.Name))
            changed |= {own[name] for name in map(_name_in, targets) if name in own}
    for _ in survey.functions:
        changed |= {given for given, taken in passes if taken in changed}
    return changed


def _name_in(place: t.Expression) -> str:
    return (subscripted(place) or ("",))[0]


def _is_own_call(survey: Survey, value: t.Expression) -> bool:
    return isinstance(value, t.Call) and value.name.lower() in survey.functions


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


def with_own_tables(survey: Survey) -> Outline:
    """A table that one function starts off with a loop is new in each call, although it is also
    indexed by a parameter, as one that lasts from call to call is."""
    users: dict[str, list[Place]] = {}
    for place in survey.places.values() if not survey.outline.dialect.declares else ():
        names = (getattr(x, "text", "") or getattr(x, "name", "") for x in place.nodes)
        for name in survey.indexed.intersection(names):
            users.setdefault(name, []).append(place)
    own: dict[Statement | None, list[t.Variable]] = {}
    for name, (first, *others) in sorted(users.items()):
        header = _header(first.routine)
        if header is None or any(each.routine is not first.routine for each in others):
            continue
        around = (node for line in first.around for node in line.readings[:1])
        loops = (node for node in (*around, *first.nodes) if isinstance(node, t.For))
        uses = [x for x in first.nodes if isinstance(x, t.Index) and x.base == t.Name(name)]
        is_started = any(uses == [t.Index(t.Name(name), t.Name(x.variable))] for x in loops)
        stores = [subscripted(x) for p in (first, *others) for n in p.nodes for x in stored_in(n)]
        taken = {t.Name(each.name) for each in header.parameters}
        is_noted = any(x and x[0] == name and taken.intersection(x[1][:1]) for x in stores)
        sets = (x for x in first.nodes if isinstance(x, t.Assign) and not x.operator)
        if is_started and is_noted and any(_name_in(x.target) == name for x in sets):
            own.setdefault(first.routine, []).append(t.Variable(name))

    def change(place: Place, reading: t.Action) -> t.Action | Statement:
        line = place.statement
        if line not in own or not line.body:
            return reading
        first = Statement(line.text, line.span, None, (t.Declare(tuple(own[line])),))
        return replace(line, body=(first, *line.body))

    return survey.changed(change) if own else survey.outline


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
    indices: tuple[t.Expression, ...]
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
