"""The text of a .docx file, with its indents and list numbers written out."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

import docx
from docx.table import Table

from pseudocc.diagnostics import InputError

_POINTS_PER_SPACE = 4.5
_HINT = "Save it again from the word processor, or as plain text."


def text_of(data: bytes, max_unpacked: int) -> str:
    """One line for each paragraph, those in tables included."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > max_unpacked:
                raise InputError("the Word file is too large when unpacked", hint=_HINT)
        return "\n".join(_lines(docx.Document(io.BytesIO(data))))
    except InputError:
        raise
    except Exception as error:  # Damage shows up as any error of the zip and XML libraries.
        raise InputError("this is not a readable .docx file", hint=_HINT) from error


def _paragraphs(holder: Any) -> Iterator[Any]:
    for item in holder.iter_inner_content():
        if not isinstance(item, Table):
            yield item
            continue
        for row in item.rows:
            for cell in {cell._tc: cell for cell in row.cells}.values():  # Merged cells repeat.
                if not cell.text.strip().rstrip(".").isdigit():  # A column of line numbers.
                    yield from _paragraphs(cell)


def _lines(document: Any) -> Iterator[str]:
    counts: Counter[int] = Counter()
    for paragraph in _paragraphs(document):
        style = paragraph.style.name or ""
        if style.startswith(("Heading", "Title", "Subtitle")) and paragraph.text.strip():
            yield "# " + " ".join(paragraph.text.split())
            continue
        layout = paragraph.paragraph_format
        points = sum(n.pt for n in (layout.left_indent, layout.first_line_indent) if n)
        margin = " " * round(min(max(points, 0), 1000) / _POINTS_PER_SPACE)
        level, bullet = _list_level(paragraph, style), ""
        if level is not None and paragraph.text.strip():
            counts = Counter({outer: n for outer, n in counts.items() if outer <= level})
            counts[level] += 1
            bullet = "- " if "Bullet" in style else f"{counts[level]}. "
            margin = "    " * level
        for at, line in enumerate(paragraph.text.split("\n")):
            yield margin + (" " * len(bullet) if at else bullet) + line


def _list_level(paragraph: Any, style: str) -> int | None:
    if levels := paragraph._p.xpath("./w:pPr/w:numPr/w:ilvl/@w:val"):
        return min(int(levels[0]), 9)
    if style.startswith(("List Number", "List Bullet")):
        return int(style[-1]) - 1 if style[-1].isdigit() else 0
    return None
