"""`dp[0..n][0..k] = 0` makes a table or fills one, and `read A[1..n]` is a loop."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.blocks import with_body
from pseudocc.syntax.grammar.build.expressions import ONE, minus
from pseudocc.syntax.grammar.build.notation.heads import nested
from pseudocc.syntax.notation.routines import changed_parameters
from pseudocc.syntax.notation.survey import (
    NotationError,
    Place,
    Subscript,
    Survey,
    each_action,
    name_in,
    stored_in,
    subscripted,
)
from pseudocc.syntax.outline import Outline


def with_stretches_spelt_out(survey: Survey) -> Outline:
    if not any(isinstance(node, t.Builtin) and node.name == "slice" for node in survey.nodes):
        return survey.outline
    stretches = _Stretches(survey)

    def change(place: Place, reading: t.Action) -> t.Action:
        spelt = each_action(reading, lambda action: stretches.action(place, action))
        return t.rewrite(spelt, stretches.value, {})

    return survey.changed(change)


def _stretch(node: t.Node) -> tuple[str, tuple[Subscript, ...]] | None:
    found = subscripted(node.operand if isinstance(node, t.Cast) else node)
    return found if found and any(isinstance(each, tuple) for each in found[1]) else None


class _Stretches:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._stores: dict[str, list[tuple[Subscript, ...]]] = {}
        for name, subscripts in filter(None, map(subscripted, survey.stored)):
            self._stores.setdefault(name, []).append(subscripts)
        self._made: set[str] = set()
        self._changed = changed_parameters(survey)

    def action(self, place: Place, action: t.Action) -> list[t.Action]:
        match action:
            case t.Read(targets, prompt) if any(map(_stretch, targets)):
                asking = [t.Print((prompt,))] if prompt else []
                runs = groupby(targets, key=lambda each: each if _stretch(each) else None)
                steps = (self._reading(one) if one else t.Read(tuple(run)) for one, run in runs)
                return [*asking, *steps]
            case t.Assign(target) if found := _stretch(target):
                return self._assigning(place, action, *found)
        return self._lending(action)

    def value(self, node: Any) -> Any:
        """An array that is only ever set element by element has no whole to cut a part from."""
        found = _stretch(node) if isinstance(node, t.Builtin) else None
        stores = self._stores.get(found[0], []) if found else []
        if not (found and stores and all(stores)) or found[0] in self._survey.declared | self._made:
            return node
        heads, element = self._loops(*found)
        return t.Gather(element, tuple(heads))

    def _loops(
        self, name: str, subscripts: tuple[Subscript, ...]
    ) -> tuple[list[t.For], t.Expression]:
        heads = []
        element: t.Expression = t.Name(name)
        for each in subscripts:
            if isinstance(each, tuple):
                low, high = each
                each = self._survey.fresh("at")
                heads.append(t.For(each.text, low, high, inclusive=True))
            element = t.Index(element, each)
        return heads, element

    def _reading(self, target: t.Expression) -> t.Action:
        heads, element = self._loops(*_stretch(target) or ("", ()))
        if isinstance(target, t.Cast):
            typed = t.Assign(element, t.Cast(target.type, t.Builtin("input")))
            return with_body(nested(*heads), (typed,))
        return with_body(nested(*heads), (t.Read((element,)),))

    def _assigning(
        self, place: Place, action: t.Assign, name: str, subscripts: tuple[Subscript, ...]
    ) -> list[t.Action]:
        value = action.value
        if isinstance(value, t.ListOf) and len(value.items) == 1 and "{" in place.statement.text:
            value = value.items[0]  # `= {0}`, as in C
        ends = [each for each in subscripts if isinstance(each, tuple)]
        is_new = isinstance(value, t.New) and value.type.name == "array" and value.fill is None
        # `let r[0..n] be a new array`
        if isinstance(value, t.New) and is_new and len(ends) == len(subscripts):
            bounds = tuple(t.Dimension(None, *each) for each in ends)
            return [t.Declare((t.Variable(name, replace(value.type, dimensions=bounds)),))]
        is_listed = isinstance(value, t.ListOf) and bool(value.items)
        is_array = isinstance(value, t.Name) and value.text in self._survey.indexed
        if is_listed or is_array or isinstance(value, t.Gather) or _stretch(value):
            return self._copying(name, subscripts, value, action.operator)
        if not action.operator and self._makes(place, action, name, subscripts):
            self._made.add(name)
            dimensions = tuple(t.Dimension(None, *each, is_loose=True) for each in ends)
            return [t.Assign(t.Name(name), t.New(t.Type("array", (), dimensions), value))]
        heads, element = self._loops(name, subscripts)
        return [with_body(nested(*heads), (t.Assign(element, value, action.operator),))]

    def _copying(
        self, name: str, subscripts: tuple[Subscript, ...], items: t.Expression, sign: str = ""
    ) -> list[t.Action]:
        (head, *others), element = self._loops(name, subscripts)
        if others:
            raise NotationError("a part of a table cannot be copied whole", "Copy it in loops.")
        at, item = t.Name(head.variable), self._survey.fresh("item")
        steps = (t.Assign(element, item, sign), t.Assign(at, ONE, "+"))
        fits = t.If(t.Binary("<=", at, head.stop), steps)
        return [t.Assign(at, head.start), t.ForEach(item.text, items, (fits,))]

    def _makes(
        self, place: Place, action: t.Assign, name: str, subscripts: tuple[Subscript, ...]
    ) -> bool:
        """Whether this is where the array begins, with room for all that is stored in it."""
        itself, routine = t.Name(name), place.routine
        if name in self._survey.declared or not all(isinstance(each, tuple) for each in subscripts):
            return False
        users = [each for each in self._survey.places.values() if itself in each.nodes]
        first = next(each for each in users if each.routine is routine)
        stores = (node for node in first.nodes if name in map(name_in, stored_in(node)))
        if first is not place or next(stores).target is not action.target:  # type: ignore[union-attr]
            return False
        if routine and any(each.routine is not routine for each in users):
            return False
        return all(x and all(map(_fits, x, subscripts)) for x in self._stores.get(name, ()))

    def _lending(self, action: t.Action) -> list[t.Action]:
        """A function that is given `A[p..r]` works on that part of the caller's array."""
        before: list[t.Action] = []
        after: list[t.Action] = []

        def lend(node: Any) -> Any:
            given = list(node.arguments) if isinstance(node, t.Call) else []
            for at, argument in enumerate(given):
                found = _stretch(argument)
                if found and len(found[1]) == 1 and (node.name.lower(), at) in self._changed:
                    given[at] = part = self._survey.fresh("part")
                    before.append(t.Assign(part, argument))
                    after.extend(self._copying(*found, part))
            return replace(node, arguments=tuple(given)) if given else node

        lent = t.rewrite(action, lend, {})
        if not before:
            return [action]
        if isinstance(lent, t.Evaluate | t.Print):
            return [*before, lent, *after]
        if not (isinstance(lent, t.Assign | t.Return) and lent.value):
            hint = "Store the result on a line of its own, and use its name here."
            raise NotationError("a call that changes a part of an array cannot stand here", hint)
        result = self._survey.fresh("result")  # The ends of the part may change with the store.
        return [*before, t.Assign(result, lent.value), *after, replace(lent, value=result)]


def _fits(index: Subscript, ends: Any) -> bool:
    """False if the text alone shows that the index may be outside the ends."""
    low, high = ends
    first = index[0] if isinstance(index, tuple) else index
    if isinstance(first, t.Number) and isinstance(low, t.Number) and first.text < low.text:
        return False
    if isinstance(index, tuple):
        return index[1] in (high, minus(high, ONE)) or high == t.Binary("+", index[1], ONE)
    return not (isinstance(index, t.Binary) and index.operator == "+" and index.left == high)
