"""The wordings in phrases.toml, and matching C++ against their patterns."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources

from pseudocc.targets.cpp.text.canonical import ATOMS
from pseudocc.targets.cpp.text.parsing import BLOCK, Node, parse

_CHOICE = re.compile(r"\{([^{}]*)\}")
_HOLE = re.compile(r"\$([A-Z])")
_EXPRESSION_HOLES, _ATOM_HOLES = frozenset("ABCDE"), frozenset("XYZ")
_STATEMENT_HOLES = (["S", ";"], ["R", ";"])


@dataclass(frozen=True)
class Phrase:
    pattern: Node
    wordings: list[str]


@dataclass(frozen=True)
class Phrasebook:
    expressions: list[Phrase]
    statements: list[Phrase]
    by_kind: Mapping[str, list[Phrase]]
    types: Mapping[str, list[str]]
    lists: Mapping[str, list[str]]


@cache
def phrasebook() -> Phrasebook:
    tables = tomllib.loads((resources.files(__package__) / "phrases.toml").read_text("utf-8"))
    expressions = [
        Phrase(_parse_pattern(f"return {key};").parts[1], wordings)
        for key, wordings in tables["expressions"].items()
    ]
    statements = [Phrase(_parse_pattern(key), each) for key, each in tables["statements"].items()]
    by_kind = defaultdict(list)
    for phrase in expressions + statements:
        by_kind[phrase.pattern.kind].append(phrase)
    return Phrasebook(expressions, statements, by_kind, tables["types"], tables["lists"])


def _parse_pattern(code: str) -> Node:
    line = parse(code)
    if line is None:
        raise ValueError(f"phrases.toml has a pattern that is not C++: {code}")
    return line.parts[0]


def match(pattern: Node, node: Node, holes: dict[str, Node]) -> bool:
    """Whether the node has the pattern's shape. Fills `holes` with the parts that it binds."""
    if pattern.text in _EXPRESSION_HOLES or pattern.text in _ATOM_HOLES:
        is_atom = node.kind in ATOMS and node.kind != "parenthesized_expression"
        fits = is_atom or (pattern.text in _EXPRESSION_HOLES and node.kind != node.text)
        return fits and holes.setdefault(pattern.text, node) == node
    if pattern.kind == "expression_statement" and pattern.tokens() in _STATEMENT_HOLES:
        holes[pattern.parts[0].text] = node
        return node is not BLOCK
    if not pattern.parts:
        return pattern.text == node.text and not node.parts
    return (
        pattern.kind == node.kind
        and len(pattern.parts) == len(node.parts)
        and all(match(a, b, holes) for a, b in zip(pattern.parts, node.parts, strict=True))
    )


def fill(wordings: list[str], rng: random.Random, **holes: str) -> str:
    """One of the wordings, with its choices made and its holes filled."""
    text = rng.choice(wordings)
    while "{" in text:
        text = _CHOICE.sub(lambda choice: rng.choice(choice.group(1).split("|")), text)
    return _HOLE.sub(lambda hole: holes[hole.group(1)], text)


def vocabulary() -> set[str]:
    """Every English word of the phrasebook."""
    book = phrasebook()
    groups = [phrase.wordings for phrase in book.expressions + book.statements]
    text = " ".join(
        w for group in (*groups, *book.types.values(), *book.lists.values()) for w in group
    )
    return set(re.findall(r"[a-z_]{2,}", text))
