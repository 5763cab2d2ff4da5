"""Attributes in brackets, as older books write them: `heap-size[A]` is `A.heap-size`."""

import re
from collections import Counter
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.notation.survey import Survey
from pseudocc.syntax.outline import Outline, Statement

_OF_A_WHOLE = re.compile(r"(\w+_)?(size|length)|top|head|tail|front|rear|root|nil|rows|columns")
"""Under any other name, as in `seen[word]`, it may be a table whose keys are lists or strings."""


def with_attributes_dotted(survey: Survey) -> Outline:
    """Those of an array, of a list or tree that is there from the start, and of a new node."""
    names = _attributes(survey) if survey.outline.dialect.is_from_books else set()

    def change(node: Any) -> Any:
        match node:
            case t.Index(t.Name(name), owner) if name in names:
                return t.Member(owner, name)
        return node

    return survey.rewritten(change) if names else survey.outline


def _attributes(survey: Survey) -> set[str]:
    elements: dict[Statement | None, list[tuple[t.Name, t.Expression]]] = {}
    for place in survey.places.values():
        for node in place.nodes:
            if isinstance(node, t.Index) and isinstance(node.base, t.Name):
                elements.setdefault(place.routine, []).append((node.base, node.index))
    counters = {t.Name(x.variable) for x in survey.nodes if isinstance(x, t.For | t.ForEach)}
    declared = {t.Name(v.name) for each in survey.all(t.Declare) for v in each.variables}
    at_top = {node for place in survey.top for node in place.nodes if isinstance(node, t.Name)}
    unmade, stores = at_top.difference(survey.stored, declared), survey.all(t.Assign)
    objects = {each.target for each in stores if each.value == t.Builtin("new_object")}
    objects |= {parameter for given, parameter in survey.passed if given in objects}
    found: set[t.Name] = set()
    as_whole = Counter(survey.all(t.Name))
    for pairs in elements.values():
        wholes = (unmade | {name for name, _ in pairs}) - counters
        found |= {name for name, x in pairs if x in wholes and _OF_A_WHOLE.fullmatch(name.text)}
        found |= {name for name, owner in pairs if owner in objects}
        as_whole.subtract(name for name, _ in pairs)
    steps = {(each.target, each.value) for each in stores}
    for each in stores:  # A link holds a node, and is followed as in `x ← left[x]`.
        match each.target:
            case t.Index(t.Name() as link) if each.value in objects:
                found |= {link for node, value in steps if value == t.Index(link, node)}
    return {name.text for name in found - declared if not as_whole[name]}
