"""What the chart parser can skip, given only which terminals are left in a line."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any

# A point in the rules of one symbol, which share their beginnings as in a trie:
# (the terminals that may come next, as bits; the rules that end here, each as its cost, builder
# and the places of its missing optional parts; the points after each terminal, with whether its
# value is kept; the points after each symbol, with the terminals that can begin that symbol).
Point = tuple[int, tuple[Any, ...], dict[int, Any], tuple[Any, ...]]

_ROUNDS = 5
_PASSES_ON = ((0, None, ()),)


class Needs:
    """For each symbol, some rare terminals of which every match holds one."""

    def __init__(self, beginnings: Sequence[Point], terminals: Mapping[str, int]) -> None:
        self._lexed = sum(1 << bit for word, bit in terminals.items() if word.isupper())
        self._signs = sum(1 << bit for word, bit in terminals.items() if not word.isalpha())
        # Its first terminals are such a set. Each round looks for a rarer one.
        self.of_symbols = needs = [point[0] for point in beginnings]
        for _ in range(_ROUNDS):
            self._of_points: dict[int, int] = {}
            for symbol in reversed(range(len(needs))):
                needs[symbol] = self._rarer(needs[symbol], beginnings[symbol])

    def stand_in(
        self, beginning: Point, continuation: Point | None, spliced: Sequence[bool]
    ) -> tuple[int, int] | None:
        """For `sum: product | ...`, the `product`, and what a sum needs to be anything else."""
        for symbol, _, rest in beginning[3]:
            if rest[1] == _PASSES_ON and not spliced[symbol]:
                others = (*beginning[:3], tuple(x for x in beginning[3] if x[0] != symbol))
                points = (others, rest, *filter(None, [continuation]))
                return symbol, reduce(or_, (x for point in points for x in self._steps(point)), 0)
        return None

    def _steps(self, point: Point) -> Iterator[int]:
        """The needs of each way on from a point."""
        _, _, words, symbols = point
        yield from (self._rarer(1 << bit, rest) for bit in words for _, rest in words[bit])
        yield from (self._rarer(self.of_symbols[symbol], rest) for symbol, _, rest in symbols)

    def _rarer(self, bits: int, rest: Point) -> int:
        """Of the needs of one step, and of what must follow it."""
        if rest[1]:
            return bits
        if id(rest) not in self._of_points:
            self._of_points[id(rest)] = reduce(or_, self._steps(rest))
        return min(bits, self._of_points[id(rest)], key=self._commonness)

    def _commonness(self, bits: int) -> tuple[int, int, int]:
        return (bits & self._lexed).bit_count(), (bits & self._signs).bit_count(), bits.bit_count()
