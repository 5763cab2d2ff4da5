"""Lines, with what must be said about the parts of the document that are not in them."""

from dataclasses import dataclass, field

from pseudocc.diagnostics import Diagnostic, Severity

_QUOTED_LENGTH = 60


@dataclass
class DocumentLine:
    text: str = ""
    remarks: list[Diagnostic] = field(default_factory=list)
    """They get their span once the line's number is known."""


class Unreadable(Exception):
    """Names a part of the document that has no reading as text."""

    def __init__(self, part: str, hint: str = "Type what it says as text, or delete it.") -> None:
        self.remark = Diagnostic("error", f"{part} cannot be read", hint=hint)


def left_out(part: str, text: str, severity: Severity = "note") -> Diagnostic:
    words = " ".join(text.split())
    if len(words) > _QUOTED_LENGTH:
        words = words[:_QUOTED_LENGTH] + "..."
    return Diagnostic(severity, f'{part} is not part of the program: "{words}"')
