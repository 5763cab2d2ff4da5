"""A departure is a difference in the IR: in its essence, and not in its spelling."""

import pytest

from pseudocc.propose.lifted import in_cpp
from tests.ir.programs import scope_after

SCOPE = scope_after("int a, b, c, i, n, x; string s; double r;").enter()


def both(one, other):
    lines = [in_cpp(code, SCOPE) for code in (one, other)]
    assert not any(line.faults for line in lines)
    return lines


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("if (x != 0)", "if (x)", True),
        ("if (!x)", "if (x == false)", True),
        ("while (i <= n - 1)", "while (n > i)", True),
        ("while (i <= s.size() - 1)", "while (i < s.size())", False),
        ("int a, b = 0;", "int b, a;", True),
        ("int a = 1, b = a;", "int b = a, a = 1;", False),
        ("x = (a + b) / 2;", "x = a + b / 2;", False),
        ("x = (a * b) + c;", "x = a * b + c;", True),
        ("x = x + 1;", "x++;", True),
        ("int n;", "long long n;", False),
    ],
)
def test_one_meaning_has_many_spellings(one, other, same):
    first, second = both(one, other)
    assert (first.meaning == second.meaning) == same


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("int n;", "long long n;"),
        ('cout << a << " " << b << endl;', "cout << a << b;"),
        ("int v[9];", "long long v[9];"),
        ("for (i = 0; i < n; i++)", "for (i = 0; i <= n - 1; ++i)"),
    ],
)
def test_what_pseudocode_leaves_open_is_no_departure(one, other):
    first, second = both(one, other)
    assert first.essence == second.essence


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("int n;", "double n;"),
        ("x = (a + b) / 2;", "x = a + b / 2;"),
        ("if (a < b)", "if (a <= b)"),
        ('cout << "yes";', 'cout << "YES";'),
        ('cout << "x";', "cout << x;"),
        ("cout << a / 2.0;", "cout << a / 2;"),
        ("cout << r / 2;", "cout << (int)(r / 2);"),
        ("cout << (char)x;", "cout << x;"),
        ("for (i = 1; i <= n; i++)", "for (i = 1; i < n; i++)"),
        ("for (i = 1; i <= n; i++)", "for (i = 1; i <= n; i += 2)"),
        ("x = a++;", "x = ++a;"),
        ("cin >> s;", "getline(cin, s);"),
        ("void f(int& y)", "void f(int y)"),
    ],
)
def test_all_else_is_a_departure(one, other):
    first, second = both(one, other)
    assert first.essence != second.essence
