"""Habits of algorithm books that only the lines around one tell from a statement's usual sense."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pseudocc.diagnostics import Diagnostic
from pseudocc.dialects import Dialect
from pseudocc.syntax.text import typography
from pseudocc.syntax.text.line import Line

_HEADER = re.compile(r"(?i)(algorithm|procedure|function|def) [\w-]+ ?\(.*\)")
_TUPLE_PARAMETER = re.compile(r"(?<=[(,]) ?\((\w+(?:, ?\w+)+)\)(?=[,)])")
_END = r"[^][:?,]+"
_RANGE = re.compile(rf"(?<=[\[,])({_END}):({_END})(?=[\],])")
_AS_IN_PYTHON = re.compile(r"\[ ?:|: ?\]|: ?len\(")
_MAKING = re.compile(r"(?i)(read|input|require|let|create|declare|allocate)\b")


def with_headers_plain(lines: list[Line]) -> list[Line]:
    """Under a header, `Input` and `Output` need no colons, and `f((u, v))` takes one tuple."""
    texts = [at for at, line in enumerate(lines) if line.text]
    found = [[line] for line in lines]
    for at, first, second in zip(texts, texts[1:], [*texts[2:], None], strict=False):
        if not _HEADER.match(lines[at].text):
            continue
        found[at] = list(_with_tuples_named(lines[at], lines[first].margin))
        pair = zip((first, second), ("Input", "Output"), strict=True)
        heads = [(n, word) for n, word in pair if n and re.match(rf"{word} \w+ \w", lines[n].text)]
        for n, word in heads if len(heads) == 2 and '"' not in lines[second or 0].text else ():
            found[n] = [replace(lines[n], text=lines[n].text.replace(word, f"{word}:", 1))]
    return [line for each in found for line in each]


def _with_tuples_named(header: Line, margin: str) -> Iterator[Line]:
    def name(found: re.Match[str]) -> str:
        return re.sub(", ?", "_", found[1]) + "_tuple"

    yield replace(header, text=_TUPLE_PARAMETER.sub(name, header.text))
    for found in _TUPLE_PARAMETER.finditer(header.text):
        yield Line(header.span, f"({found[1]}) = {name(found)}", margin)


def with_colons_settled(lines: list[Line], dialect: Dialect) -> list[Line]:
    """A book's `A[p : q]` is `A[p..q]`, but Python's stops before q."""
    masked = [typography.masked(line.text) for line in lines]
    ranges = [list(_ranges_in(text)) for text in masked]
    if dialect.logic != "English" or dialect.declares or not any(ranges):
        return lines
    ends = [_ends(each) for found in ranges for each in found]
    starts = {low for low, _ in ends}
    if any(map(_AS_IN_PYTHON.search, masked)) or starts & {high for _, high in ends}:
        return lines
    making = (found for text, found in zip(masked, ranges, strict=True) if _MAKING.match(text))
    made = [_ends(each) for found in making for each in found]
    is_sure = any(low == "1" for low, _ in (ends if dialect.is_from_books else made))
    is_sure = is_sure or any(f"{high}+1" in starts for _, high in ends)
    is_sure = is_sure or any(low == "0" and high.endswith("-1") for low, high in made)
    if not (is_sure or dialect.is_from_books):
        return lines
    is_counted = any(low == "0" or high.startswith(f"{low}+") for low, high in ends)
    takes_end_in = is_sure or not is_counted
    return [_settled(*each, takes_end_in, is_sure) for each in zip(lines, ranges, strict=True)]


def _ranges_in(text: str) -> Iterator[re.Match[str]]:
    for brackets in re.finditer(r"(?<=[\w\]])\[[^][{}]*:[^][{}]*\]", text):
        yield from _RANGE.finditer(text, *brackets.span())


def _ends(found: re.Match[str]) -> tuple[str, str]:
    return found[1].replace(" ", ""), found[2].replace(" ", "")


def _settled(line: Line, ranges: list[re.Match[str]], takes_end_in: bool, is_sure: bool) -> Line:
    text = line.text
    for found in reversed(ranges) if takes_end_in else ():
        text = f"{text[: found.end(1)].rstrip()}..{text[found.start(2) :].lstrip()}"
    if is_sure or not ranges or _MAKING.match(text):
        return replace(line, text=text)
    low, high = (end.strip() for end in ranges[0].groups())
    message = f"[{low} : {high}] is taken to {'take in' if takes_end_in else 'stop before'} {high}"
    doubt = Diagnostic("warning", message, line.span, "Write [first..last] to be clear.")
    return replace(line, text=text, doubts=(*line.doubts, doubt))
