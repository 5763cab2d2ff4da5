"""Lines that would compile to something unmeant are reported."""

import pytest

import pseudocc
from pseudocc.syntax import read

START = "read n\nread m\nitems = [3, 1, 2]\nprint n mod m\n"


def remarks(text):
    found = pseudocc.translate(START + text, check=False).diagnostics
    return [(each.severity, each.message) for each in found if each.span.line == 5]


@pytest.mark.parametrize(
    ("text", "severity", "words"),
    [
        ("sort marks", "error", "`marks` is never given a value"),
        ("swap n and other", "error", "`other` is never given a value"),
        ("multiply every element of items by 2", "error", "is never given a value"),
        ("print each element of items squared", "error", "multiplied by a list"),
        ("for each even x in items\n    print x", "error", 'pick out the "even"'),
        ("if n and m > 0 then print n", "warning", "`n` alone"),
        ("if n > m and 5 then print n", "warning", "`5` alone"),
        ("print n = 3", "warning", "is read as"),
    ],
)
def test_reported(text, severity, words):
    assert any(kind == severity and words in message for kind, message in remarks(text))


@pytest.mark.parametrize(
    "text",
    [
        "sort items",
        "swap n and m",
        "if n > 0 and m > 0 then print n",
        "print n > 1",
        'print "same: ", n mod 2 == m',
        "print reverse(items)",
    ],
)
def test_not_reported(text):
    assert not remarks(text)


def test_a_name_with_other_word_breaks_is_no_stranger():
    text = "hours worked = 2\npay = HoursWorked * 9\nprint pay\nprint hoursworked"
    assert not pseudocc.translate(text, check=False).diagnostics


def test_an_unread_line_is_not_also_called_empty():
    (remark,) = remarks("if n is much bigger than m then print n")
    assert "indented" not in remark[1]


def test_english_that_declares_keeps_the_meaning_of_cpp():
    def test_of(first):
        outline = read(f"{first}\nread a, b\nif a or b is 0, print a\n")
        return outline.statements[-1].readings[0].condition.left

    assert test_of("create integers a, b").text == "a"
    assert test_of("print 1").operator == "=="


def slips(text):
    found = pseudocc.translate(text.replace(" / ", "\n"), check=False).diagnostics
    return [(each.severity, each.span.line, each.message) for each in found]


FUNCTION = "FUNCTION F(N : INTEGER) RETURNS INTEGER / %s / ENDFUNCTION / OUTPUT F(1)"
PROCEDURE = (
    "PROCEDURE P(%s : ARRAY[1:3] OF INTEGER) / B[1] ← 2 / ENDPROCEDURE"
    " / DECLARE A : ARRAY[1:3] OF INTEGER / CALL P(A) / OUTPUT A[1]"
)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("DECLARE T : INTEGER / FOR I ← 1 TO 3 / T ← T + I / NEXT I / OUTPUT T", 3, "no value yet"),
        ("repeat 3 times /   increment n / print n", 2, "no value yet"),
        ("for x from 1 to 3 /   if x > best /     best = x / print best", 2, "no value yet"),
        (FUNCTION % "IF N > 0 THEN / RETURN 1 / ENDIF", 1, "without returning"),
        (FUNCTION % "IF N > 0 THEN / RETURN 1 / ELSE / N ← 2 / OUTPUT N / ENDIF", 1, "without ret"),
        (FUNCTION % "IF N > 0 THEN / RETURN 1 / ELSE IF N < 0 THEN / RETURN 2 / ENDIF", 1, "witho"),
        (FUNCTION % "WHILE N > 0 / RETURN 1 / ENDWHILE", 1, "without returning"),
        (FUNCTION % "CASE OF N / 1 : RETURN 1 / 2 : RETURN 4 / ENDCASE", 1, "without returning"),
        (PROCEDURE % "B", 2, "the caller will not see"),
        (PROCEDURE % "BYVAL B", 2, "the caller will not see"),
        ("A ← 1 / B ← 2 / OUTPUT A AND B", 3, "gives true or false"),
        ("Start / n = 1 / End / print n", 4, "never runs"),
    ],
)
def test_classic_slips_get_a_warning(text, line, words):
    ((severity, found, message),) = slips(text)
    assert (severity, found) == ("warning", line)
    assert words in message


@pytest.mark.parametrize(
    "text",
    [
        "T ← 0 / FOR I ← 1 TO 3 / T ← T + I / NEXT I / OUTPUT T",
        "for x from 1 to 3 /   if x = 1 or x > best /     best = x / print best",
        "PROCEDURE Add() / T ← T + 1 / ENDPROCEDURE / T ← 0 / CALL Add() / OUTPUT T",
        FUNCTION % "IF N > 0 THEN / RETURN 1 / ELSE / RETURN 2 / ENDIF",
        FUNCTION % "IF N > 0 THEN RETURN 1 ELSE RETURN 2",
        FUNCTION % "CASE OF N / 1 : RETURN 1 / OTHERWISE : RETURN 4 / ENDCASE",
        FUNCTION % "WHILE TRUE / IF N > 5 THEN / RETURN N / ENDIF / N ← N + 1 / ENDWHILE",
        PROCEDURE % "BYREF B",
        "S ← -2 / FOR I ← 6 TO 1 STEP S / OUTPUT I / NEXT I",
        "s = [1, 2] / if 0 < s.pop() < 9 then print 1",
        "INPUT N / IF N MOD 2 = 0 THEN / N ← N/2 / ENDIF / OUTPUT N",
        "n = 4 / return n * 2",
    ],
)
def test_sound_programs_get_no_message(text):
    assert slips(text) == []
