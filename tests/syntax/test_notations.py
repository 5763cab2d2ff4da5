"""What a notation's guide settles. In the tables, ` / ` stands for a line break."""

import pytest

from tests.syntax.shape import doubts, lines, told

FLAGS = "a ← TRUE / b ← FALSE / "


@pytest.mark.parametrize(
    ("text", "style", "last"),
    [
        ("DECLARE n : INTEGER / INPUT n / OUTPUT n // 2", "cambridge", "print n"),
        ("n = input() / if n > 0 then / m = n // n / endif", "ocr", "set m to n"),
        ("loop N from 1 to 3 / output N // N / end loop", "ib", "print N"),
        ("Declare Integer n / Input n / Display n // n", "textbook", "print n"),
        ("n = input() / print(n) // n", "ocr", "print n"),
        ("n = input() / m = n // 2", "ocr", "set m to n DIV 2"),
        ("DECLARE n : INTEGER / INPUT n / OUTPUT (n // 2) + 1", "cambridge", "print n DIV 2 + 1"),
        ("read n / print n // 2", "english", "print n DIV 2"),
        ("read n / print n // the answer", "english", "print n"),
    ],
)
def test_two_slashes(text, style, last):
    assert lines(text).dialect.name == style
    assert told(text).split(" / ")[-1] == last


def test_a_named_style_settles_two_slashes():
    assert told("n = input() / m = n // 2", "ocr").endswith("set m to n")


def test_only_a_comment_that_could_divide_is_pointed_out():
    start = "DECLARE n : INTEGER / INPUT n / "
    assert doubts(start + "OUTPUT n // 2") == [("note", 3, 'in this style "// 2" is a comment')]
    assert doubts(start + "OUTPUT n // the answer") == []


@pytest.mark.parametrize(
    ("output", "meant"),
    [
        ("OUTPUT NOT a", "print not a"),
        ("OUTPUT a AND b", "print a and b"),
        ("OUTPUT a OR NOT b AND 1 < 2", "print a or not b and 1 < 2"),
        ('OUTPUT "Both: ", a AND b', 'print "Both: ", a and b'),
        ('OUTPUT "a is" AND a', 'print "a is", a'),
        ("OUTPUT Not found", 'print "Not found"'),
    ],
)
@pytest.mark.parametrize("style", ["cambridge", "aqa", "ocr", "ib", "ap", "textbook"])
def test_output_takes_an_expression(output, meant, style):
    assert told(FLAGS + output, style).split(" / ")[-1] == meant


def test_in_english_and_lists_what_is_printed():
    assert told("read a, b / print a and b").endswith("print a, b")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("cost = 1,050", "set cost to 1050"),
        ("cost = 2,500,000.5 * x", "set cost to 2500000.5 * x"),
        ("if x > 10,500 then print 1,000", "if x > 10500: print 1000"),
        ("x = max(x, 1,000)", "set x to max(x, 1000)"),
        ("xs = [1,100,200]", "set xs to [1, 100, 200]"),
        ("xs = [100,050]", "set xs to [100, 050]"),
        ("x, y = 1,500", "set x to 1; set y to 500"),
        ("x = max(1,50)", "set x to max(1, 50)"),
    ],
)
def test_a_comma_groups_digits_where_one_number_is_expected(text, meant):
    assert told(f"read x / {text}") == f"read x / {meant}"
    assert doubts(f"read x / {text}") == []


def test_the_quote_of_the_cambridge_guide():
    assert told('C ← ꞌaꞌ / OUTPUT C, ꞌ ꞌ, "ꞌ"') == "set C to 'a' / print C, ' ', \"ꞌ\""


@pytest.mark.parametrize("style", ["english", "contest", "book"])
@pytest.mark.parametrize(
    ("span", "inclusive"), [("0..k", True), ("0 ... k", True), ("[0..k)", False)]
)
def test_dots_take_their_end_in(span, inclusive, style):
    loop = lines(f"read k / for j in {span} /   read a[j]", style).statements[1].readings[0]
    assert loop.inclusive is inclusive


@pytest.mark.parametrize("style", ["ocr", "cambridge"])
def test_by_ref_after_a_name_holds_for_it_alone(style):
    header = lines("procedure f(x:byRef, y) / x = y / endprocedure", style).statements[0]
    assert [each.passing for each in header.readings[0].parameters] == ["reference", ""]


