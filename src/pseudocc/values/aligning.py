"""The ways in which one run's claims can give the expected results, all of them and in order."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pseudocc.frozen import frozen
from pseudocc.values import wording
from pseudocc.values.amounts import Precision, amount
from pseudocc.values.claims import Claim
from pseudocc.values.expected import Item
from pseudocc.values.lines import Token

Uses = Mapping[Hashable, object]
"""For each slot: False if it is no result, and else True, or the verdict that it stands for."""
_MOST_WAYS = 32
_MOST_SPARE_STEPS = 20_000
_LONGEST_JOIN = 200


class Pair(NamedTuple):
    claim: Claim
    item: Item


@frozen
class Alignment:
    uses: Uses
    pairs: tuple[Pair, ...]
    doubts: tuple[str, ...]


class _Move(NamedTuple):
    claims: int
    items: int
    doubt: str = ""
    use: object = True


class _Trail(NamedTuple):
    before: "_Trail | None"
    pairs: tuple[Pair, ...]
    doubt: str


def alignments(
    claims: Sequence[Claim],
    items: Sequence[Item],
    precision: Precision,
    barred: Collection[Hashable],
) -> Iterator[Alignment]:
    """A slot that is `barred` gives no result."""
    pending: list[tuple[int, int, Uses, _Trail | None]] = [(0, 0, {}, None)]
    ways = 0
    for _ in range(_MOST_SPARE_STEPS + 4 * (len(claims) + len(items))):
        if not pending or ways == _MOST_WAYS:
            return
        at, due, uses, trail = pending.pop()
        item = items[due] if due < len(items) else None
        if item and item.is_aside and item.length:
            doubt = f'it does not say "{item.verdict and item.verdict.text}"'
            pending.append((at, due + item.length, uses, _Trail(trail, (), doubt)))
        if at == len(claims):
            if item is None:
                ways += 1
                yield _alignment(uses, trail)
            continue
        claim = claims[at]
        if unused := _with(uses, [claim], False):
            pending.append((at + 1, due, unused, trail))
        if item is None or claim.slot in barred:
            continue
        for move in _moves(claims, at, items, due, precision):
            taken = claims[at : at + move.claims]
            if used := _with(uses, taken, move.use):
                step = _Trail(trail, tuple(Pair(each, item) for each in taken), move.doubt)
                state = at + move.claims, due + move.items, used, step
                pending.insert(len(pending) - bool(move.doubt and unused), state)


def could_give(claim: Claim, items: Sequence[Item], precision: Precision) -> bool:
    return any(any(_moves([claim], 0, items, due, precision)) for due in range(len(items)))


def _with(uses: Uses, claims: Sequence[Claim], use: object) -> Uses | None:
    if any(uses.get(each.slot, use) != use for each in claims):
        return None
    new = {each.slot: use for each in claims if each.slot not in uses}
    return {**uses, **new} if new else uses


def _alignment(uses: Uses, trail: _Trail | None) -> Alignment:
    steps = []
    while trail:
        steps.append(trail)
        trail = trail.before
    pairs = tuple(pair for step in reversed(steps) for pair in step.pairs)
    return Alignment(uses, pairs, tuple(step.doubt for step in reversed(steps) if step.doubt))


def _moves(
    claims: Sequence[Claim], at: int, items: Sequence[Item], due: int, precision: Precision
) -> Iterator[_Move]:
    claim, item = claims[at], items[due]
    if claim.line.is_prompt and claim.kind != "computed" and not _is_hint(claim):
        return
    if claim.is_message:
        yield from _of_message(claim, item)
    elif claim.token.sort == item.token.sort == "number":
        yield from _of_number(claims, at, items, due, precision)
    elif claim.token.sort == item.token.sort:
        yield from _of_word(claims, at, items, due)


def _is_hint(claim: Claim) -> bool:
    """As `Too high. Enter another guess`."""
    return claim.kind == "chosen" and (claim.is_message or not claim.token.tag.is_written)


def _of_message(claim: Claim, item: Item) -> Iterator[_Move]:
    is_plain = claim.kind == "chosen" and all(each.is_wording for each in claim.line.tokens)
    if item.verdict and claim.verdict == item.verdict:
        yield _Move(1, item.length)
    elif claim.line.is_prompt:
        return
    elif item.verdict and not (claim.is_stated or item.is_data or _contradicts(claim)):
        doubt = f'it says "{claim.text}" for "{item.verdict.text}"'
        yield _Move(1, item.length, doubt, item.verdict)
    elif item.token.sort == "number" and is_plain:
        if amount(item.token.text) == 0 and wording.says_none(claim.line.words):
            yield _Move(1, 1)
        elif item.token.text == "-1" and wording.leaning(claim.words) < 0:
            yield _Move(1, 1, f'it says "{claim.text}" for -1')


def _contradicts(claim: Claim) -> bool:
    return claim.verdict is not None and wording.leaning(claim.words) != 0


def _of_number(
    claims: Sequence[Claim], at: int, items: Sequence[Item], due: int, precision: Precision
) -> Iterator[_Move]:
    claim = claims[at]
    ours = _grouped([each.token for each in claims[at : at + 8]])
    theirs = _grouped([each.token for each in items[due : due + 8]])
    for taken, found in ours.items():
        signs = ["-" + found] * (claim.token.may_be_negative and found[0] != "-") + [found]
        for given, wanted in theirs.items():
            doubts = [d for each in signs if (d := precision.compare(each, wanted)) is not None]
            if doubts and (taken == 1 or given == 1):
                in_prompt = claim.line.is_prompt and f"{found} is printed only in a prompt"
                yield _Move(taken, given, min(doubts) or in_prompt or "")


def _grouped(tokens: Sequence[Token]) -> dict[int, str]:
    """The first number alone, and with the thousands that may follow it, by their count."""
    found, text = {1: tokens[0].text}, tokens[0].text
    for count, token in enumerate(tokens[1:], start=2):
        is_group = token.gap == "," and token.text.partition(".")[0].isdigit()
        if not is_group or len(token.text.partition(".")[0]) != 3 or not text[-1].isdigit():
            break
        if "." in text or "e" in text or len(tokens[0].text.lstrip("-")) > 3:
            break
        text += token.text
        found = {1: tokens[0].text, count: text}
    return found


def _of_word(claims: Sequence[Claim], at: int, items: Sequence[Item], due: int) -> Iterator[_Move]:
    """A word may come a letter at a time, since some notations end every output with a line end."""
    token, wanted = claims[at].token, items[due].token
    text, count = token.text, 1
    for following in claims[at + 1 : at + _LONGEST_JOIN] if len(text) == 1 else ():
        is_letter = len(following.token.text) == 1 and following.token.tag.in_loop
        is_row = token.sort != "drawing" or following.line is claims[at].line
        if len(text) >= len(wanted.text) or following.is_message or not (is_letter and is_row):
            break
        text, count = text + following.token.text, count + 1
    if text.casefold() != wanted.text.casefold():
        return
    is_verdict = wanted.is_wording or text.casefold() in ("true", "false")
    is_alike = wanted.tail.startswith(token.tail) or token.tail in _separators(token)
    is_spelt = text == wanted.text or items[due].is_copied
    is_last = at + 1 == len(claims) or claims[at + 1].token.tag is not token.tag
    is_whole = token.tail == wanted.tail or is_last or claims[at + 1].line is not claims[at].line
    if is_verdict or (is_spelt and is_alike and (is_whole or wanted.tail == ",")):
        yield _Move(count, 1)
    else:
        yield _Move(count, 1, f'it prints "{text}{token.tail}" for "{wanted.text}{wanted.tail}"')


def _separators(token: Token) -> set[str]:
    return {text.strip() for text in token.tag.origin.texts}
