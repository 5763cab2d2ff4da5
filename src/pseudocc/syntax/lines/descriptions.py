"""Headings, and `Input:` and `Output:` lines: what speaks about a program among its lines."""

import re
from dataclasses import dataclass, field, replace

from pseudocc.diagnostics import Diagnostic
from pseudocc.syntax import tree as t
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.text import typography

_HEADING = re.compile(
    r"(title|name|author|student|class|date|purpose|description|problem|task|question|exercise"
    r"|aim|goal|objective|note|assumptions?|(pre|post)-?conditions?|requires|ensures|algorithm"
    r"|pseudo ?-?code|solution|answer|steps|example|complexity|time complexity|program)"
    r"( ?\d+ ?\(?\w?\)?)? ?(:(?!=)|[-.] |$)"
    r"|(write|design|create) (an? |the )?(program|algorithm|pseudo ?-?code) \w",
    re.I,
)
_DESCRIPTION = re.compile(
    r"(?:(?P<input>inputs?|data|given|require)|outputs?|result|returns|ensure)"
    r"(?: ?:(?!=)|(?-i:(?<=PUT)(?= [a-z]+ [^\"']*\.$)))",  # `INPUT endpoints a, b.` has no colon.
    re.I,
)
_NEVER_A_STEP = re.compile(
    r"(require|ensure) ?:|.*: (none|nothing)\.?$|(note|(time )?complexity)", re.I
)
_PLAIN_WORDS = re.compile(r"[A-Z][A-Za-z ]+")
_STEPS = t.Read | t.Print | t.Declare | t.Sequence | t.Header


@dataclass
class Description:
    """An `Input:` or `Output:` line, with the lines that it runs on to."""

    entry: Entry
    is_input: bool
    words: str

    @property
    def is_empty(self) -> bool:
        return self.words.strip(" .").lower() in ("", "none", "nothing")


@dataclass
class Sorted:
    """The lines of the program proper, and what was taken from among them."""

    entries: list[Entry] = field(default_factory=list)
    descriptions: list[Description] = field(default_factory=list)
    doubts: list[Diagnostic] = field(default_factory=list)


def take_descriptions(entries: list[Entry]) -> Sorted:
    """Each of these lines becomes a comment on the next statement."""
    found = Sorted()
    waiting: list[str] = []
    at_head, above = True, None
    for entry in entries:
        is_last = entry is entries[-1]
        if above and _runs_on(above, entry):
            if found.descriptions and found.descriptions[-1].entry is above:
                found.descriptions[-1].words += f", {entry.text}"
            else:
                found.doubts.append(_taken_as_remark(entry))
        elif (label := _DESCRIPTION.match(entry.text)) and _describes(entry, at_head, is_last):
            words = entry.text[label.end() :]
            found.descriptions.append(Description(entry, bool(label["input"]), words))
            above = entry
        elif _is_heading(entry, at_head):
            is_plain = at_head or _NEVER_A_STEP.match(entry.text) or entry.text.endswith(":")
            found.doubts += [] if is_plain else [_taken_as_remark(entry)]
            above = entry
        else:
            entry.comments[:0], waiting, above = waiting, [], None
            found.entries.append(entry)
            at_head = _keeps_head(entry, at_head)
            continue
        waiting += [*entry.comments, entry.text]
    if found.entries:
        found.entries[-1].comments += waiting
    return found


def in_comments(entries: list[Entry]) -> list[Description]:
    """`//Input:` and `//Output:`, as some books write them under a header."""
    return [
        Description(
            replace(entry, line=replace(entry.line, text=comment)),
            bool(label["input"]),
            typography.plain(comment[label.end() :]),
        )
        for entry in entries
        for comment in entry.comments
        if (label := _DESCRIPTION.match(comment))
    ]


def _taken_as_remark(entry: Entry) -> Diagnostic:
    hint = "Start it with // to say so."
    return Diagnostic("warning", "this line is taken as a remark", entry.span, hint)


def _runs_on(above: Entry, entry: Entry) -> bool:
    is_deeper = entry.line.margin > above.line.margin and not _DESCRIPTION.match(entry.text)
    return is_deeper and entry.parse.cost() > 12


def _keeps_head(entry: Entry, at_head: bool) -> bool:
    """Whether the next line is still above the first step of the program or of a function."""
    if any(isinstance(header, t.Function) for header in entry.parse.values("opener")[:1]):
        return True
    is_start = entry.mark is not None and entry.mark.kind == "start"
    first = next(iter(entry.parse.values("line") + entry.parse.values("opener")), None)
    may_be_title = _PLAIN_WORDS.fullmatch(entry.text) and not isinstance(first, _STEPS)
    return at_head and bool(is_start or may_be_title or entry.parse.cost() > 8)


def _is_heading(entry: Entry, at_head: bool) -> bool:
    if not _HEADING.match(entry.text) or entry.parse.cost("line") < 3:
        return False
    header = entry.parse.values("opener")[:1]
    if header and isinstance(header[0], t.Function) and "(" in entry.text:
        return False
    return at_head or not entry.parse.values("line")


def _describes(entry: Entry, at_head: bool, is_last: bool) -> bool:
    """Further down, with a step number or with words in quotes, `Output: x` is a statement."""
    if _NEVER_A_STEP.match(entry.text):
        return True
    first = next(iter(entry.parse.values("line")), None)
    is_plain = isinstance(first, t.Read | t.Print | t.Sequence) and " or " not in entry.text
    reads_well = is_plain and entry.parse.cost("line") <= 8
    return at_head and not (reads_well and (is_last or entry.labels or '"' in entry.text))
