"""Lines whose C++ is settled before the search starts."""

from collections import defaultdict
from collections.abc import Mapping

from pseudocc.diagnostics import InputError, Span
from pseudocc.syntax.outline import Outline, Statement
from pseudocc.targets.cpp.letters import narrowed
from pseudocc.targets.cpp.text.layout import spell
from pseudocc.targets.cpp.text.parsing import parse, without_block_braces


def pinned(outline: Outline, pins: Mapping[int, str]) -> dict[Statement, str | None]:
    """The user's pins and the lines that are given; None for a line too vague to guess at."""
    on_line: dict[int, list[Statement]] = defaultdict(list)
    for statement in outline.walk():
        on_line[statement.span.line].append(statement)
    refused = (d.span.line for d in outline.diagnostics if d.severity == "error" and d.span)
    settled: dict[Statement, str | None] = {
        statement: None for line in refused for statement in on_line[line] if not statement.readings
    }
    settled |= {each: each.given for each in outline.walk() if each.given is not None}
    for line, code in pins.items():
        if not on_line[line]:
            hint = "Pin a line that does something: not a blank, a comment or a block's end."
            raise InputError(f"line {line} is pinned, but holds no statement", Span(line), hint)
        first, *others = on_line[line]
        settled[first] = _checked(code, first)
        settled |= {each: "" for each in others if each.body is None}
    return settled


def _checked(code: str, statement: Statement) -> str:
    line = parse(without_block_braces(narrowed(code)))
    if line is None or any(node.kind.startswith("preproc") for node in line.walk()):
        hint = "Give whole statements, or a block's header without its braces."
        raise InputError(f"the pin `{code}` is not a line of C++", statement.span, hint)
    return spell(line)
