from dataclasses import replace

import pytest

import pseudocc
from pseudocc.propose import ranking
from pseudocc.propose.model.guessers import SlotGuesser

PLAIN = """\
create integers n and total
read n
for i = 1 to n inclusive
    create integer x
    read x
    if x is odd
        add x * i to total
print total
"""
DOUBTFUL = """\
create integers n and total
let a be an array of 100 integers
read n
for i = 0 to n
    read a[i]
    total = total + a[i] / 2
sort elements from a to a + n
frobnicate the total thoroughly
set count to n
print total and count
"""
ENGLISH = "read n\nset total to 0\nfor i from 1 to n\n    add i to total\nprint total\n"


@pytest.fixture(autouse=True)
def every_program_is_long(monkeypatch):
    monkeypatch.setattr("pseudocc.search.planner._LONG_PROGRAM", 1)


@pytest.mark.parametrize("to", ["cpp", "python"])
@pytest.mark.parametrize("text", [PLAIN, DOUBTFUL, ENGLISH], ids=["plain", "doubtful", "english"])
def test_leaving_out_the_lines_changes_nothing_else(text, to):
    full = pseudocc.translate(text, check=False, to=to)
    assert full.lines
    assert pseudocc.translate(text, check=False, to=to, lines=False) == replace(full, lines=())


def test_plain_lines_are_not_decoded(monkeypatch):
    decoded, guess = [], SlotGuesser.guess
    monkeypatch.setattr(SlotGuesser, "guess", lambda *x: decoded.append(x[1].text) or guess(*x))
    pseudocc.translate(PLAIN, check=False, lines=False)
    assert len(decoded) <= 2 and "read n" not in decoded
    pseudocc.translate(DOUBTFUL, check=False, lines=False)
    assert "frobnicate the total thoroughly" in decoded


def test_a_search_still_finds_the_rivals_of_an_undisputed_line():
    text, tests = "create integer n\nread n\nprint n + 1\n", [("5", "4"), ("9", "8")]
    full = pseudocc.translate(text, tests, budget=30)
    assert full.status == "passed"
    assert pseudocc.translate(text, tests, budget=30, lines=False) == replace(full, lines=())


def test_the_weights_are_such_that_the_bound_holds():
    rising = {"model", "model-tail", "rival-model"}
    counted = rising | {ranking.NONE_OF_THESE, "grammar", "grammar-first", "grammar-score", "rival"}
    weights = ranking.weights()
    assert all(weights[name] >= 0 for name in rising)
    assert all(weight <= 0 for name, weight in weights.items() if name not in counted)
