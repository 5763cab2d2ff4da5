"""Titles and descriptions: the lines that speak about a program and are not part of it."""

import re

from pseudocc.diagnostics import Diagnostic
from pseudocc.syntax import tree as t
from pseudocc.syntax.lines import vocabulary
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.text import typography

_HEADING = re.compile(
    r"(title|name|author|student|class|date|purpose|description|problem|task|question|exercise"
    r"|aim|goal|objective|note|assumptions?|(pre|post)-?conditions?|requires?|ensures?|algorithm"
    r"|pseudo ?-?code|solution|answer|steps|example|complexity|time complexity|program)"
    r"( ?\d+ ?\(?\w?\)?)? ?(:(?!=)|[-.] |$)"
    r"|(write|design|create) (an? |the )?(program|algorithm|pseudo ?-?code) \w",
    re.I,
)
_DESCRIPTION = re.compile(r"(inputs?|outputs?|data|result|given|returns) ?:(?!=)", re.I)
_CODE_SIGNS = re.compile(r"[=<>\[\]{}\"+*%]")
_CODE_WORDS = re.compile(
    r"^(if|for|while|else|create|declare|let|define|set)\b|\b(ints?|long|void|bool|const|constant)\b",
    re.I,
)
_MAX_TITLE_LINES = 12


def take_title(entries: list[Entry]) -> tuple[list[Entry], tuple[str, ...], list[Diagnostic]]:
    """The program proper, the title above it, and a note for each guess."""
    entries = _without_descriptions(entries)
    count = _title_length(entries)
    title = [text for e in entries[:count] for text in (*e.comments, e.text)]
    notes = [
        Diagnostic("note", "this line is taken as a title", e.span, "Start it with // to say so.")
        for e in entries[:count]
        if e.parse.values("line") and e.parse.cost("line") < 12
    ]
    return entries[count:], tuple(title), notes


def _without_descriptions(entries: list[Entry]) -> list[Entry]:
    """`Input: a list of numbers` under a header or at the top becomes a comment."""
    kept: list[Entry] = []
    waiting: list[str] = []
    at_head, described = True, None
    for at, entry in enumerate(entries):
        wraps = described and entry.line.margin > described.line.margin and entry.parse.cost() > 12
        if wraps or _is_heading(entry, at_head) or _describes(entries, at, at_head):
            waiting += [*entry.comments, entry.text]
            described = described if wraps else entry
            continue
        entry.comments[:0], waiting, described = waiting, [], None
        kept.append(entry)
        is_function = any(isinstance(r, t.Function) for r in entry.parse.values("opener")[:1])
        is_start = entry.mark is not None and entry.mark.kind == "start"
        at_head = is_function or (at_head and (is_start or entry.parse.cost() > 8))
    if kept:
        kept[-1].comments += waiting
    return kept


def _is_heading(entry: Entry, at_head: bool) -> bool:
    if not _HEADING.match(entry.text) or entry.parse.cost("line") < 3:
        return False
    header = entry.parse.values("opener")[:1]
    if header and isinstance(header[0], t.Function) and "(" in entry.text:
        return False
    return at_head or not entry.parse.values("line")


def _describes(entries: list[Entry], at: int, at_head: bool) -> bool:
    """`Input: n` reads n, unless it belongs to a function or comes with an `Output:` line."""
    entry = entries[at]
    if not _DESCRIPTION.match(entry.text):
        return False
    if not at_head:
        return entry.text.lower().endswith((": none", ": nothing"))
    reading = next(iter(entry.parse.values("line")), None)
    if entry.text.lower().startswith("output"):
        return '"' not in entry.text or not isinstance(reading, t.Print)
    if not isinstance(reading, t.Read | t.Sequence) or entry.parse.cost("line") > 8:
        return True
    names = {name.lower() for name, _ in vocabulary.definitions(reading)}
    elsewhere = {
        name.lower()
        for other in entries
        if other is not entry
        for found in other.parse.values("line")[:1] + other.parse.values("opener")[:1]
        for node in t.descend(found)
        if isinstance(node, t.Read | t.Function)
        for name, _ in vocabulary.definitions(node)
    }
    used = {n for e in entries[at + 1 :] for n in re.findall(r"\w+", e.text.lower())}
    is_read_later = any({name, name.rpartition("_")[2]} & elsewhere for name in names)
    return is_read_later or not all(set(name.split("_")) & used for name in names)


def _title_length(entries: list[Entry]) -> int:
    """How many lines stand above the program."""
    head = entries[:_MAX_TITLE_LINES]
    defined = {
        name.lower()
        for entry in entries
        for reading in entry.parse.values("line")[:1] + entry.parse.values("opener")[:1]
        for name, _ in vocabulary.definitions(reading)
    }
    count = 0
    for at, entry in enumerate(head[: len(entries) - 1]):
        following = entries[at + 1]
        starts = following.mark is not None and following.mark.kind == "start"
        starts = starts or (bool(following.labels) and not entry.labels)
        is_title = _may_be_title(entry, starts or following.line.after_gap, defined)
        if entry.labels or not (is_title or _only_looks_like_class(entry, entries)):
            break
        count = at + 1
    return count


def _only_looks_like_class(entry: Entry, entries: list[Entry]) -> bool:
    """`Class average`, with no block and no end."""
    classes = [each for each in entries if each.mark and each.mark.kind == "class"]
    return classes == [entry] == entries[:1] and entries[1].line.margin == entry.line.margin


def _may_be_title(entry: Entry, set_apart: bool, defined: set[str]) -> bool:
    masked = typography.masked(entry.text)
    if entry.mark or entry.text in "{}":
        return False
    for header in entry.parse.values("opener")[:1]:
        function = header if isinstance(header, t.Function) else None
        is_worded = function is not None and "(" not in masked
        if function and is_worded and function.parameters and masked.lower().startswith("algo"):
            return True
        if entry.parse.cost("opener") < (6 if is_worded else 10):
            return False
    if not set_apart and entry.text[0].islower():
        return False
    readings = entry.parse.values("line")
    if not readings:
        is_code = _CODE_SIGNS.search(masked) or _CODE_WORDS.search(masked)
        return not is_code or (set_apart and entry.text[0].isupper() and len(masked.split()) > 4)
    if _CODE_SIGNS.search(masked) or "(" in masked:
        return False
    # Nothing has a value before the first line, so `Sort numbers` can only be a title.
    first = readings[0]
    if isinstance(first, t.Read | t.Declare | t.Sequence | t.Label):
        return entry.parse.cost("line") > 10 and set_apart and not _CODE_WORDS.search(masked)
    used = vocabulary.uses(first)
    if isinstance(first, t.Assign) and not first.operator:
        used = vocabulary.uses(first.value)
    if isinstance(first, t.Print):
        return set_apart and (bool(used) or entry.parse.cost("line") > 10) and not _prompts(masked)
    return bool(used) and (set_apart or not used & defined or isinstance(first, t.Evaluate))


def _prompts(text: str) -> bool:
    return bool(re.search(r"\b(enter|welcome|hello|type|please)\b", text, re.I))
