"""Outputs that are wrong only in their form."""

import re
from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from typing import NamedTuple

from pseudocc.judge import Run, Verdict

_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)")
_LIKE_A_PROMPT = re.compile(r"(?im)^(?:(?:please|enter|type|input)\b[^:?\n]*[:?]?|[^?\n]*\?)")
_MOST_LETTERS = 100_000


class Miss(NamedTuple):
    what: str
    hint: str


def in_prompts(runs: Sequence[Run], prompts: Collection[str]) -> Miss | None:
    """`prompts` are the program's own. Those of the tests are known by their looks."""
    longest_first = sorted(filter(None, map(str.strip, prompts)), key=len, reverse=True)
    spelt = "|".join(re.escape(each) + r"\b" * each[-1].isalnum() for each in longest_first)
    own = re.compile(rf"(?m)^(?:(?:{spelt}) *)+")
    if _holds(runs, _but_for_space):
        return None

    def answer(text: str) -> list[str]:
        return own.sub("", text).split()

    what = "only the prompts differ"
    if _holds(runs, lambda got, wanted: answer(got) == wanted.split()):
        return Miss(what, "Use --no-prompts, or put the prompts into the expected output.")
    if _holds(
        runs, lambda got, wanted: answer(got) == answer(_LIKE_A_PROMPT.sub("", wanted)) != []
    ):
        return Miss(what, "Word the prompts as the tests do.")
    return None


def in_form(runs: Sequence[Run]) -> Miss | None:
    """The narrowest difference that explains every failure."""
    for is_alike, miss in _FORMS:
        if _holds(runs, is_alike):
            return miss
    # Where a test passes, other words more likely come from a wrong branch.
    if all(run.verdict is not Verdict.ACCEPTED for run in runs) and _holds(runs, _but_for_words):
        return Miss("only the text around the numbers differs", "Word the output as the tests do.")
    return None


def _holds(runs: Sequence[Run], is_alike: Callable[[str, str], bool]) -> bool:
    return all(
        run.verdict is Verdict.WRONG_ANSWER
        and len(run.output) + len(run.test.expected) < _MOST_LETTERS
        and is_alike(run.output, run.test.expected)
        for run in runs
        if run.verdict is not Verdict.ACCEPTED
    )


def _packed(text: str) -> str:
    return "".join(text.split())


def _but_for_space(got: str, wanted: str) -> bool:
    return _packed(got) == _packed(wanted)


def _but_for_rounding(got: str, wanted: str) -> bool:
    ours, theirs = _NUMBER.split(got), _NUMBER.split(wanted)
    same_words = list(map(_packed, ours[::2])) == list(map(_packed, theirs[::2]))
    return same_words and all(map(_rounds_to, ours[1::2], theirs[1::2]))


def _rounds_to(one: str, other: str) -> bool:
    """Whole numbers are left out: 3 for 3.4 is more often the wrong kind of division."""
    places = min(len(number.partition(".")[2]) for number in (one, other))
    allowed = Decimal(5).scaleb(-places - 1) if places else 0
    return abs(Decimal(one) - Decimal(other)) <= allowed


def _but_for_words(got: str, wanted: str) -> bool:
    return _NUMBER.findall(got) == _NUMBER.findall(wanted) != []


_FORMS: tuple[tuple[Callable[[str, str], bool], Miss], ...] = (
    (
        _but_for_space,
        Miss("only white space differs", "Print the spaces and line ends that the tests expect."),
    ),
    (
        lambda got, wanted: _but_for_space(got.casefold(), wanted.casefold()),
        Miss("only capitals and small letters differ", "Spell the text as the tests do."),
    ),
    (
        _but_for_rounding,
        Miss("only the decimal places differ", "Round as the tests do, or give --tolerance."),
    ),
)
