"""What in a program's output could be a result."""

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import groupby

from pseudocc.frozen import unique
from pseudocc.values import wording
from pseudocc.values.lines import Line, Token
from pseudocc.values.wording import Verdict, Vocabulary, Word

_BETWEEN_RESULTS = re.compile(r"[,;|(]|\.\s")
_LEADS_ON = re.compile(r"(?:[:=]|\b(?:is|are|was|were))[\s£$€]*$", re.I)


@unique
class Claim:
    """A number, a word that is worked out or read, a drawing, or a message."""

    token: Token
    line: Line
    slot: Hashable
    """Its place in the program. What is printed there is a result in every test, or in none."""
    is_message: bool = False
    verdict: Verdict | None = None
    is_stated: bool = False
    """Whether the message has the verdict's own words."""
    words: tuple[Word, ...] = ()
    """A value's label, or the words of a message that are not its verdict's."""

    @property
    def kind(self) -> str:
        origin, tag = self.token.tag.origin, self.token.tag
        if self.token.is_wording:
            is_whole = origin.kind == "computed" and not _is_joined(self.token, self.line)
            return "chosen" if is_whole or tag.is_chosen else "constant"
        return "computed" if tag.is_worked_out else origin.kind

    @property
    def is_weak(self) -> bool:
        """Whether it would be printed whatever the right answer is."""
        return self.kind in ("constant", "counter", "input") and not self.token.tag.is_chosen

    @property
    def text(self) -> str:
        return self.line.text.strip() if self.is_message else self.token.text

    @property
    def quoted(self) -> str:
        """Without the rest of its line."""
        return self.token.context.strip(" :,") if self.is_message else self.token.text

    @property
    def label(self) -> frozenset[str]:
        return frozenset(word.key for word in self.words)


def _is_joined(token: Token, line: Line) -> bool:
    return any(each.tag is token.tag and not each.is_wording for each in line.tokens)


def denied_words(outputs: Collection[Sequence[Line]]) -> set[str]:
    messages = {line.text: line for lines in outputs for line in lines if line.words}
    said = (word for line in messages.values() for word in wording.words_in(line.words))
    return {word.key for word in said if word.is_denied}


def claims_in(
    lines: Sequence[Line], vocabulary: Vocabulary, denied: Collection[str], draws: bool
) -> list[Claim]:
    found: list[Claim] = []
    for at, line in enumerate(lines):
        before = lines[at - 1] if at else None
        own = [*_values(line, before, draws), *_messages(line, vocabulary, denied)]
        order = {token: number for number, token in enumerate(line.tokens)}
        found += sorted(own, key=lambda claim: order[claim.token])
    return found


def _values(line: Line, before: Line | None, draws: bool) -> Iterator[Claim]:
    labels = _labels(line)
    heading = _heading(line, before)
    seen: dict[Hashable, int] = {}
    for token in line.tokens:
        if (token.sort == "word" and token.is_wording) or (token.sort == "drawing" and not draws):
            continue
        words = tuple(labels.get(token) or heading)
        slot: Hashable = token.tag, token.context
        if token.is_wording and token.sort == "number":
            seen[slot] = seen.get(slot, 0) + 1
            slot = slot, seen[slot] * bool(line.words)
        elif not token.tag.in_loop:  # One procedure may print each value with the label given.
            slot = slot, *(w.key for w in words if w.token.tag.origin.kind == "constant")
        yield Claim(token, line, slot, words=words)


def _heading(line: Line, before: Line | None) -> list[Word]:
    """A label on the line before a bare value."""
    if line.words or before is None or before.reads_before != line.reads_before:
        return []
    is_plain = all(each.is_wording for each in before.tokens)
    is_fixed = not any(each.tag.origin.kind == "computed" for each in before.tokens)
    is_beside = before.tokens[0].tag.path == line.tokens[0].tag.path
    is_label = _LEADS_ON.search(before.text) or (is_fixed and is_beside)
    return wording.words_in(before.words) if is_plain and is_label else []


def _labels(line: Line) -> dict[Token, tuple[Word, ...]]:
    """The words before each value in its clause or, if the first has none, those after."""
    said = {word.token: word for word in wording.words_in(line.words)}
    clauses: list[list[Token]] = []
    for token in line.tokens if said else ():
        if not clauses or _BETWEEN_RESULTS.search(token.gap) or token.text.casefold() == "and":
            clauses.append([])
        clauses[-1].append(token)
    found: dict[Token, tuple[Word, ...]] = {}
    for clause in clauses:
        kept = [each for each in clause if each in said or not each.is_wording]
        runs = [list(run) for _, run in groupby(kept, said.__contains__)]
        step = -1 if runs and runs[0][0] in said else 1
        for at, run in enumerate(runs):
            beside = runs[at + step] if run[0] not in said and at + step < len(runs) else []
            found |= dict.fromkeys(run, tuple(said[each] for each in beside))
        fixed = (each for each in clause if each.is_wording and each.sort == "number")
        found |= dict.fromkeys(fixed, tuple(said[each] for each in clause if each in said))
    return found


def _messages(line: Line, vocabulary: Vocabulary, denied: Collection[str]) -> Iterator[Claim]:
    words = wording.words_in(_with_breaks(line), vocabulary.keys)
    words = [word for word in words if word.token.is_wording]
    statements = vocabulary.stated(words)
    used = {word.token for each in statements for word in each.words}
    rest = tuple(word for word in words if word.token not in used)
    seen: dict[Hashable, int] = {}
    for verdict, own in statements:
        token = max((word.token for word in own), key=_weight)
        slot = token.tag, token.context, verdict
        seen[slot] = seen.get(slot, 0) + token.tag.is_written
        yield Claim(token, line, (slot, seen[slot]), True, verdict, True, rest)
    chosen = [each for each in line.words if _weight(each)]
    if chosen and not any(_weight(word.token) for each in statements for word in each.words):
        token = max(chosen, key=_weight)
        held = [word for word in words if word.token.tag is token.tag and _weight(token) > 1]
        meant = vocabulary.implied(held, denied) or vocabulary.implied(words, denied)
        yield Claim(token, line, (token.tag, token.context), True, meant, False, tuple(words))


def _with_breaks(line: Line) -> list[Token]:
    """Its words, and the numbers between them, which may end a clause."""
    return [each for each in line.tokens if each.is_wording or each.sort != "word"]


def _weight(token: Token) -> int:
    """How much the program's choices bear on a word."""
    return 2 * (token.tag.origin.kind == "computed") + token.tag.is_chosen
