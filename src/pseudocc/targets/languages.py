"""A program in a language, with or without its run-time checks."""

import io
from collections.abc import Callable, Iterable
from dataclasses import field
from functools import cached_property
from typing import Literal

from pseudocc.frozen import frozen
from pseudocc.generated import Generated
from pseudocc.ir import nodes as ir
from pseudocc.ir.passes.checks import with_checks
from pseudocc.ir.passes.events import Report, Sites, read_report
from pseudocc.ir.passes.tracing import with_tracing
from pseudocc.targets.cpp import program as cpp
from pseudocc.targets.listing import Listing, Row, text_of

Language = Literal["cpp", "python"]


def speller(language: Language) -> Callable[[ir.Program], Listing]:
    if language == "cpp":
        return cpp.spell
    from pseudocc.targets.python import program as python

    return python.spell


@frozen
class Source:
    """What is handed to a judge."""

    listing: Listing
    sites: Sites = field(default_factory=Sites)

    @cached_property
    def lines(self) -> list[Row]:
        return self.listing.lines()

    @property
    def text(self) -> str:
        text = text_of(self.lines)
        return text if self.listing.is_verbatim else Generated(text)

    def report(self, standard_error: Iterable[str] | str, true: str = "true") -> Report:
        lines = (
            io.StringIO(standard_error, "\n") if isinstance(standard_error, str) else standard_error
        )
        return read_report(lines, self.sites, true)


def checked(
    program: ir.Program, language: Language, overflow: bool, steps: int = 0, is_live: bool = False
) -> Source:
    """A program that reports its mistakes, and its first `steps` steps, on standard error.

    If it `is_live`, it also says when it needs input.
    """
    sites = Sites()
    if steps or is_live:
        program = with_tracing(program, sites, steps, is_live)
    program = with_checks(program, sites, overflow)
    listing = speller(language)(program)
    if language == "cpp":  # Nobody reads it, and each new list of headers takes seconds.
        (listing,) = cpp.with_shared_headers([listing], is_lean=True)
    return Source(listing, sites)
