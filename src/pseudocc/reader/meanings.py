"""Which answers say the same, so that their probabilities can be added."""

import ast
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pseudocc.reader.above import Above
from pseudocc.reader.answers import Row, Rows, nodes_in, set_names, used_names
from pseudocc.reader.probing import Probes, digest
from pseudocc.reader.scopes import may_change

# Inference and the rules of meaning tell these apart better than the network does.
_READS = dict.fromkeys(("read_word", "read_line"), "read")


class Meaning(NamedTuple):
    says: str
    depth: int | None


class Meanings:
    """Of the `answers` to one line, after the rows `above`.

    If the names that other lines use are known, a loop's unused counter may start anywhere.
    """

    def __init__(
        self, answers: Sequence[Rows], above: Above, needed: Collection[str] | None = None
    ) -> None:
        self._above, self._needed = above, needed
        firsts = {rows[0].depth: rows[0] for rows in answers if rows and rows[0].word}
        self._cases = {depth: _cases_before(row, above) for depth, row in firsts.items()}
        own = tuple(row for rows in answers for row in rows)
        headers = (row for rows in self._cases.values() for row in rows if row.word)
        kinds = replace(above, sequences=above.then(own).sequences)
        self._probes = Probes(nodes_in((*own, *headers)), kinds)
        self._swapped = {
            name
            for one, other in combinations(map(self._new_names, answers), 2)
            for at, name in enumerate(one)
            if len(one) == len(other) and name in other and other[at] != name
        }
        self._found: dict[Rows, Meaning] = {(): Meaning("", None)}

    def of(self, rows: Rows) -> Meaning:
        """The way that a value is put makes no difference, nor do new names, unless swapped."""
        if rows not in self._found:
            self._found[rows] = self._of(self._without_step(rows))
        return self._found[rows]

    def _of(self, rows: Rows) -> Meaning:
        new = enumerate(self._new_names(rows))
        aliases = {name: f"#{at}" for at, name in new if name not in self._swapped}
        self._probes.rename(aliases | _READS)
        first, *others = rows
        says = [self._case(first) or self._said(first, rows)]
        says += [f"{row.depth - first.depth}:{self._said(row, rows)}" for row in others]
        return Meaning(";".join(says), first.depth)

    def _without_step(self, rows: Rows) -> Rows:
        """`total = a + b` and `print(total)` say what `print(a + b)` does."""
        match rows[-2:]:
            case [Row(depth, ast.Assign([ast.Name(name)], value)), Row(node=ast.Expr()) as last]:
                is_own = name not in {*self._above.names, *(self._needed or ())}
                if is_own and last.depth == depth and name in used_names(last.nodes):
                    same = last.rewritten(lambda n: value if getattr(n, "id", "") == name else None)
                    return *rows[:-2], same
        return rows

    def _new_names(self, rows: Rows) -> list[str]:
        names = dict.fromkeys(set_names(nodes_in(rows)))
        return [name for name in names if name not in self._above.names]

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
        before = self._cases.get(row.depth, ())
        holds = self._probes.holds(row.node.test)
        if row.word != "if":
            taken = [self._probes.holds(test) for test in _tests(before)]
            holds = holds & ~np.any(taken, axis=0)
        elif may_change(before, used_names(row.nodes)):
            return None
        return digest(holds.astype(float)) if holds.any() else None


def chained(rows: Rows, above: Above) -> Rows:
    """An `if` that excludes the cases above it joins them: a later `else` is all the rest."""
    match rows:
        case [Row(depth, ast.If(test), "if") as first, *body] if _is_plain(test):
            before = _cases_before(first, above)
            overlap = ast.BoolOp(ast.And(), [test, ast.BoolOp(ast.Or(), _tests(before))])
            if (
                before
                and all(row.depth > depth for row in body)
                and not may_change(before, used_names(first.nodes))
                and _is_plain(overlap)
                and not Probes.may_hold(overlap)
            ):
                return replace(first, word="elif"), *body
    return rows


def is_impossible(rows: Rows) -> bool:
    """Whether it has a test such as `x < 3 and x > 8`."""
    tests = (row.node.test for row in rows if isinstance(row.node, ast.If | ast.While))
    return any(_is_plain(test) and not Probes.may_hold(test) for test in tests)


def _cases_before(row: Row, above: Above) -> Rows:
    """The `if` that ends just above the row, with its other cases and their bodies."""
    for at in reversed(range(len(above.rows))):
        other = above.rows[at]
        if other.depth == row.depth and other.word == "if":
            return above.rows[at:]
        if other.depth < row.depth or (other.depth == row.depth and other.word != "elif"):
            break
    return ()


def _tests(cases: Rows) -> list[ast.expr]:
    own = (row.node for row in cases if row.depth == cases[0].depth)
    return [node.test for node in own if isinstance(node, ast.If)]


def _is_plain(test: ast.expr) -> bool:
    """Whether it only compares variables with constants and one another."""
    nodes = list(ast.walk(test))
    is_worked = any(isinstance(node, ast.BinOp | ast.Call | ast.Subscript) for node in nodes)
    return not is_worked and bool(used_names(nodes))
