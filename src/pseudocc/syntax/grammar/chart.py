"""A chart parser that finds the few cheapest readings of a line, with a bound on its work.

Lark's own Earley parser builds every derivation of every span, which for this grammar costs far
too much. This one works top-down with a memo, and keeps only the best values of each span.
"""

import itertools
import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pseudocc.syntax.grammar.rules import Rules
from pseudocc.syntax.grammar.shortcuts import Point

BEAM = 9
"""A reading of a span is dropped if it costs this much more than the best one."""
_MAX_DEPTH = 400

Edge = tuple[int, int, int, Any]
"""One way to take the words at a position: terminal, end, cost, value."""
Found = list[tuple[int, list[tuple[int, Any]]]]
"""For each end of a span, its costs and values, cheapest first."""


class Doubt(NamedTuple):
    """What a builder returns for a value that is possible but unlikely."""

    value: Any
    cost: int


class Unfit(Exception):
    """Raised by a builder: the words match its rule, but make no sense."""


class TooHard(Exception):
    """The line needs more work than it is allowed."""


class Chart:
    """The readings of one line's spans, found on demand."""

    def __init__(
        self,
        rules: Rules,
        builders: Mapping[str, Callable[..., Any]],
        lattice: list[list[Edge]],
        width: int,
        work: int,
    ) -> None:
        self.rules, self.builders, self.width, self.work = rules, builders, width, work
        self.lattice = [*lattice, []]
        self.bits = [sum({1 << edge[0] for edge in edges}) for edges in self.lattice]
        self.ahead = list(itertools.accumulate(reversed(self.bits), operator.or_))[::-1]
        """The terminals at or after each position: a rule that needs another is not begun."""
        self.memo: list[dict[int, Found]] = [{} for _ in self.lattice]

    def whole(self, start: str) -> list[tuple[int, Any]]:
        """The costs and values of the whole line as a `start`, cheapest first."""
        found = self._parse(self.rules.symbols[start], 0, 0)
        return found[-1][1] if found and found[-1][0] == len(self.lattice) - 1 else []

    def _parse(self, symbol: int, start: int, depth: int) -> Found:
        if depth > _MAX_DEPTH:
            raise TooHard
        rules, ahead, memo = self.rules, self.ahead[start], self.memo[start]
        if not rules.needs[symbol] & ahead:
            return memo.setdefault(symbol, [])
        if (stand_in := rules.stand_ins[symbol]) and not stand_in[1] & ahead:
            other = stand_in[0]
            memo[symbol] = memo[other] if other in memo else self._parse(other, start, depth + 2)
            return memo[symbol]
        found = []
        cells: dict[int, list[tuple[int, Any]]] = {}
        spliced, continuation = rules.spliced[symbol], rules.continuations[symbol]
        self._follow([(rules.beginnings[symbol], start, 0, ())], cells, spliced, depth)
        while cells:
            end = min(cells)
            best = cells.pop(end)
            if len(best) > 1:
                self.work -= len(best) * (end - start) // 8  # Long values are slow to compare.
                best = self._best(best)
            found.append((end, best))
            if continuation and continuation[0] & self.bits[end]:
                agenda = [(continuation, end, c, v if spliced else (v,)) for c, v in best]
                self._follow(agenda, cells, spliced, depth)
        memo[symbol] = found
        return found

    def _follow(
        self,
        agenda: list[tuple[Point, int, int, tuple[Any, ...]]],
        cells: dict[int, list[tuple[int, Any]]],
        spliced: bool,
        depth: int,
    ) -> None:
        """Walk the rules from the points on the agenda, and file each value under its end."""
        bits, ahead, splices = self.bits, self.ahead, self.rules.spliced
        for (coming, ends, words, symbols), at, cost, children in agenda:
            self.work -= 1
            if self.work < 0:
                raise TooHard
            for extra, builder, gaps in ends:
                if spliced:
                    value: Any = _with_gaps(children, gaps) if gaps else children
                elif builder is None:
                    value = children[0] if len(children) == 1 else children
                else:
                    try:
                        parts = _with_gaps(children, gaps) if gaps else children
                        value = self.builders[builder](*parts)
                    except Unfit:
                        continue
                    if type(value) is Doubt:
                        value, extra = value.value, extra + value.cost
                cells.setdefault(at, []).append((cost + extra, value))
            if not coming & (here := bits[at]):
                continue
            if words:
                for terminal, end, extra, value in self.lattice[at]:
                    for keep, point in words.get(terminal, ()):
                        if point[1] or point[0] & bits[end]:
                            longer = (*children, value) if keep else children
                            agenda.append((point, end, cost + extra, longer))
            for symbol, first, point in symbols:
                if first & here and (point[1] or point[0] & ahead[at + 1]):
                    found = self.memo[at].get(symbol)
                    if found is None:
                        found = self._parse(symbol, at, depth + 2)
                    for end, best in found:
                        if point[1] or point[0] & bits[end]:
                            for extra, value in best:
                                longer = children + value if splices[symbol] else (*children, value)
                                agenda.append((point, end, cost + extra, longer))

    def _best(self, entries: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
        entries.sort(key=lambda entry: entry[0])
        best = entries[:1]
        for entry in entries[1:]:
            if len(best) == self.width or entry[0] > best[0][0] + BEAM:
                break
            if all(entry[1] != kept[1] for kept in best):
                best.append(entry)
        return best


def _with_gaps(children: tuple[Any, ...], gaps: tuple[int, ...]) -> tuple[Any, ...]:
    for gap in gaps:
        place = gap if gap >= 0 else len(children) + 1 + gap
        children = (*children[:place], None, *children[place:])
    return children
