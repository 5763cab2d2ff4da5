"""One program's outputs against those expected, over all the tests at once.

Each place in the program prints a result in every test or in none. So a program that prints several
answers, of which now one is right and now another, does not pass.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from pseudocc.frozen import frozen
from pseudocc.ir.passes.tagging import Piece
from pseudocc.judge import Comparison, TestCase
from pseudocc.values import wording
from pseudocc.values.aligning import Uses, alignments, could_give
from pseudocc.values.amounts import UNROUNDED_PLACES, Precision, amount, places
from pseudocc.values.claims import Claim, claims_in, denied_words
from pseudocc.values.expected import Expected, Item, expected_of, roles_by_origin, roles_by_pattern
from pseudocc.values.extras import objections
from pseudocc.values.lines import Line, lines_of, plain_lines

Status = Literal["passed", "unsure", "failed"]
Output = Sequence[Piece]
_RANKS = {"passed": 2, "unsure": 1, "failed": 0}
_BEAM = 24
_ENOUGH_TESTS = 3
_MOST_COMPARED = 300
_SPARE_LETTERS = 20_000


@frozen
class Finding:
    status: Status
    reason: str = ""
    line: int = 0
    """Of the program, where it prints the first wrong result."""


class _Way(NamedTuple):
    uses: Uses
    finding: Finding


@frozen
class _Reading:
    """The expected outputs, with their verdicts taken as phrases or word by word."""

    expected: list[Expected]
    vocabulary: wording.Vocabulary
    precision: Precision


@dataclass
class Expectations:
    """`model` is what a model answer printed on each test. `words` has other words for verdicts."""

    tests: Sequence[TestCase]
    model: Sequence[Output] | None = None
    tolerance: float | None = None
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        texts = [test.expected for test in self.tests]
        printed = [text_of(each).split() for each in self.model or ()]
        is_models = printed == [text.split() for text in texts]
        outputs = [*map(lines_of, self.model or ())] if is_models else [*map(plain_lines, texts)]
        roles = roles_by_origin(outputs) if is_models else {}
        if not is_models or set(roles.values()) <= {"label"}:
            outputs = [*map(plain_lines, texts)]
            roles = roles_by_pattern(outputs, [test.input for test in self.tests])
        if set(roles.values()) <= {"label"}:
            roles = {token: "verdict" if token.sort == "word" else "value" for token in roles}

        def reading(by_word: bool) -> _Reading:
            pairs = zip(outputs, self.tests, strict=True)
            return self._reading([expected_of(x, roles, test.input, by_word) for x, test in pairs])

        self._readings = [reading(by_word=False)]
        if any(len(verdict.keys) > 1 for verdict in self.verdicts):
            self._readings.append(reading(by_word=True))

    @property
    def verdicts(self) -> list[wording.Verdict]:
        return self._readings[0].vocabulary.verdicts

    def could_pass(self, at: int, output: Output) -> bool:
        """A quick look at one test, which minds only that its results are there."""
        lines = lines_of(output) if self._is_modest(at, output) else []
        return any(
            way.finding.status != "failed"
            for reading in self._readings
            for way in self._ways(
                reading, at, claims_in(lines, reading.vocabulary, (), True), set()
            )
        )

    def compare(self, outputs: Sequence[Output | None]) -> list[Finding]:
        """A finding for each test. None stands for a run that gave no output worth comparing."""
        comparison = Comparison("tokens", self.tolerance)
        exact = {
            at
            for at, (output, test) in enumerate(zip(outputs, self.tests, strict=True))
            if output is not None and comparison.matches(text_of(output), test.expected)
        }
        lines = {
            at: lines_of(output)
            for at, output in enumerate(outputs)
            if output is not None and len(exact) < len(outputs)
            if self._is_modest(at, output)
        }
        best: dict[int, Finding] = dict.fromkeys(exact, Finding("passed"))
        for number, reading in enumerate(self._readings):
            if number and sum(each.status == "passed" for each in best.values()) >= len(lines):
                break
            found = self._compare(reading, lines, exact) | dict.fromkeys(exact, Finding("passed"))
            best = found if not number or _score(found) > _score(best) else best
        too_much = Finding("failed", "it prints far more than was asked for")
        return [best.get(at, too_much if x else Finding("failed")) for at, x in enumerate(outputs)]

    def _is_modest(self, at: int, output: Output) -> bool:
        test = self.tests[at]
        return len(text_of(output)) < _SPARE_LETTERS + 40 * len(test.expected + test.input)

    def _reading(self, expected: list[Expected]) -> _Reading:
        items = [item for each in expected for item in each.items]
        verdicts = [item.verdict for item in items if item.verdict]
        known = {each: each for each in verdicts}
        synonyms = {
            other: known[meant]
            for name, phrases in self.words.items()
            if (meant := verdict_in(name)) in known and meant
            for phrase in phrases
            if (other := verdict_in(phrase))
        }
        numbers = (item.token.text for item in items if item.token.sort == "number")
        is_unrounded = any(places(each) >= UNROUNDED_PLACES for each in numbers)
        vocabulary = wording.Vocabulary(verdicts, synonyms)
        return _Reading(expected, vocabulary, Precision(self.tolerance, is_unrounded))

    def _compare(
        self, reading: _Reading, lines: Mapping[int, list[Line]], exact: set[int]
    ) -> dict[int, Finding]:
        denied = denied_words(lines.values())
        draws = any(x.token.sort == "drawing" for each in reading.expected for x in each.items)
        claims = {at: claims_in(x, reading.vocabulary, denied, draws) for at, x in lines.items()}
        ways = {at: self._ways(reading, at, claims[at], set()) for at in exact & claims.keys()}
        needed = {
            slot for each in ways.values() for x in each[:1] for slot in x.uses if x.uses[slot]
        }
        barred = _barred(reading, claims) - needed
        ways |= {
            at: self._ways(reading, at, claims[at], barred) for at in claims if at not in exact
        }
        chosen = _consistent(ways, exact)
        return {
            at: chosen.get(at) or self._unmatched(reading, at, claims[at], ways[at])
            for at in claims
        }

    def _ways(
        self, reading: _Reading, at: int, claims: list[Claim], barred: set[Hashable]
    ) -> list[_Way]:
        """Best first."""
        expected, found = reading.expected[at], []
        is_unknown = not expected.items and not expected.spare and self.tests[at].expected.strip()
        for each in alignments(claims, expected.items, reading.precision, barred):
            against = objections(claims, each, expected, reading.vocabulary)
            finding = Finding("passed")
            if against:
                reason, is_certain = against[0]
                finding = Finding("failed" if is_certain else "unsure", reason)
            elif is_unknown:
                finding = Finding("unsure", "it differs, and the test has no words or numbers")
            found.append((len(against), _Way(each.uses, finding)))
        found.sort(key=lambda pair: (-_RANKS[pair[1].finding.status], pair[0]))
        return [way for _, way in found]

    def _unmatched(
        self, reading: _Reading, at: int, claims: list[Claim], ways: list[_Way]
    ) -> Finding:
        items = [item for item in reading.expected[at].items if item.length]
        names = {item.token.text for item in items if item.token.sort == "word"}
        likely = [x for x in claims if _is_likely(x) or (x.kind == "input" and x.text in names)]
        ours, theirs = [*map(_claim_key, likely)], [*map(_item_key, items)]
        is_apart = len({each.slot for each in likely}) == len(likely)
        if ours != theirs and Counter(ours) == Counter(theirs) and is_apart:
            return Finding("unsure", "it prints the right results in another order")
        if ways and ways[0].finding.status == "failed":
            return ways[0].finding
        if ways and len(ours) <= len(theirs):
            return Finding("unsure", "which of its lines gives a result changes from test to test")
        said = [each for each in claims if each.is_stated and each.line.reads_before]
        is_lucky = any(x.finding.status == "passed" for x in self._ways(reading, at, claims, set()))
        if len(said) > len(items) and not ways and not any(each.kind == "chosen" for each in said):
            return Finding("failed", "it prints the same verdicts whatever the input is")
        if is_lucky and not ways:
            return Finding("unsure", "it is right here, but prints a result that never changes")
        return _first_difference(likely[:_MOST_COMPARED], items[:_MOST_COMPARED])


def text_of(output: Output) -> str:
    return "".join(piece.text for piece in output)


def verdict_in(phrase: str) -> wording.Verdict | None:
    tokens = [token for line in plain_lines(phrase) for token in line.tokens]
    return wording.verdict_of(tokens) if tokens else None


def _score(findings: Mapping[int, Finding]) -> tuple[int, int]:
    statuses = [each.status for each in findings.values()]
    return statuses.count("passed"), statuses.count("unsure")


def _barred(reading: _Reading, claims: Mapping[int, list[Claim]]) -> set[Hashable]:
    """What is printed whatever the input is a result only if it is one wherever it is printed."""
    barred: set[Hashable] = set()
    tests = Counter(slot for each in claims.values() for slot in {claim.slot for claim in each})
    for at, each in claims.items():
        items = reading.expected[at].items[:_MOST_COMPARED]
        weak = {(claim.slot, claim.token.text): claim for claim in each if claim.is_weak}
        for claim in list(weak.values())[: _MOST_COMPARED // 3]:
            is_in_label = claim.token.is_wording and not claim.is_message and bool(claim.line.words)
            is_sometimes = claim.token.is_wording and tests[claim.slot] < len(claims)
            if claim.slot in barred or is_sometimes or len(items) == _MOST_COMPARED:
                continue
            is_whole = claim.token.sort != "word" or claim.is_message or len(claim.text) > 1
            is_wrong = is_whole and not could_give(claim, items, reading.precision)
            if (is_wrong and claim.token.sort != "drawing") or (
                is_in_label and len(claims) < _ENOUGH_TESTS
            ):
                barred.add(claim.slot)
    return barred


def _consistent(ways: Mapping[int, list[_Way]], exact: set[int]) -> dict[int, Finding]:
    """The uses of the slots under which most tests pass. The exact ones have the first say."""
    beam: list[tuple[Uses, dict[int, Finding]]] = [({}, {})]
    for at in sorted(ways, key=lambda at: at not in exact):
        grown = []
        for uses, findings in beam:
            fitting = [
                ({**uses, **way.uses}, findings | {at: way.finding})
                for way in ways[at]
                if way.finding.status != "failed"
                if all(uses.get(slot, use) == use for slot, use in way.uses.items())
            ]
            is_free = any(len(new) == len(uses) for new, _ in fitting)
            grown += fitting + [(uses, findings)] * (not (is_free or (fitting and at in exact)))
        beam = sorted(grown, key=lambda state: _score(state[1]), reverse=True)[:_BEAM]
    return beam[0][1]


def _is_likely(claim: Claim) -> bool:
    """Whether a reader would take it for a result."""
    if claim.line.is_prompt:
        return False
    has_result = any(each.tag.is_worked_out for each in claim.line.tokens)
    if claim.is_message:
        is_label = claim.token.tag.is_written and has_result
        return claim.is_stated and not is_label and (claim.kind == "chosen" or not claim.words)
    is_price = claim.kind == "chosen" and not has_result and not claim.line.is_last_before_read
    return claim.kind == "computed" or is_price or not (claim.line.words or claim.words)


def _claim_key(claim: Claim) -> Hashable:
    if claim.token.sort == "number":
        return amount(claim.token.text)
    return claim.verdict if claim.is_message else wording.verdict_of([claim.token])


def _item_key(item: Item) -> Hashable:
    if item.token.sort == "number":
        return amount(item.token.text)
    return item.verdict or wording.verdict_of([item.token])


def _first_difference(claims: list[Claim], items: list[Item]) -> Finding:
    matcher = SequenceMatcher(None, [*map(_claim_key, claims)], [*map(_item_key, items)], False)
    for change, at, _, due, _ in matcher.get_opcodes():
        if change == "equal":
            continue
        claim = claims[at] if change != "insert" else None
        item = items[due] if change != "delete" else None
        found = claim and (f'"{claim.quoted}"' if claim.token.sort == "word" else claim.text)
        wanted = item and (f'"{item.verdict.text}"' if item.verdict else item.token.text)
        reason = f"it prints {found} where {wanted} is due"
        if claim is None or item is None:
            reason = f"it also prints {found}" if claim else f"it does not print {wanted}"
        return Finding("failed", reason, claim.token.tag.line if claim else 0)
    return Finding("failed", "its results are not those that are due")
