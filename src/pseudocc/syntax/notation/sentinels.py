"""Sentinels that lie just outside the bounds of a parameter."""

from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ONE, ZERO, minus
from pseudocc.syntax.notation.survey import Place, Survey, stored_in
from pseudocc.syntax.outline import Outline, Statement


def with_sentinels_apart(survey: Survey) -> Outline:
    """A function that takes `A[1..n]` keeps `A[0]`, or an infinite `A[n + 1]`, in a variable."""
    sentinels: dict[tuple[Statement | None, t.Index], t.Name] = {}
    for place in survey.places.values() if not survey.outline.dialect.declares else ():
        header = place.header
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
                indices = (ZERO, past) if store.value == t.INFINITY else (ZERO,)
            case (t.Dimension(_, t.Number("0"), t.Binary(left=size) as last),):
                indices = (size,) if last == minus(size, ONE) and store.value == t.INFINITY else ()
            case _:
                continue
        if any(store.target == t.Index(t.Name(each.name), index) for index in indices):
            return True
    return False


def _swapped(node: t.Node) -> tuple[t.Expression, ...]:
    is_swap = isinstance(node, t.Call | t.Builtin) and node.name.lower() in ("swap", "exchange")
    return getattr(node, "arguments", ()) if is_swap else ()
