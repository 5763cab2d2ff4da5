"""With no statement that prints, a top-level `return` or else `Output:` says what to print."""

import re
from collections.abc import Callable
from dataclasses import replace

from pseudocc.diagnostics import Diagnostic
from pseudocc.dialects import Dialect
from pseudocc.syntax import tree as t
from pseudocc.syntax.givens.naming import Names, key, places_in
from pseudocc.syntax.givens.reading import value_of
from pseudocc.syntax.lines.descriptions import Description
from pseudocc.syntax.notation.survey import each_action
from pseudocc.syntax.outline import Statement, is_function, nodes_in, walk
from pseudocc.syntax.wording import worded

Block = tuple[Statement, ...]
_ENDINGS = (t.Jump("stop"), t.Return())
_PRINTING = frozenset({"print", "println", "output", "display", "write", "writeln"})
_QUALIFYING = re.compile(r"\b(?:of|in|with|such|where|which|that|from|for|if|whether|between|to)\b")


def prints(statements: Block) -> bool:
    """A line that is not understood may well print."""
    return any(not statement.readings for statement in walk(statements)) or any(
        isinstance(node, t.Print) or (isinstance(node, t.Call) and node.name.lower() in _PRINTING)
        for node in nodes_in(statements)
    )


def returned(statements: Block) -> set[t.Expression]:
    """The values that the top level returns."""
    nodes = nodes_in(tuple(s for s in statements if not is_function(s)))
    return {node.value for node in nodes if isinstance(node, t.Return) and node.value}


def printed(statements: Block) -> set[t.Expression]:
    return {item for n in nodes_in(statements) if isinstance(n, t.Print) for item in n.items}


def printing_returns(statements: Block) -> Block:
    def change(action: t.Action) -> list[t.Action]:
        match action:
            case t.Return(t.Builtin("pair", values)):
                return [t.Print(values), t.Return()]
            case t.Return(value) if value:
                return [t.Print((value,)), t.Return()]
        return [action]

    return _changed(statements, change)


def given_outputs(
    descriptions: list[Description], statements: Block, names: Names, dialect: Dialect
) -> tuple[Block, list[Diagnostic]]:
    """The statements, printing what is named wherever the program ends."""
    printing: list[Statement] = []
    doubts = []
    for each in descriptions:
        entry = each.entry
        items, is_sure = _items(each, names, dialect)
        if items:
            printing.append(Statement(entry.text, entry.span, None, (t.Print(items),)))
        if not is_sure and not each.is_empty:
            message = "this line names no variable of the program, so nothing is printed for it"
            if items:
                message = f"this line is read as `{worded(t.Print(items))}`"
            hint = 'Name the value, as in "Output: the sum s", or add a step that prints it.'
            doubts.append(Diagnostic("warning", message, entry.span, hint))
    actions = tuple(statement.readings[0] for statement in printing)
    last = next((s.readings[0] for s in reversed(statements) if not is_function(s)), None)
    ended = _changed(statements, lambda a: [*actions, a] if a in _ENDINGS else [a])
    return ended if last in _ENDINGS else (*ended, *printing), doubts


def _items(
    description: Description, names: Names, dialect: Dialect
) -> tuple[tuple[t.Expression, ...], bool]:
    """What to print, and whether that is sure: s, and not n, in `the sum s up to n`."""
    from pseudocc.syntax.givens.shapes import with_bounds

    if formula := _formula(description, names):
        return formula, True
    # What follows `=` says what the value is, as in `\Ensure $y = x^n$`.
    words = re.sub(r"[=<>][^,;]*", "", with_bounds(description.words)).rstrip(" .")
    made = {k: x for k, x in names.all.items() if k not in names.free and k not in names.counters}
    results = made | {k: name for k, name in names.free.items() if k in names.changed}
    head = _QUALIFYING.split(words)[0]
    if found := dict(places_in(head, results)):
        is_sure = len(found) > len(re.findall(r"\band\b", head))
    else:
        found = dict(places_in(words, made)) or dict(places_in(words, results))
        is_sure = any(end == len(words) and key(name) in made for name, end in found.items())
    return tuple(_part(name, words[end:], names, dialect) for name, end in found.items()), is_sure


def _part(name: str, after: str, names: Names, dialect: Dialect) -> t.Expression:
    """`the best value K[W]` is one element, and `p[1..n]` leaves out a `p[0]`."""
    brackets = re.match(r"(?:\[[^][]+\])+", after)
    if not brackets or not all(key(w) in names.all for w in re.findall(r"[^\W\d]\w*", brackets[0])):
        return t.Name(name)
    is_whole = key(name) in names.free or re.search(r",|\]\[", brackets[0])
    value = None if ".." in brackets[0] and is_whole else value_of(name + brackets[0], dialect)
    return value or t.Name(name)


def _formula(description: Description, names: Names) -> tuple[t.Expression, ...]:
    reading = next(iter(description.entry.parse.values("line")), None)
    if not isinstance(reading, t.Print) or re.search(r"[^\W\d] [^\W\d]|=", description.words):
        return ()
    nodes = list(t.descend(reading))
    is_named = all(key(node.text) in names.all for node in nodes if isinstance(node, t.Name))
    is_whole = description.entry.text.endswith(description.words)
    has_text = any(isinstance(node, t.Text) for node in nodes)
    return reading.items if is_named and is_whole and not has_text else ()


def _changed(statements: Block, change: Callable[[t.Action], list[t.Action]]) -> Block:
    """The statements with each action outside functions replaced."""

    def line(each: Statement) -> Statement:
        readings = tuple(each_action(reading, change) for reading in each.readings)
        return replace(each, readings=readings, body=each.body and _changed(each.body, change))

    return tuple(each if is_function(each) else line(each) for each in statements)