@pytest.mark.parametrize(
    ("text", "block"),
    [
        ("INPUT d / IF d > 5 THEN /   OUTPUT 1 / OUTPUT d", "IF"),
        ("INPUT d / IF d > 5 THEN / OUTPUT 1", "IF"),
        ("d ← USERINPUT / WHILE d > 5 /   d ← d - 1 / OUTPUT d", "WHILE"),
        ("d = input() / for i = 1 to d /   print(i)", "FOR"),
        ("input D / if D > 5 then /   output D", "IF"),
        ("input D / loop while D > 5 /   D = D - 1 / output D", "WHILE"),
        ("Declare Integer d / If d > 5 Then /   Display d / Input d", "IF"),
        ("DECLARE d : INTEGER / CASE OF d /   1 : OUTPUT d", "CASE"),
        ("DECLARE d : INTEGER / PROCEDURE P() /   OUTPUT d / CALL P()", "function"),
        (r"\State read $d$ / \If{$d > 5$} / \State print $d$", "IF"),
    ],
)
def test_a_missing_closing_word_is_reported(text, block):
    ((severity, line, message),) = doubts(text)
    assert (severity, line) == ("warning", 2)
    assert message.startswith(f"this {block} is never closed")


@pytest.mark.parametrize(
    "text",
    [
        "read d / if d > 5 /   print d",
        "d ← INPUT() / IF (d > 5) /   DISPLAY(d)",
        "d = input() / if d > 5: /   print(d)",
        "INPUT d / IF d > 5 THEN OUTPUT d / OUTPUT 1",
        "d ← 9 / while d > 5 /   d ← d - 1 / print d",
    ],
)
def test_other_blocks_need_no_closing_word(text):
    assert doubts(text) == []


@pytest.mark.parametrize(
    ("test", "meant"),
    [
        ("D = 6 OR 7", "D = 6 or 7 ≠ 0"),
        ("D <> 6 AND 7 AND 8", "D ≠ 6 and 7 ≠ 0 and 8 ≠ 0"),
        ('D = "y" OR "Y"', 'D = "y" or the length of "Y" > 0'),
    ],
)
def test_a_lone_value_in_a_test_is_kept_and_reported(test, meant):
    text = f"INPUT D / IF {test} THEN / OUTPUT D / ENDIF"
    assert told(text) == f"read D / if {meant} / print D"
    ((severity, line, message),) = doubts(text)
    assert (severity, line) == ("warning", 2) and "always true" in message


def test_in_english_a_lone_value_is_compared_too():
    assert told("read d / if d is 6 or 7, print d").endswith("if d = 6 or d = 7: print d")
    assert doubts("read d / if d is 6 or 7, print d") == []
    assert [line for _, line, _ in doubts("read d / if d = 6 or 7, print d")] == [2]
    assert doubts("INPUT D / IF D = 6 OR 7 = D THEN / OUTPUT D / ENDIF") == []


ALGORITHM = (
    r"\begin{algorithmic} / \Function{F}{$x$} / \State \Return $2x$ / \EndFunction"
    r" / \end{algorithmic}"
)


def test_statements_after_an_algorithm_are_its_main_program():
    text = ALGORITHM + " / read $n$ / while n > 0 /   print F(n) // twice /   n = n - 1"
    assert told(text).endswith("read n / while n > 0 / print F(n) / set n to n - 1")
    assert doubts(text) == []


def test_a_command_after_an_algorithm_is_a_statement_too():
    assert told(ALGORITHM + r" / \State print $F(2)$").endswith("print F(2)")


def test_prose_beside_an_algorithm_is_left_out_with_a_note():
    text = f"The routine below doubles its argument. /  / {ALGORITHM} / print F(1)"
    assert told(text) == "function F(x) / return 2 * x / print F(1)"
    assert [(severity, line) for severity, line, _ in doubts(text)] == [("note", 1)]


def test_the_text_of_a_whole_paper_is_never_code():
    text = (
        r"\captionsetup{font = small} / \begin{document} / We now turn to the method. /  / x = 2"
        r" / \begin{algorithmic} / \State print $1$ / \end{algorithmic} / \end{document}"
    )
    assert told(text) == "print 1"
    assert [line for _, line, _ in doubts(text)] == [5]


def test_a_java_print_joins_text_and_a_number():
    text = 'read count / System.out.println("Count: " + count)'
    assert told(text) == 'read count / print "Count: " + count'
