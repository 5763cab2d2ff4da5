"""A line on its way from the file to a statement."""

from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.frozen import frozen


@frozen
class Line:
    """Text without its noise. A line that holds only comments has no text."""

    span: Span
    text: str
    margin: str = ""
    """Spaces and tabs as wide as all that stood before the text."""
    comments: tuple[str, ...] = ()
    label: str | None = None
    """Its step or line number."""
    after_gap: bool = False
    """Whether a blank line or a rule stands above it."""
    doubts: tuple[Diagnostic, ...] = ()
    """What was guessed in telling its code from its comments."""
