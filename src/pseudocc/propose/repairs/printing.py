"""Slips in what a line prints: line ends, separators, and messages without quotes."""

import re
from collections.abc import Iterator

from pseudocc.propose.model.context import PRINT_WORDS
from pseudocc.propose.repairs.edits import Line, Repair, alter, put
from pseudocc.semantics.settling.printing import NEWLINE as END
from pseudocc.semantics.trees import parts_of
from pseudocc.syntax import tree as t

Items = list[t.Expression]
_SPACE = t.Text(" ")
_AFTER_A_MESSAGE = frozenset({"and", ",", "a", "new", "line", "newline", "endl", "print", "then"})


def slips(line: Line) -> Iterator[Repair]:
    for node in line.nodes(t.Print):
        items = [_SPACE if _is_space(item) else item for item in node.items]
        places = tuple(item for item in items if item not in (_SPACE, END))
        if places and all(isinstance(place, t.Name | t.Index) for place in places):
            yield put("read-for-print", node, t.Read(places))
        for kind, others in _other_items(line, items) if items else ():
            if others:
                yield alter(kind, node, items=tuple(others))
        is_short = node.decimals is None and line.lowerer.dialect.knows_cpp
        if is_short and any(line.type_of(item).kind == "real" for item in items):
            digits = t.Call("setprecision", (t.Number("15"),))
            yield alter("more-digits", node, items=(digits, *items))


def _is_space(item: t.Expression) -> bool:
    return item == t.Constant("space") or (isinstance(item, t.Text) and item.value == " ")


def _other_items(line: Line, items: Items) -> Iterator[tuple[str, Items]]:
    end: Items = [END] if items[-1] == END else []
    body = items[: len(items) - len(end)]
    values = [item for item in body if item not in (_SPACE, END)]
    yield ("line-end-dropped", body) if end else ("line-end-added", [*body, END])
    if not values:
        yield "separator", [_SPACE] if end else [END]
        return
    if body[-1] == _SPACE:
        yield "space-dropped", body[:-1] + end
        yield "space-for-line-end", [*body[:-1], END]
    else:
        yield "space-added", [*body, _SPACE]
        yield "space-before-line-end", [*body, _SPACE, END]
    if precision := [
        item for item in body if isinstance(item, t.Call) and item.name == "setprecision"
    ]:
        shown = [item for item in body if item not in (*precision, t.Name("fixed"))]
        yield "precision-first", [t.Name("fixed"), *precision, *shown, *[END] * bool(shown)]
    if t.Name("a") in body and re.search(r"\ba (new|space|blank)", line.text):
        at = len(body) - 1 - body[::-1].index(t.Name("a"))
        yield "article", body[: at - (body[at - 1 : at] == [_SPACE])] + body[at + 1 :] + end
    if body[0] != _SPACE:
        yield "space-before", [_SPACE, *body]
    separators: dict[str, Items] = {"spaced": [_SPACE], "unspaced": [], "on-lines": [END]}
    for kind, separator in separators.items() if values[1:] else ():
        yield (
            kind,
            [each for value in values for each in (*separator, value)][len(separator) :] + end,
        )
    for at, item in enumerate(items):
        if line.type_of(item).is_fractional:
            yield "printed-whole", [*items[:at], t.Cast(t.Type("long"), item), *items[at + 1 :]]
        elif isinstance(item, t.Binary) and _holds_letter(line, item):
            yield "printed-character", [*items[:at], t.Cast(t.Type("char"), item), *items[at + 1 :]]
    if message := _message(line):
        yield "message", [t.Text(message), *end]


def _holds_letter(line: Line, item: t.Binary) -> bool:
    atoms = (part for part in parts_of(item) if isinstance(part, t.Name | t.Index | t.Text))
    return any(line.type_of(atom).kind == "char" for atom in atoms)


def _message(line: Line) -> str:
    """All that follows the last verb of printing, if none of it is quoted."""
    words = list(line.words)
    while words and words[-1].text.lower() in _AFTER_A_MESSAGE:
        words.pop()
    verbs = [index for index, word in enumerate(words) if word.text.lower() in PRINT_WORDS]
    rest = words[verbs[-1] + 1 :] if verbs else []
    if not rest or any(word.kind == "quoted" for word in rest):
        return ""
    return line.text[rest[0].start : rest[-1].end]
