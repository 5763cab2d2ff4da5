"""A variable that a reading makes up, as `a, b = b, a + b` does `next_b`, is not the writer's."""

from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.notation.survey import Survey, plain_name
from pseudocc.syntax.outline import Outline


def with_spares_apart(survey: Survey) -> Outline:
    written = {plain_name(name.text) for name in survey.all(t.Name) if not name.is_spare}
    written.update(map(plain_name, (*survey.declared, *survey.functions)))
    spares = {name.text for name in survey.all(t.Name) if name.is_spare}
    others = {x: survey.fresh(x) for x in sorted(spares) if plain_name(x) in written}

    def renamed(node: Any) -> Any:
        match node:
            case t.Name(name, is_spare=True) if name in others:
                return others[name]
            case t.For(name) if name in others and others[name] in t.descend(node):
                return replace(node, variable=others[name].text)
        return node

    return survey.rewritten(renamed) if others else survey.outline
