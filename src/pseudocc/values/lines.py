"""Output as lines of numbers, words and drawings, each with what printed it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from pseudocc.frozen import unique
from pseudocc.ir.passes.tagging import Piece, Tag

Sort = Literal["number", "word", "drawing"]
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+(?:\.(?![0-9]+\.[0-9])[0-9]+)?|(?<![\w.])\.[0-9]+)(?:e[-+][0-9]+)?)"
    r"|(?P<word>(?<![\w*+-])[A-Za-z][*+-](?![\w*+-])|[^\W\d_]+(?:['’][^\W\d_]+)?)"
    r"|(?P<drawing>[*#@█■]+)"
)
_MINUS = re.compile(r"[-−][£$€¥₹]?$")
_LETTER = re.compile(r"[^\W\d_]")
_ENDING = re.compile(r"[a-z]{1,3}\s*")
_ASKING = re.compile(
    r"\?\s*$|(?:^|[.!:,]\s*)(?:please\s+|now\s+)?(?:re-?)?"
    r"(?:enter|input|type|choose|select|press|give|what|how|which)\b(?!\s*[:=]|\s+(?:is|was)\b)",
    re.I,
)
_PLAIN = Tag(0)
_MOST_TOKENS = 60


@unique
class Token:
    sort: Sort
    text: str
    gap: str
    """What stands between it and the token before."""
    tag: Tag
    is_wording: bool
    """Whether it stands in the program's text, and is not worked out or read."""
    context: str
    """The program's own text that it is in or, in a text that was joined, that it follows."""
    tail: str = ""
    """The punctuation after it in its piece."""
    may_be_negative: bool = False
    """Whether a minus before it was printed apart from it, and so may be a dash."""


@dataclass(eq=False)
class Line:
    """It ends at a line end, at a read, and where another statement starts a message."""

    text: str
    tokens: list[Token] = field(default_factory=list)
    reads_before: int = 0
    is_last_before_read: bool = False

    @cached_property
    def asks(self) -> bool:
        return bool(_ASKING.search(self.text.strip()))

    @cached_property
    def words(self) -> list[Token]:
        return [each for each in self.tokens if each.sort == "word" and each.is_wording]

    @cached_property
    def is_prompt(self) -> bool:
        """Whether the program prints it to ask for what it reads next."""
        is_next = any(each.tag.is_before_input for each in self.tokens)
        ends_open = self.is_last_before_read and self.text.rstrip().endswith((":", ">"))
        return (is_next or self.is_last_before_read) and (self.asks or ends_open)


class _Part(NamedTuple):
    tag: Tag
    text: str
    is_wording: bool
    context: str


def plain_lines(text: str) -> list[Line]:
    """Of output whose program is not known."""
    lines = (_line([_Part(_PLAIN, each, False, "")], 0) for each in text.splitlines())
    return [row for line in lines for row in _rows(line)]


def lines_of(pieces: Iterable[Piece]) -> list[Line]:
    lines: list[Line] = []
    parts: list[_Part] = []
    reads = 0

    def end_line() -> None:
        lines.extend(_rows(_line(parts, reads)) if parts else ())
        parts.clear()

    for tag, text in pieces:
        follows_space = bool(parts) and parts[-1].text[-1:].isspace()
        if tag.reads or (tag.is_first and follows_space and not parts[-1].tag.is_written):
            end_line()
        if tag.reads and lines and lines[-1].reads_before == reads:
            lines[-1].is_last_before_read = True
        reads += tag.reads
        for part in _parts(tag, text):
            for at, row in enumerate(part.text.split("\n")):
                if at:
                    end_line()
                parts.extend([part._replace(text=row)] * bool(row))
    end_line()
    return lines


def _rows(line: Line) -> Iterator[Line]:
    """A very long line is cut, which bounds the work on each."""
    if len(line.tokens) <= _MOST_TOKENS:
        yield from [line] * bool(line.tokens)
        return
    for start in range(0, len(line.tokens), _MOST_TOKENS):
        tokens = line.tokens[start : start + _MOST_TOKENS]
        yield Line("".join(each.gap + each.text for each in tokens), tokens, line.reads_before)


def _parts(tag: Tag, text: str) -> Iterator[_Part]:
    """A text that was joined, in the program's own words and what was put between them."""
    texts = tag.origin.texts
    if tag.is_written or text.casefold() in _folded(texts):
        yield _Part(tag, text, True, text)
        return
    pattern = _phrases(texts)
    rows = pattern.split(text) if pattern else [text]
    for at, row in enumerate(rows):
        yield _Part(tag, row, at % 2 == 1, rows[at - 1 + at % 2] if at else "")


@lru_cache(maxsize=1024)
def _folded(texts: frozenset[str]) -> frozenset[str]:
    return frozenset(each.casefold() for each in texts)


@lru_cache(maxsize=1024)
def _phrases(texts: frozenset[str]) -> re.Pattern[str] | None:
    worded = sorted((each for each in texts if len(_LETTER.findall(each)) > 1), key=len)
    options = (
        r"(?<![^\W\d_])" * each[0].isalpha()
        + re.escape(each)
        + r"(?![^\W\d_])" * each[-1].isalpha()
        for each in reversed(worded)
    )
    return re.compile(f"({'|'.join(options)})", re.I) if worded else None


def _line(parts: Sequence[_Part], reads: int) -> Line:
    text = "".join(part.text for part in parts)
    starts = [0, *accumulate(len(part.text) for part in parts)]
    breaks = (at for at, pair in zip(starts[1:], pairwise(parts), strict=False) if _breaks(*pair))
    matches = [
        match
        for start, stop in pairwise([0, *breaks, len(text)])
        for match in _matches(text, start, stop)
    ]
    line = Line(text, reads_before=reads)
    for at, (sort, start, end) in enumerate(matches):
        first, last = (bisect_right(starts, place) - 1 for place in (start, end - 1))
        part = max(parts[first : last + 1], key=_weight)
        gap, written = text[matches[at - 1][2] if at else 0 : start], text[start:end]
        following = matches[at + 1][1] if at + 1 < len(matches) else len(text)
        tail = "".join(text[end : min(following, starts[last + 1])].split())
        minus = _MINUS.search(gap) if sort == "number" else None
        is_own = bool(minus and start - len(minus[0]) >= starts[first])
        is_dash = bool(minus and at and gap == minus[0] and start - len(gap) != starts[first])
        if minus and is_own and not is_dash and not gap.endswith("-" + minus[0]):
            gap, written = gap[: minus.start()], f"-{written}"
        is_open = bool(minus) and not is_own and not (at and gap == "-")
        line.tokens.append(
            Token(sort, written, gap, part.tag, part.is_wording, part.context, tail, is_open)
        )
    return line


def _matches(text: str, start: int, stop: int) -> Iterator[tuple[Sort, int, int]]:
    for match in _TOKEN.finditer(text[start:stop]):
        sort: Sort = "number" if match["number"] else "word" if match["word"] else "drawing"
        yield sort, start + match.start(), start + match.end()


def _breaks(before: _Part, after: _Part) -> bool:
    """`"Grade", grade` prints two words, though no space stands between them."""
    if before.text[-1].isalpha() and not before.is_wording and _ENDING.fullmatch(after.text):
        return False
    return any(part.is_wording and _LETTER.search(part.text) for part in (before, after))


def _weight(part: _Part) -> tuple[bool, bool]:
    return not part.is_wording, part.tag.origin.kind == "computed"
