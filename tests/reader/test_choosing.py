"""Which of the network's guesses is taken, and what the writer is told."""

import pytest

from pseudocc.judge import TestCase
from pseudocc.reader.above import Above
from pseudocc.reader.answers import rows_of
from pseudocc.reader.meanings import Meanings, chained, is_impossible
from tests.reader.scripted import Script, output, remarks

pytestmark = pytest.mark.usefixtures("without_cues")
START = ("Take the price and the tax", "price = read()\ntax = read()")


@pytest.mark.parametrize(
    ("line", "likelier", "right"),
    [
        ("Knock 15% off the price", "price *= 0.9", "price *= 0.85"),
        ('Say "all done"', 'print("done")', 'print("all done")'),
        ("Say goodbye", 'print("farewell")', 'print("goodbye")'),
        ("Show what it comes to", "print(amount)", "print(price + tax)"),
        ("It doubles", "size = size * 2", "price = price * 2"),
        ("Show price plus tax", "print(price)", "print(price + tax)"),
        ("Unless price equals tax, stop", "if price == tax: stop()", "if price != tax: stop()"),
        ('Say ", The"', 'print(" The")', 'print(", The")'),
        ("At 24 and up, 24 goes", "if tax >= 24: tax = 1", "if tax >= 24: tax -= 24"),
        ("Strictly under 9, stop", "if tax <= 9: stop()", "if tax < 9: stop()"),
        ("At 9 or later, stop", "if tax > 9: stop()", "if tax >= 9: stop()"),
        ("Now say 9. Move!", "print(9)\ngoto(1)", "print(9)"),
        ("Up price by tax", "for _ in range(tax): price += tax", "price += tax"),
        ("Show tax stop", "print(tax, stop)", "print(tax)"),
        ("Show 4 prices and 3 taxes", "print(price + 3 * tax)", "print(4 * price + 3 * tax)"),
        ("Get ours and theirs", "goals = read()\ngoals = read()", "ours = read()\ntheirs = read()"),
        ('Ask "yes" or "no"', "reply = 0", "reply = read_word()"),
        ("12 up, yet under 8", "if tax < 8 and tax > 12: stop()", "if tax < 8 or tax > 12: stop()"),
    ],
)
def test_a_guess_that_accounts_for_the_line_wins(line, likelier, right):
    script = Script(START, (line, {likelier: 0.6, right: 0.4}))
    script.translated()
    assert script.settled[-1] == right


def test_the_writers_indentation_places_a_line():
    script = Script(
        ("Three times over:", "for _ in range(3):"),
        ("   shout 7", "    print(7)"),
        ("then shout 8", {"    print(8)": 0.9, "print(8)": 0.1}),
    )
    assert output(script.translated()).split() == ["7", "7", "7", "8"]


@pytest.mark.parametrize(("closer", "printed"), [("End-if", []), ("That is all", ["8"])])
def test_so_does_a_later_end_of_its_block(closer, printed):
    script = Script(
        ("If 1 is below 2", "if 1 < 2:"),
        ("rest", "    pass"),
        ("Else", "else:"),
        ("shout 7", "    print(7)"),
        ("shout 8", {"    print(8)": 0.1, "print(8)": 0.9}),
        (closer, ""),
    )
    assert output(script.translated()).split() == printed


@pytest.mark.parametrize(("margin", "printed"), [("", ["8"]), ("    ", [])])
def test_an_if_that_is_whole_on_its_line_holds_only_what_is_indented(margin, printed):
    script = Script(
        ("If 2 is below 1, shout 7", "if 2 < 1:\n    print(7)"),
        (
            f"{margin}shout 8",
            {"    print(8)": 0.1 if margin else 0.9, "print(8)": 0.9 if margin else 0.1},
        ),
    )
    assert output(script.translated()).split() == printed


def test_a_sure_line_goes_through_and_shows_its_reading():
    translation = Script(START, ("Show both together", "print(price + tax)")).translated()
    assert remarks(translation) == []
    assert translation.lines[-1].reading == "print price + tax"


