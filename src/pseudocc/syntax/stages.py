"""The way from a file's bytes to its outline."""

from dataclasses import replace
from typing import NamedTuple

from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.dialects import DIALECTS, Dialect, dialect_named
from pseudocc.dialects.detection import detect, may_be_python
from pseudocc.source import source_of
from pseudocc.syntax import notation
from pseudocc.syntax import tree as t
from pseudocc.syntax.blocks import closers, jumps, roles
from pseudocc.syntax.blocks.nesting import Nester
from pseudocc.syntax.blocks.statements import StatementBuilder
from pseudocc.syntax.givens.completing import complete, given_names
from pseudocc.syntax.grammar.parser import parse
from pseudocc.syntax.grammar.recovery import recover
from pseudocc.syntax.lines import (
    doubts,
    goals,
    guesses,
    headers,
    pronouns,
    questions,
    slips,
    titles,
)
from pseudocc.syntax.lines.descriptions import take_descriptions
from pseudocc.syntax.lines.entries import first_reading, likeliest_readings, second_reading
from pseudocc.syntax.lines.vocabulary import declares_by_habit
from pseudocc.syntax.outline import Outline
from pseudocc.syntax.text import books, latex, markup, numbering, typography
from pseudocc.syntax.text.line import Line


class Written(NamedTuple):
    """A file's lines without their markup, its dialect, and what was noted of the file itself."""

    lines: list[Line]
    dialect: Dialect
    notes: tuple[Diagnostic, ...]


def written(source: str | bytes, style: str | None = None) -> Written:
    named = None if style is None else dialect_named(style)
    saved = source_of(source)
    lines, dialect = _cleaned([typography.with_plain_spaces(x) for x in saved.lines], named)
    lines = books.with_colons_settled(lines, dialect)
    return Written(lines, dialect, (*saved.notes, *(d for line in lines for d in line.doubts)))


def read(source: str | bytes, style: str | None = None) -> Outline:
    """The outline of a program, in the named dialect or the one that it seems to be in.

    Raises InputError for what is not pseudocode, and for blocks that cannot be made out.
    """
    lines, dialect, of_file = written(source, style)
    lines = [headers.without_prose(line, dialect) for line in questions.as_branches(lines)]
    entries = first_reading(lines, dialect)
    if style is None and dialect.name in ("english", "shorthand"):
        texts = [entry.text for entry in entries]
        is_contest = declares_by_habit(likeliest_readings(entries), texts)
        dialect = DIALECTS["contest"] if is_contest else dialect
    second_reading(entries, dialect)

    parted = take_descriptions(entries)
    entries, descriptions = parted.entries, parted.descriptions
    given = given_names(descriptions, entries)
    if descriptions:
        second_reading(entries, dialect, given)
    if entries:
        guesses.refuse_prose(entries)
    entries, title, notes = titles.take_title(entries, dialect)
    slipped = tuple(slips.keep_lone_values(entries, dialect))
    notes += [*parted.doubts, *slipped]
    jumps.name_labels(entries, dialect)
    entries = roles.assign(entries, dialect)
    jumps.resolve_step_loops(entries)
    notes += jumps.keep_used_labels(entries)
    closers.pair(entries)
    notes += guesses.guess_unread(entries, dialect)
    notes += [*guesses.drop_vague(entries), *guesses.drop_announcements(entries)]
    notes += pronouns.resolve(entries, dialect)
    if dialect.wordings == "everyday":
        notes += [*guesses.drop_selections(entries), *goals.resolve(entries)]
    nester = Nester(entries, dialect)
    statements = StatementBuilder(dialect).program(nester.nest())
    if not statements:
        raise InputError(
            "there are no statements here, only a title or comments",
            hint='Write one step on each line, such as "read n" or "print n".',
        )
    notes += [*of_file, *nester.doubts, *doubts.of_entries(entries, dialect)]
    outline = complete(
        Outline(statements, dialect, title, tuple(notes), slipped), descriptions, entries
    )
    outline = notation.spelt_out(outline)
    return replace(outline, diagnostics=_in_order(outline.diagnostics))


def readings_of(text: str, dialect: Dialect, opens_block: bool) -> tuple[t.Action, ...]:
    """The readings of one line whose place in the block structure is known, likeliest first."""
    text, start = typography.plain(text), "opener" if opens_block else "line"
    readings = parse(text, dialect, (start,)).values(start)
    if not readings and not opens_block:
        headers = parse(text, dialect, ("opener",)).values("opener")
        empty = (h for h in headers if isinstance(h, t.Function | t.While))
        readings = tuple(replace(header, inline=(t.Jump("pass"),)) for header in empty)
    if not readings and dialect.wordings == "formal":
        readings = recover(text, dialect, start, None)
    return tuple(r for r in readings if t.Builtin("vague") not in t.descend(r))


def strain_of(text: str, dialect: Dialect, opens_block: bool) -> float:
    """The cost of the first of `readings_of`."""
    return parse(typography.plain(text), dialect, ("opener" if opens_block else "line",)).cost()


def is_well_formed(text: str, dialect: Dialect) -> bool:
    """Whether the grammar has any reading of a line by itself."""
    starts = ("line", "opener", "mark")
    parsed = parse(text, dialect, starts)
    return any(parsed.values(start) for start in starts)


def _cleaned(raw: list[str], named: Dialect | None) -> tuple[list[Line], Dialect]:
    """The lines without markup and comments, and the dialect, which says what a comment is."""
    if latex.is_latex(raw):
        return _plain(latex.clean(raw)), named or DIALECTS["latex"]
    lines = books.with_headers_plain(_plain(numbering.strip(markup.clean(raw))))
    texts = [typography.masked(line.text) for line in lines if line.text]
    dialect = named or detect(texts, sum(line.label is not None for line in lines))
    is_sure = named or not may_be_python(dialect, texts)
    if dialect.slashes == "comment" and is_sure and any("//" in text for text in texts):
        lines = _plain(numbering.strip(markup.clean(raw, slashes_divide=False)))
    return lines, dialect


def _plain(lines: list[Line]) -> list[Line]:
    texts = map(typography.plain, typography.with_short_arrows([line.text for line in lines]))
    return [replace(line, text=text) for line, text in zip(lines, texts, strict=True)]


def _in_order(diagnostics: tuple[Diagnostic, ...]) -> tuple[Diagnostic, ...]:
    return tuple(sorted(diagnostics, key=lambda each: each.span.line if each.span else 0))
