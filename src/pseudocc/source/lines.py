"""A file as it was saved, to its lines of text."""

import re
import unicodedata

from pseudocc.diagnostics import Diagnostic, InputError, Span
from pseudocc.frozen import frozen
from pseudocc.source.decoding import decode

MAX_BYTES = 1_000_000
MAX_LINES = 5_000
MAX_LINE_LENGTH = 1_000
MAX_DOCUMENT_BYTES = 20_000_000  # A Word file may hold fonts and a letterhead.
_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"%PDF": "a PDF file",
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old Word file (.doc) or one with a password",
}
_SAVE_AS_TEXT = "Save the pseudocode as plain text or as a .docx file."
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\x7f\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # From a terminal.
_INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\u00ad\x1a]")


@frozen
class Source:
    lines: tuple[str, ...]
    notes: tuple[Diagnostic, ...] = ()
    """One for each part of a document that is not in the lines."""


def source_of(content: str | bytes) -> Source:
    """Refuses what is empty, binary or beyond the limits."""
    if isinstance(content, str):
        return Source(_lines(content))
    if content.startswith(_ZIP) and len(content) <= MAX_DOCUMENT_BYTES:
        from pseudocc.source import word

        text, notes = word.read(content, MAX_LINES, MAX_BYTES)
        return Source(_lines(text), notes)
    for start, name in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise InputError(f"this is {name}, which cannot be read", hint=_SAVE_AS_TEXT)
    _check_size(content)
    return Source(_lines(decode(content)))


def _lines(text: str) -> tuple[str, ...]:
    _check_size(text)
    text = _COLOUR.sub("", text)
    _refuse_control_characters(text)
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\f", " "))
    if not text.strip():
        raise InputError("the file is empty", hint='Write a statement, such as: print "Hello"')
    lines = text.replace("\r\r\n", "\n").rstrip().splitlines()
    if len(lines) > MAX_LINES:
        raise InputError(
            f"the file has {len(lines):,} lines, and the limit is {MAX_LINES:,}",
            hint="Split it into smaller programs.",
        )
    # A paragraph of a paper is often one line. Its statements have their own limit.
    is_paper = any(line.startswith("\\begin{document}") for line in lines)
    for number, line in enumerate(() if is_paper else lines, start=1):
        if len(line.rstrip()) > MAX_LINE_LENGTH:
            raise InputError(
                f"the line has {len(line):,} characters, and the limit is {MAX_LINE_LENGTH:,}",
                Span(number, line[:60] + "..."),
                "Write one statement on each line.",
            )
    return tuple(line.rstrip() for line in lines)


def _refuse_control_characters(text: str) -> None:
    controls = _CONTROL.findall(text)
    if len(controls) > 1:
        raise InputError("this is a binary file, not text", hint=_SAVE_AS_TEXT)
    if controls:
        number = len(text[: text.index(controls[0]) + 1].splitlines())
        message = f"the line has the control character U+{ord(controls[0]):04X}"
        raise InputError(message, Span(number), "Delete it, or type the line again.")


def _check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise InputError(
            f"the file is larger than the limit of {MAX_BYTES // 1_000_000} MB",
            hint="Check that this is the pseudocode, or split it into smaller programs.",
        )
