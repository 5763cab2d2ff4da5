"""A few programs through the real reader. The first run downloads its base."""

from pathlib import Path

import pytest

import pseudocc
from pseudocc.reader.opening import BUILT_IN
from tests.reader.scripted import output
from tests.web.served import served

PROGRAMS = {
    "a bill": (
        "Find out the price and the quantity\n"
        "Multiply them together to get the bill\n"
        "If the bill comes to more than 50, take 5 off it\n"
        "Tell them the bill\n",
        [("20 3", "55"), ("4 2", "8")],
    ),
    "a hand-in": (
        "Step 1: Start\n"
        "Step 2: Declare variables base, height and area\n"
        "Step 3: Read the values of base and height\n"
        "Step 4: Multiply them, halve that and assign the result to area\n"
        "Step 5: Display area\n"
        "Step 6: Stop\n",
        [("6 4", "12")],
    ),
    "a loop": (
        "ask how many scores there are\n"
        "the total starts off at nothing\n"
        "for each of the scores\n"
        "    ask for the score and add it on to the total\n"
        "at the end show the total\n",
        [("3 1 2 4", "7")],
    ),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_reads(name):
    text, tests = PROGRAMS[name]
    translation = pseudocc.translate(text, reader=BUILT_IN, to="python", check=False)
    assert any(line.reading for line in translation.lines), translation.diagnostics
    for given, expected in tests:
        assert output(translation, given).split() == [expected], translation.code


def test_the_readme_shows_real_output():
    root = Path(__file__).parents[2]
    text = (root / "examples/pizza/program.txt").read_text()
    translation = pseudocc.translate(text, root / "examples/pizza/tests", reader=BUILT_IN)
    assert (translation.status, translation.trials) == ("passed", 1)
    assert translation.cpp in (root / "README.md").read_text()


def test_it_does_not_make_up_a_message():
    text = "Find out the mark\nIf it is under 40, display a suitable message\nShow the mark\n"
    assert not pseudocc.translate(text, reader=BUILT_IN, check=False).ok


def test_the_workbench_asks_it_only_when_told_to_check(monkeypatch):
    monkeypatch.delenv("PSEUDOCC_READER")
    body = {"text": PROGRAMS["a bill"][0], "to": "python"}
    with served() as workbench:
        preview, checked = (
            workbench.api.post("/translate", json=body | {"check": check}).json()
            for check in (False, True)
        )
    assert "when you compile" in preview["diagnostics"][-1]["hint"]
    assert checked["ok"]
    assert all(line["reading"] for line in checked["lines"])