def test_guesses_that_differ_only_in_a_new_name_are_one_and_take_the_writers():
    answers = {"total = price + tax": 0.6, "bill = tax + price": 0.4}
    script = Script(
        START, ("Together they are the bill", answers), ("Show the bill", "print(bill)")
    )
    assert remarks(script.translated()) == []


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("bill = price + tax\nprint(bill)", "print(tax + price)", True),
        ("print(round(price, 2))", 'print(f"{price:.2f}")', True),
        ("print(round(price, 1))", 'print(f"{price:.2f}")', False),
        ("print(price // tax)", "print(floor(price / tax))", True),
        ("print(price * (1 + tax / 100))", "print(price + price * tax / 100)", True),
        ("print(3 <= price < tax)", "print(tax > price and price >= 3)", True),
        ("print(price % 2 != 0)", "print(price % 2 == 1)", True),
        ("print(price in [3, 4])", "print(price == 4 or price == 3)", True),
        ("print(3 <= price < tax)", "print(3 <= price <= tax)", False),
        ("print(price * (tax - 5))", "print(price * tax - 5)", False),
        ("print(str(price) + str(tax))", "print(str(tax) + str(price))", False),
        ("print(price > 250 or tax > 9)", "print(price >= 250 or tax > 9)", False),
    ],
)
def test_only_guesses_that_differ_in_meaning_are_rivals(one, other, is_same):
    rivals = ("Work it out", {one: 0.51, other: 0.49})
    translation = Script(START, rivals, ("Show both", "print(price, tax)")).translated()
    assert any("doubtful" in text for _, _, text in remarks(translation)) != is_same


ABOVE = Above().then(rows_of("x = read()\ny = read()\ni = 0\ns, w = read_word(), read_word()"))


def are_same(*answers):
    one, other = map(rows_of, answers)
    meanings = Meanings([one, other], ABOVE)
    return meanings.of(one) == meanings.of(other)


@pytest.mark.parametrize(
    "answers",
    [
        ("if x > 5:", "if x >= 6:"),
        ("print(floor(x))", "print(ceil(x))"),
        ("print(x / 2)", "print(x // 2)"),
        ("y = x + 1000000007", "y = x + 1000000009"),
        ("y = 1e-10", "y = 1e-12"),
        ("y = 2 ** 200", "y = 2 ** 300"),
        ('print(x, end=" ")', 'print(x, end="")'),
        ('if s == "5":', "if s == 5:"),
        ("print(s + w)", "print(w + s)"),
        ("print(s * 2)", "print(s * 3)"),
        ("a = read()\nb = read()", "b = read()\na = read()"),
        ("y = randint(1, 6) + randint(1, 6)", "y = 2 * randint(1, 6)"),
        ("if x * x == 400:", "if x * x == 900:"),
        ("if x < 0 or x * y == 391:", "if x < 0 or x * y == 437:"),
        ("if x is y:", "if x in y:"),
    ],
    ids=" | ".join,
)
def test_these_meanings_stay_apart(answers):
    assert not are_same(*answers)


@pytest.mark.parametrize(
    "answers",
    [
        ("if i > 5:", "if i >= 6:"),
        ("if len(s) > 5:", "if len(s) >= 6:"),
        ("y = x * (x + 1) / 2", "y = x * (x + 1) // 2"),
        ("y = x * 1.1", "y = x + x * 0.1"),
        ("y = 0.1 + 0.2", "y = 0.3"),
        ("a = read()\nb = read()", "c = read()\nb = read()"),
        ('print("Sum: ", x)', 'print("Sum:", x)'),
        ("if x == 1 and y == 2 and i == 3:", "if i == 3 and x == 1 and y == 2:"),
    ],
    ids=" | ".join,
)
def test_these_are_one(answers):
    assert are_same(*answers)


@pytest.mark.parametrize(
    ("above", "line", "word"),
    [
        ("if x * x == 400: y = 1", "if x == 20:", "if"),
        ("if a == 1 and b == 2: y = 1", "if c == 3 and d == 4:", "if"),
        ("if x > 5: y = 1", "if x < 6:", "if"),
        ("if x > 5: lower_it()", "if x < 5:", "if"),
        ('if s < "m": y = 1', 'if s < "c":', "if"),
        ('if s < "m": y = 1', 'if s > "t":', "elif"),
        ("if x < 18.5: y = 1", "if 18.5 <= x < 25:", "elif"),
    ],
)
def test_an_if_joins_only_cases_that_it_surely_excludes(above, line, word):
    assert chained(rows_of(line), Above().then(rows_of(above)))[0].word == word


