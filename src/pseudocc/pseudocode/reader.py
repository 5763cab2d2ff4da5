"""The way from a file's bytes to its outline."""

from dataclasses import replace

from pseudocc.diagnostics import InputError
from pseudocc.pseudocode import (
    detection,
    doubts,
    goals,
    jumps,
    latex,
    markup,
    numbering,
    pairing,
    pronouns,
    roles,
    titles,
    typography,
)
from pseudocc.pseudocode import tree as t
from pseudocc.pseudocode.entries import parse_lines
from pseudocc.pseudocode.grammar.parser import parse
from pseudocc.pseudocode.grammar.recovery import recover
from pseudocc.pseudocode.nesting import Nester
from pseudocc.pseudocode.outline import Outline
from pseudocc.pseudocode.shaping import Shaper
from pseudocc.pseudocode.styles import STYLES
from pseudocc.source import source_of


def read(source: str | bytes, style: str | None = None) -> Outline:
    """The outline of a program, in the given style or the one that it seems to be in.

    Raises InputError for what is not pseudocode, and for blocks that cannot be made out.
    """
    if style is not None:
        _check(style)
    saved = source_of(source)
    raw = [typography.with_plain_spaces(line) for line in saved.lines]
    if latex.is_latex(raw):
        lines, style = latex.clean(raw), style or "latex"
    else:
        lines = numbering.strip(markup.clean(raw))
    lines = [replace(line, text=typography.plain(line.text)) for line in lines]
    style = style or detection.detect(lines)

    entries = parse_lines(lines, style)
    if entries:
        doubts.refuse_prose(entries)
    entries, title, notes = titles.take_title(entries)
    jumps.name_labels(entries, style)
    entries = roles.assign(entries, style)
    jumps.resolve_step_loops(entries)
    notes += jumps.keep_used_labels(entries)
    pairing.pair(entries)
    notes += doubts.guess_unread(entries, style)
    notes += [*doubts.drop_vague(entries), *doubts.drop_announcements(entries)]
    notes += doubts.drop_selections(entries)
    notes += pronouns.resolve(entries)
    notes += goals.resolve(entries)
    nester = Nester(entries, style)
    statements = Shaper(style).program(nester.nest())
    if not statements:
        raise InputError(
            "there are no statements here, only a title or comments",
            hint='Write one step on each line, such as "read n" or "print n".',
        )
    notes += [*saved.notes, *nester.doubts, *doubts.of_guesses(entries)]
    notes.sort(key=lambda note: note.span.line if note.span else 0)
    is_everyday = any(entry.parse.known and entry.parse.known.is_everyday for entry in entries)
    return Outline(statements, style, title, tuple(notes), is_everyday)


def readings_of(text: str, style: str, opens_block: bool) -> tuple[t.Action, ...]:
    """The readings of one line whose place in the block structure is known, likeliest first."""
    _check(style)
    text, start = typography.plain(text), "opener" if opens_block else "line"
    readings = parse(text, style, (start,)).values(start)
    if not readings and not opens_block:
        headers = parse(text, style, ("opener",)).values("opener")
        empty = (h for h in headers if isinstance(h, t.Function | t.While))
        readings = tuple(replace(header, inline=(t.Jump("pass"),)) for header in empty)
    if not readings and style == "spoc":
        readings = recover(text, style, start, None)
    return tuple(r for r in readings if t.Builtin("vague") not in t.descend(r))


def _check(style: str) -> None:
    if style not in STYLES:
        raise InputError(f'there is no style "{style}"', hint=f"Choose from: {', '.join(STYLES)}.")
