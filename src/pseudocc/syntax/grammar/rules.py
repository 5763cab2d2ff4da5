"""The .lark files as tables for the chart parser: compiled by Lark once, then read from a cache."""

import contextlib
import functools
import marshal
import sys
import zlib
from pathlib import Path
from typing import Any

from pseudocc.diagnostics import InputError
from pseudocc.frozen import frozen
from pseudocc.syntax.grammar import shortcuts
from pseudocc.syntax.grammar.shortcuts import Point

FOLDER = Path(__file__).parent
STARTS = ("line", "opener", "case", "mark")
_WORD_LISTS = ("never_a_name", "seldom_a_name", "ends_a_phrase")
_COSTS = {"_LESS": 1, "_RARE": 3, "_ODD": 6, "_LAST": 12}


@frozen
class Rules:
    """The compiled grammar. Terminals and symbols are numbers."""

    terminals: dict[str, int]
    """Keywords in lower case, and the lexer's terminals in capitals."""
    symbols: dict[str, int]
    beginnings: list[Point]
    continuations: list[Point | None]
    """The rest of each symbol's left-recursive rules."""
    needs: list[int]
    """For each symbol, some rare terminals of which every match holds one."""
    stand_ins: list[tuple[int, int] | None]
    """Another symbol that has just the same matches, if none of these terminals is left."""
    spliced: list[bool]
    """Whether a symbol's children go straight into its parent, as for Lark's `_name`."""
    word_lists: dict[str, frozenset[str]]


@functools.cache
def load(everyday: bool, notation: bool = True) -> Rules:
    """The grammar. Compiling takes seconds, so the result is kept in the user's cache folder."""
    import platformdirs

    folders = (FOLDER, *[FOLDER / "notation"] * notation, *[FOLDER / "everyday"] * everyday)
    paths = (path for folder in folders for path in sorted(folder.glob("*.lark")))
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    code = b"".join(Path(file).read_bytes() for file in (__file__, shortcuts.__file__))
    version = zlib.crc32(text.encode() + code)
    name = f"grammar-{version:08x}-{sys.implementation.cache_tag}"
    path = platformdirs.user_cache_path("pseudocc") / name
    with contextlib.suppress(OSError, EOFError, ValueError, TypeError, zlib.error):
        return Rules(*marshal.loads(zlib.decompress(path.read_bytes())))
    rules = compile_rules(text)
    with contextlib.suppress(InputError):
        from pseudocc.files import write_atomically

        write_atomically(path, zlib.compress(marshal.dumps(tuple(vars(rules).values()))))
    return rules


def compile_rules(text: str, starts: tuple[str, ...] = STARTS + _WORD_LISTS) -> Rules:
    """Tables for a grammar without empty rules, whose left recursion is all direct."""
    import lark

    loaded = lark.Lark(text, parser=None, lexer="basic", start=list(starts))
    keywords = {terminal.name: terminal.pattern.value for terminal in loaded.terminals}
    symbols: dict[str, int] = {}
    for rule in loaded.rules:
        symbols.setdefault(str(rule.origin.name), len(symbols))
    terminals: dict[str, int] = {}
    tries: list[dict[Any, Any]] = [{} for _ in symbols]
    for rule in loaded.rules:
        trie, cost = tries[symbols[rule.origin.name]], 0
        for part in rule.expansion:
            if part.name in _COSTS:
                cost += _COSTS[part.name]
            elif part.is_term:
                for word in keywords.get(part.name, str(part.name)).split():
                    terminal = terminals.setdefault(word, len(terminals))
                    trie = trie.setdefault((terminal, _is_kept(part, rule)), {})
            else:
                trie = trie.setdefault(symbols[part.name], {})
        trie.setdefault(None, []).append((cost, rule.alias and str(rule.alias), _gaps(rule)))
    tails = [trie.pop(symbol, None) for symbol, trie in enumerate(tries)]
    freezer = _Freezer(tries)
    beginnings = [freezer.freeze(trie) for trie in tries]
    continuations = [None if tail is None else freezer.freeze(tail) for tail in tails]
    spliced = [name.startswith("_") for name in symbols]
    needs = shortcuts.Needs(beginnings, terminals)
    return Rules(
        terminals,
        symbols,
        beginnings,
        continuations,
        needs.of_symbols,
        [
            None if is_spliced else needs.stand_in(beginning, continuation, spliced)
            for beginning, continuation, is_spliced in zip(
                beginnings, continuations, spliced, strict=True
            )
        ],
        spliced,
        {
            name: frozenset(
                word for word, bit in terminals.items() if freezer.first(symbols[name]) >> bit & 1
            )
            for name in _WORD_LISTS
            if name in symbols
        },
    )


def _is_kept(part: Any, rule: Any) -> bool:
    if part.name in _COSTS:
        return False
    if part.is_term and rule.options.keep_all_tokens:
        return True
    return not part.name.startswith("_") and not (part.is_term and part.filter_out)


def _gaps(rule: Any) -> tuple[int, ...]:
    """Where None goes among the children, for each `[optional]` part that the rule leaves out.

    A place before any spliced part counts from the front, and a later one from the back.
    """
    parts = iter(rule.expansion)
    slots = [None if missing else next(parts) for missing in rule.options.empty_indices]
    spliced = [
        part is not None and part.name.startswith("__") and not part.is_term for part in slots
    ]
    kept = [part is None or _is_kept(part, rule) for part in slots]
    front, back = [], []
    for place, part in enumerate(slots):
        if part is None and any(spliced[:place]) and not any(spliced[place:]):
            back.append(-sum(kept[place:]))
        elif part is None:
            front.append(sum(kept[:place]))
    return (*front, *reversed(back))


class _Freezer:
    """Turns tries into points, sharing those that are equal."""

    def __init__(self, tries: list[dict[Any, Any]]) -> None:
        self.tries = tries
        self.first = functools.cache(lambda symbol: self._next(tries[symbol]))
        self.points: dict[Any, Point] = {}
        self.shared = functools.cache(lambda value: value)  # Stored once, and so loaded once.

    def _next(self, trie: dict[Any, Any]) -> int:
        bits = 0
        for step in trie:
            if step is not None:
                bits |= 1 << step[0] if isinstance(step, tuple) else self.first(step)
        return bits

    def freeze(self, trie: dict[Any, Any]) -> Point:
        ends = tuple(trie.get(None, ()))
        after = {step: self.freeze(rest) for step, rest in trie.items() if step is not None}
        key = (ends, tuple((step, id(point)) for step, point in after.items()))
        if key not in self.points:
            words: dict[int, Any] = {}
            symbols = []
            for step, point in after.items():
                if isinstance(step, tuple):
                    words[step[0]] = (*words.get(step[0], ()), (step[1], point))
                else:
                    symbols.append((step, self.first(step), point))
            coming = self.shared(self._next(trie))
            self.points[key] = (coming, self.shared(ends), words, tuple(symbols))
        return self.points[key]
