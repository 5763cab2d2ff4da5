"""The lines above a program that only name it."""

import re

from pseudocc.diagnostics import Diagnostic
from pseudocc.dialects import Dialect
from pseudocc.syntax import tree as t
from pseudocc.syntax.lines import vocabulary
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.text import typography

_CODE_SIGNS = re.compile(r"[=<>\[\]{}\"+*%]")
_CODE_WORDS = re.compile(
    r"^(if|for|while|else|create|declare|let|define|set)\b|\b(ints?|long|void|bool|const|constant)\b",
    re.I,
)
_MAX_TITLE_LINES = 12


def take_title(
    entries: list[Entry], dialect: Dialect
) -> tuple[list[Entry], tuple[str, ...], list[Diagnostic]]:
    """The program proper, the title above it, and a message for each line of that."""
    count = _title_length(entries)
    title = [text for e in entries[:count] for text in (*e.comments, e.text)]
    notes = []
    for entry in entries[:count]:
        # In prose, any sentence right above the steps may be the first of them.
        may_be_step = dialect.is_prose or entry.parse.cost("line") < 12
        is_next = entries[count].span.line == entries[count - 1].span.line + 1
        is_doubtful = may_be_step and is_next and not _is_set_apart(entry, entries[count])
        message, hint = "this line is taken as a title", "Start it with // to say so."
        notes.append(Diagnostic("warning" if is_doubtful else "note", message, entry.span, hint))
    return entries[count:], tuple(title), notes


def _is_set_apart(entry: Entry, following: Entry) -> bool:
    starts = following.mark is not None and following.mark.kind == "start"
    is_first_step = bool(following.labels) and not entry.labels
    return starts or is_first_step or following.line.after_gap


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
        set_apart = _is_set_apart(entry, entries[at + 1])
        is_title = _may_be_title(entry, set_apart, defined)
        is_title = is_title and (set_apart or not _names_unset(entry, entries[at + 1 :], defined))
        is_title = is_title or (set_apart and _only_looks_like_read(entry, entries[at + 1 :]))
        if entry.labels or not (is_title or _only_looks_like_class(entry, entries)):
            break
        count = at + 1
    return count


def _names_unset(entry: Entry, later: list[Entry], defined: set[str]) -> bool:
    """Whether it speaks of a variable that no other line gives a value, as a first step would."""
    readings = (r for e in later for r in e.parse.values("line")[:1] + e.parse.values("opener")[:1])
    used = {name for r in readings if not isinstance(r, t.Print) for name in vocabulary.uses(r)}
    return bool((used - defined) & set(re.findall(r"\w+", entry.text.lower())[1:]))


def _only_looks_like_read(entry: Entry, later: list[Entry]) -> bool:
    """`Input validation example`, above the start of a program that has neither name."""
    words = set(entry.text.lower().split()[1:])
    spoken = {word for each in later for word in re.findall(r"[^\W_]+", each.text.lower())}
    is_read = any(isinstance(reading, t.Read) for reading in entry.parse.values("line")[:1])
    is_plain = len(words) > 1 and all(map(str.isalpha, words))
    return is_read and is_plain and bool(later[0].mark) and words.isdisjoint(spoken)


def _only_looks_like_class(entry: Entry, entries: list[Entry]) -> bool:
    """`Class average`, with no block and no end."""
    classes = [each for each in entries if re.match(r"(?i)(end ?)?class\b[\w ]*$", each.text)]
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
