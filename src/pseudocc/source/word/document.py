"""The body of a document, as lines: one for each paragraph and each line break."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from pseudocc.diagnostics import Diagnostic, InputError, Span
from pseudocc.source.word import scripts
from pseudocc.source.word.asides import Asides
from pseudocc.source.word.elements import child, chosen, number, value
from pseudocc.source.word.fields import Fields
from pseudocc.source.word.lists import BULLET, TAB_COLUMNS, Layout, Lists
from pseudocc.source.word.package import Package, open_package, too_large, unreadable
from pseudocc.source.word.paragraph import Context, Paragraph, placeholder
from pseudocc.source.word.remarks import DocumentLine, Unreadable
from pseudocc.source.word.styles import Style, Styles
from pseudocc.source.word.tables import Cell, lines_of_row

_HEADING = re.compile("heading|title|subtitle", re.I)
_AS_HEADING = Diagnostic(
    "note",
    "this line has a heading's style, so it is read as a title",
    hint="If it is a step of the program, give it the style Normal.",
)
_BLOCKS = ("p", "tbl", "altChunk", "m_oMathPara", "m_oMath", "r")
_PARAGRAPHS_PER_LINE = 4  # A row of a table has one in each cell, and a text box is saved twice.


def read(data: bytes, max_lines: int, max_length: int) -> tuple[str, tuple[Diagnostic, ...]]:
    """The text, and a note for each part that is left out of it.

    Raises InputError for the first part that has no reading as text.
    """
    package = open_package(data)
    _check_size(package.body, max_lines, max_length)
    asides = Asides(package)
    try:
        lines = _Body(package, asides).lines()
    except RecursionError:
        raise unreadable() from None
    scripts.spell_out(lines)
    remarks = [
        replace(remark, span=Span(at, line.text[:200]))
        for at, line in enumerate(lines, start=1)
        for remark in line.remarks
    ]
    for remark in remarks:
        if remark.severity == "error":
            raise InputError(remark.message, remark.span, remark.hint)
    notes = [*asides.remarks_on_pages(), *remarks]
    return "\n".join(line.text for line in lines), tuple(notes)


def _check_size(body: Element, max_lines: int, max_length: int) -> None:
    """Refuses a document that is far too long before the slow work of reading it."""
    breaks = sum(1 for tag in ("p", "br", "cr") for _ in body.iter(tag))
    plain_lines = sum(child(paragraph, "r", "t") is not None for paragraph in body.findall("p"))
    if breaks > max_lines * _PARAGRAPHS_PER_LINE or plain_lines > max_lines:
        raise too_large(f"{max_lines:,} lines")
    if sum(len(node.text or "") for tag in ("t", "m_t") for node in body.iter(tag)) > max_length:
        raise too_large(f"{max_length // 1_000_000} MB of text")


class _Body:
    def __init__(self, package: Package, asides: Asides) -> None:
        self._body = package.body
        self._styles = Styles(package.part("styles"))
        self._lists = Lists(package.part("numbering"), self._styles)
        self._context = Context(self._styles, asides, Fields(), self._lines_of)

    def lines(self) -> list[DocumentLine]:
        lines = self._lines_of(self._body)
        if self._context.fields.in_instruction or self._context.fields.in_contents:
            lines.append(DocumentLine("", [Unreadable("a field that never ends").remark]))
        return lines

    def _lines_of(self, holder: Element) -> list[DocumentLine]:
        lines: list[DocumentLine] = []
        paragraph = Paragraph(self._context)
        blocks = list(_descendants(holder, _BLOCKS))
        for at, (block, left_out_as) in enumerate(blocks):
            if block.tag == "tbl":
                lines += self._table(block)
                continue
            settings = block.find("pPr")
            style = self._styles.of_paragraph(settings)
            paragraph.add(block if block.tag == "p" else _holding(block), style, left_out_as)
            is_joined = self._is_joined_to_next(settings, style)
            if is_joined and at + 1 < len(blocks) and blocks[at + 1][0].tag != "tbl":
                continue
            layout = Layout(0, 0) if is_joined else self._lists.layout(settings, style)
            own = _laid_out(paragraph.lines(), layout, style)
            is_only_anchor = paragraph.boxed and own == [DocumentLine()]
            lines += paragraph.boxed if is_only_anchor else own + paragraph.boxed
            paragraph = Paragraph(self._context)
        return lines

    def _is_joined_to_next(self, settings: Element | None, style: Style) -> bool:
        """Whether the paragraph's mark is deleted or hidden, or it is a dropped capital."""
        mark, frame = child(settings, "rPr"), child(settings, "framePr")
        return (
            any(child(mark, change) is not None for change in ("del", "moveFrom"))
            or (frame is not None and frame.get("dropCap", "none") != "none")
            or self._styles.look(style, mark).is_hidden
        )

    def _table(self, table: Element) -> Iterator[DocumentLine]:
        for row, _ in _descendants(table, ("tr",)):
            if child(row, "trPr", "del") is not None:
                continue
            cells, column = [], number(value(row, "trPr", "gridBefore"))
            for cell, _ in _descendants(row, ("tc",)):
                if child(cell, "tcPr", "cellDel") is None:
                    cells.append(Cell(column, self._lines_of(cell)))
                    column += number(value(cell, "tcPr", "gridSpan"), 1)
            yield from lines_of_row(cells)


def _descendants(
    holder: Element, tags: tuple[str, ...], left_out_as: str = ""
) -> Iterator[tuple[Element, str]]:
    """The outermost elements with these tags, whatever wraps them."""
    for node in holder:
        if node.tag in tags:
            yield node, left_out_as
        elif node.tag == "x_AlternateContent":
            yield from _descendants(chosen(node), tags, left_out_as)
        elif node.tag not in ("del", "moveFrom"):
            yield from _descendants(node, tags, left_out_as or placeholder(node))


def _holding(node: Element) -> Element:
    paragraph = Element("p")
    paragraph.append(node)
    return paragraph


def _laid_out(lines: list[DocumentLine], layout: Layout, style: Style) -> list[DocumentLine]:
    is_heading = _HEADING.match(style.name)
    for at, line in enumerate(lines):
        body = line.text.lstrip()
        gap = line.text[: len(line.text) - len(body)]
        label = "" if at or (layout.label == BULLET and not body) else layout.label
        if is_heading:
            line.text = body and f"# {body}"
            line.remarks += [_AS_HEADING] * bool(body)
        elif label:
            line.text = f"{' ' * layout.first_margin}{label} {gap.expandtabs(TAB_COLUMNS)}{body}"
        else:
            # Word turns some leading tabs into indents and leaves others, so they must agree.
            margin = " " * (layout.margin if at else layout.first_margin) + gap
            line.text = body and margin.expandtabs(TAB_COLUMNS) + body
    return lines
