"""What the reader's tests compare: an outline without its spans and wording."""

import textwrap

from pseudocc.dialects import DIALECTS
from pseudocc.syntax import read, readings_of
from pseudocc.syntax.outline import Outline, Statement
from pseudocc.syntax.wording import worded


def outline(text: str) -> Outline:
    return read(textwrap.dedent(text).lstrip("\n"))


def lines(text: str, style: str | None = None) -> Outline:
    """In tables, ` / ` stands for a line break."""
    return read(text.replace(" / ", "\n"), style)


def told(text: str, style: str | None = None) -> str:
    """The likeliest readings in plain words, with ` / ` between them."""
    return " / ".join(
        worded(s.readings[0]) if s.readings else "?" for s in lines(text, style).walk()
    )


def doubts(text: str) -> list[tuple[str, int, str]]:
    return [(d.severity, d.span.line, d.message) for d in lines(text).diagnostics]


def readings(text: str, style: str = "english", opens_block: bool = False) -> tuple:
    return readings_of(text, DIALECTS[style], opens_block)


def meaning(statements: tuple[Statement, ...]) -> list:
    """Each statement's likeliest reading, label and block."""
    return [(s.readings[:1], s.label, s.body and meaning(s.body)) for s in statements]


def layout(statements: tuple[Statement, ...]) -> str:
    """The statements' line numbers, with blocks in brackets: `1 2[3 4] 5`."""
    return " ".join(
        f"{s.span.line}" + ("" if s.body is None else f"[{layout(s.body)}]") for s in statements
    )
