"""What a message says: its key words, and whether it denies them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pseudocc.frozen import frozen
from pseudocc.values.lines import Token

_FILLERS = frozenset(
    """a an the is are was were be been am has have had do does did it its this that these those
    you your they their there we i he she to of for in on at by with from too will would can
    it's that's you're you've so and but because as therefore since""".split()
)
_JOINS = frozenset("so and but because as therefore since".split())
_ASSERTING = frozenset("is are was were be got it's that's you're".split())
_DENIALS = frozenset(
    """not no never cannot non neither nor without isnt arent wasnt werent dont doesnt didnt cant
    couldnt wont hasnt havent""".split()
)
_BREAK = re.compile(r"[,.;:!?=|()\[\]]|\s[-–—]+>?\s")
_PREFIXED = re.compile(
    r"un(?!der|i[tqvof]|til|less)(\w{4,})|non(\w{4,})|(?:in|im|il|ir|dis)((?:valid|correct|eligib"
    r"|suffic|complet|activ|possib|legal|regular|allow|qualif|approv|divisib|adequat|equal|secur"
    r"|accura)\w*)"
)
_ALIKE = """
high big large great|low small little|draw tie drawn|win won winner|lose lost loser|equal same
find found|mean average avg ave|total sum
highest max maximum largest biggest greatest hottest warmest longest tallest heaviest wettest
lowest min minimum smallest least coldest coolest shortest lightest cheapest driest
"""
_GOOD = """valid accept acceptable ok okay correct true yes pass success successful succeed approve
allow grant eligible found qualify permit legal good match"""
_BAD = "reject wrong false no fail failure error deny denied refuse decline bad forbidden missing"
_NOTHING = frozenset("zero none nobody nothing nil no free".split())
_ANSWERS = ("yes", "no", "true", "false")
_RETRY = re.compile(r"\b(?:again|re-?(?:enter|type|input)|retry|must be|please)\b", re.I)
_SHORTEST_MISSPELT = 6


def _root(word: str) -> str:
    for ending in ("ing", "ed", "es", "s", "e"):
        if word.endswith(ending) and len(word) - len(ending) > 2 and not word.endswith("ss"):
            return word[: -len(ending)]
    return word


_SYNONYMS = {
    _root(word): _root(group.split()[0])
    for group in re.split(r"[|\n]", _ALIKE)
    for word in group.split()
}


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    root = _root(word.casefold().replace("’", "'").removesuffix("'s"))
    return _SYNONYMS.get(root, root)


_LEANINGS = {stem(word): 1 for word in _GOOD.split()} | {stem(word): -1 for word in _BAD.split()}


class Word(NamedTuple):
    """A word that carries meaning."""

    key: str
    is_denied: bool
    clause: int
    token: Token


@frozen
class Verdict:
    """A result that is given in words."""

    keys: frozenset[str]
    is_denied: bool = False
    text: str = field(default="", compare=False)


def words_in(tokens: Sequence[Token], kept: Collection[str] = ()) -> list[Word]:
    """Those of a line or a phrase. Small words, such as the grade A, count only if `kept`."""
    found: list[Word] = []
    clause, is_denied = 0, False
    for at, token in enumerate(tokens):
        text = token.text.casefold().replace("’", "'")
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        ends_clause = following is None or bool(_BREAK.search(following.gap))
        is_held = at > 0 and not token.tag.is_written and tokens[at - 1].tag.is_written
        if _BREAK.search(token.gap) or text in _JOINS or (is_held and text in _ANSWERS):
            clause, is_denied = clause + 1, False
        is_answer = text == "no" and (ends_clause or (not at and _is_filler(following)))
        if text.endswith("n't") or (text in _DENIALS and not is_answer):
            is_denied = not is_denied
        elif token.sort == "word" and (
            text not in _FILLERS or _stands_out(token, ends_clause, kept)
        ):
            prefixed = _PREFIXED.fullmatch(text)
            key = stem(prefixed[prefixed.lastindex or 0] if prefixed else text)
            is_free = bool(following and (following.gap + following.text).casefold() == "-free")
            found.append(Word(key, is_denied ^ bool(prefixed) ^ is_free, clause, token))
    return found


def _is_filler(token: Token | None) -> bool:
    return token is not None and token.text.casefold() in _FILLERS


def denies(tokens: Iterable[Token]) -> bool:
    return any(each.text.casefold() in _DENIALS or each.text.endswith("n't") for each in tokens)


def is_asserted(word: Token, line: Sequence[Token]) -> bool:
    """As `large` is in `It is a large one` and `Size: large`, but not in `Large ones cost more`."""
    if [each.text.casefold() for each in line[: line.index(word)][-2:]] == ["to", "be"]:
        return False
    for token in reversed(line[: line.index(word) + 1]):
        if token is not word and token.text.casefold() not in ("a", "an", "not"):
            return token.text.casefold() in _ASSERTING
        if re.search("[:=]", token.gap):
            return True
    return False


def _stands_out(token: Token, ends_clause: bool, kept: Collection[str]) -> bool:
    is_in_sentence = len(token.text) == 1 and token.context.strip() != token.text
    is_article = is_in_sentence and (token.text.islower() or not (token.gap or ends_clause))
    return stem(token.text) in kept and not is_article


def verdict_of(tokens: Sequence[Token]) -> Verdict:
    text = "".join(each.gap * bool(at) + each.text for at, each in enumerate(tokens))
    words = words_in(tokens) or words_in(tokens, {stem(each.text) for each in tokens})
    keys = frozenset(word.key for word in words) or frozenset(stem(each.text) for each in tokens)
    return Verdict(keys, any(word.is_denied for word in words), text)


def leaning(words: Iterable[Word]) -> int:
    """1 for a message that says yes, -1 for one that says no, and 0 if it is not plain."""
    signs = {_LEANINGS.get(word.key, 0) * (-1 if word.is_denied else 1) for word in words} - {0}
    return signs.pop() if len(signs) == 1 else 0


def says_none(tokens: Iterable[Token]) -> bool:
    return any(each.text.casefold() in _NOTHING for each in tokens)


def asks_again(text: str) -> bool:
    return bool(_RETRY.search(text))


class Statement(NamedTuple):
    """A verdict that a line gives."""

    verdict: Verdict
    words: tuple[Word, ...]


class Vocabulary:
    """The verdicts of all the tests. `synonyms` gives other phrases for some of them."""

    def __init__(self, verdicts: Iterable[Verdict], synonyms: Mapping[Verdict, Verdict]) -> None:
        self.verdicts = list(dict.fromkeys(verdicts))
        self._meant = {each: each for each in self.verdicts} | dict(synonyms)
        self._with_key: dict[str, list[Verdict]] = {}
        for each in self._meant:
            for key in each.keys:
                self._with_key.setdefault(key, []).append(each)
        self.keys = self._with_key.keys()
        self._long_keys = [key for key in self.keys if len(key) >= _SHORTEST_MISSPELT][:200]

    def leaning_of(self, verdict: Verdict) -> int:
        sign = -1 if verdict.is_denied else 1
        if signs := {_LEANINGS[key] for key in verdict.keys if key in _LEANINGS}:
            return sign * min(signs)
        return sign if verdict.is_denied or _opposite(verdict) in self._meant else 0

    def stated(self, words: Sequence[Word]) -> list[Statement]:
        """The verdicts whose key words are all there, the longest first."""
        left = [word._replace(key=self._spelt(word.key)) for word in self._joined(words)]
        found = []
        options = {each: None for word in left for each in self._with_key.get(word.key, ())}
        clauses = [{word.key for word in group} for group in _groups(left)][:-1]

        def fit(keys: frozenset[str]) -> tuple[int, bool]:
            return len(keys), any(keys <= clause for clause in clauses)

        for keys in sorted(dict.fromkeys(each.keys for each in options), key=fit, reverse=True):
            while used := _taken(keys, left):
                left = [word for word in left if word not in used]
                answer = next((w for w in left if _is_answer_to(w, used, left)), None)
                is_denied = any(word.is_denied for word in used)
                if answer and answer.key not in self.keys:
                    is_denied ^= _LEANINGS[answer.key] < 0
                    used.append(answer)
                said = Verdict(keys, is_denied)
                found.append(Statement(self._meant.get(said) or self._other_than(said), (*used,)))
        return found

    def implied(self, words: Sequence[Word], denied: Collection[str]) -> Verdict | None:
        """What a message means that has no verdict in full. The program also denies `denied`."""
        own = leaning(words)
        if not own:
            owners = {x.key: {each.keys for each in self._with_key.get(x.key, ())} for x in words}
            shared = [word for word in words if len(owners[word.key]) == 1]
            options = {keys for word in shared for keys in owners[word.key]}
            if len(options) == 1:
                return self._meant.get(Verdict(options.pop(), any(w.is_denied for w in shared)))
            is_pair = any(word.key in denied for word in words)
            own = -1 if any(word.is_denied for word in words) else int(is_pair)
        alike = [each for each in self.verdicts if own and self.leaning_of(each) == own]
        return alike[0] if len(alike) == 1 else None

    def _other_than(self, said: Verdict) -> Verdict:
        """`not even` is `odd`, if those are all that there is to say."""
        others = [each for each in self.verdicts if each.keys != said.keys]
        sign = self.leaning_of(_opposite(said))
        contrary = [each for each in others if sign and self.leaning_of(each) == -sign]
        if len(self.verdicts) == 2 and len(others) == 1:
            return others[0]
        return contrary[0] if len(contrary) == 1 else said

    def _joined(self, words: Sequence[Word]) -> list[Word]:
        """`over-weight` and `over weight` are `overweight`."""
        found: list[Word] = []
        for word in words:
            last = found[-1] if found else None
            is_next = last and last.token.tag is word.token.tag and word.token.gap in ("-", " ")
            if last and is_next and (key := stem(last.token.text + word.token.text)) in self.keys:
                found[-1] = last._replace(key=key)
            else:
                found.append(word)
        return found

    def _spelt(self, key: str) -> str:
        if key in self.keys or len(key) < _SHORTEST_MISSPELT:
            return key
        near = get_close_matches(key, self._long_keys, 2, 0.85)
        return near[0] if len(near) == 1 and near[0][:2] == key[:2] else key


def _opposite(verdict: Verdict) -> Verdict:
    return Verdict(verdict.keys, not verdict.is_denied)


def _taken(keys: frozenset[str], words: Sequence[Word]) -> list[Word]:
    """A word for each key: those of one clause, if one has them all."""
    for group in _groups(words):
        found = {word.key: word for word in reversed(group) if word.key in keys}
        if len(found) == len(keys):
            repeats = [word for word in group if word.key in keys and len(keys) > 1]
            is_once = len(repeats) < 2 * len(keys)  # `The year is a leap year` says it once.
            return repeats if repeats and is_once else list(found.values())
    return []


def _groups(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    yield from (list(group) for _, group in groupby(words, lambda word: word.clause))
    yield words


def _is_answer_to(word: Word, used: Sequence[Word], left: Sequence[Word]) -> bool:
    """As `No` in `Leap year: No`."""
    if word.token.text.casefold() not in _ANSWERS:
        return False
    is_alone = sum(each.clause == word.clause for each in left) == 1
    is_next = word.clause == max(each.clause for each in used) + 1
    return is_next and is_alone
