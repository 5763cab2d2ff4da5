"""Which parts of the expected output are results, and which are only their wording."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from pseudocc.frozen import unique
from pseudocc.values import wording
from pseudocc.values.lines import Line, Token, plain_lines
from pseudocc.values.wording import Verdict

Role = Literal["label", "value", "verdict", "aside"]
"""An `aside` is a verdict beside a value, such as `Loss` in `Loss: 5`. It may be only a label."""
Roles = dict[Token, Role]
_BETWEEN_PHRASES = re.compile(r"[,;:|=.!?]")
_ENOUGH_TESTS = 3
_MOST_INPUT = 50_000


@unique
class Item:
    """A number, a word or a drawing that must be printed."""

    token: Token
    verdict: Verdict | None = None
    length: int = 1
    """How many items its verdict stands for, if it is the first of a phrase."""
    is_data: bool = True
    is_aside: bool = False
    line: Line | None = None
    is_copied: bool = False
    """Whether the input has it as it is, so that the task is not about its capitals."""


class Expected(NamedTuple):
    items: list[Item]
    spare: frozenset[str]
    """The numbers and words that are printed but need not be."""


def expected_of(lines: Sequence[Line], roles: Roles, given: str, by_word: bool) -> Expected:
    items: list[Item] = []
    copied = {token.text for line in plain_lines(given[:_MOST_INPUT]) for token in line.tokens}
    for line in lines:
        for role, phrase in _phrases(line, roles, by_word):
            verdict = wording.verdict_of(phrase) if phrase[0].sort == "word" else None
            is_data, is_aside = role == "value", role == "aside"
            is_copied = phrase[0].text in copied
            items.append(Item(phrase[0], verdict, len(phrase), is_data, is_aside, line, is_copied))
            items += (Item(each, None, 0, is_data, is_aside, line) for each in phrase[1:])
    tokens = (token for line in lines for token in line.tokens)
    return Expected(items, frozenset(each.text for each in tokens if roles[each] == "label"))


def _phrases(line: Line, roles: Roles, by_word: bool) -> Iterator[tuple[Role, list[Token]]]:
    for role, run in groupby(line.tokens, roles.__getitem__):
        phrases: list[list[Token]] = []
        for token in run if role != "label" else ():
            last = phrases[-1][-1] if phrases else None
            goes_on = last and role != "value" and not _BETWEEN_PHRASES.search(token.gap)
            is_apart = last and not token.tag.is_written and token.context != last.context
            if goes_on and not is_apart and not (by_word and not wording.denies(line.tokens)):
                phrases[-1].append(token)
            else:
                phrases.append([token])
        meaningful = [each for each in phrases if role == "value" or wording.words_in(each)]
        yield from ((role, each) for each in meaningful or (phrases if role == "verdict" else ()))


def roles_by_origin(outputs: Sequence[Sequence[Line]]) -> Roles:
    """For the model answer's output, where it is known what printed each part."""
    lines = [line for output in outputs for line in output]
    messages = {_template(line): line for line in lines if line.words}.values()
    telling = {_template(a) for a in messages for b in messages if _are_rivals(a, b)}
    roles: Roles = {}
    for line in lines:
        roles |= _line_roles(line, _template(line) in telling)
    return roles


def _template(line: Line) -> tuple[object, ...]:
    return tuple(each.text if each.is_wording else each.tag for each in line.tokens)


def _are_rivals(one: Line, other: Line) -> bool:
    """Whether they put the same values in other words, in two branches of one selection."""
    paths = zip(one.words[0].tag.path, other.words[0].tag.path, strict=False)
    parting = next((pair for pair in paths if pair[0] != pair[1]), None)
    both = (one, other)
    needs = [[x.tag.origin.needs for x in line.tokens if not x.is_wording] for line in both]
    words = [[x.text.casefold() for x in line.words] for line in both]
    is_choice = parting is not None and parting[0][0] == parting[1][0]
    return is_choice and needs[0] == needs[1] and words[0] != words[1]


