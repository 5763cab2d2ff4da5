"""What the reader answers to a line: rows of Python, each inside some blocks."""

import ast
import copy
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from pseudocc.reader.subset import outside_subset

Word = Literal["", "if", "elif", "else", "while", "for", "def"]
_HEADERS: dict[type, Word] = {ast.If: "if", ast.While: "while", ast.For: "for"}
_HEADERS[ast.FunctionDef] = "def"
_INDENT = 4
_TALLEST = 60
"""Later stages recurse, and each list within a list doubles their work."""


@dataclass(frozen=True)
class Row:
    """A simple statement or, if it has a `word`, a header without its body."""

    depth: int
    node: ast.stmt
    word: Word = ""

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.node))

    @cached_property
    def sets(self) -> frozenset[str]:
        return frozenset(set_names(self.nodes))

    @property
    def is_loop(self) -> bool:
        return self.word in ("for", "while")

    def rewritten(self, other: Callable[[ast.AST], ast.AST | None]) -> "Row":
        """With each node for which there is an `other` replaced."""
        memo = {id(node): found for node in self.nodes if (found := other(node)) is not None}
        return replace(self, node=copy.deepcopy(self.node, memo)) if memo else self

    def __str__(self) -> str:
        code = ast.unparse(ast.fix_missing_locations(self.node)).split("\n")[0]
        return " " * _INDENT * self.depth + {"elif": f"el{code}", "else": "else:"}.get(
            self.word, code
        )


Rows = tuple[Row, ...]


def rows_of(answer: str) -> Rows | None:
    """None unless it is Python of the subset."""
    rows: list[Row] = []
    try:
        for written in filter(str.strip, answer.split("\n")):
            depth, uneven = divmod(len(written) - len(written.lstrip(" ")), _INDENT)
            if uneven or "\r" in written:
                return None
            rows += _parsed(written.strip(), depth)
        is_odd = any(_height(r.node) > _TALLEST or outside_subset(r.node, True) for r in rows)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # The last is the parser's too.
        return None
    return None if is_odd else tuple(rows)


def _height(node: ast.AST) -> int:
    own = 6 if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict) else 1
    return own + max(map(_height, ast.iter_child_nodes(node)), default=0)


def _parsed(code: str, depth: int) -> list[Row]:
    word: Word = "elif" if code.startswith("elif ") else "else" if code.startswith("else:") else ""
    code = {"elif": code[2:], "else": f"if True{code[4:]}"}.get(word, code)
    is_open = code.endswith(":")
    with warnings.catch_warnings(action="ignore"):  # Such as of an unknown escape.
        nodes = ast.parse(f"{code} pass" if is_open else code).body
    rows = []
    for node in nodes:
        inside = getattr(node, "body", [])
        if inside:
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        rows.append(Row(depth, node, word or _HEADERS.get(type(node), "")))
        rows += [Row(depth + 1, each) for each in inside if each.col_offset < len(code.encode())]
    return rows


def nodes_in(rows: Iterable[Row]) -> list[ast.AST]:
    return [node for row in rows for node in row.nodes]


def functions_in(rows: Iterable[Row]) -> set[str]:
    return {row.node.name for row in rows if isinstance(row.node, ast.FunctionDef)}


def set_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                yield name
            case ast.Subscript(ast.Name(name), _, ast.Store()):
                yield name


def used_names(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


@dataclass(frozen=True)
class Nesting:
    """For each depth, the word of the last row there."""

    words: tuple[Word, ...] = ()

    @property
    def awaits_body(self) -> bool:
        return bool(self.words and self.words[-1])

    def after(self, rows: Rows) -> "Nesting | None":
        """None if the rows cannot stand here."""
        nesting: Nesting | None = self
        for row in rows:
            nesting = nesting and nesting._with(row)
        return nesting

    def _with(self, row: Row) -> "Nesting | None":
        deepest = len(self.words) if self.awaits_body else max(len(self.words) - 1, 0)
        if row.depth > deepest or (self.awaits_body and row.depth < deepest):
            return None
        around, before = self.words[: row.depth], self.words[row.depth : row.depth + 1]
        needs = {ast.Break: {"while", "for"}, ast.Continue: {"while", "for"}}.get(type(row.node))
        if (
            (row.word in ("elif", "else") and before not in (("if",), ("elif",)))
            or (row.word == "def" and around)
            or (needs and needs.isdisjoint(around))
        ):
            return None
        return Nesting((*around, row.word))
