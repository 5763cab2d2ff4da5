"""An answer may ask a loop above it for what the writer left unsaid."""

import random

import pytest

from pseudocc.reader.answers import Nesting, rows_of
from pseudocc.reader.looking_back import followed_by, looks_back, spelt_out
from tests.reader.scripted import Script, output, remarks

pytestmark = pytest.mark.usefixtures("without_cues")
UNTIL_ZERO = "while True:\n    x = read()\n    if x == 0:\n        break\n"
PROGRAMS = {
    "the sign that ends the values is not one of them": (
        UNTIL_ZERO + "print(*every(x), len(every(x)), rounds())",
        "4 7 0",
        "4 7 2 3",
    ),
    "nor is a value that was skipped": (
        UNTIL_ZERO + "    if x < 0:\n        continue\nprint(*every(x))",
        "4 -1 7 0",
        "4 7",
    ),
    "a value that only some rounds set": (
        UNTIL_ZERO + "    if x > 5:\n        fee = x * 2\n    elif x > 3:\n        fee = 1\n"
        "print(*every(fee))",
        "6 1 4 0",
        "12 1",
    ),
    "the sum of one number is that of all its values": (
        UNTIL_ZERO + "    fee = x * 2\nprint(sum(fee), max(x))",
        "4 7 0",
        "22 7",
    ),
    "its plural is all its values": (UNTIL_ZERO + "print(len(xs), *xs)", "4 7 0", "2 4 7"),
    "a list that nothing has made": (
        UNTIL_ZERO + "    if x > 5:\n        big.append(x)\nprint(len(big), *big)",
        "4 7 0",
        "1 7",
    ),
    "a value that a round sets twice": (
        UNTIL_ZERO + "    if x > 5:\n        fee = 10\n    if x > 7:\n        fee += 2\n"
        "print(*every(fee))",
        "6 1 8 0",
        "10 12",
    ),
    "a start that only lets the loop begin is no value": (
        "x = 1\nwhile x != 9:\n    x = read()\nprint(*every(x))",
        "4 9",
        "4 9",
    ),
    "nor does it end the loop": (
        "x = 0\nwhile True:\n    x = read()\n    until(x == 0)\nprint(rounds())",
        "4 5 0",
        "3",
    ),
    "a test that reads, or needs an item, stays in its place": (
        "a = []\nwhile True:\n    a.append(7)\n    until(a[-1] > 9 or read() == 0)\nprint(*a)",
        "5 0",
        "7 7",
    ),
    "a count that is only shown after the outer loop": (
        "for row in range(3):\n    for k in range(2):\n        cells = initially(0)\n"
        "        cells += 1\nprint(cells)",
        "",
        "6",
    ),
    "a word in its own round is itself": (
        "for k in range(2):\n    w = read()\n    print(len(w), max(w))",
        "abc\nzy",
        "3 c 2 z",
    ),
    "a read ahead": (
        "x = read()\nwhile x != 0:\n    print(-x)\n    x = read()\nprint(*every(x))",
        "4 7 0",
        "-4 -7 4 7",
    ),
    "the earlier rounds": (
        UNTIL_ZERO + "    if x in every(x):\n        print(rounds())",
        "4 7 4 0",
        "3",
    ),
    "a count that no round adds to": (
        UNTIL_ZERO + "    if x > 9:\n        big = initially(0)\n        big += 1\nprint(big)",
        "4 0",
        "0",
    ),
    "an inner loop starts afresh": (
        "for row in range(1, 4):\n    for k in range(row):\n        size = initially(10)\n"
        "        size += 1\nprint(*every(size), len(every(k)), rounds())",
        "",
        "11 12 13 6 3",
    ),
    "the end is tested before a round": (
        "x = read()\nwhile True:\n    x *= 2\n    until(x >= 10)\nprint(x, rounds())",
        "12",
        "12 0",
    ),
    "or after it, if the round must first give a value": (
        "while True:\n    x = read()\n    until(x > 5)\nprint(*every(x))",
        "1 9",
        "1 9",
    ),
    "a variable called pop draws nothing": (
        "pop = read()\nwhile True:\n    pop *= 2\n    until(pop >= 10)\nprint(pop)",
        "12",
        "12",
    ),
    "a number of rounds": (
        "x = 1\nwhile True:\n    x *= 2\n    until(rounds() >= 3)\nprint(*every(x))",
        "",
        "2 4 8",
    ),
    "the writer's own names are left alone": (
        "rounds = 5\nx_list = 6\n" + UNTIL_ZERO + "print(rounds, x_list, rounds(), *every(x))",
        "4 0",
        "5 6 2 4",
    ),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_what_is_asked_of_a_loop(name):
    python, given, printed = PROGRAMS[name]
    rows = python.split("\n")
    script = Script(*((f"step {'z' * at} {row.strip()}", row) for at, row in enumerate(rows)))
    assert output(script.translated(), given).split() == printed.split()


def test_prose_becomes_a_plain_loop_with_no_warning():
    translation = Script.paired("""
        #| Ask what is in the tin
        tin = read()
        #| Each week 12 goes in
        while True:
            tin += 12
        #| That goes on until it holds 50
            until(tin >= 50)
        #| Say how many weeks that took
        print(rounds())
    """).translated()
    assert remarks(translation) == []
    assert "while tin < 50:" in translation.code
    assert output(translation, "20") == "3\n"


@pytest.mark.parametrize(
    "lost", ["print(rounds())", "print(*every(x))", "until(x > 1)", "x = initially(0)"]
)
def test_a_guess_with_no_loop_to_speak_of_is_passed_over(lost):
    script = Script(("Take x", "x = read()"), ("Show it", {lost: 0.7, "print(x)": 0.3}))
    assert output(script.translated(), "4") == "4\n"


@pytest.mark.parametrize("answer", ["    print(sum(every(x)))", "    print(sum(x))"])
def test_values_are_summed_up_after_their_loop(answer):
    script = Script(("Take them, 0 to end", UNTIL_ZERO.rstrip()), ("Show the total", answer))
    assert output(script.translated(), "4 7 0") == "11\n"


def test_a_doubt_says_in_words_what_was_asked():
    answers = {"print(max(every(x)))": 0.5, "print(rounds())": 0.45}
    script = Script(("Take them, 0 to end", UNTIL_ZERO.rstrip()), ("Show the most", answers))
    [doubt] = script.translated().diagnostics
    assert "the largest of every x" in doubt.message
    assert "the rounds of the loop" in doubt.hint


def test_whatever_is_let_through_can_be_spelt_out():
    chance = random.Random(0)
    codes = """while True:|for x in y:|if x:|else:|def f(x):|while rounds():|break|continue
        x = read()|x += rounds()|y = every(x)|x = initially(y)|until(x > len(every(y)))
        print(initially(1))"""
    choices = [code.strip() for code in codes.replace("\n", "|").split("|")]
    asked = 0
    for _ in range(150):
        lines, spelt, nesting = [], (), Nesting()
        for _ in range(40):
            rows = rows_of("    " * chance.randrange(4) + chance.choice(choices))
            if nesting.after(rows) and (longer := followed_by(spelt, rows)):
                lines, spelt, nesting = [*lines, rows], longer, nesting.after(rows)
        lines.append(rows_of("    " * len(nesting.words) * nesting.awaits_body + "pass"))
        asked += any(map(looks_back, lines))
        rows = tuple(each.row for each in spelt_out(lines))
        assert not looks_back(rows)
        assert Nesting().after(rows), "\n".join(map(str, sum(lines, ())))
    assert asked > 30
