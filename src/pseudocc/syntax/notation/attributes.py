"""Attributes that no record declares: `v.key` is `key[v]`, and a new object is a new number."""

from dataclasses import replace
from typing import Any

from pseudocc.diagnostics import Diagnostic
from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ZERO
from pseudocc.syntax.grammar.build.statements import sequence
from pseudocc.syntax.notation.own_attributes import with_own_attributes
from pseudocc.syntax.notation.survey import Place, Survey, each_action, stored_in
from pseudocc.syntax.outline import Outline

_NEW_OBJECT = t.Builtin("new_object")
_BUILT_IN = ("length", "first", "second")
_ADDING = ("append", "add", "push", "insert", "enqueue", "push_back")
_KEYS = ("key", "d", "dist", "distance", "priority")
"""The attributes that `EXTRACT-MIN` goes by, the likeliest first."""


def with_attributes_as_arrays(survey: Survey) -> Outline:
    if survey.all(t.Record) or not survey.is_informal:
        return survey.outline
    stored = {name for node in survey.nodes for name in _stored_attributes(node)}
    if not stored and _NEW_OBJECT not in survey.nodes:
        return survey.outline
    members = survey.all(t.Member)
    of_arrays = {x.name for x in members if getattr(x.base, "text", "") in survey.indexed} & stored
    if of_arrays and (parted := with_own_attributes(survey, of_arrays)) is not survey.outline:
        return with_attributes_as_arrays(Survey(parted))
    attributes = _Attributes(survey, stored)
    return survey.changed(attributes.line, *attributes.doubts)


def _stored_attributes(node: t.Node) -> list[str]:
    places = list(stored_in(node))
    match node:
        case t.Builtin("append", (items, _)):
            places.append(items)
        case t.Member(items, name, (_,)) | t.Call(name, (items, _)) if name.lower() in _ADDING:
            places.append(items)
    found = []
    for place in places:
        while isinstance(place, t.Index):
            place = place.base
        if isinstance(place, t.Member) and place.arguments is None and not place.arrow:
            found += [place.name] * (place.name not in _BUILT_IN)
    return found


class _Attributes:
    def __init__(self, survey: Survey, names: set[str]) -> None:
        self._survey = survey
        self._arrays = {name: survey.fresh(name) for name in sorted(names)}
        self._count = survey.fresh("objects")
        members = [member for member in survey.all(t.Member) if member.name in names]
        loops = (node for node in survey.nodes if isinstance(node, t.For | t.ForEach))
        given = {*survey.stored, *(t.Name(x.variable) for x in loops), *map(t.Name, survey.indexed)}
        at_top = {node for place in survey.top for node in place.nodes if isinstance(node, t.Name)}
        self._unmade = at_top.intersection(member.base for member in members) - given
        """The trees and graphs that are there from the start."""
        self._of_arrays = {
            member.name
            for member in members
            if isinstance(member.base, t.Name) and member.base.text in survey.indexed
        }
        owners = {name: {m.base for m in members if m.name == name} for name in names}
        is_alone = len(self._unmade) == 1
        own = {name for name in names if is_alone and owners[name] == self._unmade}
        self._single = self._of_arrays | own
        """The attributes that only one thing has."""
        arrays = {
            n for p in survey.top for n in p.nodes if getattr(n, "text", "") in survey.indexed
        }
        self.doubts = [
            Diagnostic(
                "warning",
                f"all arrays share one `{name.replace('_', '-')}`",
                next(p for p in survey.places.values() if name in _names(p)).statement.span,
                "If several arrays need their own, use a variable for each.",
            )
            for name in sorted(self._of_arrays)
            if len(arrays) > 1
        ]
        inner = (place for place in survey.places.values() if place.routine)
        self._in_functions = names & {name for place in inner for name in _names(place)}
        self._first = survey.top[0].statement if survey.top else None
        self._links = _links(survey, members)
        """The attributes that lead to other objects, and are null at first."""

    def line(self, place: Place, reading: t.Action) -> t.Action:
        reading = t.rewrite(each_action(reading, self._with_no_links), self._change, {})
        if place.statement is not self._first:
            return reading
        made = [t.Assign(name, self._next()) for name in sorted(self._unmade, key=str)]
        made += [t.rewrite(x, self._change) for x in self._nulls(*sorted(self._unmade, key=str))]
        counts = made or _NEW_OBJECT in self._survey.nodes
        # Declared here, they are the same arrays in every function.
        shared = [t.Variable(self._arrays[name].text) for name in sorted(self._in_functions)]
        shared += [t.Variable(self._count.text, None, ZERO)] * bool(counts)
        return sequence((t.Declare(tuple(shared)), *made, reading)) if shared else reading

    def _with_no_links(self, action: t.Action) -> list[t.Action]:
        is_made = isinstance(action, t.Assign) and action.value == _NEW_OBJECT
        return [action, *self._nulls(action.target)] if is_made else [action]  # type: ignore[union-attr]

    def _nulls(self, *owners: t.Expression) -> list[t.Assign]:
        """A list or a tree has the links that are never seen on a node, and a node has the rest."""
        return [
            t.Assign(t.Member(owner, name), t.NULL)
            for owner in owners
            for name, bases in sorted(self._links.items())
            if (owner in self._unmade) == (not bases.isdisjoint(self._unmade))
            if name not in self._of_arrays
        ]

    def _next(self) -> t.Expression:
        return t.Unary("++x", self._count)

    def _change(self, node: Any) -> Any:
        match node:
            case t.Member(_, name, None, False) if name in self._single:
                return self._arrays[name]
            case t.Member(base, name, None, False) if name in self._arrays:
                return t.Index(self._arrays[name], base)
            case t.Builtin("new_object"):
                return self._next()
            case t.Assign(taken, t.Call(name, (items,)), "") if self._extracts(name):
                key = self._arrays[next(each for each in _KEYS if each in self._arrays)]
                each = t.Name("each")
                least = t.Gather(t.Index(key, each), (t.ForEach(each.text, items),), "argmin")
                remove = t.Evaluate(t.Builtin("remove", (items, taken)))
                return t.Sequence((replace(node, value=least), remove))
        return node

    def _extracts(self, name: str) -> bool:
        is_built_in = name.lower() not in self._survey.functions
        is_extracting = name.lower().replace("_", "") in ("extractmin", "deletemin")
        return is_built_in and is_extracting and not self._arrays.keys().isdisjoint(_KEYS)


def _links(survey: Survey, members: list[t.Member]) -> dict[str, set[t.Expression]]:
    """Those that are stored in, taken from or compared with null or an object, and their owners."""
    objects = {t.NULL, _NEW_OBJECT, *(member.base for member in members)}
    pairs: list[tuple[t.Expression, t.Expression]] = [*survey.passed]
    for node in survey.nodes:
        match node:
            case t.Assign(one, other, "") | t.Binary("==" | "!=", one, other):
                pairs += [(one, other), (other, one)]
    objects |= {one for one, other in pairs if other in objects}
    names_of_links = {member.name for member in members if member in objects}
    return {name: {x.base for x in members if x.name == name} for name in names_of_links}


def _names(place: Place) -> set[str]:
    return {node.name for node in place.nodes if isinstance(node, t.Member)}
