"""Expressions that mean more in a book than in a programming language."""

import re
from dataclasses import replace
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ONE, bare
from pseudocc.syntax.grammar.build.notation.values import slice_from
from pseudocc.syntax.notation.survey import Survey
from pseudocc.syntax.outline import Outline

_VERDICT = re.compile(r"(?i)unsuccessful|fail(ure)?|not_?found|(im|in)(possible|feasible)")
_ON_TRUTHS = ("and", "or", "==", "!=", "&", "|")
_SURE_PLACES = t.Number("12")


def with_idioms_spelt_out(survey: Survey) -> Outline:
    if not survey.is_informal:
        return survey.outline
    own = {*survey.functions, *survey.defined}
    own |= {place.name for place in survey.stored if isinstance(place, t.Member)}
    quantities: set[t.Expression] = set(map(t.Name, survey.indexed))
    for node in survey.nodes:
        if isinstance(node, t.Binary) and node.operator not in _ON_TRUTHS:
            quantities |= {node.left, node.right}

    def change(node: Any) -> Any:
        match node:
            case t.Return(t.Binary("and") as value) if quantities.issuperset(_joined(value)):
                return t.Return(t.Builtin("pair", _joined(value)))
            case t.Return(t.Name(name)) if _VERDICT.fullmatch(name) and name not in own:
                return t.Return(t.Text(name.replace("_", " ")))
            case t.Call("rest" | "tail" as name, (items,)) if name not in own:
                return slice_from(items, ONE)
            case t.Member(table, "rows" | "columns" as name, None) if name not in own:
                measured = table if name == "rows" else t.Builtin("first", (table,))
                return t.Builtin("length", (measured,))
            case t.Builtin("floor" | "ceil", (value,)) | t.Call("floor" | "ceil", (value,)):
                if _is_logarithm(bare(value)):  # In reals, log 243 / log 3 is just below 5.
                    return replace(node, arguments=(t.Builtin("round", (value, _SURE_PLACES)),))
        return node

    return survey.rewritten(change)


def _joined(value: t.Expression) -> tuple[t.Expression, ...]:
    if isinstance(value, t.Binary) and value.operator == "and":
        return (*_joined(value.left), value.right)
    return (value,)


def _is_logarithm(value: t.Expression) -> bool:
    match value:
        case t.Binary("/", t.Call(upper), t.Call(lower)):
            return upper == lower and upper.startswith(("log", "ln", "lg"))
    return False