def _line_roles(line: Line, has_rival: bool) -> Roles:
    roles: Roles = dict.fromkeys(line.tokens, "label")
    held = {each for each in line.tokens if each.tag.is_worked_out}
    is_before_read = line.is_last_before_read or line.tokens[0].tag.is_before_input
    if not held and (line.is_prompt or (is_before_read and _is_complaint(line))):
        return roles
    others = [each for each in line.tokens if each not in held and each not in line.words]
    written = [each for each in line.words if each not in held]
    is_chosen = any(each.tag.is_chosen for each in written)
    has_data = any(not each.is_wording for each in line.tokens)
    for token in held:
        is_joining = token.is_wording and any(t.tag is token.tag for t in held if not t.is_wording)
        if not is_joining:
            roles[token] = "verdict" if token in line.words else "value"
    if is_chosen and (has_rival or not (held or has_data or others)):
        roles |= dict.fromkeys(written, "aside" if held or (others and not has_data) else "verdict")
    elif written and not (held or others) and len(written) == 1 and written[0].tag.in_loop:
        roles[written[0]] = "verdict"
    is_only_result = is_chosen and not held and not (has_rival and has_data)
    for token in others:
        is_rule = token.sort == "drawing" and token.is_wording and token.context == line.text
        is_bare = not written and not (is_rule and not token.tag.in_loop)
        if is_bare or (is_only_result and token.is_wording != has_data):
            roles[token] = "value"
    return roles


def _is_complaint(line: Line) -> bool:
    """Whether it only asks for other input."""
    said = wording.words_in(line.tokens)
    is_hint = wording.leaning(said) >= 0 and any(word.key in ("high", "low") for word in said)
    return wording.asks_again(line.text) and not is_hint


def roles_by_pattern(outputs: Sequence[Sequence[Line]], inputs: Sequence[str]) -> Roles:
    """For output whose program is not known. Wording is what stays the same from test to test."""
    given = [_given(text) for text in inputs]
    roles: Roles = {}
    banner = _banner(outputs)
    for output, known in zip(outputs, given, strict=True):
        for line in output:
            is_retry = _is_complaint(line) and len(line.tokens) > 1 and line is not output[-1]
            start = len(line.tokens) if is_retry or line in banner else _after_prompt(line)
            for at, token in enumerate(line.tokens):
                is_word = token.sort == "word" and token.text.casefold() not in known
                roles[token] = "label" if at < start else "verdict" if is_word else "value"
    kept = [[_Shape.of(line, roles) for line in output] for output in outputs]
    _drop_labels(kept, roles)
    _drop_numbers_of_labels(kept, given, roles)
    drawn = [[x for line in each for x in line.tokens if x.sort == "drawing"] for each in outputs]
    if len(outputs) > 1 and len({tuple(x.text for x in each) for each in drawn}) == 1:
        roles |= dict.fromkeys((token for each in drawn for token in each), "label")
    return roles


class _Shape(NamedTuple):
    tokens: list[Token]
    words: list[Token]
    values: list[Token]
    template: tuple[str, ...]

    @staticmethod
    def of(line: Line, roles: Roles) -> "_Shape":
        tokens = [each for each in line.tokens if roles[each] != "label"]
        words, values = ([t for t in tokens if roles[t] == role] for role in ("verdict", "value"))
        template = tuple(each.text.casefold() * (roles[each] == "verdict") for each in tokens)
        return _Shape(tokens, words, values, template)


def _banner(outputs: Sequence[Sequence[Line]]) -> set[Line]:
    """The sentences that every test starts with."""
    found: set[Line] = set()
    for lines in zip(*outputs, strict=False) if len(outputs) >= _ENOUGH_TESTS else ():
        words = [each for each in lines[0].tokens if each.sort == "word"]
        is_labelled = re.search(r"[:=]\W*\d", lines[0].text) and not lines[0].asks
        if len({line.text for line in lines}) > 1 or len(words) < 2 or is_labelled:
            break
        found.update(lines)
    return found


