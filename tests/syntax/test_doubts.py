"""No guess is silent. In the tables, ` / ` stands for a line break."""

import pytest

from pseudocc.dialects import DIALECTS
from pseudocc.syntax import read
from pseudocc.syntax.stages import readings_of
from pseudocc.syntax.wording import worded
from tests.corpus.samples import FOLDER, load
from tests.syntax.shape import doubts, lines, told


@pytest.mark.parametrize(
    ("text", "severity", "line", "words"),
    [
        ("Find the largest /  / read a / print a", "note", 1, "taken as a title"),
        ("Grab a pencil / read n / print n", "warning", 1, "taken as a title"),
        ("read m / print Your m today", "warning", 2, "is printed as text"),
        ("function f() /   read x /   print x", "warning", 1, "does nothing"),
        ("read n / Answer: n + 1 / print n", "warning", 2, "taken as a remark"),
        ("Steps: /     wiggle the numbers about / print 1", "warning", 2, "taken as a remark"),
        ("read n / *Only small ones will do.* / print n", "note", 2, "taken as a remark"),
        ("``` / read n / ``` / print n", "warning", 4, "outside the code fences"),
        ("read c / Convert it to Fahrenheit: f = c * 2 / print f", "warning", 2, "read without"),
        ("INPUT m / IF m > 4 THEN / OUTPUT Pass / ENDIF", "warning", 3, '"Pass"'),
        ("INPUT m / IF m > 4 THEN / OUTPUT well done / ENDIF", "warning", 3, '"well done"'),
        ("read m / if m > 4, print Pass", "note", 2, '"Pass"'),
        ("read m / if m > 4, print pass", "warning", 2, '"pass"'),
        ("read x / print 1,500", "warning", 2, "read as 1, 500"),
        ("print it", "warning", 1, 'what "it" is'),
        ("read x / y = x % thereof / print y", "warning", 2, "read as `set y to x MOD thereof`"),
        ("function f(x) /   return x", "note", 1, "does nothing"),
        ("read w / reverse w and save it as v / print w, v", "warning", 2, '"it" is read as w'),
    ],
)
def test_a_guess_is_reported_on_its_line(text, severity, line, words):
    ((found, at, message),) = doubts(text)
    assert (found, at) == (severity, line)
    assert words in message


@pytest.mark.parametrize(
    "style", ["ap", "aqa", "cambridge", "latex", "ocr", "structured", "textbook"]
)
def test_programs_in_formal_notations_raise_no_doubt(style):
    for sample in load(FOLDER / f"{style}.txt"):
        assert read(sample.text).diagnostics == (), sample.name


def test_a_first_line_that_gives_values_is_no_title():
    found = lines("Initialize the variables a,b to 2,5 / total = a + b / display total")
    assert found.title == () and found.statements[0].span.line == 1


def test_a_stray_indent_makes_no_loop_of_an_assignment():
    assert told("1. read w / 2. w = w-4 /  3. print w") == "read w / set w to w - 4 / print w"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("read the exam mark / print mark", "print exam_mark"),
        ("read the exam mark / convert mark to integer / print mark", "print exam_mark"),
        ("total cost = 0 / add 2 to total / print total cost", "add 2 to total_cost"),
    ],
)
def test_a_shortened_name_is_the_same_variable(text, meant):
    assert meant in told(text).split(" / ")
    assert [(severity, line) for severity, line, _ in doubts(text)] == [("note", 2)]


@pytest.mark.parametrize(
    "start",
    ["read the exam mark / mark = 0", "read the exam mark / read the test mark"],
)
def test_a_name_with_its_own_value_or_two_meanings_is_not_short(start):
    assert told(f"{start} / x = mark + 1").endswith("set x to mark + 1")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("read n / add 3 to n / double it", "multiply n by 2"),
        ("n = 4 / double it / print it", "print n"),
        ("read a / b = a + 1 / print a / halve it", "divide a by 2"),
        ("read a / read b / if a > 3 /   print it", "print a"),
        ("t = 0 / read x / if t < 9 /   add it to t", "add x to t"),
    ],
)
def test_it_is_the_value_last_spoken_of(text, meant):
    assert told(text).split(" / ")[-1] == meant
    assert doubts(text)[-1][:2] == ("warning", text.count(" / ") + 1)


@pytest.mark.parametrize(
    "text", ["sum(x for x in A if x > 0)", "[i * j for i in A for j in B]", "max(x for x in A)"]
)
def test_a_comprehension_is_worded_whole(text):
    (reading, *_) = readings_of(f"y = {text}", DIALECTS["shorthand"], opens_block=False)
    assert worded(reading) == f"set y to {text.replace('for ', 'for each ')}"
