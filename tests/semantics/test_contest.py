"""First answers to English by a C++ programmer."""

import pytest

import pseudocc
from pseudocc import syntax
from pseudocc.semantics import analyse

DECLARATIONS = "create integers n, k / create string s / create integer array a of size 9 / "


def endings(text):
    program = analyse(syntax.read(text.replace(" / ", "\n"), "contest"))
    return [program.endings[s] for s in program.readings if s in program.endings]


def translated(text):
    source = (DECLARATIONS + "read n, k, s / " + text).replace(" / ", "\n")
    return pseudocc.translate(source, style="contest", check=False, comments=False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("print 1 / print 2", ["line", "line"]),
        ("print 1 / print newline", ["none"]),
        ("print 1 / print a blank line", ["line"]),
        ("print 1 / for i = 1 to 3, print 0 / print newline", ["none", "row"]),
        ('print 1 / for i = 1 to 3, print " " and i / print newline', ["none", "none"]),
        ('print 3 / for i = 1 to 3, print i and " " / print newline', ["line", "none"]),
        ("if 1 > 2 /   print 1 /   return 0 / print 2 / print newline", ["line", "none"]),
        ("function f() /   print 1 / call f() / print newline", ["none"]),
    ],
)
def test_a_print_leaves_the_line_end_to_a_later_one(text, expected):
    assert endings(text) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("for i = 0 to n exclusive, print a[i] / print newline", 'cout << a[i] << " ";'),
        ("k = min of k and (n - 1) * (n + 1)", "min(k, (n - 1) * (n + 1))"),
        ("print max of n and k and newline", "cout << max(n, k) <<"),
        ("print fixed, setprecision(2), n", "fixed << setprecision(2) << n"),
        ("k = max(n and 3)", "(n, 3)"),
        ('print "<< " / print n', 'cout << "<< ";'),
        ("for i = 4 to n inclusive with i = i + 2 then print i", "i += 2"),
        ("print substring of s from k to 3", "s.substr(k, 3)"),
        ("print substring of s from k to n", "n + 1"),
        ("for i = 1, incrementing i /   if i > n, break", "i = 1;; i++"),
        ("while n > 0 /   n = n - 1 /   break current loop iteration", "continue;"),
        ("create integer arrays b of size 4 and c of size 6 / b[1] = c[1]", "b[4]"),
        ("int f(int x) /   return a[x] = x + 1 / print f(n)", "return a[x] = x + 1;"),
    ],
)
def test_first_answer(text, code):
    assert code in translated(text).cpp


def test_the_model_overrules_a_reading_that_makes_up_a_variable_and_says_so():
    translation = translated("sort elements from a to a + n using integer greater to compare")
    assert "elements" not in translation.cpp
    assert any("unusual wording" in each.message for each in translation.diagnostics)