def _given(text: str) -> frozenset[str]:
    return frozenset(
        each.text.casefold() for line in plain_lines(text[:_MOST_INPUT]) for each in line.tokens
    )


def _after_prompt(line: Line) -> int:
    """How many of its tokens ask for input."""
    if not line.asks or len(line.tokens) < 2:
        return 0
    ends = [at for at, each in enumerate(line.tokens) if re.search(r"[:?]", each.gap)]
    is_whole = line.text.rstrip().endswith((":", "?")) or not ends
    return len(line.tokens) if is_whole else ends[0]


def _drop_labels(tests: Sequence[Sequence[_Shape]], roles: Roles) -> None:
    alike: dict[int, list[_Shape]] = defaultdict(list)
    for shapes in tests:
        for shape in shapes:
            alike[len(shape.values)].append(shape)
    counts = [Counter(shape.template for shape in shapes) for shapes in tests]
    valued = [n for n, shapes in zip(counts, tests, strict=True) if any(x.values for x in shapes)]
    for values, shapes in alike.items():
        among = valued if values else counts
        steady = {
            each for each in {x.template for x in shapes} if len({c[each] for c in among}) == 1
        }
        varying = [shape for shape in shapes if shape.template not in steady and shape.words]
        common = _shared_words(varying)
        for shape in shapes:
            said = wording.words_in(shape.words)
            labels: Iterable[Token] = ()
            if shape.template in steady and (values or (len(tests) > 1 and len(said) > 1)):
                labels = shape.words
            elif values:
                labels = [word.token for word in said if (word.key, word.is_denied) in common]
                labels = shape.words if len(labels) == len(said) else labels
                roles |= dict.fromkeys(shape.words, "aside" if len(said) > 1 else "verdict")
            if not values or not labels:
                labels = [*labels, *_before_colon(shape)]
            roles |= dict.fromkeys(labels, "label")


def _shared_words(shapes: Sequence[_Shape]) -> set[tuple[str, bool]]:
    said = [{(w.key, w.is_denied) for w in wording.words_in(shape.words)} for shape in shapes]
    return set.intersection(*said) if said else set()


def _before_colon(shape: _Shape) -> list[Token]:
    """As `Grade` in `Grade: Pass`, and not `Invalid` in `Invalid: too short`."""
    at = next((at for at, each in enumerate(shape.tokens) if ":" in each.gap), 0)
    before = [each for each in shape.tokens[:at] if each in shape.words]
    goes_on = at and shape.tokens[at] in shape.words
    return before if goes_on and not wording.leaning(wording.words_in(before)) else []


def _drop_numbers_of_labels(
    tests: Sequence[Sequence[_Shape]], given: Sequence[Collection[str]], roles: Roles
) -> None:
    """In a line with words and other results: those that count, repeat the input or never vary."""
    columns: dict[tuple[object, int], list[tuple[Token, bool]]] = defaultdict(list)
    for shapes, known in zip(tests, given, strict=True):
        for shape in shapes:
            for at, token in enumerate(shape.tokens if shape.words else ()):
                following = shape.tokens[at + 1].gap if at + 1 < len(shape.tokens) else ""
                is_numbering = re.match(r"\)?:\s" if at else r"[:)]\s|\.\s", following)
                if token.sort == "number" and is_numbering:
                    roles[token] = "label"
                elif token.sort == "number":
                    columns[shape.template, at].append((token, token.text in known))
    lines = {token: shape for shapes in tests for shape in shapes for token in shape.values}
    for column in columns.values():
        is_fixed = len({token.text for token, _ in column}) == 1
        is_echo = all(is_given for _, is_given in column)
        for token, _ in column if is_echo or (is_fixed and len(column) >= _ENOUGH_TESTS) else ():
            others = [each for each in lines[token].tokens if each is not token]
            if any(roles[each] != "label" for each in others) and len(tests) > 1:
                roles[token] = "label"
