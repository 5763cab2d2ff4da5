"""Source spans, warnings and errors."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from pseudocc.control_codes import harmless, harmless_name

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, order=True)
class Span:
    """A place in the user's file: a line, counted from 1, and what stands on it."""

    line: int
    text: str = ""
    start: int = 0
    end: int = 0
    """The columns of a part of the text, from 0 and without the end. Equal if there is none."""
    part: int = 0
    """Which of the line's statements it is in."""

    @property
    def is_part_of_line(self) -> bool:
        return self.text[self.start : self.end].strip() not in ("", self.text.strip())


@dataclass(frozen=True)
class Diagnostic:
    """Something to tell the user: the cause in `message`, what to do about it in `hint`."""

    severity: Severity
    message: str
    span: Span | None = None
    hint: str = ""

    def render(self, file: str = "") -> str:
        """The message as compilers word it: `file:line: error: ...`, then the line and the hint."""
        place = [part for part in (harmless_name(file), self.span and str(self.span.line)) if part]
        lines = [f"{':'.join(place) or 'pseudocc'}: {self.severity}: {self.message}"]
        if self.span and self.span.text.strip():
            lines += [f"    {row}" for row in _quoted(self.span)]
        if self.hint:
            lines.append(f"  {self.hint}")
        return "\n".join(lines)


def _quoted(span: Span) -> list[str]:
    """The line, and carets under the part that is meant."""
    text = span.text.replace("\t", " ")
    if not span.is_part_of_line:
        return [text.strip()]
    before, part = text[: span.start].lstrip(), text[span.start : span.end]
    return [text.strip(), " " * _width(before) + "^" * _width(part)]


def _width(text: str) -> int:
    """In a terminal's cells."""
    shown = (letter for letter in harmless(text) if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)


class InputError(Exception):
    """Bad input or usage. The command line prints it without a traceback and exits with 2."""

    def __init__(
        self, message: str, span: Span | None = None, hint: str = "", file: str = ""
    ) -> None:
        super().__init__(message, span, hint, file)
        self.diagnostic = Diagnostic("error", message, span, hint)
        self.file = file

    def __str__(self) -> str:
        return self.diagnostic.render(self.file)
