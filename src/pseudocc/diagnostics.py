"""Source spans, warnings and errors."""

from dataclasses import dataclass
from typing import Literal

from pseudocc.control_codes import harmless_name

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
            lines.append(f"    {self.span.text.strip()}")
        if self.hint:
            lines.append(f"  {self.hint}")
        return "\n".join(lines)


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
