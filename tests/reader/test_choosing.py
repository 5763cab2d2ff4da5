"""Which of the network's guesses is taken, and what the writer is told."""

import pytest

from pseudocc.judge import TestCase
from tests.reader.scripted import Script, output, remarks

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
    script = Script(START, ("Mind the tax", {"": 0.5, "price += tax": 0.4}), ("Show 1", "print(1)"))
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