@pytest.mark.parametrize("test", ['"0" <= s <= "9"', '"a" <= s <= "z"', "0 < x < 1"])
def test_a_range_is_not_impossible(test):
    assert not is_impossible(rows_of(f"if {test}:"))


def test_an_if_after_an_end_starts_afresh():
    script = Script(
        ("Take n", "n = read()"),
        ("Over 21 shows 1", "if n > 21: print(1)"),
        ("End of that", ""),
        ("Just 21 shows 2", "if n == 21: print(2)"),
        ("If not, 3", "else: print(3)"),
    )
    assert output(script.translated(), "22") == "1\n3\n"


def test_a_while_that_cannot_end_is_not_made_an_if():
    slip = ("While price is positive", {"while price > 0:": 0.7, "if price > 0:": 0.3})
    translation = Script(START, slip, ("  show tax", "    print(tax)")).translated()
    assert "while" in translation.code
    assert any(line == 2 and "doubtful" in text for _, line, text in remarks(translation))


def test_a_sure_answer_is_not_overruled_in_silence():
    slip = ("As long as price is positive", {"while price > 0:": 0.88, "if price > 0:": 0.12})
    translation = Script(START, slip, ("  show tax", "    print(tax)")).translated()
    assert "It could also mean `while price > 0`." in [d.hint for d in translation.diagnostics]


def test_a_loop_that_deletes_can_end():
    script = Script(
        ("Take three", "xs = [read() for _ in range(3)]"),
        ("As long as any are left", {"while xs:": 0.7, "if xs:": 0.3}),
        ("  show the first and drop it", "    print(xs[0])\n    del xs[0]"),
    )
    assert output(script.translated(), "1 2 3").split() == ["1", "2", "3"]


def test_a_revision_passes_blank_lines_and_those_with_no_answer():
    script = Script(
        ("Listen up", {"listen = read()": 0.7, "": 0.3}),
        ("", ""),
        ("Now then", "\n"),
        ("Do the usual", {}),
        ("Show 5", "print(5)"),
    )
    assert remarks(script.translated()) == [("error", 4, "this line was not understood")]
    assert script.settled == ["", "\n", "", "print(5)"]


def test_a_remark_that_could_be_a_pass_is_told():
    script = Script(("Show 5", "print(5)"), ("Rest", {"": 0.5, "pass": 0.5}))
    assert remarks(script.translated()) == [("warning", 2, "doubtful line, taken as a remark")]


def test_a_catch_all_follows_all_the_cases_that_exclude_one_another():
    script = Script(
        ("Take the hand", "hand = read()"),
        ("Over 21 shows 1", "if hand > 21: print(1)"),
        ("Just 21 shows 2", "if hand == 21: print(2)"),
        ("Any other hand shows 3", "else: print(3)"),
    )
    assert [output(script.translated(), hand) for hand in ("22", "21", "9")] == [
        "1\n",
        "2\n",
        "3\n",
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("if n > 21: n -= 1", "if n == 21: print(n)"),
        ("if n > 21: print(21)", "if n > 9: n = 0"),
        ("if n > 21: n += 0", "if n == 21:\n    print(0)\nelse:\n    print(21)"),
    ],
    ids=["the first changes it", "both may hold", "the second has its own else"],
)
def test_other_tests_stay_apart(first, second):
    script = Script(("Take n", "n = read()"), ("One", first), ("Two", second))
    assert "elif" not in script.translated().code
    assert output(script.translated(), "22") == "21\n"


def test_a_test_that_cannot_hold_is_kept_if_it_was_written_so():
    slip = {"if tax < 0 and tax > 9: stop()": 0.9, "if tax < 0 or tax > 9: stop()": 0.1}
    script = Script(START, ("Stop if tax is under 0 and over 9", slip), ("Show", "print(price)"))
    assert output(script.translated(), "5 12") == "5\n"


def test_a_line_with_others_indented_under_it_starts_a_block():
    count = ("Count down from 3", {"count = 3": 0.8, "for count in range(3, 0, -1):": 0.2})
    script = Script(count, ("    Show it", {"print(count)": 0.5, "    print(count)": 0.5}))
    assert output(script.translated()).split() == ["3", "2", "1"]


def test_a_line_that_uses_a_loops_counter_is_inside_the_loop():
    script = Script(
        ("For each day, 1 to 2", "for day in range(1, 3):"),
        ("say hi", '    print("hi")'),
        ("and show the day", {"print(day)": 0.8, "    print(day)": 0.2}),
    )
    assert output(script.translated()).split() == ["hi", "1", "hi", "2"]


