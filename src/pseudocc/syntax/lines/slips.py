"""`D = 6 OR 7`: English for two tests, but in a formal notation a test that always holds."""

import re
from collections.abc import Iterator

from pseudocc.diagnostics import Diagnostic
from pseudocc.dialects import Dialect
from pseudocc.syntax.grammar.parser import parse
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.text import typography

_LITERAL = r'(?:-?\d+(?:\.\d+)?|"\0*")'
_TESTING = re.compile(r"(?:else ?|loop |repeat |do )?(?:if|elif|while|until)\b", re.I)
_LONE = re.compile(
    rf"(?:=|<>) ?{_LITERAL}((?: (?:or|and) {_LITERAL})+)"
    r"(?= ?(?:$|[):,]|(?:then|do|or|and)\b))",
    re.I,
)
_HINT = 'Write each test in full, as in "d = 6 OR d = 7".'


def keep_lone_values(entries: list[Entry], dialect: Dialect) -> Iterator[Diagnostic]:
    """Reads such a line as it is written where AND and OR are only operators, and warns."""
    if dialect.wordings != "everyday":
        return
    for entry in entries:
        masked = typography.masked(entry.text)
        runs = list(_LONE.finditer(masked)) if _TESTING.match(masked) else []
        places = [
            m.span() for run in runs for m in re.compile(_LITERAL).finditer(masked, *run.span(1))
        ]
        if not places:
            continue
        text, first = entry.text, entry.text[slice(*places[0])]
        if dialect.logic == "English":
            message = f"`{first}` alone is taken to be compared like the value before it"
            yield Diagnostic("warning", message, entry.span, _HINT)
            continue
        for start, end in reversed(places):
            is_text = masked[start] == '"'
            test = f"LENGTH({text[start:end]}) > 0" if is_text else f"{text[start:end]} <> 0"
            text = f"{text[:start]}({test}){text[end:]}"
        entry.parse = parse(text, dialect, tuple(entry.parse.found), entry.parse.known)
        truth = "false" if not first.strip("\"'") or not first.strip("-0.") else "true"
        message = f"`{first}` alone is not compared with anything, so it is always {truth}"
        yield Diagnostic("warning", message, entry.span, _HINT)
