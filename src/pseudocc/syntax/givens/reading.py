"""With no statement that reads, `Input:` names the values to read."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pseudocc.diagnostics import Diagnostic
from pseudocc.dialects import Dialect
from pseudocc.syntax import tree as t
from pseudocc.syntax.givens.naming import Named, Names, inputs_in, key
from pseudocc.syntax.grammar.build import input_output
from pseudocc.syntax.grammar.build.blocks import with_body
from pseudocc.syntax.grammar.build.notation.heads import nested
from pseudocc.syntax.grammar.parser import parse
from pseudocc.syntax.lines.descriptions import Description
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.outline import Statement

_READING = frozenset({"input", "userinput", "read", "read_line", "readline", "getline"})


def reads(entry: Entry) -> bool:
    return any(
        isinstance(node, t.Read)
        or (isinstance(node, t.Call | t.Builtin) and node.name.lower() in _READING)
        for reading in entry.readings[:1]
        for node in t.descend(reading)
    )


def given_inputs(
    descriptions: list[Description], entries: list[Entry], names: Names, dialect: Dialect
) -> tuple[list[Statement], list[Diagnostic]]:
    """A statement for each description that is not a mere comment."""
    # Whoever writes `Input: x` as a step further down means the first one as a step too.
    readers = [e for e in entries if reads(e) and not re.match(r"(?i)input ?:", e.text)]
    statements: list[Statement] = []
    doubts: list[Diagnostic] = []
    taken: set[str] = set()
    for each in (d for d in descriptions if d.is_input and not d.is_empty):
        span, (named, nameless) = each.entry.span, inputs_in(each.words, names)
        if readers:
            doubts += _never_read(each, named, entries, readers[0])
            continue
        # Each is a statement of its own, so that an array is made after its size is read.
        actions = _actions(named, taken, dialect)
        statements += [Statement(each.entry.text, span, None, (action,)) for action in actions]
        for part in nameless if names.free else ():
            message = f'"{part}" names no variable of the program, so nothing is read for it'
            hint = 'Name each value, as in "Input: a count n, and A[1..n]".'
            doubts.append(Diagnostic("warning", message, span, hint))
    return statements, doubts


def _never_read(
    description: Description, named: list[Named], entries: list[Entry], reader: Entry
) -> Iterator[Diagnostic]:
    words = {key(word) for entry in entries for word in re.findall(r"\w+", entry.text)}
    given = {
        key(part.text if isinstance(part, t.Name) else part.name)
        for entry in entries
        for reading in entry.readings[:1]
        if reads(entry) or isinstance(reading, t.Function)
        for part in t.descend(reading)
        if isinstance(part, t.Name | t.Variable)
    }
    if lost := [each.name for each in named if key(each.name) in words - given]:
        message = f"line {reader.span.line} reads, so this line is only a comment"
        yield Diagnostic("note", message, description.entry.span, f'Add "read {lost[0]}".')


def _actions(named: list[Named], taken: set[str], dialect: Dialect) -> Iterator[t.Action]:
    """The size of an array comes before the array, wherever it is named."""
    plain: list[t.Expression] = []
    lengths: list[t.Action] = []
    for each in named:
        if each.length and not dialect.string_bases[0]:  # Only an array can start at 1 here.
            each = Named(each.name, bounds=(("1", each.length),))
        for value in (*map(Named, each.sizes), each):
            if key(value.name) in taken:
                continue
            taken.add(key(value.name))
            filling = _filling(value, dialect)
            if filling and plain:
                yield from (t.Read(tuple(plain)), *lengths)
                plain, lengths = [], []
            if filling:
                yield filling
                yield from _whole(value, filling)
                continue
            if value.type:
                # The s of `s[1..n]` counts from 1, even where a loop over it starts at 0.
                start = (t.Dimension(low=t.Number("1")),) if value.length else ()
                yield t.Declare((t.Variable(value.name, t.Type(value.type, (), start)),))
            place = t.Name(value.name)
            plain.append(t.Index(place, t.Number(value.index)) if value.index else place)
            if value.length and key(value.length) not in taken | {key(n.name) for n in named}:
                taken.add(key(value.length))
                lengths.append(t.Assign(t.Name(value.length), t.Builtin("length", (place,))))
    if plain:
        yield from (t.Read(tuple(plain)), *lengths)


def _whole(named: Named, filling: t.Action) -> Iterator[t.Action]:
    """Gives its value to the name for all that has just been read."""
    whole = t.Name(named.alias)
    if named.alias and named.beside and isinstance(filling, t.For):
        counter = t.Name(filling.variable, is_spare=True)
        parts = (t.Index(t.Name(name), counter) for name in (named.name, *named.beside))
        append = t.Builtin("append", (whole, t.Builtin("pair", tuple(parts))))
        yield t.Assign(whole, t.ListOf())
        yield replace(filling, inline=(t.Evaluate(append),))
    elif named.alias:
        yield t.Assign(whole, t.Name(named.name))


def _filling(named: Named, dialect: Dialect) -> t.Action | None:
    """What reads an array whose size is given, or sets a variable whose value is."""
    if named.value and (value := value_of(named.value, dialect)):
        return t.Assign(t.Name(named.name), value)
    if named.size and (size := value_of(named.size, dialect)):
        return input_output.read_many(size, t.Type("number"), t.Name(named.name))
    elements: list[t.Expression] = [t.Name(name) for name in (named.name, *named.beside)]
    loops = []
    for counter, (low, high) in zip(_counters(named), named.bounds, strict=False):
        start, stop = value_of(low, dialect), value_of(high, dialect)
        if not (start and stop):
            return None
        elements = [t.Index(element, t.Name(counter, is_spare=True)) for element in elements]
        loops.append(t.For(counter, start, stop, inclusive=True))
    return with_body(nested(*loops), (t.Read(tuple(elements)),)) if loops else None


def _counters(named: Named) -> Iterator[str]:
    words = ("row", "column", "layer") if named.bounds[1:] else ("position",)
    return (f"{named.name}_{word}" for word in words)


def value_of(text: str, dialect: Dialect) -> t.Expression | None:
    found = parse(f"return {text}", dialect, ("line",)).values("line")
    return found[0].value if found and isinstance(found[0], t.Return) else None
