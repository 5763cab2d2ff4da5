"""Right numbers under labels that say that they are something else."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from pseudocc.ir.passes.origins import Holder
from pseudocc.values import wording
from pseudocc.values.aligning import Pair
from pseudocc.values.claims import Claim


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(wording.stem, words.split()))


STATISTICS = _stems("mean highest lowest")
VAGUE = _stems("number num count no value result answer amount")
_IDENTIFIERS = _stems("order reference ref id code serial ticket receipt version step debug check")
_PROVISIONAL = _stems("subtotal basic base before original estimate working")
_FINAL = _stems("total final pay due answer result")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LEADS_TO = re.compile(r"[:=]")
_MOST_COMPARED = 20


def names_of(claim: Claim) -> frozenset[str]:
    """What the program's own names, and its way of working it out, say that a value is."""
    origin = claim.token.tag.origin
    return _parts(origin.holders) | _stems(origin.statistic)


def mislabelled(claims: Sequence[Claim], pairs: Sequence[Pair]) -> Iterator[str]:
    numbers = {each.claim.slot: each for each in pairs if each.claim.token.sort == "number"}
    named = [(pair.claim, _meaning(pair)) for pair in list(numbers.values())[:_MOST_COMPARED]]
    results = {pair.claim for pair in pairs}
    texts = {claim.token.text for claim in results}
    others = [
        each
        for each in claims
        if each not in results and each.token.sort == "number" and not each.is_message
        if each.line.reads_before and not each.line.is_prompt
    ]
    extras = [each for each in others if each.token.text not in texts]
    for claim, meaning in named:
        said, meant = claim.label & STATISTICS, meaning & STATISTICS
        if said and meant and not said & meant:
            yield f'"{claim.line.text.strip()}" may have the wrong label'
        tokens = claim.line.tokens
        before = tokens[: tokens.index(claim.token)][-1:] if not claim.is_message else []
        is_denied = any(each.text.casefold() in ("not", "isn't") for each in before)
        if is_denied and ":" not in claim.token.gap:
            yield f'it denies the result in "{claim.line.text.strip()}"'
        if others and _is_identifier(claim, meaning):
            yield _in_label(claim)
        for extra in extras[:_MOST_COMPARED]:
            if _usurps(extra, claim, meaning):
                yield _in_label(claim)
    for (one, its), (other, theirs) in combinations(named, 2):
        is_crossed = one.label & (theirs - its) and other.label & (its - theirs)
        if is_crossed and not (one.label & (its - theirs) or other.label & (theirs - its)):
            yield f'"{one.line.text.strip()}" may have another result\'s label'
    spare = set(extras)
    for claim, following in pairwise(claims):
        is_pair = claim in results and following in spare and following.line is claim.line
        if is_pair and not claim.is_message and _introduces(claim, following):
            yield _in_label(claim)


def _in_label(claim: Claim) -> str:
    return f'{claim.token.text} may be only part of a label in "{claim.line.text.strip()}"'


def _is_identifier(result: Claim, meaning: frozenset[str]) -> bool:
    """As in `Order number 25`."""
    is_only = result.label <= _IDENTIFIERS | VAGUE
    return is_only and bool(result.label & _IDENTIFIERS) and not result.label & meaning


def _usurps(extra: Claim, result: Claim, meaning: frozenset[str]) -> bool:
    """Whether a reader would take the extra number for the result."""
    if result.label & meaning or not result.label:
        return False
    is_working = extra.token.tag.origin.holders & result.token.tag.origin.needs
    is_rate = extra.token.is_wording and extra.label - VAGUE != meaning
    is_step = is_working and extra.kind == "computed"
    if result.label & _PROVISIONAL and extra.label & _FINAL and not (is_step or is_rate):
        return True
    is_named = bool(meaning) and meaning <= extra.label and not meaning & names_of(extra)
    return is_named and not is_rate and not is_step


def _introduces(claim: Claim, following: Claim) -> bool:
    """As 3 does in `Wet days (3): 99`."""
    tokens = claim.line.tokens
    is_next = tokens.index(following.token) == tokens.index(claim.token) + 1
    return is_next and bool(_LEADS_TO.search(following.token.gap)) and " " in following.token.gap


def _parts(holders: Iterable[Holder]) -> frozenset[str]:
    return _stems(" ".join(part for each in holders for part in _NAME_PART.findall(each.name)))


def _meaning(pair: Pair) -> frozenset[str]:
    """What the model answer or, without one, the program itself calls a result."""
    line, token = pair.item.line, pair.item.token
    is_alone = line is not None and sum(each.sort == "number" for each in line.tokens) == 1
    said = wording.words_in([each for each in line.tokens if each is not token]) if line else []
    theirs = _parts(token.tag.origin.holders) | {word.key for word in said if is_alone}
    own = pair.claim.token.tag.origin.statistic or token.tag.origin.statistic
    return ((theirs - VAGUE) or (names_of(pair.claim) - VAGUE)) | _stems(own)