@pytest.mark.parametrize(
    ("loop", "printed"),
    [
        ("for _ in range(2):\n    n = read()", ["4", "7"]),
        ("while True:\n    n = read()\n    if n == 0:\n        break", ["4", "7"]),
        ("while True:\n    n = read()\n    if n > 5:\n        break", ["7"]),
        ("n = 0\nfor _ in range(2):\n    n += read()", ["11"]),
    ],
    ids=["each round", "until a sentinel", "until one is valid", "a total"],
)
def test_a_line_that_uses_what_a_loop_reads_is_inside_it_unless_that_was_sought(loop, printed):
    script = Script(("Keep taking n", loop), ("Show it", {"print(n)": 0.9, "    print(n)": 0.1}))
    assert output(script.translated(), "4 7 0").split() == printed


@pytest.mark.parametrize("guess", ["while True:", "def listen():", "listen = read()"])
def test_a_title_that_later_lines_do_not_bear_out_is_read_again(guess):
    script = Script(
        ("Listen up", {guess: 0.7, "": 0.3}),
        ("Take n", {"    n = read()": 0.5, "n = read()": 0.5}),
        ("Show n", {"    print(n)": 0.5, "print(n)": 0.5}),
    )
    assert output(script.translated(), "4") == "4\n"
    assert script.settled == ["", "n = read()", "print(n)"]


def test_a_comprehension_leaves_a_variable_of_the_same_name_alone():
    script = Script(
        ("Take three dice", "dice = [read() for _ in range(3)]"),
        ("Show the sixes", "print(sum(1 for dice in dice if dice == 6))"),
        ("Show how many there are", "print(len(dice))"),
    )
    assert output(script.translated(), "6 1 6").split() == ["2", "3"]


def test_a_value_that_is_never_used_casts_doubt():
    tip = ("Stick 10% on for a tip", "tip = price * 0.1")
    script = Script(START, tip, ("Show both", "print(price + tax)"))
    assert [line for _, line, _ in remarks(script.translated())] == [2]


DOUBTFUL = ("Show the gap", {"print(price - tax)": 0.52, "print(tax - price)": 0.48})


def test_a_doubtful_line_is_told_in_pseudocode():
    (doubt,) = Script(START, DOUBTFUL).translated().diagnostics
    assert (doubt.severity, doubt.span.line) == ("warning", 2)
    assert doubt.message == "doubtful line, taken to mean `print price - tax`"
    assert doubt.hint == "It could also mean `print tax - price`."


def test_tests_choose_among_the_guesses_and_settle_the_doubt():
    translation = Script(START, DOUBTFUL).translated([TestCase("1", "3 10", "7")], strict=True)
    assert translation.status == "passed"
    assert [severity for severity, _, _ in remarks(translation)] == ["note"]
    assert translation.lines[-1].reading == "print tax - price"


def test_an_unlikely_guess_cannot_pass_a_slip_as_written():
    slip = ("Show price less tax", {"print(price - tax)": 0.97, "print(tax - price)": 0.02})
    assert not Script(START, slip).translated([TestCase("1", "3 10", "7")], strict=True).ok


def test_a_line_is_not_dropped_in_silence():
    mind = ("Mind the tax", {"": 0.5, "price += tax": 0.4})
    script = Script(START, mind, ("Show both", "print(price, tax)"))
    assert remarks(script.translated())[-1:] == [("warning", 2, "doubtful line, taken as a remark")]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("vague()", "this line is too vague to translate"),
        ({"print(price)": 0.001}, "this line was not understood"),
        ({}, "this line was not understood"),
    ],
)
def test_a_hopeless_line_is_refused(answers, message):
    translation = Script(START, ("Do the usual", answers)).translated()
    assert not translation.ok
    assert remarks(translation)[-1:] == [("error", 2, message)]


def test_a_remark_stays_a_comment_and_text_stays_text():
    script = Script(
        ("Quote machine", ""),
        ("Show 1", "print(1)"),
        ("now for the hard part \\", ""),
        ('Say: he said "no" \\n', 'print("he said \\"no\\" \\\\n")'),
    )
    translation = script.translated()
    assert output(translation) == '1\nhe said "no" \\n\n'
    assert "# Quote machine" in translation.code
    assert "# now for the hard part" in translation.code
