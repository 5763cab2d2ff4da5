"""A detail that the line's words state outweighs a guess that drops it."""

import random

import pytest

from pseudocc.reader import cues
from pseudocc.reader.answers import rows_of
from scripts import fit_cues
from tests.reader.scripted import Script

START = ("Take the miles and the days", "miles = read()\ndays = read()")


@pytest.mark.parametrize(
    ("line", "likelier", "right"),
    [
        ("Show miles over days, rounded down", "print(miles / days)", "print(miles // days)"),
        ("Show the miles to the nearest whole", "print(ceil(miles))", "print(round(miles))"),
        (
            "Show the miles, and on the next line the days",
            "print(miles, days)",
            "print(miles)\nprint(days)",
        ),
        ("If the days are at least 9, stop", "if days == 9: stop()", "if days >= 9: stop()"),
        ("Show the miles times the days", "print(miles * days * 60)", "print(miles * days)"),
    ],
)
def test_the_words_tip_the_balance(line, likelier, right):
    script = Script(START, (line, {likelier: 0.6, right: 0.4}))
    script.translated()
    assert script.settled[-1] == right


def test_cues_are_learnt_from_pairs(tmp_path, monkeypatch):
    pairs = tmp_path / "pairs.txt"
    pairs.write_text("=== a\n#| snip it\nx = floor(x)\n#| lift it\nx = ceil(x)\n" * 120)
    monkeypatch.setattr(fit_cues, "WEIGHTS", tmp_path / "cues.tsv")
    monkeypatch.setattr(cues, "WEIGHTS", tmp_path / "cues.tsv")
    monkeypatch.setattr(cues, "_weights", cues._weights.__wrapped__)
    fit_cues.main(str(pairs))
    expected = cues.Expectations("now snip y")
    assert expected.surprise(rows_of("y //= 3")) + 0.5 < expected.surprise(rows_of("y = ceil(y)"))


def test_any_line_has_cues():
    chance, rows = random.Random(0), rows_of("print(2.5, True, 7)")
    for _ in range(300):
        line = "".join(chance.choices("a \t\"'“9.0²٣<=_é", k=chance.randrange(30))) + "9" * 400
        assert 0 <= cues.Expectations(line).surprise(rows) < 100
