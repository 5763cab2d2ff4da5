"""A function's arrays: which it changes, and which are new in each call."""

from dataclasses import replace

from pseudocc.syntax import tree as t
from pseudocc.syntax.notation.survey import Place, Survey, name_in, stored_in, subscripted
from pseudocc.syntax.outline import Outline, Statement


def changed_parameters(survey: Survey) -> set[tuple[str, int]]:
    """Each function, with the position of an array that it may change."""
    changed: set[tuple[str, int]] = set()
    passes: list[tuple[tuple[str, int], tuple[str, int]]] = []
    for place in survey.places.values():
        if (header := place.header) is None:
            continue
        own = {each.name: (header.name.lower(), at) for at, each in enumerate(header.parameters)}
        for node in place.nodes:
            targets = stored_in(node)
            if isinstance(node, t.Call) and node.name.lower() in survey.functions:
                given = enumerate(map(name_in, node.arguments))
                passes += [(own[x], (node.name.lower(), at)) for at, x in given if x in own]
            elif isinstance(node, t.Evaluate) and not _is_own_call(survey, node.expression):
                targets = tuple(x for x in t.descend(node) if isinstance(x, t.Name))
            changed |= {own[name] for name in map(name_in, targets) if name in own}
    for _ in survey.functions:
        changed |= {given for given, taken in passes if taken in changed}
    return changed


def _is_own_call(survey: Survey, value: t.Expression) -> bool:
    return isinstance(value, t.Call) and value.name.lower() in survey.functions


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
        header = first.header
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
        if is_started and is_noted and any(name_in(x.target) == name for x in sets):
            own.setdefault(first.routine, []).append(t.Variable(name))

    def change(place: Place, reading: t.Action) -> t.Action | Statement:
        line = place.statement
        if line not in own or not line.body:
            return reading
        first = Statement(line.text, line.span, None, (t.Declare(tuple(own[line])),))
        return replace(line, body=(first, *line.body))

    return survey.changed(change) if own else survey.outline
