"""Names and signs that other lines explain: the element `w_i`, the colour `WHITE`, `=`, `∅`."""

import re
from collections import Counter
from typing import Any

from pseudocc.syntax import tree as t
from pseudocc.syntax.notation.survey import Place, Survey, stored_in, subscripted
from pseudocc.syntax.outline import Outline

_LISTS = ("array", "list")
_ADDING = re.compile(r"(?i)\b(add|insert)\b")
_ORDERING = re.compile(r"(?i)\b(append|push|pop|enqueue|dequeue|extract|sort|reverse|first|last)")


def with_subscripts(survey: Survey) -> Outline:
    """Only where another line shows that the stem is a name too."""

    def element(name: t.Name) -> t.Expression:
        stem, _, index = name.text.rpartition("_")
        is_counter = len(index) == 1 and index in survey.defined
        is_array = stem in arrays or (is_counter and (stem in parameters or stem in whole))
        if not is_array or not (is_counter or index.isdecimal()):
            return name
        return t.Index(t.Name(stem), t.Number(index) if index.isdecimal() else t.Name(index))

    is_mathematics = survey.outline.dialect.array_bases[0] == 1
    names = {name for name in survey.all(t.Name) if "_" in name.text}
    variables = survey.all(t.Variable)
    arrays = survey.indexed | {x.name for x in variables if x.type and x.type.name in _LISTS}
    stems = {name.text.rpartition("_")[0] for name in names if name.text not in survey.defined}
    parameters = survey.declared if is_mathematics else set()
    # `d_i := 0`, and later `return d`.
    whole = {name.text for name in survey.all(t.Name)} - survey.defined
    meanings = {
        name: element(name)
        for name in names
        if name.text not in survey.declared and name.text.rpartition("_")[0] in stems | whole
        if is_mathematics or name.text not in survey.defined
    }
    return _replaced(survey, meanings)


def with_symbols_as_text(survey: Survey) -> Outline:
    """A name with no value, which is only stored and compared, stands for itself.

    One that is met just once, and beside no other of its kind, is likelier a slip.
    """
    if not survey.is_informal:
        return survey.outline
    defined = {name.lower() for name in survey.defined} | t.NAMED_CONSTANTS.keys()
    beside: dict[str, list[t.Name]] = {}
    stored: set[str] = set()
    for node in survey.nodes:
        match node:
            case t.Assign(place, t.Name(name) as symbol, "") | t.Binary(
                "==" | "!=", place, t.Name(name) as symbol
            ) if len(name) > 2 and name.lower() not in defined and (found := subscripted(place)):
                beside.setdefault(found[0], []).append(symbol)
                stored.update(found[:1] if stored_in(node) and found[1] else ())
    uses = Counter(survey.all(t.Name))
    plain_uses = Counter(symbol for symbols in beside.values() for symbol in symbols)
    meanings: dict[t.Name, t.Expression] = {
        symbol: t.Text(symbol.text)
        for name, symbols in beside.items()
        if len(set(symbols)) > 1 and (name in stored or all(x.text.isupper() for x in symbols))
        for symbol in symbols
        if uses[symbol] == plain_uses[symbol]
    }
    return _replaced(survey, meanings)


def with_stores_returned(survey: Survey) -> Outline:
    """Where equality is written `==`, `return memo[n] = a + b` stores the sum."""

    def tests(reading: t.Action) -> int:
        return sum(isinstance(n, t.Binary) and n.operator == "==" for n in t.descend(reading))

    def change(place: Place, reading: t.Action) -> t.Action:
        written = place.statement.text.count("==")
        if tests(reading) <= written or not any(isinstance(n, t.Return) for n in place.nodes):
            return reading
        storing = (each for each in place.statement.readings if tests(each) == written)
        return next(storing, reading)

    is_doubled = any("==" in statement.text for statement in survey.places)
    return survey.changed(change) if is_doubled else survey.outline


def with_sets_as_written(survey: Survey) -> Outline:
    """What starts as `∅` or `{1, 2}`, and is added to but never kept in order, is a set."""
    marks = "∅{" if survey.outline.dialect.braces_are_sets else "∅"

    def is_set(name: t.Name) -> bool:
        lines = " ".join(p.statement.text for p in survey.places.values() if name in p.nodes)
        is_ordered = name.text in survey.indexed or _ORDERING.search(lines)
        return not is_ordered and bool(_ADDING.search(lines))

    def change(place: Place, reading: t.Action) -> t.Action:
        def made(node: Any) -> Any:
            match node:
                case t.Assign(t.Name() as name, t.ListOf((_, *_)) as items, "") if is_set(name):
                    each = t.ForEach("each", items)
                    return t.Assign(name, t.Gather(t.Name("each"), (each,), into=t.Type("set")))
                case t.Assign(t.Name() as name, t.ListOf() | t.New(t.Type("list")), ""):
                    return t.Assign(name, t.New(t.Type("set"))) if is_set(name) else node
            return node

        is_marked = any(mark in place.statement.text for mark in marks)
        return t.rewrite(reading, made, {}) if is_marked else reading

    return survey.changed(change)


def _replaced(survey: Survey, meanings: dict[t.Name, t.Expression]) -> Outline:
    def change(node: Any) -> Any:
        meaning = meanings.get(node, node) if type(node) is t.Name else node
        return node if meaning == node else meaning

    return survey.rewritten(change) if meanings else survey.outline
