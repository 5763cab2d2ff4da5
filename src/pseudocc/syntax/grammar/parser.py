"""One line of text to its readings."""

import functools
from dataclasses import dataclass
from math import inf
from typing import Any

from pseudocc.dialects import Dialect
from pseudocc.frozen import frozen
from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar import rules
from pseudocc.syntax.grammar.build import BUILDERS
from pseudocc.syntax.grammar.chart import Chart, Edge, TooHard
from pseudocc.syntax.grammar.lexer import Lexer
from pseudocc.syntax.grammar.tokens import UNKNOWN_COST, Vocabulary

MAX_READINGS = 6
_WIDTHS = (4, 1)
"""The values kept for each span. A hard line gets a second, narrower search."""
_WORK = 60_000
"""The steps allowed for one line, so that its result never depends on the clock."""
_WORTH_KEEPING = 8
"""A reading is dropped if it costs this much more than the best."""
_SUSPECT = 9
"""A line whose best reading costs this much may hold a misspelt keyword."""
_CLEARLY_BETTER = 4


@frozen
class Parse:
    """A line's costs and values under each start symbol that was asked for, cheapest first."""

    found: dict[str, tuple[tuple[int, Any], ...]]
    known: Vocabulary | None = None
    misspelt: tuple[tuple[str, str], ...] = ()
    """The words that may have been taken for keywords, each with the keyword."""

    def values(self, start: str) -> tuple[Any, ...]:
        return tuple([value for _, value in self.found.get(start, ())])

    def cost(self, *starts: str) -> float:
        """That of the best reading under these start symbols, or under any."""
        least = inf
        for start in starts or self.found:
            if (found := self.found.get(start)) and found[0][0] < least:
                least = found[0][0]
        return least


@functools.lru_cache(maxsize=8192)
def parse(
    text: str, dialect: Dialect, starts: tuple[str, ...], known: Vocabulary | None = None
) -> Parse:
    """The readings of `text`. With `known`, those that use the program's names come first."""
    is_everyday = known is not None and dialect.wordings == "everyday"
    grammar = rules.load(is_everyday, dialect.wordings != "formal")
    best = _parse(grammar, text, dialect, starts, known)
    if known and dialect.wordings == "programmers'" and _is_strained(best, known):
        other = _parse(rules.load(True, True), text, dialect, starts, known)
        if other.cost() + _CLEARLY_BETTER <= best.cost():
            return other
    return best


def _is_strained(found: Parse, known: Vocabulary) -> bool:
    """Whether the best reading is costly, or needs a name that the program does not define."""
    cost = found.cost()
    if not UNKNOWN_COST <= cost < _SUSPECT:
        return cost >= _SUSPECT
    best = next(values[0][1] for values in found.found.values() if values and values[0][0] == cost)
    nodes = t.descend(best) if isinstance(best, t.Node) else ()
    return any(isinstance(n, t.Name) and n.text.lower() not in known.names for n in nodes)


def _parse(
    grammar: rules.Rules,
    text: str,
    dialect: Dialect,
    starts: tuple[str, ...],
    known: Vocabulary | None,
) -> Parse:
    lexer = Lexer(grammar, text, dialect, known)
    search = Search(starts, grammar)
    best = Parse(search.find(lexer.lattice()), known)
    # In `loop untill x = 0`, the misspelt keyword may pass for a part of a name.
    is_odd_somehow = any(_SUSPECT <= best.cost(start) < inf for start in starts)
    is_suspect = best.cost() >= (UNKNOWN_COST if is_odd_somehow else _SUSPECT)
    slips = lexer.misspellings() if is_suspect else []
    if not slips:
        return best
    forgiven = Parse(search.find(lexer.lattice(slips)), known, tuple(slips))
    if forgiven.cost() >= best.cost():
        return best
    # Keep only the slip that helps, so as to name the right one.
    for slip in slips if len(slips) > 1 else ():
        single = Parse(search.find(lexer.lattice([slip])), known, (slip,))
        if single.cost() == forgiven.cost():
            return single
    return forgiven


@dataclass
class Search:
    """All the attempts at one line, which share one allowance of work."""

    starts: tuple[str, ...]
    grammar: rules.Rules
    work: int = _WORK

    def find(self, lattice: list[list[Edge]]) -> dict[str, Any]:
        for width in _WIDTHS:
            allowed = self.work if width == 1 else self.work // 2
            chart = Chart(self.grammar, BUILDERS, lattice, width, allowed)
            try:
                return {start: _worth_keeping(chart.whole(start)) for start in self.starts}
            except TooHard:
                continue
            finally:
                self.work -= allowed - chart.work
        return dict.fromkeys(self.starts, ())


def _worth_keeping(found: list[tuple[int, Any]]) -> tuple[tuple[int, Any], ...]:
    return tuple(entry for entry in found[:MAX_READINGS] if entry[0] < found[0][0] + _WORTH_KEEPING)
