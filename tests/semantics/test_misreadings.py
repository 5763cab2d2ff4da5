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
    ],
)
def test_reported(text, severity, words):
    assert any(kind == severity and words in message for kind, message in remarks(text))


@pytest.mark.parametrize("text", ["sort items", "swap n and m", "if n > 0 and m > 0 then print n"])
def test_not_reported(text):
    assert not remarks(text)


def test_an_unread_line_is_not_also_called_empty():
    (remark,) = remarks("if n is much bigger than m then print n")
    assert "indented" not in remark[1]


def test_english_that_declares_keeps_the_meaning_of_cpp():
    def test_of(first):
        outline = read(f"{first}\nread a, b\nif a or b is 0, print a\n")
        return outline.statements[-1].readings[0].condition.left

    assert test_of("create integers a, b").text == "a"
    assert test_of("print 1").operator == "=="
