"""Which answers say the same, so that their probabilities can be added."""

import ast
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pseudocc.reader.answers import Row, Rows, nodes_in, set_names, used_names
from pseudocc.reader.probing import Probes, digest, is_sequence

# Inference and the rules of meaning tell these apart better than the network does.
_READS = dict.fromkeys(("read_word", "read_line"), "read")
_FEW = 2
"""With more variables than this, the probes may miss the points at which a test holds."""


class Meaning(NamedTuple):
    says: str
    depth: int | None


class Meanings:
    """Of the `answers` to one line, after the rows `above`.

    If the names that later lines use are known, a loop's unused counter may start anywhere.
    """

    def __init__(
        self, answers: Sequence[Rows], above: Rows, needed: Collection[str] | None = None
    ) -> None:
        self._above, self._needed = above, needed
        self._known = set(set_names(nodes_in(above)))
        cases = [row for rows in answers if rows for row in self._cases_before(rows[0])]
        nodes = [row.node for rows in (*answers, cases) for row in rows]
        self._probes = Probes(nodes, _sequences(above))

    def of(self, rows: Rows) -> Meaning:
        """New names make no difference, nor does the way that a value or a test is put."""
        if not rows:
            return Meaning("", None)
        new = dict.fromkeys(name for name in set_names(nodes_in(rows)) if name not in self._known)
        self._probes.aliases = {name: f"new{at}" for at, name in enumerate(new)} | _READS
        first, *others = rows
        says = [self._case(first) or self._said(first, rows)]
        says += [f"{row.depth - first.depth}{self._said(row, rows)}" for row in others]
        return Meaning(";".join(says), first.depth)

    def chained(self, rows: Rows) -> Rows:
        """An `if` that excludes the cases above it joins them: a later `else` is all the rest."""
        match rows:
            case [Row(depth, ast.If(test), "if") as first, *body] if _is_plain(test):
                joined = (replace(first, word="elif"), *body)
                has_else = any(row.depth <= depth for row in body)
                if self._cases_before(first) and not has_else and self.of(joined) == self.of(rows):
                    return joined
        return rows

    def is_impossible(self, rows: Rows) -> bool:
        """Whether it has a test such as `x < 3 and x > 8`."""
        tests = (row.node.test for row in rows if isinstance(row.node, ast.If | ast.While))
        return any(
            not self._probes.holds(test).any()
            for test in tests
            if isinstance(test, ast.BoolOp | ast.Compare) and _is_plain(test)
        )

    def _said(self, row: Row, rows: Rows) -> str:
        match row.node:
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [_] | [_, _] as bounds)) if (
                self._needed is not None
                and name not in {*self._needed, *used_names(nodes_in(rows))}
            ):
                start, stop = [ast.Constant(0), *bounds][-2:]
                return f"times{self._probes.key(ast.BinOp(stop, ast.Sub(), start))}"
        return row.word + self._probes.key(row.node)

    def _case(self, row: Row) -> str | None:
        """When its block runs. After `if x < 0`, an `if x >= 0` is an `else`."""
        if not isinstance(row.node, ast.If):
            return None
        before = self._cases_before(row)
        cases = (each.node for each in before if each.depth == row.depth)
        taken = [self._probes.holds(each.test) for each in cases if isinstance(each, ast.If)]
        holds = self._probes.holds(row.node.test)
        if row.word != "if":
            holds = holds & ~np.any(taken, axis=0)
        is_changed = not used_names(ast.walk(row.node)).isdisjoint(_changed(before))
        if not holds.any() or (row.word == "if" and is_changed):
            return None
        return digest(holds.astype(float))

    def _cases_before(self, row: Row) -> Rows:
        """The `if` that ends just above the row, with its other cases and their bodies."""
        for at in reversed(range(len(self._above))):
            other = self._above[at]
            if other.depth == row.depth and other.word == "if":
                return self._above[at:]
            if other.depth < row.depth or (other.depth == row.depth and other.word != "elif"):
                break
        return ()


def _changed(rows: Rows) -> Iterator[str]:
    nodes = nodes_in(rows)
    yield from set_names(nodes)
    yield from used_names(node.value for node in nodes if isinstance(node, ast.Attribute))


def _is_plain(test: ast.expr) -> bool:
    """Whether it only compares a few variables with constants and one another."""
    nodes = list(ast.walk(test))
    is_worked = any(isinstance(node, ast.BinOp | ast.Call | ast.Subscript) for node in nodes)
    is_real = any(isinstance(getattr(node, "value", None), float) for node in nodes)
    return not is_worked and not is_real and 0 < len(used_names(nodes)) <= _FEW


def _sequences(rows: Rows) -> set[str]:
    """The variables that hold a text or a list, or an item of one."""
    found: set[str] = set()
    for row in rows:
        match row.node:
            case ast.Assign([ast.Name(name)], value) | ast.For(ast.Name(name), value):
                if is_sequence(value, found):
                    found.add(name)
    return found
