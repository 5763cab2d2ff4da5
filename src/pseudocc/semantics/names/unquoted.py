"""Tells a message without quotes from a value that is never set, and from a vague line."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from pseudocc.semantics.model import Program
from pseudocc.semantics.names.library import fold
from pseudocc.semantics.trees import names_in
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement

_QUANTITIES = frozenset(
    """amount ans answer area average avg balance cost count counter difference factorial grade
    index largest length max maximum mean min minimum name number output pay perimeter price product
    quotient rate remainder result results score smallest sum tax total value values""".split()
)
_GREETINGS = frozenset("bye done end exit finished goodbye hello hi no ok quit welcome yes".split())
_VAGUE = re.compile(r"(?i)\b(suitable|appropriate|relevant|accordingly)\b|\bmessage$")
_ASKING = re.compile(r"(?i)\b(enter|input|type|invalid|wrong|no|not|is|too|please)\b")


def unquoted_text(
    program: Program,
    statement: Statement,
    readings: tuple[t.Action, ...],
    unknown: list[str],
    used_elsewhere: Collection[str],
) -> tuple[t.Action, ...]:
    """The readings of a line whose first reading has `unknown` names, the best one first."""

    def is_value(name: str) -> bool:
        if program.dialect.drops_quotes:
            return name in _QUANTITIES or name in ("fixed", "flush")
        return fold(name) in used_elsewhere or _looks_like_value(program, statement, name)

    def quote(node: Any) -> Any:
        if isinstance(node, t.Binary) and node.operator in ("==", "!="):
            word = node.right.text if isinstance(node.right, t.Name) else ""
            if word in unknown and word.lower() in _GREETINGS:
                return replace(node, right=t.Text(word, ""))
        if not isinstance(node, t.Print):
            return node
        items = [
            t.Text(item.text.replace("_", " "), "")
            if isinstance(item, t.Name) and item.text in unknown
            else item
            for item in node.items
        ]
        return replace(node, items=tuple(items))

    if any(map(is_value, unknown)):
        # Printing the word would hide that the value is never set.
        return tuple(reading for reading in readings if not _bare_texts(reading)) or readings
    if any(names_in(part) & set(unknown) for part in t.descend(readings[0])):
        quoted = t.rewrite(readings[0], quote)
        return (quoted, *readings) if quoted != readings[0] else readings
    return readings


def _looks_like_value(program: Program, statement: Statement, name: str) -> bool:
    words = name.split("_")
    if len(words) > 1 and name not in statement.text:  # Written as a phrase.
        return words[-1].lower() in _QUANTITIES and name.islower() and not _asks(words)
    last = re.split(r"(?<=[a-z])(?=[A-Z])", name)[-1]
    if last.lower() in _QUANTITIES or len(words) > 1 or re.match(r"[a-z]+[A-Z]|\D+\d$", name):
        return True
    if name.lower() in _GREETINGS:
        return False
    # A message is usually one outcome of a test.
    in_branch = program.parents[statement] is not None or not isinstance(
        program.readings[statement][0], t.Print
    )
    return not in_branch or (len(name) == 1 and name.islower())


def _asks(words: list[str]) -> bool:
    return bool(_ASKING.search(" ".join(words)))


def _bare_texts(reading: t.Action) -> list[str]:
    return [n.value for n in t.descend(reading) if isinstance(n, t.Text) and not n.quote]


def _is_doubtful(text: str) -> bool:
    """Capitals and requests mark a message."""
    return text[:1].islower() and not _asks(text.split()[:1])


def check_messages(program: Program) -> None:
    """Reports output that is described rather than given, and doubtful unquoted text."""
    reported = {diagnostic.span for diagnostic in program.outline.diagnostics}
    is_formal = not program.dialect.is_prose
    for step in program.steps:
        if not isinstance(step.action, t.Print):
            continue
        for text in _bare_texts(step.action):
            if (
                _VAGUE.search(text)
                and not program.dialect.drops_quotes
                and not text.lower().startswith("enter")
            ):
                hint = 'Say what to print, in quotes: print "Invalid input".'
                program.report("error", f'"{text}" is too vague to print', step.span, hint)
            elif (_is_doubtful(text) or is_formal) and step.span not in reported:
                hint = "Put it in quotes if it is a message, or give it a value if it is a name."
                program.report("warning", f'"{text}" is printed as text', step.span, hint)
