"""When the reader is asked, and what it is told of the grammar's readings."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pseudocc import syntax
from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.dialects.detection import may_be_python
from pseudocc.dialects.record import Dialect
from pseudocc.options import READER_OFF, Options
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Outline
from pseudocc.syntax.stages import Written
from pseudocc.syntax.text import typography
from pseudocc.syntax.text.line import Line

MOST_LINES = 300
_EVERYDAY = ("english", "steps", "structured", "book", "shorthand")
_SHARE_OF_FREE_TEXT = 0.4
"""With fewer lines unread than this, a text that looks like an exam notation is taken as one."""
_PROSE = re.compile(r"(?!(?i:output|send|display|print)).*\b([Tt]he|it|is)[ ']\w")
"""No notation has these words, so such a line is English, and not a slip of syntax."""
_FEWEST_COMMENTS = 3

_reported: set[str] = set()


class Doubts(NamedTuple):
    """The lines that the grammar may have misread."""

    lines: set[int]
    has_errors: bool


def doubts_about(
    outline: Outline, remarks: Collection[Diagnostic], slips: Collection[Diagnostic]
) -> Doubts | None:
    """`slips` are remarks on the writer's own logic."""
    unquoted = {
        statement.span.line
        for statement in outline.walk()
        for reading in statement.readings[:1]
        for node in t.descend(reading)
        if isinstance(node, t.Text) and not node.quote
    }
    told = {each.message for each in slips}
    # In `contest` the line model's guesses are at home, and only an error is a failure.
    minds_warnings = not outline.dialect.knows_cpp
    lines = {
        each.span.line
        for each in remarks
        if each.span and each.severity != "note"
        if each.severity == "error"
        or (minds_warnings and (each.message not in told or each.span.line in unquoted))
    }
    return Doubts(lines, any(each.severity == "error" for each in remarks)) if lines else None


def is_for_reader(
    text: str | bytes, style: str | None, options: Options, doubts: Doubts | None = None
) -> bool:
    """There are no `doubts` of a text that was refused. A slip in an exam notation stays one."""
    if options.reader_folder == READER_OFF or (style and style not in _EVERYDAY):
        return False
    lines, dialect, _ = _written(text, style)
    texts = [line.text for line in lines if line.text]
    if not 0 < len(texts) <= MOST_LINES or dialect.name == "latex":
        return False
    from pseudocc.reader.turns import gives_bounds

    if doubts and not doubts.has_errors and any(map(gives_bounds, texts)):
        return False
    doubted = (line.text for line in lines if not doubts or line.span.line in doubts.lines)
    return any(map(_is_prose, doubted)) or _ill_formed(lines, dialect) is None


def _ill_formed(lines: Sequence[Line], dialect: Dialect) -> list[Line] | None:
    """The lines that break an exam notation's rules. None if the text is in no such notation."""
    texts = [line.text for line in lines if line.text]
    is_python = may_be_python(dialect, texts) and any(line.margin for line in lines)
    if dialect.name in _EVERYDAY or is_python:
        return None
    worded = (line for line in lines if line.text.strip("{} "))
    found = [line for line in worded if not syntax.is_well_formed(line.text, dialect)]
    return found if len(found) <= max(2, _SHARE_OF_FREE_TEXT * len(texts)) else None


def _is_prose(text: str) -> bool:
    words = typography.unquoted(text).partition('"')[0]  # A quotation may lack its end.
    return bool(_PROSE.match(words))


def _slips_of_syntax(lines: Sequence[Line], dialect: Dialect) -> Iterator[Diagnostic]:
    """English elsewhere in the text does not excuse them."""
    for line in _ill_formed(lines, dialect) or ():
        if not _is_prose(line.text):
            message = f"this line is not in the `{dialect.name}` style, so its meaning was guessed"
            yield Diagnostic("warning", message, Span(line.span.line, line.span.text))


def _written(text: str | bytes, style: str | None) -> Written:
    """A plan is often written as comments, for code that is yet to come."""
    lines, dialect, notes = written = syntax.written(text, style)
    if any(line.text for line in lines) or sum(len(x.comments) for x in lines) < _FEWEST_COMMENTS:
        return written
    message = "every line is a comment, so the comments are read as the program"
    return Written(
        list(map(_uncommented, lines)), dialect, (*notes, Diagnostic("warning", message))
    )


def _uncommented(line: Line) -> Line:
    text = " ".join(line.comments)
    margin = " " * max(0, line.span.text.expandtabs(4).find(text))
    return replace(line, text=text, margin=margin, comments=())


def as_read(
    text: str | bytes, style: str | None, options: Options, sure: Mapping[int, t.Action]
) -> Outline | Diagnostic | None:
    """The reader's outline; or, the first time that it cannot be had, a warning."""
    import logging

    from pseudocc.reader.checkpoint import UnavailableError
    from pseudocc.reader.choosing import hear
    from pseudocc.reader.opening import open_reader
    from pseudocc.reader.reporting import outline_heard

    tell = partial(logging.getLogger(__name__).warning, "pseudocc: note: %s")
    try:
        reader = open_reader(options.reader_folder, tell)
    except UnavailableError as error:
        if str(error) in _reported:
            return None
        _reported.add(str(error))
        hint = "Run `pseudocc fetch --reader` when there is a network, or give `--reader off`."
        return Diagnostic("warning", f"free English cannot be read: {error}", hint=hint)
    lines, dialect, notes = _written(text, style)
    outline = outline_heard(hear(lines, reader.conversation(), sure))
    if not _gives_results(outline):
        return None
    slips = _slips_of_syntax(lines, dialect)
    return replace(outline, diagnostics=(*notes, *slips, *outline.diagnostics))


def _gives_results(outline: Outline) -> bool:
    """Prose that is no program at all gets the grammar's message, not a translation."""
    nodes = (n for each in outline.walk() for r in each.readings[:1] for n in t.descend(r))
    return any(isinstance(node, t.Print | t.Return) for node in nodes)


def sure_readings(outline: Outline, doubted: Collection[int]) -> dict[int, t.Action]:
    """For each line that is one statement, read without doubt."""
    counts = Counter(statement.span.line for statement in outline.walk())
    return {
        each.span.line: each.readings[0]
        for each in outline.walk()
        if each.readings and counts[each.span.line] == 1 and each.span.line not in doubted
    }


def check_reader(folder: str | os.PathLike[str] | None) -> None:
    """A wrong folder is reported even if no line needs it."""
    if folder not in (None, READER_OFF):
        from pseudocc.reader.opening import adapter_of

        adapter_of(Path(folder or ""))
