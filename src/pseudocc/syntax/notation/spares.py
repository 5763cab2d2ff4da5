"""A variable that a reading makes up, as `a, b = b, a + b` does `next_b`, is not the writer's."""

import re
from dataclasses import replace

from pseudocc.syntax import tree as t
from pseudocc.syntax.lines.vocabulary import definitions
from pseudocc.syntax.notation.survey import Place, Survey
from pseudocc.syntax.outline import Outline

_AFFIXES = frozenset({"next", "item", "position"})


def with_spares_apart(survey: Survey) -> Outline:
    written = {word for each in survey.places for word in re.findall(r"\w*_\w+", each.text)}

    def change(place: Place, reading: t.Action) -> t.Action:
        if not isinstance(reading, t.Sequence | t.For):  # `set item to 0` may shorten `next_item`.
            return reading
        made = (name for name, _ in definitions(reading) if _is_made_up(name, place.statement.text))
        spares = {name: survey.fresh(name) for name in sorted(written.intersection(made))}

        def renamed(node: t.Node) -> t.Node:
            match node:
                case t.Name(name) if name in spares:
                    return spares[name]
                case t.For(name) if name in spares:
                    return replace(node, variable=spares[name].text)
            return node

        return t.rewrite(reading, renamed, {}) if spares else reading

    return survey.changed(change) if written else survey.outline


def _is_made_up(name: str, line: str) -> bool:
    """Whether it is names of the line, with an affix that the line lacks."""
    parts = set(name.casefold().split("_"))
    lacking = parts - set(re.findall(r"[^\W_]+", line.casefold()))
    return len(parts) > len(lacking) == 1 and lacking <= _AFFIXES
